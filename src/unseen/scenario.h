/* What the search watches an individual do, and what it learns from the poses alone. */
#pragma once

#include "unseen/pair.h"

/* A state, and perhaps something that happens in it. */
typedef struct {
    const char *state;
    const cJSON *events_json; /* as a request has them, or NULL */
    FieldMap events;
} Scenario;

typedef STORED_LIST(Scenario) Scenarios;

/* Each state that both have, and then each kind of event that both can take. */
bool scenarios_list(Scenarios *out, const Pair *pair, Arena *arena, Error *error);

/* A simulation costs far more than a rigid pose does. */
#define LONGEST_SIMULATION 30.0F

/* In model sizes. This is a twentieth of a pixel in a large tile. */
#define NO_GAP 1e-4F

typedef struct {
    float gap; /* the furthest that they part, in model sizes */
    /* When they are about that far apart. If they never part, it is when they are furthest from
     * rest, which uncovers most; or fastest, if they have a coat that trails. */
    float time;
    Hash nodes; /* names the nodes whose own motion differs */
    Lod lod;    /* a level that shows what parts furthest */
} MotionDifference;
