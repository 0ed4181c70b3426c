#include "creature/skin.h"

#include "creature/membrane.h"
#include "creature/skin_paint.h"
#include "creature/thin_parts.h"

#include <string.h>

typedef struct {
    const Creature *creature;
    Blend everything;
    Blend nearby; /* what of it can darken the piece in hand */
    float size;   /* 0 for scenery */
    const DetailLevel *level;
    TriangleMesh *pieces; /* one for each blend */
    int piece_count, triangle_count;
    bool is_repaired; /* see TriangleMesh */
    Arena *arena;     /* lasts until the pieces are joined */
} SkinBuilder;

/* The skin follows each member that is nearly as near as the nearest. */
void skin_bind(Vertex *vertex, const Blend *blend, const Creature *creature) {
    const BlendMember *owner = &blend->members[blend_owner(blend, vertex->position)];
    if (owner->solid.shape->kind == SHAPE_MEMBRANE) {
        membrane_bind(vertex, &creature->parts[owner->index]);
        return;
    }
    float nearest = blend_member_distance(owner, vertex->position);
    vertex_add_influence(vertex, owner->index, 1);
    for (const BlendMember *member = blend->members; member < blend->members + blend->count;
         member++) {
        bool is_far = !owner->carves && !member->carves &&
                      vec3_distance(vertex->position, member->centre) - member->radius - nearest >
                          2.5F * member->spread;
        if (member != owner && !is_far) {
            float further = blend_member_distance(member, vertex->position) - nearest;
            further = owner->carves || member->carves ? fabsf(further) : further;
            float share = clamp(1 - further / (2.5F * member->spread), 0, 1);
            vertex_add_influence(vertex, member->index, share * share * share);
        }
    }
    float total = vertex->weights[0] + vertex->weights[1] + vertex->weights[2] + vertex->weights[3];
    for (int slot = 0; slot < VERTEX_INFLUENCES; slot++) {
        vertex->weights[slot] /= total;
        vertex->outline +=
            vertex->weights[slot] * creature->parts[vertex->joints[slot]].spec.outline;
    }
}

#define OCCLUSION_STEP 0.035F /* of the size */

enum {
    OCCLUSION_STEPS = 3
};

static void find_nearby(SkinBuilder *builder, const TriangleMesh *piece) {
    Bounds bounds = bounds_empty();
    for (int i = 0; i < piece->vertex_count; i++) {
        bounds = bounds_with(bounds, piece->vertices[i].position);
    }
    /* A path's length, and then the room that it expects. */
    float reach = 1.75F * OCCLUSION_STEPS * OCCLUSION_STEP * builder->size;
    blend_select_near(&builder->nearby, &builder->everything, bounds, reach);
}

/* How much room there is along a path that leaves the surface and turns toward the sky. This
 * stands in for self-shadowing, at no cost for each pixel. */
static void measure_occlusion(const SkinBuilder *builder, Vertex *vertices, int count) {
    for (int step = 1; step <= OCCLUSION_STEPS; step++) {
        float reach = OCCLUSION_STEP * builder->size * (float)step;
        Lanes points;
        float expected[SIMD_LANES];
        float room[SIMD_LANES];
        for (int i = 0; i < SIMD_LANES; i++) {
            const Vertex *vertex = &vertices[min_int(i, count - 1)];
            Vec3 direction = vec3_unit(vec3_add(vertex->normal, vec3(0, 0.6F, 0)));
            lane_set(&points, i, vec3_along(vertex->position, direction, reach));
            expected[i] = 0.7F * reach * vec3_dot(direction, vertex->normal);
        }
        blend_distances_below(&builder->nearby, &points, 0.71F * reach, room);
        for (int i = 0; i < count; i++) {
            vertices[i].occlusion += clamp(room[i] / expected[i], 0, 1) / OCCLUSION_STEPS;
        }
    }
}

