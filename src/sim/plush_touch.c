/* What touches the soft body: the floor and a hand. */
#include "sim/plush_steps.h"

static float curl_padding(const Toy *toy, Vec3 point) {
    float padding = 0;
    for (const Leg *leg = toy->legs; leg < toy->legs + toy->leg_count; leg++) {
        for (int i = 2; i < ROD_POINTS; i++) {
            float distance = vec3_distance(point, vec3_add(leg->hip, leg->poses[LEG_CURL][i]));
            padding =
                max_float(padding, 1.6F * leg->radii[i] *
                                       smoothstep(4 * leg->radii[i], leg->radii[i], distance));
        }
    }
    return padding;
}

/* One for each node near the skin, at the nearest point of it. */
bool contacts_place(Plush *plush, Arena *arena, Error *error) {
    const Toy *toy = plush->toy;
    const Lattice *lattice = &plush->lattice;
    Surface skin = blend_surface(&toy->body);
    plush->contacts = ARENA_NEW(arena, Contact, lattice->node_count, error);
    plush->near = ARENA_NEW(arena, int, lattice->node_count, error);
    for (int node = 0; plush->contacts && node < lattice->node_count; node++) {
        Vec3 point =
            vec3_scale(vec3_add(lattice->centre, vectors_get(lattice->rest, node)), 1 / toy->scale);
        if (toy->scale * fabsf(skin.distance(skin.solid, point)) < 0.9F * lattice->spacing) {
            point = vec3_scale(surface_project(&skin, point).position, toy->scale);
            Contact *contact = &plush->contacts[plush->contact_count++];
            *contact = (Contact){lattice_embed(lattice, point), 0, curl_padding(toy, point)};
            for (int i = 0; i < CELL_CORNERS; i++) {
                contact->give += contact->at.weights[i] * contact->at.weights[i];
            }
            contact->give = 1 / contact->give;
        }
    }
    return plush->contacts && plush->near;
}

static bool holds_body(const Hand *hand) {
    return hand->cue && hand->leg == CARRIER_LATTICE;
}

void contacts_find_near(Plush *plush) {
    const RigidFit *fit = &plush->body.fit;
    float speed = vec3_length(fit->velocity) + plush->toy->size * vec3_length(fit->spin);
    float margin = plush->clearance + 0.8F * plush->lattice.spacing + 1.5F * speed * FRAME_SECONDS;
    bool all = plush->mind.hand.cue != NULL;
    plush->near_count = 0;
    for (int i = 0; i < plush->contact_count; i++) {
        const Contact *contact = &plush->contacts[i];
        float padding = contact->padding * plush->mind.weights[LEG_CURL];
        if (all || embedded(&contact->at, plush->body.position).y < margin + padding) {
            plush->near[plush->near_count++] = i;
        }
    }
}

static void shift(Vectors position, const Contact *contact, Vec3 by) {
    for (int i = 0; i < CELL_CORNERS; i++) {
        int node = contact->at.nodes[i];
        vectors_set(
            position, node,
            vec3_along(vectors_get(position, node), by, contact->at.weights[i] * contact->give));
    }
}

/* Coulomb's friction, on positions: sliding is undone up to a multiple of the push. */
void contacts_solve(Plush *plush) {
    const Hand *hand = &plush->mind.hand;
    LatticeState *body = &plush->body;
    plush->mind.touching = false;
    for (int i = 0; i < plush->near_count; i++) {
        const Contact *contact = &plush->contacts[plush->near[i]];
        Vec3 point = embedded(&contact->at, body->position);
        float pressed =
            holds_body(hand)
                ? vec3_dot(vec3_sub(point, hand->position), hand->palm_normal) - hand->palm_reach
                : 0;
        Vec3 by = vec3_scale(hand->palm_normal, -max_float(pressed, 0));
        float depth =
            plush->clearance + contact->padding * plush->mind.weights[LEG_CURL] - point.y - by.y;
        if (depth > 0) {
            Vec3 slid = vec3_level(vec3_sub(point, embedded(&contact->at, body->previous)));
            by = vec3_sub(vec3_add(by, vec3(0, depth, 0)),
                          vec3_limit(slid, plush->toy->spec.friction * depth));
            plush->mind.touching = true;
        }
        if (depth > 0 || pressed > 0) {
            shift(body->position, contact, by);
        }
    }
}

