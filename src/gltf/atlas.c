#include "gltf/atlas.h"

#include "base/fields.h"
#include "geometry/raster.h"

#include <stdlib.h>

typedef struct {
    int root; /* the slot that stands for it */
    Bounds bounds;
    Vec2 corner; /* of its bounds, in texels */
} Chart;

typedef struct {
    const TriangleMesh *skin;
    int *leaders;  /* a forest of the slots that are joined; -1 for one that is not in use */
    int *layers;   /* of each triangle */
    int *chart_of; /* for each slot that leads one */
    Chart *charts;
    int slot_count, chart_count;
} Unwrapper;

static int side_faced(const TriangleMesh *skin, const uint32_t corners[3]) {
    Vec3 normal = triangle_mesh_normal(skin, corners);
    const float facings[ATLAS_SIDES] = {normal.x,  -normal.x, normal.y,
                                        -normal.y, normal.z,  -normal.z};
    int best = 0;
    for (int side = 1; side < ATLAS_SIDES; side++) {
        best = facings[side] > facings[best] ? side : best;
    }
    return best;
}

static Vec3 projected(const TriangleMesh *skin, int slot) {
    Vec3 point = skin->vertices[slot / ATLAS_SLOTS].position;
    int axis = slot % ATLAS_SIDES / 2;
    return vec3(axis == 0 ? point.z : point.x, axis == 1 ? point.z : -point.y, 0);
}

static int leader_of(int *leaders, int slot) {
    leaders[slot] = leaders[slot] < 0 ? slot : leaders[slot];
    while (leaders[slot] != slot) {
        leaders[slot] = leaders[leaders[slot]];
        slot = leaders[slot];
    }
    return slot;
}

static void join_slots(const Unwrapper *unwrapper, int *slots, const bool *wanted) {
    const TriangleMesh *skin = unwrapper->skin;
    for (int slot = 0; slot < unwrapper->slot_count; slot++) {
        unwrapper->leaders[slot] = -1;
    }
    for (int first = 0; first < 3 * skin->triangle_count; first += 3) {
        const uint32_t *corners = &skin->indices[first];
        bool charted = wanted[skin->vertices[corners[0]].part];
        int side = charted ? side_faced(skin, corners) : 0;
        for (int i = 0; i < 3; i++) {
            slots[first + i] =
                ATLAS_SLOTS * (int)corners[i] + ATLAS_SIDES * unwrapper->layers[first / 3] + side;
            if (charted) {
                int leader = leader_of(unwrapper->leaders, slots[first]);
                unwrapper->leaders[leader_of(unwrapper->leaders, slots[first + i])] = leader;
            }
        }
    }
}

static int tallest_first(const void *left, const void *right) {
    const Chart *a = left;
    const Chart *b = right;
    float taller = bounds_size(a->bounds).y - bounds_size(b->bounds).y;
    return taller > 0 ? -1 : taller < 0 ? 1 : a->root - b->root;
}

static void number_charts(const Unwrapper *unwrapper) {
    for (int i = 0; i < unwrapper->chart_count; i++) {
        unwrapper->chart_of[unwrapper->charts[i].root] = i;
    }
}

static Chart *chart_at(const Unwrapper *unwrapper, int slot) {
    return &unwrapper->charts[unwrapper->chart_of[leader_of(unwrapper->leaders, slot)]];
}

static void gather_charts(Unwrapper *unwrapper) {
    unwrapper->chart_count = 0;
    for (int slot = 0; slot < unwrapper->slot_count; slot++) {
        if (unwrapper->leaders[slot] == slot) {
            unwrapper->charts[unwrapper->chart_count++] = (Chart){slot, bounds_empty()};
        }
    }
    number_charts(unwrapper);
    for (int slot = 0; slot < unwrapper->slot_count; slot++) {
        if (unwrapper->leaders[slot] >= 0) {
            Chart *chart = chart_at(unwrapper, slot);
            chart->bounds = bounds_with(chart->bounds, projected(unwrapper->skin, slot));
        }
    }
    qsort(unwrapper->charts, (size_t)unwrapper->chart_count, sizeof(Chart), tallest_first);
    number_charts(unwrapper);
}

/* Returns the texels that the shelves reach to. */
static PixelSize shelve(const Unwrapper *unwrapper, float density, int width) {
    PixelSize used = {0};
    int x = 0;
    int y = 0;
    for (Chart *chart = unwrapper->charts; chart < unwrapper->charts + unwrapper->chart_count;
         chart++) {
        Vec3 size = vec3_scale(bounds_size(chart->bounds), density);
        int across = (int)size.x + 1 + 2 * ATLAS_MARGIN;
        if (x + across > width) {
            x = 0;
            y = used.height;
        }
        chart->corner = (Vec2){(float)(x + ATLAS_MARGIN), (float)(y + ATLAS_MARGIN)};
        x += across;
        used = (PixelSize){max_int(used.width, x),
                           max_int(used.height, y + (int)size.y + 1 + 2 * ATLAS_MARGIN)};
    }
    return used;
}