/* Gives each part its own copy of the vertices that its triangles use. */
static bool gather_piece(SkinBuilder *builder, const Mesh *mesh, const Blend *blend,
                         const Blend *whole, const int *owners, Error *error) {
    TriangleMesh *piece = &builder->pieces[builder->piece_count++];
    int *newest_copy = ARENA_NEW(mesh->arena, int, mesh->point_count, error); /* from 1 */
    int *older_copy = ARENA_NEW(mesh->arena, int, mesh->corner_count, error);
    piece->vertices = ARENA_NEW(builder->arena, Vertex, mesh->corner_count, error);
    piece->indices = ARENA_NEW(builder->arena, uint32_t, mesh->corner_count, error);
    if (!newest_copy || !older_copy || !piece->vertices || !piece->indices) {
        return false;
    }
    for (int corner = 0; corner < mesh->corner_count; corner++) {
        int point = mesh->vertex[corner];
        int part = blend->members[owners[corner / 3]].index;
        int copy = newest_copy[point] - 1;
        while (copy >= 0 && piece->vertices[copy].part != part) {
            copy = older_copy[copy] - 1;
        }
        if (copy < 0) {
            copy = piece->vertex_count++;
            older_copy[copy] = newest_copy[point];
            newest_copy[point] = copy + 1;
            SurfacePoint at = mesh->points[point];
            piece->vertices[copy] = (Vertex){at.position, at.normal, part};
            skin_bind(&piece->vertices[copy], whole, builder->creature);
        }
        piece->indices[corner] = (uint32_t)copy;
    }
    /* A facet has one shade all over, and scenery has no creases. */
    bool flat = builder->size == 0 ||
                given(builder->creature->parts[blend->members[0].index].spec.facets.x);
    for (int i = 0; flat && i < piece->vertex_count; i++) {
        piece->vertices[i].occlusion = 1;
    }
    find_nearby(builder, piece);
    for (int first = 0; !flat && first < piece->vertex_count; first += SIMD_LANES) {
        measure_occlusion(builder, piece->vertices + first,
                          min_int(SIMD_LANES, piece->vertex_count - first));
    }
    piece->triangle_count = mesh->corner_count / 3;
    builder->triangle_count += piece->triangle_count;
    return true;
}

/* Fur hides the facets of an outline, and draws every triangle many times. What physics bends
 * needs vertices where it is flat at rest, too. */
static MeshDetail detail_for(const SkinBuilder *builder, const Blend *blend) {
    float size = builder->size > 0 ? builder->size : 2 * vec3_greatest(bounds_size(blend->bounds));
    MeshDetail detail = {builder->level->tolerance * size, builder->level->longest_edge * size,
                         0.032F * size};
    const Part *root = &builder->creature->parts[blend->members[0].index];
    bool furry = true;
    for (int i = 0; i < blend->count; i++) {
        const BlendMember *member = &blend->members[i];
        furry &= part_wears(&builder->creature->parts[member->index], COAT_FUR);
        if (member->carves) {
            detail.cell =
                min_float(detail.cell, vec3_least(bounds_size(member->solid.extent.bounds)) / 3);
        }
    }
    if (builder->creature->profile->spec.physics &&
        (root->parent == NO_PART || root->spec.shape.kind == SHAPE_ROD)) {
        detail.longest_edge *= root->parent == NO_PART ? 0.5F : 0.16F;
    }
    detail.tolerance *= furry ? 1.6F : 1;
    return detail;
}

/* Returns the member that each triangle belongs to, or NULL and an error. */
static const int *mesh_blend(Mesh *mesh, Blend *blend, const Part *part, MeshDetail detail,
                             bool *mended, Error *error) {
    const Solid *solid = &blend->members[0].solid;
    if (blend->count == 1 && shape_methods(solid->shape)->triangulate) {
        return mesher_triangulate(mesh, solid, detail, error)
                   ? ARENA_NEW(mesh->arena, int, mesh->corner_count / 3, error)
                   : NULL;
    }
    if (blend->count == 1 && (given(part->spec.facets.x) || part->spec.shape.kind == SHAPE_MESH ||
                              !part->extent.irregular)) {
        bool meshed =
            given(part->spec.facets.x) ? mesher_facet(mesh, solid, part->spec.facets, error)
            : part->spec.shape.kind == SHAPE_MESH
                ? mesher_copy(mesh, solid,
                              part_wears(part, COAT_FUR) ? detail.longest_edge : INFINITY, error)
                : mesher_lathe(mesh, solid, detail, error);
        return meshed ? ARENA_NEW(mesh->arena, int, mesh->corner_count / 3, error) : NULL;
    }
    Surface surface = blend_surface(blend);
    const int *owners = mesher_march(mesh, blend, detail, mended, error) &&
                                mesher_refine(mesh, &surface, detail, error)
                            ? mesher_cut_seams(mesh, blend, error)
                            : NULL;
    return owners && mesher_straddle(mesh, error) ? owners : NULL;
}

