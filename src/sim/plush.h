/* The simulation of a soft toy. Its legs are too light to move its body: the body rises and walks
 * by controllers, and the legs follow it. Lengths are metres. */
#pragma once

#include "sim/lattice.h"
#include "sim/timeline.h"

enum {
    PLUSH_MAX_SECONDS = 3600,
    PLUSH_MAX_BUMPERS = 10
};

/* The tips of the fur on a node or a rod's point: a damped spring that trails behind it. */
typedef struct {
    Vec3 lag, rate, last_velocity;
} Tips;

#define TIPS_RADIANS_A_SECOND 24.0F

typedef struct {
    Vec3 from, to;
    float swing; /* 0 to 1 through a step; 1 is planted */
} Foot;

typedef struct {
    Vec3 position[ROD_POINTS], velocity[ROD_POINTS];
    Vec3 target[ROD_POINTS]; /* from the hip, in the body's axes */
    Vec3 bend[ROD_POINTS];   /* what a hand has added to every pose */
    Tips tips[ROD_POINTS];
    Foot foot;
    bool walks; /* the gait has its toe */
} LegState;

/* A point of the skin that meets the floor and the palm. */
typedef struct {
    Embedding at;
    float give;    /* the inverse of the sum of its squared weights */
    float padding; /* the legs that lie over it when curled */
} Contact;

/* A sphere that rides the body and keeps the legs off it. */
typedef struct {
    Embedding at;
    float radius;
} Bumper;

typedef struct {
    bool attached, lowering;
    Vec3 anchor;
    float length, reeled_length;
    float pull; /* m/s², toward the anchor */
} Silk;

typedef struct {
    const Cue *cue; /* NULL when nothing is held */
    int leg, point; /* the first is CARRIER_LATTICE for the body */
    Vec3 start, position;
    Vec3 palm_normal;
    float palm_reach; /* from the hand to the palm, along that */
} Hand;

/* What it is doing. A reset clears it. */
typedef struct {
    Random stream;
    float heading;
    bool walking, roaming, realigning;
    Vec3 goal;
    const Event *wander, *finger;
    Vec3 fingertip;
    float restless_at, wave_until, curl_until, roll_from, roll_until;
    Vec3 roll; /* a velocity */
    float weights[LEG_POSE_COUNT];
    Vec3 seat;
    bool touching; /* the body is on the floor */
    int steps;
    Silk silk;
    Hand hand;
    Vec3 followed; /* where the camera thinks it is, from where it started */
} Mind;

typedef struct {
    const Rig *rig;
    const Toy *toy;
    Moment moment;
    Lattice lattice;
    float firmness, clearance;
    Contact *contacts;
    int contact_count;
    Bumper bumpers[PLUSH_MAX_BUMPERS];
    int bumper_count;
    Embedding *hips, back;
    float *back_weights;
    LatticeState settled;
    LegState *settled_legs;

    /* What changes. */
    int steps_taken, next_cue;
    LatticeState body;
    LegState *legs;
    Tips *tips;
    Mind mind;
    float *hand_weights;
    Vectors held; /* where the nodes were when the hand took them */
    int *near;    /* the contacts that may touch in this frame */
    int near_count;
    Hash *trace;   /* or NULL: gets a hash after each step, and has room for all of them */
    float *swells; /* for each part */
} Plush;

/* Settled on the floor, at time 0. It is in the moment's state, and has its timeline. */
bool plush_begin(Plush *out, const Rig *rig, Moment moment, Arena *arena, Error *error);
bool plush_check_time(double time, Error *error);
/* To the step nearest `time`. The bits do not depend on where it stopped before. */
bool plush_advance(Plush *plush, double time, Error *error);

typedef struct {
    float mass_g, volume_percent, silk_cm;
    int steps;
} Readouts;

Readouts plush_readouts(const Plush *plush);

static inline float plush_time(const Plush *plush) {
    return (float)((double)plush->steps_taken / STEPS_A_SECOND);
}

/* In metres. */
float plush_hang_height(const Toy *toy, const Event *hang);
