/* The pieces of a Plush's frame and step, by the file that has them. */
#pragma once

#include "sim/plush.h"

/* plush.c */
void plush_reset(Plush *plush);

/* plush_cues.c */
void cue_take(Plush *plush, const Cue *cue);

/* plush_mind.c */
void mind_choose_goal(Plush *plush);
void mind_think(Plush *plush);
Push mind_push(const Plush *plush);

/* plush_touch.c */
bool contacts_place(Plush *plush, Arena *arena, Error *error);
void contacts_find_near(Plush *plush);
void contacts_solve(Plush *plush);
/* A soft patch of nodes around a point of the rest pose, with weights that peak at 1. */
void patch_weigh(float *weights, const Lattice *lattice, Vec3 centre, float radius);
/* Gives the body as a whole this acceleration for a step, all through the patch. */
void patch_pull(Plush *plush, const float *weights, Vec3 acceleration);
void hand_take(Plush *plush, const Cue *cue);
void hand_move(Plush *plush);
void hand_hold(Plush *plush);

/* plush_silk.c */
void silk_toggle(Plush *plush, const Event *hang);
void silk_pull(Plush *plush);

/* plush_legs.c */
void legs_aim(Plush *plush);
void legs_step(Plush *plush);

/* plush_gait.c */
void gait_plan(Plush *plush);
Vec3 gait_toe(const Plush *plush, const Foot *foot);

#define SWING_SECONDS 0.19F