/* Widens the atlas until the charts fit, and then shrinks them. Returns their density. */
static float pack(Atlas *atlas, const Unwrapper *unwrapper, AtlasSpec spec) {
    const int smallest_side = 32;
    float density = spec.density;
    atlas->width = smallest_side;
    PixelSize used = shelve(unwrapper, density, atlas->width);
    while (used.width > atlas->width ||
           (used.height > atlas->width && density > spec.density / 4)) {
        if (atlas->width < spec.largest_side) {
            atlas->width *= 2;
        } else {
            density *= 0.95F;
        }
        used = shelve(unwrapper, density, atlas->width);
    }
    atlas->height = smallest_side;
    while (atlas->height < used.height) {
        atlas->height *= 2;
    }
    return density;
}

static void lay_out(Atlas *out, Unwrapper *unwrapper, AtlasSpec spec) {
    join_slots(unwrapper, out->slots, spec.wanted);
    gather_charts(unwrapper);
    float density = unwrapper->chart_count > 0 ? pack(out, unwrapper, spec) : 0;
    for (int slot = 0; slot < unwrapper->slot_count; slot++) {
        if (unwrapper->leaders[slot] >= 0) {
            const Chart *chart = chart_at(unwrapper, slot);
            Vec3 within =
                vec3_scale(vec3_sub(projected(unwrapper->skin, slot), chart->bounds.low), density);
            out->uvs[slot] = (Vec2){chart->corner.x + within.x, chart->corner.y + within.y};
        }
    }
}

/* How far out a triangle lies toward its side of the cube, times three. */
static float height_of(const Atlas *atlas, const TriangleMesh *skin, int triangle) {
    const uint32_t *at = skin->indices + 3 * triangle;
    int side = atlas->slots[3 * triangle] % ATLAS_SIDES;
    Vec3 sum = triangle_mix(skin->vertices[at[0]].position, skin->vertices[at[1]].position,
                            skin->vertices[at[2]].position, vec3(1, 1, 1));
    return (side % 2 ? -1.0F : 1.0F) * (side < 2 ? sum.x : side < 4 ? sum.y : sum.z);
}

/* Of two triangles that share a texel, the outer goes up a layer. `owners` starts as zeros, and
 * counts triangles from 1. Returns whether any went. */
static bool lift_folds(const Atlas *atlas, const Unwrapper *unwrapper, const bool *wanted,
                       int *owners) {
    const TriangleMesh *skin = unwrapper->skin;
    bool lifted = false;
    for (int triangle = 0; triangle < skin->triangle_count; triangle++) {
        const int *slots = atlas->slots + 3 * triangle;
        const Vec2 corners[] = {atlas->uvs[slots[0]], atlas->uvs[slots[1]], atlas->uvs[slots[2]]};
        int above = slots[0] % ATLAS_SLOTS / ATLAS_SIDES + 1;
        bool can_lift = above < ATLAS_LAYERS && wanted[skin->vertices[slots[0] / ATLAS_SLOTS].part];
        Span rows = can_lift ? raster_rows(corners, atlas->height) : (Span){0};
        for (int y = rows.from; y < rows.to; y++) {
            Span row = raster_row(corners, y, atlas->width);
            for (int *owner = owners + y * atlas->width + row.from; row.from++ < row.to; owner++) {
                int other = *owner - 1;
                bool is_outer =
                    other >= 0 && height_of(atlas, skin, triangle) > height_of(atlas, skin, other);
                if (other >= 0) {
                    unwrapper->layers[is_outer ? triangle : other] = above;
                    lifted = true;
                }
                *owner = is_outer ? *owner : triangle + 1;
            }
        }
    }
    return lifted;
}

bool atlas_unwrap(Atlas *out, const TriangleMesh *skin, AtlasSpec spec, Arena *arena,
                  Error *error) {
    int slot_count = ATLAS_SLOTS * skin->vertex_count;
    *out = (Atlas){ARENA_NEW(arena, int, 3 * skin->triangle_count, error),
                   ARENA_NEW(arena, Vec2, slot_count, error)};
    Unwrapper unwrapper = {skin,
                           ARENA_NEW(arena, int, slot_count, error),
                           ARENA_NEW(arena, int, skin->triangle_count, error),
                           ARENA_NEW(arena, int, slot_count, error),
                           ARENA_NEW(arena, Chart, skin->triangle_count, error),
                           slot_count};
    bool ok = out->slots && out->uvs && unwrapper.leaders && unwrapper.layers &&
              unwrapper.chart_of && unwrapper.charts;
    bool lifted = true;
    for (int round = 0; ok && lifted && round < 2 * ATLAS_LAYERS; round++) {
        lay_out(out, &unwrapper, spec);
        Arena scratch = arena_make(arena->limit);
        int *owners = ARENA_NEW(&scratch, int, out->width * out->height, error);
        ok = owners != NULL;
        lifted = ok && lift_folds(out, &unwrapper, spec.wanted, owners);
        arena_free(&scratch);
    }
    return ok;
}
