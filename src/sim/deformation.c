#include "sim/deformation.h"

static Vec3 drift_of(const Tips *tips) {
    return vec3_scale(tips->lag, -TIPS_RADIANS_A_SECOND);
}

/* A node's gradient is the mean of its cells', so that normals and fur turn smoothly. */
static void capture_nodes(Marker *nodes, float *shares, const Plush *plush) {
    const Lattice *lattice = &plush->lattice;
    for (int cell = 0; cell < lattice->block_count * LATTICE_LANES; cell++) {
        const CellBlock *block = &lattice->blocks[cell / LATTICE_LANES];
        int lane = cell % LATTICE_LANES;
        if (block->nodes[0][lane] >= lattice->node_count) {
            continue;
        }
        Affine spread = {0};
        for (int corner = 0; corner < CELL_CORNERS; corner++) {
            Vec3 point = vec3_sub(vectors_get(plush->body.position, block->nodes[corner][lane]),
                                  plush->mind.followed);
            Vec3 signs = corner_signs(corner);
            spread =
                (Affine){vec3_along(spread.x, point, signs.x), vec3_along(spread.y, point, signs.y),
                         vec3_along(spread.z, point, signs.z)};
        }
        for (int corner = 0; corner < CELL_CORNERS; corner++) {
            int node = block->nodes[corner][lane];
            nodes[node].frame = affine_add(nodes[node].frame, &spread, 1 / (4 * lattice->spacing));
            shares[node]++;
        }
    }
    Affine none = {0};
    for (int node = 0; node < lattice->node_count; node++) {
        nodes[node] = (Marker){affine_add(none, &nodes[node].frame, 1 / shares[node]),
                               drift_of(&plush->tips[node])};
        nodes[node].frame.origin =
            vec3_sub(vectors_get(plush->body.position, node), plush->mind.followed);
    }
}

/* Catmull and Rom's curve, as a frame's origin and its direction. The ends are extended. */
static SurfacePoint curve_at(const Vec3 points[ROD_POINTS], int segment, float t) {
    Vec3 b = points[segment];
    Vec3 c = points[segment + 1];
    Vec3 chord = vec3_sub(c, b);
    Vec3 leaving = segment > 0 ? vec3_scale(vec3_sub(c, points[segment - 1]), 0.5F) : chord;
    Vec3 arriving =
        segment + 1 < ROD_TOE ? vec3_scale(vec3_sub(points[segment + 2], b), 0.5F) : chord;
    Vec3 cubic = vec3_along(vec3_add(leaving, arriving), chord, -2);
    Vec3 square = vec3_sub(vec3_sub(chord, leaving), cubic);
    return (SurfacePoint){
        vec3_along(b, vec3_along(leaving, vec3_along(square, cubic, t), t), t),
        vec3_unit(vec3_along(leaving, vec3_along(vec3_scale(square, 2), cubic, 3 * t), t))};
}

/* The hip's frame is carried down the leg by parallel transport, so the tube never twists. */
static void capture_leg(Marker *stations, const Deformation *deformation, const Plush *plush,
                        int index) {
    enum {
        EACH = (ROD_STATIONS - 1) / ROD_TOE
    };
    const Leg *leg = &plush->toy->legs[index];
    const LegState *state = &plush->legs[index];
    Affine frame = affine_rigid(
        deformation_at(deformation, CARRIER_LATTICE, vec3_scale(leg->hip, 1 / plush->toy->scale))
            .frame);
    Vec3 direction = affine_vector(&frame, leg->outward);
    for (int station = 0; station < ROD_STATIONS; station++) {
        int segment = min_int(station / EACH, ROD_TOE - 1);
        float t = (float)(station - EACH * segment) / EACH;
        SurfacePoint at = curve_at(state->position, segment, t);
        frame = (Affine){vec3_transport(frame.x, direction, at.normal),
                         vec3_transport(frame.y, direction, at.normal),
                         vec3_transport(frame.z, direction, at.normal),
                         vec3_sub(at.position, plush->mind.followed)};
        direction = at.normal;
        stations[station] = (Marker){frame, vec3_mix(drift_of(&state->tips[segment]),
                                                     drift_of(&state->tips[segment + 1]), t)};
    }
}

