#include "scene/subject.h"

static bool check_states(const Rig *rig, Arena *arena, Error *error) {
    for (int state = 0; state < rig->state_count; state++) {
        Timeline unused;
        if (!timeline_make(&unused, rig, state, (FieldMap){0}, arena, error)) {
            return false;
        }
    }
    return true;
}

static bool check_aims(const Subject *subject, Error *error) {
    const Staging *staging = &subject->staging;
    for (const NamedCamera *camera = staging->cameras;
         camera < staging->cameras + staging->camera_count; camera++) {
        int entry =
            camera->spec.aim ? creature_find_entry(&subject->creature, camera->spec.aim, error) : 0;
        if (entry == NO_PART ||
            (camera->spec.aim && subject->creature.entries[entry].count == 0 &&
             !FAIL(error, ERROR_CONFLICT, "this individual has no %s", camera->spec.aim))) {
            return FAIL_WITHIN(error, "cameras.%s.aim", camera->name);
        }
    }
    return true;
}

static bool read_rules(Subject *subject, Error *error) {
    RulesSpec *rules = &subject->rules;
    if (!profile_read(rules, &rules_table, subject->profile, "rules", subject->arena, error)) {
        return false;
    }
    const struct {
        const char *field;
        NameList parts;
    } named[] = {{"eye_part", {&rules->eye_part, rules->eye_part != NULL}},
                 {"mouth_part", {&rules->mouth_part, rules->mouth_part != NULL}},
                 {"foot_part", {&rules->foot_part, rules->foot_part != NULL}},
                 {"bare", rules->bare}};
    for (int i = 0; i < COUNT_OF(named); i++) {
        for (int n = 0; n < named[i].parts.count; n++) {
            if (creature_find_entry(&subject->creature, named[i].parts.names[n], error) ==
                NO_PART) {
                return FAIL_WITHIN(error, "rules.%s", named[i].field);
            }
        }
    }
    return rules_check_skips(rules, error) || FAIL_WITHIN(error, "rules.skip");
}

bool subject_open(Subject *out, const Profile *profile, Arena *arena, Error *error) {
    *out = (Subject){.profile = profile, .arena = arena};
    bool opened =
        creature_grow(&out->creature, profile, arena, error) &&
        budget_read(&out->limits, profile, arena, error) &&
        budget_check(&out->limits, &(Counts){out->creature.shape_count}, profile, error) &&
        rig_build(&out->rig, &out->creature, arena, error) &&
        check_states(&out->rig, arena, error) &&
        faces_place(&out->faces, &out->creature, arena, error) &&
        clearing_find(&out->clearing, &out->creature, &out->faces, arena, error) &&
        profile_read(&out->lod, &lod_table, profile, "lod", arena, error) &&
        staging_read(&out->staging, profile, arena, error) && check_aims(out, error) &&
        read_rules(out, error);
    out->size = out->creature.size * profile->spec.scale;
    for (int i = 0; opened && i < out->creature.part_count; i++) {
        const Part *part = &out->creature.parts[i];
        out->longest_pile =
            max_float(out->longest_pile, part_wears(part, COAT_FUR) ? part->spec.coat->reach : 0);
    }
    return opened || profile_blame(profile, error);
}

typedef struct {
    Vec3 own, inner_mass;
} PartColors;

/* Under foliage the skin is the inner mass, fading to the part's own colour in the face's clearing
 * and as the growth thins. */
static Tint tint_vertex(const Subject *subject, const SkinVertex *vertex,
                        const PartColors *colors) {
    const Part *part = &subject->creature.parts[vertex->part];
    bool hatched = part->spec.material == MATERIAL_CROSSHATCH;
    Vec3 grain = hatched ? affine_point(&part->inverse, vertex->position) : vertex->position;
    Tint tint = {colors->own, (float)subject_part_id(vertex->part),
                 vec3_scale(grain, subject->profile->spec.scale / subject->size),
                 (float)part->spec.material};
    if (part_wears(part, COAT_FOLIAGE)) {
        const FoliageSpec *spec = &part->spec.coat->foliage;
        float protection =
            clearing_protection(&subject->clearing, vertex->position, spec->face_clearing);
        float cleared = mix(smoothstep(0.04F, 0.6F, protection), 1, 0.7F * (1 - spec->growth));
        tint.color = vec3_mix(colors->inner_mass, colors->own, cleared);
        tint.material = MATERIAL_MOSS;
    }
    return tint;
}