/* `whole` is the skin that `blend` is all or a part of. */
static bool build_blend(SkinBuilder *builder, Blend *blend, const Blend *whole, Arena *scratch,
                        Error *error) {
    Mesh mesh = {.arena = scratch};
    MeshDetail detail = detail_for(builder, blend);
    const Part *root = &builder->creature->parts[blend->members[0].index];
    bool mended = false;
    const int *owners = mesh_blend(&mesh, blend, root, detail, &mended, error);
    builder->is_repaired |= mended;
    BlendList apart;
    if (!owners || !thin_parts_split(&apart, blend, (RoughSkin){&mesh, owners, detail},
                                     builder->creature, error)) {
        return false;
    }
    bool built = true;
    for (int i = 0; built && i < apart.count; i++) {
        built = build_blend(builder, &apart.blends[i], whole, scratch, error);
        builder->is_repaired = true;
    }
    return apart.count > 0 ? built : gather_piece(builder, &mesh, blend, whole, owners, error);
}

static bool build_piece(SkinBuilder *builder, int root, Arena *scratch, Error *error) {
    Blend blend;
    if (!blend_make(&blend, builder->creature, root, scratch, error)) {
        return false;
    }
    if (blend.count > 1 && given(builder->creature->parts[root].spec.facets.x)) {
        return FAIL_AT(error, "facets", ERROR_CONFLICT,
                       "nothing can blend into a part with facets, or be carved out of it");
    }
    int before = builder->triangle_count;
    bool carved = false;
    for (int i = 0; i < blend.count; i++) {
        carved |= blend.members[i].carves;
    }
    return build_blend(builder, &blend, &blend, scratch, error) &&
           (!carved || builder->triangle_count > before ||
            FAIL(error, ERROR_CONFLICT, "carving leaves nothing of it"));
}

static bool build_pieces(SkinBuilder *builder, Error *error) {
    const Creature *creature = builder->creature;
    for (int i = 0; i < creature->part_count; i++) {
        const Part *part = &creature->parts[i];
        if (!part_is_solid(part) || part->blend_root != i) {
            continue;
        }
        Arena scratch = arena_make(builder->arena->limit);
        bool built = build_piece(builder, i, &scratch, error);
        arena_free(&scratch);
        if (!built) {
            return FAIL_WITHIN(error, "parts.%s", part_name(creature, part));
        }
        if (builder->triangle_count > MESH_MAX_TRIANGLES) {
            return FAIL_AT(error, "parts", ERROR_LIMIT, "more than the limit of %d triangles",
                           MESH_MAX_TRIANGLES);
        }
    }
    return true;
}

static bool join_pieces(TriangleMesh *skin, const SkinBuilder *builder, Arena *arena,
                        Error *error) {
    TriangleMesh total = {0};
    for (int i = 0; i < builder->piece_count; i++) {
        total.vertex_count += builder->pieces[i].vertex_count;
        total.triangle_count += builder->pieces[i].triangle_count;
    }
    *skin = (TriangleMesh){.vertices = ARENA_NEW(arena, Vertex, total.vertex_count, error),
                           .indices = ARENA_NEW(arena, uint32_t, 3 * total.triangle_count, error)};
    if (!skin->vertices || !skin->indices) {
        return false;
    }
    for (const TriangleMesh *piece = builder->pieces;
         piece < builder->pieces + builder->piece_count; piece++) {
        memcpy(skin->vertices + skin->vertex_count, piece->vertices,
               (size_t)piece->vertex_count * sizeof(Vertex));
        for (int i = 0; i < 3 * piece->triangle_count; i++) {
            skin->indices[3 * skin->triangle_count + i] =
                piece->indices[i] + (uint32_t)skin->vertex_count;
        }
        skin->vertex_count += piece->vertex_count;
        skin->triangle_count += piece->triangle_count;
    }
    return true;
}

bool skin_build(TriangleMesh *out, const Creature *creature, DetailLevel level, Arena *arena,
                Error *error) {
    Arena scratch = arena_make(arena->limit);

    SkinBuilder builder = {
        .creature = creature,
        .size = creature->size,
        .level = &level,
        .pieces = ARENA_NEW(&scratch, TriangleMesh, creature->part_count, error),
        .arena = &scratch,
    };
    bool built = builder.pieces &&
                 blend_make(&builder.everything, creature, NO_PART, &scratch, error) &&
                 blend_reserve(&builder.nearby, builder.everything.count, &scratch, error) &&
                 build_pieces(&builder, error) && join_pieces(out, &builder, arena, error);
    arena_free(&scratch);
    out->is_repaired = builder.is_repaired;
    return built && skin_paint(out, creature, arena, error);
}

Hash skin_hash(const TriangleMesh *skin) {
    Hash hash = HASH_ARRAY(0, skin->vertices, skin->vertex_count);
    return HASH_ARRAY(hash, skin->indices, 3 * skin->triangle_count);
}
