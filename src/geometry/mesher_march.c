/* Marching tetrahedra, on Kuhn's six to a cube. Unlike marching cubes or surface nets it has no
 * ambiguous cases, so the mesh is always a closed manifold that can be edited. */
#include "geometry/mesher.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_CELLS = 64,
    MIN_CELLS = 8,
    EDGES_PER_NODE = 7
};

typedef struct {
    Vec3 origin;
    float cell;
    int size[3];
    float *distances; /* at each node */
    int *points;      /* on each node's edges toward +X, +Y and +Z and their sums, counted from 1 */
    Mesh *mesh;
} Grid;

static Vec3 node_position(const Grid *grid, int node) {
    int x = node % grid->size[0];
    int y = node / grid->size[0] % grid->size[1];
    int z = node / grid->size[0] / grid->size[1];
    return vec3_along(grid->origin, vec3((float)x, (float)y, (float)z), grid->cell);
}

/* A cube's corners are numbered with X, Y and Z in bits 0, 1 and 2. */
static int corner_node(const Grid *grid, int node, int corner) {
    return node + (corner & 1) +
           grid->size[0] * ((corner >> 1 & 1) + grid->size[1] * (corner >> 2));
}

static float cell_for(const Blend *blend, MeshDetail detail) {
    float longest = vec3_greatest(bounds_size(blend->bounds));
    return clamp(detail.cell, longest / MAX_CELLS, longest / MIN_CELLS);
}

float mesher_padding(const Blend *blend, const BlendMember *member, MeshDetail detail) {
    return max_float(0.8F * cell_for(blend, detail) - member->solid.extent.thickness, 0);
}

static bool grid_make(Grid *grid, const Blend *blend, MeshDetail detail, Error *error) {
    grid->cell = cell_for(blend, detail);
    Bounds bounds = bounds_grown(blend->bounds, 2 * grid->cell);
    /* The grid is anchored, so nodes stay where they are when the bounds change, and so does most
     * of the mesh. */
    Vec3 anchor = blend->members[0].solid.frame.origin;
    Vec3 before = vec3_scale(vec3_sub(anchor, bounds.low), 1 / grid->cell);
    bounds.low =
        vec3_along(anchor, vec3(ceilf(before.x), ceilf(before.y), ceilf(before.z)), -grid->cell);
    Vec3 cells = vec3_scale(bounds_size(bounds), 1 / grid->cell);
    grid->size[0] = (int)cells.x + 2;
    grid->size[1] = (int)cells.y + 2;
    grid->size[2] = (int)cells.z + 2;
    grid->origin = bounds.low;
    int nodes = grid->size[0] * grid->size[1] * grid->size[2];
    grid->distances = ARENA_NEW(grid->mesh->arena, float, nodes, error);
    grid->points = ARENA_NEW(grid->mesh->arena, int, nodes *EDGES_PER_NODE, error);
    return grid->distances && grid->points;
}

static bool is_on_boundary(const Grid *grid, int node) {
    bool boundary = false;
    for (int axis = 0; axis < 3; node /= grid->size[axis++]) {
        boundary |= node % grid->size[axis] == 0 || node % grid->size[axis] == grid->size[axis] - 1;
    }
    return boundary;
}

/* Nodes on the grid's boundary count as outside, which closes the mesh whatever the blend does. */
static void sample_batch(const Grid *grid, const Blend *blend, int first, int count) {
    Lanes points;
    float distances[SIMD_LANES];
    for (int i = 0; i < SIMD_LANES; i++) {
        lane_set(&points, i, node_position(grid, first + i));
    }
    blend_distances(blend, &points, distances);
    for (int i = 0; i < count; i++) {
        grid->distances[first + i] =
            distances[i] < 0 && is_on_boundary(grid, first + i) ? grid->cell : distances[i];
    }
}

/* Within one of Kuhn's tetrahedra, the bits of one corner always include those of the other. */
static int point_between(const Grid *grid, int node, int corner_a, int corner_b) {
    int from = corner_node(grid, node, corner_a & corner_b);
    int to = corner_node(grid, node, corner_a | corner_b);
    int *slot = &grid->points[from * EDGES_PER_NODE + (corner_a ^ corner_b) - 1];
    if (!*slot) {
        float share = grid->distances[from] / (grid->distances[from] - grid->distances[to]);
        Vec3 position = vec3_mix(node_position(grid, from), node_position(grid, to),
                                 clamp(share, 0.05F, 0.95F));
        *slot = 1 + mesh_add_point(grid->mesh, (SurfacePoint){.position = position});
    }
    return *slot - 1;
}

