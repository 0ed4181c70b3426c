#include "creature/blend.h"

#define FAR_AWAY 1e12F

static BlendMember member_of(const Creature *creature, int index) {
    const Part *part = &creature->parts[index];
    BlendMember member = {
        .part = part,
        .index = index,
        .centre = affine_point(&part->frame, bounds_centre(part->extent.bounds)),
        .spread = part->spec.blend,
    };
    for (int i = 0; i < part->sample_count; i++) {
        float distance = vec3_distance(part->samples[i], bounds_centre(part->extent.bounds));
        member.radius = max_float(member.radius, 1.12F * distance);
    }
    for (int i = index + 1; i < creature->part_count; i++) {
        if (creature->parts[i].parent == index) {
            member.spread = max_float(member.spread, creature->parts[i].spec.blend);
        }
    }
    return member;
}

static Bounds bounds_with_part(Bounds bounds, const Part *part, float margin) {
    Bounds own = bounds_grown(part->extent.bounds, margin);
    for (int corner = 0; corner < 8; corner++) {
        bounds = bounds_with(bounds, affine_point(&part->frame, bounds_corner(own, corner)));
    }
    return bounds;
}

static bool belongs(const Part *part, int root) {
    return part_is_solid(part) && (root == NO_PART || part->blend_root == root);
}

bool blend_make(Blend *out, const Creature *creature, int root, Arena *arena, Error *error) {
    int count = 0;
    for (int i = 0; i < creature->part_count; i++) {
        count += belongs(&creature->parts[i], root);
    }
    *out = (Blend){ARENA_NEW(arena, BlendMember, count, error), 0, bounds_empty()};
    for (int i = 0; out->members && i < creature->part_count; i++) {
        if (belongs(&creature->parts[i], root)) {
            BlendMember member = member_of(creature, i);
            out->members[out->count++] = member;
            out->bounds = bounds_with_part(out->bounds, member.part, member.spread / 3);
        }
    }
    return out->members != NULL;
}

static float sphere_distance(const BlendMember *member, Vec3 point) {
    return vec3_distance(point, member->centre) - member->radius;
}

static float exact_distance(const BlendMember *member, Vec3 point) {
    return shape_distance(&member->part->spec.shape, affine_point(&member->part->inverse, point));
}

/* Never less than the distance to its sphere, so that skipping a far member changes nothing. */
float blend_member_distance(const BlendMember *member, Vec3 point) {
    return max_float(exact_distance(member, point), sphere_distance(member, point));
}

/* Returns whether the member comes near enough to any point to matter. */
SIMD_CLONES static bool bring_to_member(Lanes *restrict local, float *restrict least,
                                        const BlendMember *member, const Lanes *points,
                                        const float *so_far) {
    const BlendMember own = *member;
    const Affine inverse = member->part->inverse;
    float reach = member->part->spec.blend + member->padding;
    int matters = 0;
    for (int i = 0; i < SIMD_LANES; i++) {
        lane_set(local, i, affine_point(&inverse, lane_get(points, i)));
        least[i] = sphere_distance(&own, lane_get(points, i));
        matters |= least[i] < so_far[i] + reach;
    }
    return matters;
}

SIMD_CLONES static void join_member(float *restrict so_far, const BlendMember *member,
                                    const float *own, const float *least) {
    float reach = member->part->spec.blend;
    float padding = member->padding;
    for (int i = 0; i < SIMD_LANES; i++) {
        so_far[i] = smooth_min(so_far[i], max_float(own[i], least[i]) - padding, reach);
    }
}

/* A mesh pays for each lane, but not for one that repeats the lane before. */
static void blank_idle_lanes(Lanes *local, const BlendMember *member, const float *least,
                             const float *so_far) {
    for (int i = 1; i < SIMD_LANES; i++) {
        if (least[i] >= so_far[i] + member->part->spec.blend + member->padding) {
            lane_set(local, i, lane_get(local, i - 1));
        }
    }
}

void blend_distances(const Blend *blend, const Lanes *points, float *out) {
    for (int i = 0; i < SIMD_LANES; i++) {
        out[i] = FAR_AWAY;
    }
    for (const BlendMember *member = blend->members; member < blend->members + blend->count;
         member++) {
        const Shape *shape = &member->part->spec.shape;
        Lanes local;
        float least[SIMD_LANES];
        float own[SIMD_LANES];
        if (bring_to_member(&local, least, member, points, out)) {
            if (shape->kind == SHAPE_MESH) {
                blank_idle_lanes(&local, member, least, out);
            }
            shape_methods(shape)->distances(shape, &local, own);
            join_member(out, member, own, least);
        }
    }
}

static float distance_to_blend(const void *solid, Vec3 point) {
    const Blend *blend = solid;
    float distance = FAR_AWAY;
    for (const BlendMember *member = blend->members; member < blend->members + blend->count;
         member++) {
        distance =
            smooth_min(distance, blend_member_distance(member, point), member->part->spec.blend);
    }
    return distance;
}

static void distances_to_blend(const void *blend, const Lanes *points, float *out) {
    blend_distances(blend, points, out);
}

Surface blend_surface(const Blend *blend) {
    return (Surface){distance_to_blend, distances_to_blend, blend,
                     vec3_greatest(bounds_size(blend->bounds))};
}

static float distance_to_shape(const void *shape, Vec3 point) {
    return shape_distance(shape, point);
}

static void distances_to_shape(const void *shape, const Lanes *points, float *out) {
    shape_methods(shape)->distances(shape, points, out);
}

Surface part_surface(const Part *part) {
    return (Surface){distance_to_shape, distances_to_shape, &part->spec.shape,
                     vec3_greatest(bounds_size(part->extent.bounds))};
}

int blend_owner(const Blend *blend, Vec3 point) {
    int owner = 0;
    float nearest = INFINITY;
    for (int i = 0; i < blend->count; i++) {
        if (sphere_distance(&blend->members[i], point) < nearest) {
            float distance = blend_member_distance(&blend->members[i], point);
            owner = distance < nearest ? i : owner;
            nearest = min_float(nearest, distance);
        }
    }
    return owner;
}
