#include "world/scenery.h"

static bool check_props(const Creature *props, Error *error) {
    for (const Part *part = props->parts; part < props->parts + props->part_count; part++) {
        if (!part_is_solid(part) || part->spec.coat || part->spec.blend > 0 ||
            part->spec.glow > 0 || part->spec.opacity < 1) {
            error_set(
                error, ERROR_CONFLICT,
                "a prop is a plain shape, with no face, coat, blend, carving, glow or opacity");
            return FAIL_WITHIN(error, "parts.%s", part_name(props, part));
        }
    }
    return true;
}

/* Props are written as a creature's parts are. A pitch is far larger than its posts, so each is
 * meshed by its own size. */
static bool build_props(SceneryMesh *out, const cJSON *parts, const Profile *profile,
                        MeshCache *cache, Arena *arena, Error *error) {
    Profile *own = ARENA_NEW(arena, Profile, 1, error);
    Creature props;
    TriangleMesh skin;
    if (!own) {
        return false;
    }
    *own = *profile;
    own->spec.parts = parts;
    own->spec.physics = NULL;
    if (!creature_grow_in_place(&props, own, arena, error) || !check_props(&props, error) ||
        !skin_build_cached(&skin, &props, detail_levels[LOD_MEDIUM], cache, arena, error)) {
        return false;
    }
    *out = (SceneryMesh){ARENA_NEW(arena, SceneryVertex, skin.vertex_count, error),
                         0,
                         skin.indices,
                         skin.triangle_count,
                         skin.paint,
                         skin.paint_layers};
    for (int i = 0; out->vertices && i < skin.vertex_count; i++) {
        const Vertex *vertex = &skin.vertices[i];
        scenery_add_vertex(out, vertex->position,
                           color_linear(props.parts[vertex->part].spec.color));
        out->vertices[i].normal = vec4_from(vertex->normal, 0);
    }
    return out->vertices != NULL;
}

bool scenery_build(Scenery *out, const ScenerySpec *spec, const Profile *profile, float size,
                   MeshCache *cache, Arena *arena, Error *error) {
    *out = (Scenery){.unit = given_or(spec->unit * profile->spec.scale, size)};
    Random stream = profile_scope(profile, "world", "planet").stream;
    if ((spec->parts && !build_props(&out->props, spec->parts, profile, cache, arena, error)) ||
        (spec->planet && !planet_build(out, spec->planet, stream, arena, error))) {
        return false;
    }
    out->props.vertex_hash = HASH_ARRAY(0, out->props.vertices, out->props.vertex_count);
    out->planet.vertex_hash = HASH_ARRAY(0, out->planet.vertices, out->planet.vertex_count);
    out->triangle_count = out->props.triangle_count + out->planet.triangle_count;
    return true;
}

static Hash hash_mesh(Hash hash, const SceneryMesh *mesh) {
    for (int i = 0; i < mesh->vertex_count; i++) {
        hash = HASH_VALUE(hash, mesh->vertices[i].position);
    }
    return hash;
}

Hash scenery_hash(Hash hash, const Scenery *scenery) {
    return hash_mesh(hash_mesh(hash, &scenery->props), &scenery->planet);
}
