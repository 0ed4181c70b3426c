#include "scene/subject.h"

bool subject_open(Subject *out, const Profile *profile, Arena *arena, Error *error) {
    *out = (Subject){.profile = profile, .arena = arena};
    bool opened =
        creature_grow(&out->creature, profile, arena, error) &&
        budget_read(&out->limits, profile, arena, error) &&
        budget_check(&out->limits, &(Counts){out->creature.shape_count}, profile, error) &&
        rig_build(&out->rig, &out->creature, arena, error) &&
        faces_place(&out->faces, &out->creature, arena, error) &&
        staging_read(&out->staging, profile, arena, error);
    out->size = vec3_greatest(bounds_size(out->creature.bounds)) * profile->spec.scale;
    return opened || profile_blame(profile, error);
}

static bool tint(Body *body, const Subject *subject, Error *error) {
    const Creature *creature = &subject->creature;
    Vec3 *colors = ARENA_NEW(subject->arena, Vec3, creature->part_count, error);
    body->tints = ARENA_NEW(subject->arena, Vec4, body->skin.vertex_count, error);
    if (!colors || !body->tints) {
        return false;
    }
    for (int i = 0; i < creature->part_count; i++) {
        colors[i] = color_linear(creature->parts[i].spec.color);
    }
    for (int i = 0; i < body->skin.vertex_count; i++) {
        int part = body->skin.vertices[i].part;
        body->tints[i] = vec4_from(colors[part], (float)subject_part_id(part));
    }
    return true;
}

/* Each of the skin's triangles is drawn once, as body or as ink (see draw_skin.c), so the counts
 * are the same from every side. */
static bool build_body(Body *body, const Subject *subject, Lod lod, Error *error) {
    body->faces = subject->faces;
    if (!skin_build(&body->skin, &subject->creature, lod, subject->arena, error) ||
        !faces_cover(&body->faces, &subject->creature, &body->skin, subject->arena, error) ||
        !tint(body, subject, error)) {
        return false;
    }
    body->counts = (Counts){
        .shapes = subject->creature.shape_count,
        .triangles = body->skin.triangle_count + body->faces.vertex_count / 3,
        .draw_calls = 2 + (body->faces.vertex_count > 0),
    };
    body->hash = HASH_ARRAY(skin_hash(&body->skin), body->faces.vertices, body->faces.vertex_count);
    return budget_check(&subject->limits, &body->counts, subject->profile, error);
}

const Body *subject_body(Subject *subject, Lod lod, Error *error) {
    if (!subject->bodies[lod]) {
        Body *body = ARENA_NEW(subject->arena, Body, 1, error);
        if (!body || !build_body(body, subject, lod, error)) {
            profile_blame(subject->profile, error);
            return NULL;
        }
        subject->bodies[lod] = body;
    }
    return subject->bodies[lod];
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
