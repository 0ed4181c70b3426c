/* Things that happen to a creature at a time: a request's own, and those of its state. */
#pragma once

#include "base/fields.h"

enum {
    EVENT_HOP
};

typedef struct {
    int kind;
    float at;
    float height; /* hop */
} Event;

extern const FieldTable event_table;

const char *event_name(const Event *event);

/* When a creature is seen, and what has happened to it. */
typedef struct {
    int state;
    double time;
    FieldMap events; /* of Event */
} Moment;

typedef struct {
    float lift;    /* metres */
    float stretch; /* of its height; below 1 it is squashed */
} Hop;

/* A crouch, a fall under gravity to `height` metres and back, and a landing. `since` is in seconds.
 */
Hop hop_at(float height, double since);
/* How long after its event a hop is at its top. */
double hop_apex(float height);
