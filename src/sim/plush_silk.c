/* A springy thread that only pulls, from an anchor high above to a patch of the back. */
#include "sim/plush_steps.h"

#define STIFFNESS 160.0F /* 1/s² */
#define DAMPING 9.0F     /* 1/s */

float plush_hang_height(const Toy *toy, const Event *hang) {
    return given_or(toy->scale * hang->height, 0.6F * toy->leg_length);
}

/* The anchor is a little to one side, so that the toy swings as it leaves the floor. */
void silk_toggle(Plush *plush, const Event *hang) {
    Silk *silk = &plush->mind.silk;
    const Toy *toy = plush->toy;
    if (silk->attached) {
        silk->lowering = !silk->lowering;
        return;
    }
    Vec3 back = embedded(&plush->back, plush->body.position);
    Vec3 aside =
        direction_from(plush->mind.heading + random_between(&plush->mind.stream, 60, 120), 0);
    float free_length = 1.6F * toy->size;
    Vec3 anchor = vec3_along(back, aside, 0.12F * toy->size);
    anchor.y = embedded(&plush->back, plush->settled.position).y + plush_hang_height(toy, hang) +
               free_length + GRAVITY / STIFFNESS;
    *silk = (Silk){.attached = true,
                   .anchor = anchor,
                   .length = vec3_distance(anchor, back),
                   .reeled_length = free_length};
}

void silk_pull(Plush *plush) {
    Silk *silk = &plush->mind.silk;
    silk->pull = 0;
    if (!silk->attached) {
        return;
    }
    float speed = 1.2F * sqrtf(plush->toy->size * 0.2F);
    float reel = silk->lowering ? 0.7F * speed
                                : clamp(6 * (silk->reeled_length - silk->length), -speed, speed);
    silk->length += reel * STEP_SECONDS;
    Vec3 way = vec3_sub(silk->anchor, embedded(&plush->back, plush->body.position));
    float stretch = vec3_length(way) - silk->length;
    if (stretch > 0) {
        float stretching = -vec3_dot(plush->body.fit.velocity, vec3_unit(way)) - reel;
        silk->pull = clamp(STIFFNESS * stretch + DAMPING * stretching, 0, 4 * GRAVITY);
        patch_pull(plush, plush->back_weights, vec3_scale(vec3_unit(way), silk->pull));
    }
    silk->attached = !silk->lowering || stretch > -0.02F * plush->toy->size;
}