static bool tint(Body *body, const Subject *subject, Error *error) {
    const Creature *creature = &subject->creature;
    PartColors *colors = ARENA_NEW(subject->arena, PartColors, creature->part_count, error);
    body->tints = ARENA_NEW(subject->arena, Tint, body->skin.vertex_count, error);
    if (!colors || !body->tints) {
        return false;
    }
    for (int i = 0; i < creature->part_count; i++) {
        const PartSpec *spec = &creature->parts[i].spec;
        bool leafy = part_wears(&creature->parts[i], COAT_FOLIAGE);
        colors[i] =
            (PartColors){color_linear(spec->color),
                         color_linear(leafy ? spec->coat->foliage.inner_mass : spec->color)};
        body->textured |= leafy || spec->material != MATERIAL_TOON;
    }
    for (int i = 0; i < body->skin.vertex_count; i++) {
        const SkinVertex *vertex = &body->skin.vertices[i];
        body->tints[i] = tint_vertex(subject, vertex, &colors[vertex->part]);
    }
    return true;
}

float subject_ink_width(const Subject *subject) {
    const InkSpec *ink = &subject->staging.ink;
    return ink->strength *
           given_or(ink->width * subject->profile->spec.scale, 0.006F * subject->size);
}

int subject_shells(const Subject *subject, const Part *part, Lod lod) {
    float share = part->spec.coat->reach / subject->longest_pile;
    return (int)ceilf(at_level(subject->lod.shells, lod) * max_float(share, 0.25F));
}

/* Fur is shorn around the face. */
static bool grow_fur(Body *body, const Subject *subject, Error *error) {
    if (subject->longest_pile == 0) {
        return true;
    }
    body->piles = ARENA_NEW(subject->arena, float, body->skin.vertex_count, error);
    for (int i = 0; body->piles && i < body->skin.vertex_count; i++) {
        const SkinVertex *vertex = &body->skin.vertices[i];
        const Part *part = &subject->creature.parts[vertex->part];
        if (part_wears(part, COAT_FUR)) {
            body->piles[i] = pile_near_face(&subject->clearing, part->spec.coat, vertex->position);
        }
    }
    return body->piles != NULL;
}

static bool grow_foliage(Body *body, Subject *subject, Error *error) {
    if (!subject->foliage) {
        Vec2 key = subject->staging.light.key_angle;
        Foliage *all = ARENA_NEW(subject->arena, Foliage, 1, error);
        if (!all || !foliage_grow(all, &subject->creature, &subject->clearing,
                                  direction_from(key.x, key.y), subject->arena, error)) {
            return false;
        }
        subject->foliage = all;
    }
    return foliage_select(&body->foliage, subject->foliage, &subject->creature, &subject->clearing,
                          at_level(subject->lod.leaves, body->lod),
                          at_level(subject->lod.leaf_scale, body->lod), subject->arena, error);
}

/* Every level takes its roots from the closest skin, so that each has a subset of the next. */
static bool grow_hair(Body *body, Subject *subject, Error *error) {
    const Creature *creature = &subject->creature;
    bool hairy = false;
    for (int i = 0; i < creature->part_count; i++) {
        hairy |= part_wears(&creature->parts[i], COAT_HAIR);
    }
    if (hairy && !subject->hair) {
        Skin close = body->skin;
        Hair *all = ARENA_NEW(subject->arena, Hair, 1, error);
        if (!all ||
            (body->lod != LOD_CLOSE &&
             !skin_build(&close, creature, LOD_CLOSE, subject->arena, error)) ||
            !hair_grow(all, creature, &close, &subject->clearing, subject->arena, error)) {
            return false;
        }
        subject->hair = all;
    }
    return !hairy || hair_select(&body->hair, subject->hair,
                                 at_level(subject->lod.strands, body->lod), subject->arena, error);
}

