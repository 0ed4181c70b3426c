/* A shape loaded from an OBJ file. On its own it keeps its triangles at every detail level; in a
 * blend it is remeshed from its signed distance. */
#include "geometry/shape.h"

#include "geometry/bvh_cache.h"
#include "geometry/obj.h"

static const Field mesh_fields[] = {
    SHAPE_FIELD(mesh, file, FIELD_TEXT, .need = FIELD_REQUIRED,
                .help =
                    "A Wavefront OBJ, beside the profile, with +Y up and its joint at the origin."),
    SHAPE_FIELD(mesh, group, FIELD_TEXT, .need = FIELD_OPTIONAL,
                .help = "Takes only the group or object of this name."),
    SHAPE_FIELD(mesh, stretch, FIELD_RADII, RANGE(1e-4, 1e4), .initial = {1, 1, 1},
                .help = "Multiplies the file's coordinates."),
};

const FieldTable mesh_table = {"mesh", "A model from a file. `mirror` makes its other side.",
                               FIELDS(Shape, mesh_fields)};

static Bounds piece_bounds(const MeshBvh *bvh, int piece) {
    return bvh->nodes[bvh->piece_roots[piece]].bounds;
}

static float box_volume(Bounds bounds) {
    Vec3 size = bounds_size(bounds);
    return size.x * size.y * size.z;
}

/* The box of a piece that is much the largest and has another pushed into it, as a head with its
 * ears. Otherwise, that of the whole mesh. */
static Bounds find_body(const MeshBvh *bvh) {
    const ObjMesh *mesh = &bvh->mesh;
    int largest = 0;
    float runner_up = 0;
    for (int i = 1; i < mesh->piece_count; i++) {
        float own = box_volume(piece_bounds(bvh, i));
        float most = box_volume(piece_bounds(bvh, largest));
        runner_up = max_float(runner_up, min_float(own, most));
        largest = own > most ? i : largest;
    }
    Bounds body = piece_bounds(bvh, largest);
    float touching = 1e-4F * vec3_greatest(bounds_size(body));
    int hint = 0;
    for (int i = 0; box_volume(body) > 2 * runner_up && i < 3 * mesh->triangle_count; i++) {
        Vec3 point = mesh->positions[mesh->indices[i]];
        if (mesh->pieces[i / 3] != largest &&
            vec3_distance(point, bounds_nearest(body, point)) < touching &&
            bvh_piece_distance(bvh, largest, point, &hint) < touching) {
            return body;
        }
    }
    return bvh->nodes[0].bounds;
}

/* Genes often stretch a mesh, so it is also kept as it was read. */
static bool parse(ObjMesh *out, const char *text, const char *group, Arena *arena, Error *error) {
    Hash key = hash_string(hash_string(group != NULL, text), group ? group : "");
    const MeshBvh *known = bvh_cache_get(key, arena);
    if (known) {
        *out = known->mesh;
        return true;
    }
    bool parsed = obj_parse(out, text, group, arena, error);
    if (parsed) {
        bvh_cache_put(key, &(MeshBvh){*out});
    }
    return parsed;
}

static bool read_file(MeshShape *mesh, const char *text, Arena *arena, Error *error) {
    ObjMesh parsed;
    MeshBvh *bvh = ARENA_NEW(arena, MeshBvh, 1, error);
    mesh->bvh = bvh;
    if (!bvh || !parse(&parsed, text, mesh->group, arena, error)) {
        return FAIL_IN_FILE(error, mesh->file);
    }
    if (!bvh_make(bvh, parsed, mesh->stretch, arena, error)) {
        return false;
    }
    bvh_cache_put(mesh->source, bvh);
    return true;
}

bool shape_mesh_load(MeshShape *mesh, const char *text, Arena *arena, Error *error) {
    mesh->source = HASH_VALUE(hash_string(0, text), mesh->stretch);
    mesh->source = mesh->group ? hash_string(mesh->source, mesh->group) : mesh->source;
    mesh->bvh = bvh_cache_get(mesh->source, arena);
    if (!mesh->bvh && !read_file(mesh, text, arena, error)) {
        return false;
    }
    mesh->body = find_body(mesh->bvh);
    return true;
}

static float mesh_distance(const Shape *shape, Vec3 point) {
    return bvh_distance(shape->mesh.bvh, point, &(int){0});
}

static void mesh_distances(const Shape *shape, const Lanes *points, float *out) {
    int hint = 0;
    for (int i = 0; i < SIMD_LANES; i++) {
        int same = 0;
        while (same < i && (points->x[same] != points->x[i] || points->y[same] != points->y[i] ||
                            points->z[same] != points->z[i])) {
            same++;
        }
        /* Callers fill spare lanes with copies. */
        out[i] = same < i ? out[same] : bvh_distance(shape->mesh.bvh, lane_get(points, i), &hint);
    }
}

static Vec3 mesh_point(const Shape *shape, float u, float v) {
    const ObjMesh *mesh = &shape->mesh.bvh->mesh;
    return shape_hull_point(mesh->positions, mesh->vertex_count, u, v);
}

static bool mesh_prepare(Shape *shape, ShapeExtent *extent, Error *error) {
    enum {
        TRIES = 32
    };
    const MeshBvh *bvh = shape->mesh.bvh;
    Bounds bounds = bvh->nodes[0].bounds;
    float size = vec3_greatest(bounds_size(bounds));
    if (!(size >= 1e-4F && size <= 2e4F)) {
        return FAIL_AT(error, "stretch", ERROR_OUT_OF_RANGE,
                       "this model is %g across; stretch it to a usable size", size);
    }
    Bounds body = shape->mesh.body;
    Vec3 centre = bounds_centre(body);
    float depth = -mesh_distance(shape, centre);
    /* A ring or a crescent has its middle outside it. */
    bool hollow = depth <= 0;
    for (int i = 0; hollow && i < TRIES; i++) {
        int vertex = (int)((int64_t)i * bvh->mesh.vertex_count / TRIES);
        Vec3 inside = vec3_along(bvh->mesh.positions[vertex], bvh->mesh.normals[vertex],
                                 -0.02F * size * (float)(1 + i % 4));
        float own = -mesh_distance(shape, inside);
        centre = own > depth ? inside : centre;
        depth = max_float(depth, own);
    }
    *extent = (ShapeExtent){
        .bounds = bounds_grown(bounds, 1e-3F * size),
        .centre = centre,
        .end = mesh_point(shape, 0, 0),
        .thickness = max_float(0.5F * depth, 0.01F * size),
        .irregular = true,
        .body_size = bounds_size(bounds_grown(body, 1e-3F * vec3_greatest(bounds_size(body))))};
    return true;
}

static void mesh_describe(const Shape *shape, FILE *out) {
    fprintf(out, "A mesh of %d triangles, from %s.", shape->mesh.bvh->mesh.triangle_count,
            shape->mesh.file);
}

const ShapeMethods mesh_methods = {mesh_prepare, mesh_distance, mesh_distances, mesh_point, 4, 8,
                                   mesh_describe};