static void capture_spheres(Deformation *out, const Plush *plush) {
    for (const Bumper *bumper = plush->bumpers; bumper < plush->bumpers + plush->bumper_count;
         bumper++) {
        out->spheres[out->sphere_count++] =
            (Sphere){vec3_sub(embedded(&bumper->at, plush->body.position), plush->mind.followed),
                     bumper->radius};
    }
    for (int i = 0; i < plush->toy->leg_count * ROD_TOE; i++) {
        int point = 1 + i % ROD_TOE;
        out->spheres[out->sphere_count++] =
            (Sphere){vec3_sub(plush->legs[i / ROD_TOE].position[point], plush->mind.followed),
                     0.85F * plush->toy->legs[i / ROD_TOE].radii[point]};
    }
}

bool deformation_capture(Deformation *out, const Plush *plush, Arena *arena, Error *error) {
    int nodes = plush->lattice.node_count;
    int legs = plush->toy->leg_count;
    *out = (Deformation){.toy = plush->toy,
                         .lattice = &plush->lattice,
                         .marker_count = nodes + legs * ROD_STATIONS,
                         .on_silk = plush->mind.silk.attached,
                         .readouts = plush_readouts(plush)};
    out->markers = ARENA_NEW(arena, Marker, out->marker_count, error);
    out->spheres = ARENA_NEW(arena, Sphere, plush->bumper_count + legs * ROD_TOE, error);
    float *shares = ARENA_NEW(arena, float, nodes, error);
    if (!out->markers || !out->spheres || !shares) {
        return false;
    }
    capture_nodes(out->markers, shares, plush);
    for (int i = 0; i < legs; i++) {
        capture_leg(out->markers + nodes + i * ROD_STATIONS, out, plush, i);
    }
    capture_spheres(out, plush);
    if (out->on_silk) {
        out->silk[0] = vec3_sub(embedded(&plush->back, plush->body.position), plush->mind.followed);
        out->silk[1] = vec3_sub(plush->mind.silk.anchor, plush->mind.followed);
    }
    return true;
}

static Marker marker_add(Marker sum, const Marker *marker, float weight) {
    return (Marker){affine_add(sum.frame, &marker->frame, weight),
                    vec3_along(sum.drift, marker->drift, weight)};
}

Marker deformation_at(const Deformation *deformation, int carrier, Vec3 point) {
    const Toy *toy = deformation->toy;
    Vec3 rest = vec3_scale(point, toy->scale);
    Marker sum = {0};
    if (carrier == CARRIER_LATTICE) {
        Embedding at = lattice_embed(deformation->lattice, rest);
        for (int i = 0; i < CELL_CORNERS; i++) {
            sum = marker_add(sum, &deformation->markers[at.nodes[i]], at.weights[i]);
        }
    } else {
        const Leg *leg = &toy->legs[carrier];
        float length = leg->segment * ROD_TOE;
        float along = clamp(vec3_dot(vec3_sub(rest, leg->hip), leg->outward) / length, 0, 1);
        int station = min_int((int)(along * (ROD_STATIONS - 1)), ROD_STATIONS - 2);
        float t = along * (ROD_STATIONS - 1) - (float)station;
        const Marker *near = deformation->markers + deformation->lattice->node_count +
                             carrier * ROD_STATIONS + station;
        sum = marker_add(marker_add(sum, near, 1 - t), near + 1, t);
        rest = vec3_along(leg->hip, leg->outward, along * length);
    }
    sum.frame.origin = vec3_sub(sum.frame.origin, affine_vector(&sum.frame, rest));
    sum.frame = affine_compose(sum.frame, affine_scaling(vec3(toy->scale, toy->scale, toy->scale)));
    return sum;
}

Hash deformation_hash(Hash hash, const Deformation *deformation) {
    hash = HASH_ARRAY(hash, deformation->markers, deformation->marker_count);
    return HASH_VALUE(HASH_VALUE(hash, deformation->silk), deformation->readouts);
}
