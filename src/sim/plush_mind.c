/* The behaviours, once a frame, and the controllers that carry them out, once a step. */
#include "sim/plush_steps.h"

#define RADIANS (PI / 180)
#define TURN_DEGREES_A_SECOND 85.0F

static float heading_error(const Plush *plush) {
    return angle_wrapped(plush->mind.heading - azimuth_of(plush->body.fit.frame.z));
}

static Vec3 to_goal(const Plush *plush) {
    return vec3_level(vec3_sub(plush->mind.goal, plush->body.fit.frame.origin));
}

/* Mostly ahead, and the further it is from where it started, the more toward there. */
void mind_choose_goal(Plush *plush) {
    Mind *mind = &plush->mind;
    float turn = random_between(&mind->stream, -70, 70);
    float distance = plush->toy->leg_length * random_between(&mind->stream, 1.6F, 3.2F);
    Vec3 here = vec3_level(plush->body.fit.frame.origin);
    Vec3 way =
        vec3_along(direction_from(mind->heading + turn, 0), here, -0.15F / plush->toy->leg_length);
    mind->goal = vec3_along(here, direction_from(azimuth_of(way), 0), distance);
}

/* It comes up until the finger is between its front toes. */
static void follow_finger(Plush *plush) {
    Mind *mind = &plush->mind;
    const Toy *toy = plush->toy;
    const Event *event = mind->finger;
    Vec3 place = vec3_add(vec3(event->to.x, 0, event->to.y),
                          event_offset(event, plush_time(plush) - event->at));
    mind->fingertip = vec3_along(vec3_level(plush->lattice.centre), place, toy->scale);
    Vec3 away = vec3_level(vec3_sub(plush->body.fit.frame.origin, mind->fingertip));
    float near = 0.7F * toy->size;
    mind->walking = vec3_length(away) > (mind->walking ? 1 : 1.3F) * near;
    mind->goal = vec3_along(vec3_level(mind->fingertip), vec3_limit(away, near), 1);
}

static void wander(Plush *plush, bool left_alone) {
    Mind *mind = &plush->mind;
    if (!left_alone) {
        mind->restless_at = 0;
    } else if (mind->restless_at == 0) {
        mind->restless_at =
            plush_time(plush) +
            random_between(&mind->stream, mind->wander->wait.x, mind->wander->wait.y) +
            FRAME_SECONDS;
    } else if (plush_time(plush) >= mind->restless_at) {
        mind->walking = true;
        mind_choose_goal(plush);
    }
}

static void steer(Plush *plush) {
    Mind *mind = &plush->mind;
    float most = TURN_DEGREES_A_SECOND * FRAME_SECONDS * mind->weights[LEG_STAND];
    float distance = vec3_length(to_goal(plush)) / plush->toy->leg_length;
    if (distance > 0.15F) {
        mind->heading = angle_wrapped(
            mind->heading +
            clamp(angle_wrapped(azimuth_of(to_goal(plush)) - mind->heading), -most, most));
    }
    if (mind->roaming && distance < 0.5F) {
        mind_choose_goal(plush);
    } else if (distance < 0.03F) {
        mind->walking = false;
    }
}

static void approach(float *weight, bool wanted, float seconds) {
    *weight = clamp(*weight + (wanted ? FRAME_SECONDS : -FRAME_SECONDS) / seconds, 0, 1);
}

