#include "sim/checkpoints.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    KEPT = 64,

    NO_CUE = -1
};

typedef struct {
    Hash key;
    char *bytes;              /* NULL until it is used */
    int wander, finger, hand; /* the mind's pointers, as cues */
} Checkpoint;

struct Checkpoints {
    pthread_mutex_t lock;
    Checkpoint kept[KEPT];
    int oldest;
};

static void release(void *object) {
    Checkpoints *checkpoints = object;
    for (int i = 0; i < KEPT; i++) {
        free(checkpoints->kept[i].bytes);
    }
    free(checkpoints);
}

Checkpoints *checkpoints_make(Arena *arena, Error *error) {
    Checkpoints *checkpoints = calloc(1, sizeof *checkpoints);
    if (checkpoints) {
        pthread_mutex_init(&checkpoints->lock, NULL);
    }
    return arena_adopt(arena, checkpoints, release, error) ? checkpoints : NULL;
}

/* Later events are left out, so that adding one spoils nothing before it. */
static Hash key_at(const Plush *plush, int second) {
    const Timeline *timeline = &plush->moment.timeline;
    Hash key =
        HASH_VALUE(HASH_VALUE(plush->rig->creature->profile->hash, plush->moment.state), second);
    for (const Cue *cue = timeline->cues;
         cue < timeline->cues + timeline->count && cue->event->at <= (float)second; cue++) {
        const Event *event = cue->event;
        key = hash_bytes(HASH_VALUE(key, cue->part), event,
                         offsetof(Event, toward) + sizeof event->toward);

        key = HASH_ARRAY(key, (const Waypoint *)event->path.items, event->path.count);
    }
    return key;
}

typedef enum {
    MEASURE,
    SAVE,
    RESTORE
} Direction;

/* All that changes and is not worked out anew at the start of a frame. Returns its size. */
static size_t transfer(char *bytes, Plush *plush, Direction direction) {
    LatticeState *body = &plush->body;
    size_t nodes = (size_t)plush->lattice.node_count;
    size_t vectors = 3 * (size_t)(body->position.y - body->position.x) * sizeof(float);
    const struct {
        void *place;
        size_t size;
    } pieces[] = {{&plush->steps_taken, sizeof plush->steps_taken},
                  {&plush->next_cue, sizeof plush->next_cue},
                  {&plush->mind, sizeof plush->mind},
                  {&body->fit, sizeof body->fit},
                  {body->position.x, vectors},
                  {body->previous.x, vectors},
                  {body->velocity.x, vectors},
                  {plush->held.x, vectors},
                  {body->cells, (size_t)plush->lattice.block_count * sizeof *body->cells},
                  {plush->legs, (size_t)plush->toy->leg_count * sizeof *plush->legs},
                  {plush->tips, nodes * sizeof *plush->tips},
                  {plush->hand_weights, nodes * sizeof *plush->hand_weights}};
    size_t size = 0;
    for (int i = 0; i < COUNT_OF(pieces); size += pieces[i++].size) {
        if (direction == SAVE) {
            memcpy(bytes + size, pieces[i].place, pieces[i].size);
        } else if (direction == RESTORE) {
            memcpy(pieces[i].place, bytes + size, pieces[i].size);
        }
    }
    return size;
}

static int cue_of(const Plush *plush, const Event *event) {
    int cue = plush->moment.timeline.count - 1;
    while (cue > NO_CUE && plush->moment.timeline.cues[cue].event != event) {
        cue--;
    }
    return cue;
}

static const Checkpoint *find(const Checkpoints *checkpoints, Hash key) {
    for (const Checkpoint *kept = checkpoints->kept; kept < checkpoints->kept + KEPT; kept++) {
        if (kept->bytes && kept->key == key) {
            return kept;
        }
    }
    return NULL;
}

static void save(Checkpoints *checkpoints, Plush *plush, int second) {
    const Mind *mind = &plush->mind;
    Checkpoint fresh = {key_at(plush, second), malloc(transfer(NULL, plush, MEASURE)),
                        cue_of(plush, mind->wander), cue_of(plush, mind->finger),
                        cue_of(plush, mind->hand.cue ? mind->hand.cue->event : NULL)};
    if (fresh.bytes) {
        transfer(fresh.bytes, plush, SAVE);
    }
    pthread_mutex_lock(&checkpoints->lock);
    free(checkpoints->kept[checkpoints->oldest].bytes);
    checkpoints->kept[checkpoints->oldest] = fresh;
    checkpoints->oldest = (checkpoints->oldest + 1) % KEPT;
    pthread_mutex_unlock(&checkpoints->lock);
}

static bool restore(Checkpoints *checkpoints, Plush *plush, int second) {
    const Cue *cues = plush->moment.timeline.cues;
    pthread_mutex_lock(&checkpoints->lock);
    const Checkpoint *kept = find(checkpoints, key_at(plush, second));
    if (kept) {
        transfer(kept->bytes, plush, RESTORE);
        plush->mind.wander = kept->wander == NO_CUE ? NULL : cues[kept->wander].event;
        plush->mind.finger = kept->finger == NO_CUE ? NULL : cues[kept->finger].event;
        plush->mind.hand.cue = kept->hand == NO_CUE ? NULL : &cues[kept->hand];
    }
    pthread_mutex_unlock(&checkpoints->lock);
    return kept != NULL;
}

bool checkpoints_advance(Checkpoints *checkpoints, Plush *plush, double time, int *resumed,
                         Error *error) {
    int last = time > PLUSH_MAX_SECONDS ? 0 : (int)time;
    int reached = plush->steps_taken / STEPS_A_SECOND;
    for (int second = last; second > reached; second--) {
        if (restore(checkpoints, plush, second)) {
            reached = *resumed = second;
        }
    }
    for (int second = max_int(reached + 1, last - KEPT / 2); second <= last; second++) {
        if (!plush_advance(plush, second, error)) {
            return false;
        }
        save(checkpoints, plush, second);
    }
    return plush_advance(plush, time, error);
}