/* `corners` is right-handed. */
static void march_tetrahedron(const Grid *grid, int node, const int corners[4], int inside_mask) {
    /* For each set of inside corners, an even permutation that starts with the odd one out, or
     * with the two inside. */
    static const char *const orders[16] = {
        [1] = "0123",  [2] = "1032",  [4] = "2301",  [8] = "3210", [14] = "0123",
        [13] = "1032", [11] = "2301", [7] = "3210",  [3] = "0123", [5] = "0231",
        [9] = "0312",  [6] = "1203",  [10] = "1320", [12] = "2301"};
    int inside = 0;
    for (int i = 0; i < 4; i++) {
        inside |= (inside_mask >> corners[i] & 1) << i;
    }
    if (!orders[inside]) {
        return;
    }
    int c[4];
    for (int i = 0; i < 4; i++) {
        c[i] = corners[orders[inside][i] - '0'];
    }
    int count = __builtin_popcount((unsigned)inside);
    int a = point_between(grid, node, c[0], c[2]);
    int b = point_between(grid, node, c[0], c[3]);
    if (count == 2) {
        int beyond = point_between(grid, node, c[1], c[3]);
        mesh_add_triangle(grid->mesh, a, b, beyond);
        mesh_add_triangle(grid->mesh, a, beyond, point_between(grid, node, c[1], c[2]));
    } else {
        int first = point_between(grid, node, c[0], c[1]);
        mesh_add_triangle(grid->mesh, first, count == 1 ? a : b, count == 1 ? b : a);
    }
}

static bool march_cube(const Grid *grid, int node, Error *error) {
    static const int tetrahedra[6][4] = {{0, 1, 3, 7}, {0, 3, 2, 7}, {0, 2, 6, 7},
                                         {0, 6, 4, 7}, {0, 4, 5, 7}, {0, 5, 1, 7}};
    int inside_mask = 0;
    for (int corner = 0; corner < 8; corner++) {
        inside_mask |= (grid->distances[corner_node(grid, node, corner)] < 0) << corner;
    }
    if (inside_mask == 0 || inside_mask == 255) {
        return true;
    }
    if (!mesh_reserve(grid->mesh, 19, 12, error)) {
        return false;
    }
    for (int i = 0; i < COUNT_OF(tetrahedra); i++) {
        march_tetrahedron(grid, node, tetrahedra[i], inside_mask);
    }
    return true;
}

/* Replaces what the mesh held. */
static bool march_grid(const Grid *grid, const Blend *blend, Error *error) {
    int nodes = grid->size[0] * grid->size[1] * grid->size[2];
    if (grid->mesh->point_count > 0) {
        memset(grid->points, 0, (size_t)nodes * EDGES_PER_NODE * sizeof(int));
        grid->mesh->point_count = grid->mesh->corner_count = 0;
    }
    for (int first = 0; first < nodes; first += SIMD_LANES) {
        sample_batch(grid, blend, first, min_int(SIMD_LANES, nodes - first));
    }
    for (int z = 0; z < grid->size[2] - 1; z++) {
        for (int y = 0; y < grid->size[1] - 1; y++) {
            for (int x = 0; x < grid->size[0] - 1; x++) {
                if (!march_cube(grid, x + grid->size[0] * (y + grid->size[1] * z), error)) {
                    return false;
                }
            }
        }
    }
    return true;
}

/* Handles less extra pieces, or the reverse, by Euler's formula. It is 0 for a ball. */
static int count_flaws(const Mesh *mesh) {
    return abs(mesh->point_count - mesh->corner_count / 6 - 2) / 2;
}

/* A member thinner than a cell could fall between the nodes, so it is sampled thicker. */
static void pad_members(Blend *blend, MeshDetail detail) {
    for (int i = 0; i < blend->count; i++) {
        BlendMember *member = &blend->members[i];
        member->padding = member->carves ? 0 : mesher_padding(blend, member, detail);
    }
}

/* Pads further each thin member that, marched alone, has a hole or is in pieces. */
static bool pad_broken_members(const Grid *grid, Blend *blend, bool *padded, Error *error) {
    for (BlendMember *member = blend->members; member < blend->members + blend->count; member++) {
        if (member->carves || member->solid.shape->kind == SHAPE_MESH ||
            member->solid.extent.thickness > 1.2F * grid->cell) {
            continue;
        }
        if (!march_grid(grid, &(Blend){member, 1, blend->bounds}, error)) {
            return false;
        }
        if (count_flaws(grid->mesh) > 0) {
            member->padding += 0.4F * grid->cell;
            *padded = true;
        }
    }
    return true;
}

/* A thin member that runs across the tetrahedra's diagonal can come out with a hole through it, or
 * in two, and refining opens either into a gap. If more padding does not help, the blend really has
 * those handles or pieces, and is marched as it first was. */
static bool mend(const Grid *grid, Blend *blend, MeshDetail detail, bool *mended, Error *error) {
    int flaws = count_flaws(grid->mesh);
    if (flaws == 0) {
        return true;
    }
    bool padded = false;
    if (!pad_broken_members(grid, blend, &padded, error) ||
        (padded && !march_grid(grid, blend, error))) {
        return false;
    }
    *mended = padded && count_flaws(grid->mesh) < flaws;
    pad_members(blend, detail);
    return *mended || march_grid(grid, blend, error);
}

bool mesher_march(Mesh *mesh, Blend *blend, MeshDetail detail, bool *mended, Error *error) {
    Grid grid = {.mesh = mesh};
    *mended = false;
    pad_members(blend, detail);
    bool marched = grid_make(&grid, blend, detail, error) && march_grid(&grid, blend, error) &&
                   mend(&grid, blend, detail, mended, error);
    for (int i = 0; i < blend->count; i++) {
        blend->members[i].padding = 0;
    }
    if (!marched) {
        return false;
    }
    Surface surface = blend_surface(blend);
    surface_project_all(&surface, mesh->points, mesh->point_count);
    return mesh_connect(mesh, error);
}