void mind_think(Plush *plush) {
    Mind *mind = &plush->mind;
    const RigidFit *fit = &plush->body.fit;
    float *weights = mind->weights;
    float now = plush_time(plush);
    bool curled = now < mind->curl_until;
    bool carried = mind->silk.attached || mind->hand.cue;
    bool able = plush->toy->leg_count > 0 && !curled && !carried && fit->frame.y.y > 0.85F;
    if (mind->finger) {
        follow_finger(plush);
    }
    if (mind->wander) {
        wander(plush, able && !mind->walking && !mind->finger && now >= mind->wave_until);
    }
    if (mind->walking) {
        steer(plush);
    }
    /* Friction holds a sitting body, so it gets up to turn back to its heading. */
    mind->realigning = able && fabsf(heading_error(plush)) > (mind->realigning ? 1.5F : 12);
    approach(&weights[LEG_STAND], able && (mind->walking || mind->realigning),
             carried || curled ? 0.15F : 0.35F);
    approach(&weights[LEG_HANG], carried && !mind->touching, 0.45F);
    approach(&weights[LEG_CURL], curled, curled ? 0.28F : 0.45F);
    approach(&weights[LEG_WAVE], now < mind->wave_until, 0.35F);
    Vec3 here = vec3_level(fit->frame.origin);
    bool seated = mind->touching && !carried && weights[LEG_STAND] + weights[LEG_CURL] == 0 &&
                  fit->frame.y.y > 0.95F &&
                  vec3_distance(here, mind->seat) < 0.03F * plush->toy->size;
    mind->seat = seated ? mind->seat : here;
}

/* The legs carry it only while they can reach the floor. */
static Vec3 carry(const Plush *plush) {
    const Mind *mind = &plush->mind;
    const RigidFit *fit = &plush->body.fit;
    const PhysicsSpec *spec = &plush->toy->spec;
    float stand = mind->weights[LEG_STAND];
    float height = fit->frame.origin.y - plush->settled.fit.frame.origin.y;
    float share =
        smoothstep(0, 0.25F, stand) * smoothstep(2 * spec->lift, 1.5F * spec->lift, height);
    Vec3 wanted = {0};
    if (mind->walking) {
        Vec3 way = to_goal(plush);
        float facing = vec3_dot(vec3_unit(way), fit->frame.z);
        bool close = vec3_length(way) < 0.3F * plush->toy->leg_length;
        wanted = vec3_limit(vec3_scale(way, 5),
                            spec->speed * stand * (close ? 1 : smoothstep(0.3F, 0.95F, facing)));
    }
    Vec3 pull = vec3_scale(vec3_sub(wanted, vec3_level(fit->velocity)), 12);
    pull.y = clamp(GRAVITY + 320 * (spec->lift * smoothstep(0, 1, stand) - height) -
                       28 * fit->velocity.y,
                   0, 2.5F * GRAVITY);
    return vec3_scale(pull, share);
}

static Vec3 right_itself(const Plush *plush) {
    const Mind *mind = &plush->mind;
    const RigidFit *fit = &plush->body.fit;
    Vec3 up = fit->frame.y;
    Vec3 axis = up.y < -0.98F ? fit->frame.z : vec3(-up.z, 0, up.x);
    float tilt = up.y > 0 ? vec3_length(axis) : 1;
    Vec3 wanted = vec3_scale(vec3_unit(axis), min_float(7 * tilt, 3.8F));
    wanted.y +=
        smoothstep(0.7F, 0.95F, up.y) * clamp(8 * RADIANS * heading_error(plush), -1.8F, 1.8F);
    float effort = (1 - mind->weights[LEG_CURL]) *
                   (mind->hand.cue ? 0.1F : mix(1, 0.12F, mind->weights[LEG_HANG]));
    return vec3_scale(vec3_sub(wanted, fit->spin), 50 * effort);
}

Push mind_push(const Plush *plush) {
    const Mind *mind = &plush->mind;
    const RigidFit *fit = &plush->body.fit;
    Push push = {vec3_add(vec3(0, -GRAVITY, 0), carry(plush)), right_itself(plush)};
    Vec3 footing = vec3_scale(vec3_sub(mind->seat, vec3_level(fit->frame.origin)), 300);
    push.acceleration = vec3_add(
        push.acceleration,
        vec3_limit(footing, mind->touching && mind->weights[LEG_CURL] == 0 ? 0.3F * GRAVITY : 0));
    float now = plush_time(plush);
    if (now >= mind->roll_from && now < mind->roll_until && !mind->silk.attached) {
        Vec3 spin = vec3_scale(vec3_cross(vec3(0, 1, 0), mind->roll), 1 / plush->lattice.centre.y);
        push.spin_acceleration = vec3_along(push.spin_acceleration, vec3_sub(spin, fit->spin), 22);
    }
    return push;
}