static bool build_scenery(Subject *subject, Error *error) {
    if (subject->scenery) {
        return true;
    }
    Scenery *scenery = ARENA_NEW(subject->arena, Scenery, 1, error);
    if (!scenery || !scenery_build(scenery, &subject->staging.world.scenery, subject->profile,
                                   subject->size, subject->arena, error)) {
        return FAIL_WITHIN(error, "world");
    }
    subject->scenery = scenery;
    return true;
}

/* Each of the skin's triangles is drawn once, as body or as ink (see draw_skin.c), so the counts
 * are the same from every side. */
static bool build_body(Body *body, Subject *subject, Lod lod, Error *error) {
    body->lod = lod;
    body->faces = subject->faces;
    if (!skin_build(&body->skin, &subject->creature, lod, subject->arena, error) ||
        !faces_cover(&body->faces, &subject->creature, &body->skin, subject->arena, error) ||
        !tint(body, subject, error) || !grow_foliage(body, subject, error) ||
        !grow_fur(body, subject, error) || !grow_hair(body, subject, error) ||
        !build_scenery(subject, error)) {
        return false;
    }
    body->counts = (Counts){
        .shapes = subject->creature.shape_count,
        .triangles = body->skin.triangle_count + body->faces.vertex_count / 3,
        .draw_calls = 1 + (subject_ink_width(subject) > 0) + (body->faces.vertex_count > 0),
        .leaves = body->foliage.leaf_count,
        .strands = body->hair.count,
        .world_triangles = subject->scenery->triangle_count,
        .shells = body->piles ? (int)ceilf(at_level(subject->lod.shells, lod)) : 0,
    };
    body->hash = HASH_ARRAY(skin_hash(&body->skin), body->faces.vertices, body->faces.vertex_count);
    body->hash = hair_hash(foliage_hash(body->hash, &body->foliage), &body->hair);
    body->hash = scenery_hash(body->hash, subject->scenery);
    body->hash =
        body->piles ? HASH_ARRAY(body->hash, body->piles, body->skin.vertex_count) : body->hash;
    return subject->waives_budget ||
           budget_check(&subject->limits, &body->counts, subject->profile, error);
}

const Body *subject_body(Subject *subject, Lod lod, Error *error) {
    if (!subject->bodies[lod]) {
        Body *body = ARENA_NEW(subject->arena, Body, 1, error);
        if (!body || !build_body(body, subject, lod, error)) {
            if (lod != LOD_CLOSE && error->code == ERROR_OVER_BUDGET) {
                error_append(error, ", at the %s level", detail_levels[lod].name);
            }
            profile_blame(subject->profile, error);
            return NULL;
        }
        subject->bodies[lod] = body;
    }
    return subject->bodies[lod];
}

bool subject_part_serves(const Subject *subject, int part, Rule rule) {
    const char *asked = rule == RULE_EYES ? subject->rules.eye_part : subject->rules.mouth_part;
    const char *usual = rule == RULE_EYES ? "eye" : "mouth";
    return name_equal(part_name(&subject->creature, &subject->creature.parts[part]),
                      asked ? asked : usual);
}

static bool add_name(NameList *list, const char *name, const char *copy, const char *side,
                     Arena *arena, Error *error) {
    const char *full = copy[0] || side[0] ? arena_printf(arena, error, "%s (%s%s%s)", name, copy,
                                                         copy[0] && side[0] ? " " : "", side)
                                          : arena_printf(arena, error, "%s", name);
    list->names[list->count++] = full;
    return full != NULL;
}

bool subject_name_ids(NameList *out, const Subject *subject, Arena *arena, Error *error) {
    const Creature *creature = &subject->creature;
    int count = subject_feature_id(subject, subject->faces.feature_count);
    *out = (NameList){ARENA_NEW(arena, const char *, count, error), 0};
    bool named = out->names && add_name(out, "background", "", "", arena, error);
    for (int i = 0; named && i < creature->part_count; i++) {
        const Part *part = &creature->parts[i];
        named = add_name(out, part_name(creature, part), part->copy, "", arena, error);
    }
    for (int i = 0; named && i < subject->faces.feature_count; i++) {
        const Feature *feature = &subject->faces.features[i];
        named = add_name(out, feature->name, creature->parts[feature->face].copy, feature->side,
                         arena, error);
    }
    return named;
}
