#include "creature/skin_cache.h"

#include "base/fields_hash.h"
#include "creature/skin_paint.h"

/* Any field counts, but for those that are known not to. */
static bool may_shape(const Field *field, const Part *part) {
    return field->offset != offsetof(PartSpec, color) &&
           field->offset != offsetof(PartSpec, paint) &&
           field->offset != offsetof(PartSpec, coat) &&
           (part_is_solid(part) || field->offset != offsetof(PartSpec, shape));
}

/* What a shape's fields only name. */
static Hash hash_named(Hash hash, const Shape *shape) {
    const Membrane *membrane = &shape->membrane;
    if (shape->kind == SHAPE_MEMBRANE) {
        return HASH_VALUE(HASH_ARRAY(hash, membrane->ribs, membrane->rib_count), membrane->up);
    }
    return shape->kind == SHAPE_MESH ? HASH_VALUE(hash, shape->mesh.source) : hash;
}

static Hash hash_shape(const Creature *creature, DetailLevel level) {
    float numbers[] = {creature->size, level.tolerance, level.longest_edge,
                       creature->profile->spec.physics ? 1 : 0};
    Hash hash = HASH_VALUE(0, numbers);
    for (const Part *part = creature->parts; part < creature->parts + creature->part_count;
         part++) {
        int links[] = {part->parent, part->blend_root, part_wears(part, COAT_FUR)};
        hash = hash_named(HASH_VALUE(HASH_VALUE(hash, links), part->frame), &part->spec.shape);
        for (int i = 0; i < fields_count(&part_table); i++) {
            const Field *field = fields_at(&part_table, i);
            hash = may_shape(field, part) ? field_hash(hash, field, &part->spec) : hash;
        }
    }
    return hash;
}

bool skin_build_cached(TriangleMesh *out, const Creature *creature, DetailLevel level,
                       MeshCache *cache, Arena *arena, Error *error) {
    Hash key = hash_shape(creature, level);
    Hash vertices = hash_string(key, "vertices");
    Hash triangles = hash_string(key, "triangles");
    Hash repaired = hash_string(key, "repaired");
    const size_t triangle_size = 3 * sizeof *out->indices;
    *out = (TriangleMesh){0};
    out->vertices = mesh_cache_get(cache, vertices, sizeof(Vertex), &out->vertex_count, arena);
    out->indices = mesh_cache_get(cache, triangles, triangle_size, &out->triangle_count, arena);
    const bool *was_repaired = mesh_cache_get(cache, repaired, 1, &(int){0}, arena);
    if (out->vertices && out->indices && was_repaired) {
        out->is_repaired = *was_repaired;
        return skin_paint(out, creature, arena, error);
    }
    if (!skin_build(out, creature, level, arena, error)) {
        return false;
    }
    mesh_cache_put(cache, repaired, &out->is_repaired, 1);
    mesh_cache_put(cache, vertices, out->vertices, (size_t)out->vertex_count * sizeof(Vertex));
    mesh_cache_put(cache, triangles, out->indices, (size_t)out->triangle_count * triangle_size);
    return true;
}
