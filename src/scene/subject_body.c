/* The geometry of a subject at one detail level, built when it is first asked for. */
#include "scene/subject.h"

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
        Vec3 key = light_key_direction(&subject->staging.light);
        Foliage *all = ARENA_NEW(subject->arena, Foliage, 1, error);
        if (!all || !foliage_grow(all, &subject->creature, &subject->clearing, key, subject->arena,
                                  error)) {
            return false;
        }
        subject->foliage = all;
    }
    return foliage_select(&body->foliage, subject->foliage, &subject->creature, &subject->clearing,
                          at_level(subject->lod.leaves, body->lod),
                          at_level(subject->lod.leaf_scale, body->lod), subject->arena, error);
}

static bool mesh_skin(Skin *out, const Subject *subject, Lod lod, Error *error) {
    Hash level = HASH_VALUE(subject->profile->hash, lod);
    Hash vertices = hash_string(level, "vertices");
    Hash triangles = hash_string(level, "triangles");
    const size_t triangle_size = 3 * sizeof *out->indices;
    *out = (Skin){0};
    out->vertices = shelf_take(subject->shelf, vertices, sizeof(SkinVertex), &out->vertex_count,
                               subject->arena);
    out->indices =
        shelf_take(subject->shelf, triangles, triangle_size, &out->triangle_count, subject->arena);
    if (out->vertices && out->indices) {
        return skin_paint(out, &subject->creature, subject->arena, error);
    }
    if (!skin_build(out, &subject->creature, lod, subject->arena, error)) {
        return false;
    }
    shelf_put(subject->shelf, vertices, out->vertices,
              (size_t)out->vertex_count * sizeof(SkinVertex));
    shelf_put(subject->shelf, triangles, out->indices, (size_t)out->triangle_count * triangle_size);
    return true;
}

/* Every level takes its roots from the closest skin, so that each has a subset of the next. */
static bool grow_hair(Body *body, Subject *subject, Error *error) {
    const Creature *creature = &subject->creature;
    bool hairy = creature_wears(creature, COAT_HAIR);
    if (hairy && !subject->hair) {
        Skin close = body->skin;
        Hair *all = ARENA_NEW(subject->arena, Hair, 1, error);
        if (!all || (body->lod != LOD_CLOSE && !mesh_skin(&close, subject, LOD_CLOSE, error)) ||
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
    if (!mesh_skin(&body->skin, subject, lod, error) ||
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
