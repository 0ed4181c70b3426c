/* What each event starts. */
#include "sim/plush_steps.h"

static void stop_walking(Mind *mind) {
    mind->walking = mind->roaming = mind->realigning = false;
}

static Vec3 floor_point(const Plush *plush, Vec2 to) {
    return vec3_along(vec3_level(plush->lattice.centre), vec3(to.x, 0, to.y), plush->toy->scale);
}

static void add_velocity(Plush *plush, Vec3 change) {
    for (int node = 0; node < plush->lattice.node_count; node++) {
        vectors_set(plush->body.velocity, node,
                    vec3_add(vectors_get(plush->body.velocity, node), change));
    }
    plush->body.fit.velocity = vec3_add(plush->body.fit.velocity, change);
}

/* `azimuth` is where it is touched, in its own axes. */
static void roll_away(Plush *plush, float azimuth, float strength, float duration) {
    Mind *mind = &plush->mind;
    float now = plush_time(plush);
    float speed = 0.34F * strength * sqrtf(GRAVITY * plush->toy->size);
    mind->roll = vec3_scale(direction_from(mind->heading + azimuth, 0), -speed);
    mind->roll_from = now + 0.2F;
    mind->roll_until = now + min_float(0.9F, duration);
    mind->curl_until = now + duration;
    mind->wave_until = 0;
    stop_walking(mind);
}

static void poke(Plush *plush, const Event *event) {
    Mind *mind = &plush->mind;
    if (mind->silk.attached && !mind->touching) {
        float speed = 0.25F * event->strength * sqrtf(GRAVITY * plush->toy->size);
        add_velocity(plush, vec3_scale(direction_from(mind->heading + event->azimuth, 0), -speed));
    } else {
        roll_away(plush, event->azimuth, event->strength, 1.6F);
    }
}

static void walk(Plush *plush, const Event *event) {
    Mind *mind = &plush->mind;
    mind->silk.lowering = true;
    mind->finger = NULL;
    mind->walking = true;
    mind->roaming = !given(event->to.x);
    if (mind->roaming) {
        mind_choose_goal(plush);
    } else {
        mind->goal = floor_point(plush, event->to);
    }
}

void cue_take(Plush *plush, const Cue *cue) {
    Mind *mind = &plush->mind;
    const Event *event = cue->event;
    switch (event->kind) {
    case EVENT_HOP:
        add_velocity(plush, vec3(0, sqrtf(2 * GRAVITY * rig_hop_height(plush->rig, event)), 0));
        break;
    case EVENT_WALK:
        walk(plush, event);
        break;
    case EVENT_WANDER:
        mind->wander = event;
        mind->restless_at = 0;
        break;
    case EVENT_HANG:
        stop_walking(mind);
        silk_toggle(plush, event);
        break;
    case EVENT_CURL:
        roll_away(plush, random_unit(&mind->stream) < 0.5 ? 90 : -90, 0.8F, event->duration);
        break;
    case EVENT_WAVE:
        mind->wave_until = plush_time(plush) + event->duration;
        break;
    case EVENT_GRAB:
        stop_walking(mind);
        hand_take(plush, cue);
        break;
    case EVENT_RELEASE:
        mind->walking &= !mind->finger;
        mind->hand.cue = NULL;
        mind->finger = NULL;
        break;
    case EVENT_FINGER:
        stop_walking(mind);
        mind->silk.lowering = true;
        mind->finger = event;
        break;
    case EVENT_POKE:
        poke(plush, event);
        break;
    case EVENT_STRAIGHTEN:
        for (int i = 0; i < plush->toy->leg_count; i++) {
            memset(plush->legs[i].bend, 0, sizeof plush->legs[i].bend);
        }
        break;
    case EVENT_RESET:
        plush_reset(plush);
        break;
    default: /* Combing moves no mass, and is worked out when the fur is posed. */
        break;
    }
}
