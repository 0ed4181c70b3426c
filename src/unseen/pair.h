/* One individual built twice, from the approved profile and from the current one, and pictures of
 * the two through one camera. */
#pragma once

#include "image/flip.h"
#include "pipeline/pipeline.h"
#include "unseen/hash_list.h"
#include "unseen/individuals.h"

typedef struct {
    RenderBatch batch; /* holds the memory, and no tile */
    Instance instance;
    Bundle bundle;
    bool ok;
    Error error;
} PairSide;

typedef struct {
    PairSide sides[SIDES];
    RenderContext *render_context;
    int device;
    bool last_differed;  /* the pictures that were drawn last */
    bool rough_differed; /* any so far */
    HashList passed;     /* pairs of scenes within the limit: levels and individuals may be alike */
    Arena *arena;        /* for that list */
} Pair;

static inline Asset *pair_asset(const Pair *pair, int side) {
    return pair->sides[side].instance.asset;
}

static inline int pair_threads(const Pair *pair) {
    return min_int(pair->render_context->threads, SIDES);
}

/* Reads both profiles, but meshes nothing. Each side then says whether it is `ok`. */
void pair_open(Pair *pair, const ProfileChange *change, const Individual *individual);
void pair_close(Pair *pair);

typedef struct {
    float drift; /* pixels by which automatic framing would move the picture, had each its own
                    camera */
    bool same_geometry;
    bool same_scene; /* then nothing was drawn */
    FlipMap map;     /* all zeros when there was no need to make it */
    /* To be used only when the map is over the threshold. */
    Image pictures[SIDES], ids[SIDES];
} PairPictures;

/* With `reframes`, each version is framed by a camera of its own. On failure, the side that failed
 * has the error, or else `error` has. */
bool pair_draw(PairPictures *out, Pair *pair, const PictureRequest *request, bool reframes,
               double threshold, Arena *arena, Error *error);
/* How tall the approved one is in that picture, in pixels. */
float pair_height(Pair *pair, const PictureRequest *request);