void patch_weigh(float *weights, const Lattice *lattice, Vec3 centre, float radius) {
    radius = max_float(radius, 1.5F * lattice->spacing);
    for (int node = 0; node < lattice->node_count; node++) {
        float radii =
            vec3_distance(vec3_add(lattice->centre, vectors_get(lattice->rest, node)), centre) /
            radius;
        weights[node] = smoothstep(1.8F, 0, radii);
    }
}

void patch_pull(Plush *plush, const float *weights, Vec3 acceleration) {
    int count = plush->lattice.node_count;
    float total = 1e-6F;
    for (int node = 0; node < count; node++) {
        total += weights[node];
    }
    Vec3 change = vec3_scale(acceleration, STEP_SECONDS * (float)count / total);
    for (int node = 0; node < count; node++) {
        vectors_set(plush->body.velocity, node,
                    vec3_along(vectors_get(plush->body.velocity, node), change, weights[node]));
    }
}

/* On the body, fingers hold a patch under a flat palm. On a leg, the patch is its hip. */
void hand_take(Plush *plush, const Cue *cue) {
    const Toy *toy = plush->toy;
    Hand *hand = &plush->mind.hand;
    *hand = (Hand){cue, toy->carriers[cue->part]};
    if (hand->leg != CARRIER_LATTICE) {
        hand->point = (int)(given_or(cue->event->along, 1) * ROD_TOE + 0.5F);
        hand->start = plush->legs[hand->leg].position[hand->point];
        patch_weigh(plush->hand_weights, &plush->lattice, toy->legs[hand->leg].hip,
                    0.25F * toy->size);
        return;
    }
    Vec3 place = vec3_scale(cue->place.position, toy->scale);
    Embedding at = lattice_embed(&plush->lattice, place);
    hand->start = embedded(&at, plush->body.position);
    hand->palm_normal = affine_vector(&plush->body.fit.frame, cue->place.normal);
    for (int i = 0; i < plush->contact_count; i++) {
        Vec3 point = embedded(&plush->contacts[i].at, plush->body.position);
        hand->palm_reach =
            max_float(hand->palm_reach, vec3_dot(vec3_sub(point, hand->start), hand->palm_normal));
    }
    patch_weigh(plush->hand_weights, &plush->lattice, place, toy->scale * cue->radius);
    vectors_copy(plush->held, plush->body.position, &plush->lattice);
}

/* The floor stops a hand, with a little of the toy between them. */
void hand_move(Plush *plush) {
    const Toy *toy = plush->toy;
    Hand *hand = &plush->mind.hand;
    if (!hand->cue) {
        return;
    }
    const Event *event = hand->cue->event;
    hand->position =
        vec3_along(hand->start, event_offset(event, plush_time(plush) - event->at), toy->scale);
    hand->position.y = max_float(hand->position.y, holds_body(hand) ? 0.4F * hand->start.y : 0);
    if (!holds_body(hand)) {
        Vec3 way = vec3_sub(hand->position, plush->legs[hand->leg].position[0]);
        float beyond = vec3_length(way) - 0.96F * (float)hand->point * toy->legs[hand->leg].segment;
        float pull = 700 * beyond - 30 * vec3_dot(plush->body.fit.velocity, vec3_unit(way));
        if (beyond > 0) {
            patch_pull(plush, plush->hand_weights,
                       vec3_scale(vec3_unit(way), clamp(pull, 0, 3 * GRAVITY)));
        }
    }
}

/* Fingers carry the patch along, but slip as the palm presses it flat. */
void hand_hold(Plush *plush) {
    const Hand *hand = &plush->mind.hand;
    if (!holds_body(hand)) {
        return;
    }
    Vec3 moved = vec3_sub(hand->position, hand->start);
    float pressing = smoothstep(0, plush->lattice.spacing, -vec3_dot(moved, hand->palm_normal));
    for (int node = 0; node < plush->lattice.node_count; node++) {
        float grip =
            plush->hand_weights[node] * plush->hand_weights[node] * mix(0.4F, 0.02F, pressing);
        vectors_set(plush->body.position, node,
                    vec3_mix(vectors_get(plush->body.position, node),
                             vec3_add(vectors_get(plush->held, node), moved), grip));
    }
}
