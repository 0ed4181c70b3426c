/* Two sets of legs take turns: the one that has fallen further behind lifts, and lands ahead. */
#include "sim/plush_steps.h"

/* Where the standing pose would put the toe after `ahead` seconds. */
static Vec3 home(const Plush *plush, int index, float ahead) {
    const Leg *leg = &plush->toy->legs[index];
    const RigidFit *fit = &plush->body.fit;
    Vec3 toe = vec3_add(vec3_sub(leg->hip, plush->lattice.centre), leg->poses[LEG_STAND][ROD_TOE]);
    Vec3 arm = affine_vector(&fit->frame, toe);
    Vec3 velocity = vec3_add(fit->velocity, vec3_cross(vec3(0, fit->spin.y, 0), arm));
    Vec3 place = vec3_add(vec3_add(fit->frame.origin, arm),
                          vec3_limit(vec3_scale(velocity, ahead), 0.4F * plush->toy->leg_length));
    place.y = leg->radii[ROD_TOE];
    return place;
}

static bool can_walk(const Plush *plush, int index) {
    const Mind *mind = &plush->mind;
    const Toy *toy = plush->toy;
    float height = plush->body.fit.frame.origin.y - plush->settled.fit.frame.origin.y;
    return mind->weights[LEG_STAND] > 0 && height < 2 * toy->spec.lift &&
           (index != toy->waving_leg || mind->weights[LEG_WAVE] == 0) &&
           vec3_length(plush->legs[index].bend[ROD_TOE]) < 0.1F * toy->leg_length;
}

void gait_plan(Plush *plush) {
    const Toy *toy = plush->toy;
    float behind[2] = {0};
    bool swinging = false;
    for (int i = 0; i < toy->leg_count; i++) {
        LegState *leg = &plush->legs[i];
        Vec3 toe = leg->position[ROD_TOE];
        if (!leg->walks && can_walk(plush, i)) {
            leg->foot = (Foot){toe, toe, toe.y > 1.05F * toy->legs[i].radii[ROD_TOE] ? 0.0F : 1.0F};
        }
        leg->walks = can_walk(plush, i);
        if (leg->walks && leg->foot.swing < 1) {
            leg->foot.to = home(plush, i, (1.5F - leg->foot.swing) * SWING_SECONDS);
            swinging = true;
        } else if (leg->walks) {
            float *worst = &behind[toy->legs[i].set];
            *worst = max_float(*worst,
                               vec3_distance(leg->foot.to, home(plush, i, 0.5F * SWING_SECONDS)));
        }
    }
    int set = behind[1] > behind[0];
    if (swinging || behind[set] < 0.1F * toy->leg_length || plush->mind.weights[LEG_STAND] < 0.6F) {
        return;
    }
    plush->mind.steps++;
    for (int i = 0; i < toy->leg_count; i++) {
        if (plush->legs[i].walks && toy->legs[i].set == set) {
            plush->legs[i].foot =
                (Foot){plush->legs[i].foot.to, home(plush, i, 1.5F * SWING_SECONDS), 0};
        }
    }
}

Vec3 gait_toe(const Plush *plush, const Foot *foot) {
    Vec3 toe = vec3_mix(foot->to, foot->from, smoothstep(0.95F, 0.05F, foot->swing));
    toe.y += 0.17F * plush->toy->leg_length * 4 * foot->swing * (1 - foot->swing);
    return toe;
}
