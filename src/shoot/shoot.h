/* A shoot is the work for one picture or sheet. Its tiles are grouped into takes, one for each
 * individual, so that a creature is built and simulated once for all the tiles that share it. */
#pragma once

#include "render/frame.h"
#include "scene/pick.h"
#include "shoot/request.h"

enum {
    SHOOT_MAX_TILES = 4096
};

typedef enum {
    STAGE_PROFILE,
    STAGE_GEOMETRY,
    STAGE_STATE,
    STAGE_SCENE,
    STAGE_PIXELS,
    STAGE_COUNT
} Stage;

extern const char *const stage_names[STAGE_COUNT];

/* Milliseconds, summed over the threads that did the work. */
typedef struct {
    double build, simulate, compose, render, develop;
} Timings;

/* A camera kept from an earlier run, and the view that it was fitted for. */
typedef struct {
    Camera camera;
    Lod lod;
    Hash view;
} KeptCamera;

typedef struct Take Take;
typedef struct Stagehand Stagehand;

typedef struct {
    const char *name;  /* unique in the shoot, and safe as a file name */
    const char *label; /* for people */
    int index;         /* in the shoot */
    bool starts_row, orbits;
    Take *take;
    PictureRequest request;
    /* For the art rules. With `switches_to`, the tile is resized until the creature is as tall as
     * where that level takes over. */
    bool only_ids, only_face;
    Lod switches_to;
    Hash *trace;            /* or NULL: see Plush. The tile is the only one of its state */
    const KeptCamera *kept; /* or NULL */
    Image image; /* where its pixels go; with none, they last only until it is reviewed */

    /* Filled in on the way. */
    const char *state;
    KeptCamera used;
    Color background;
    Counts counts;
    bool simulated;
    Readouts readouts;
    Vec3 travel;
    int resumed; /* see Performance */
    Pick picked;
    Hash hashes[STAGE_COUNT];
    Scene *scene; /* until it is drawn */
    Arena scene_arena;
    Frame frame; /* until it is developed */
    Arena frame_arena;
    Timings timings;
} Tile;

struct Take {
    const Bundle *bundle;
    ProfileOptions options;
    Tile **tiles; /* in order of time, so that a simulation runs once */
    int tile_count;

    /* Filled in on the way. */
    int prepared, drawn; /* tiles */
    Stagehand *hand;
    Profile profile;
    NameList id_names; /* only when the shoot is `with_ids` */
    int joint_count;
    Arena arena;    /* what is above */
    Arena building; /* the creature, until the last tile is drawn */
};

typedef struct {
    Arena arena;
    Cast cast;
    int device;
    bool with_ids, waives_budget;
    Checkpoints *checkpoints; /* or NULL */
    Shelf *shelf;             /* or NULL */
    Take *takes[SHOOT_MAX_TILES];
    Tile *tiles[SHOOT_MAX_TILES];
    int take_count, tile_count;
    Image picture;

    /* Filled in on the way. */
    char renderer[160];
    int device_used;
    double encode_ms;
} Shoot;

void shoot_begin(Shoot *shoot);
void shoot_free(Shoot *shoot);

/* NULL and an error on failure. The tile joins the take of the same individual, if there is one. */
Tile *shoot_add_tile(Shoot *shoot, const Bundle *bundle, const PictureRequest *request,
                     Error *error);
/* Lists each take's tiles, once all are added. */
bool shoot_group_tiles(Shoot *shoot, Error *error);

/* Sees a figure while it exists. */
typedef struct {
    bool (*study)(void *context, int number, const Tile *tile, const Figure *figure, Error *error);
    void *context;
    int number;
} Student;

/* Poses and frames the individual for its next tile, and composes the scene. The first builds it.
 */
bool take_prepare_next(Take *take, const Shoot *shoot, Student student, Error *error);
/* Finds what would fail, without simulating or drawing. It reads the profile and each tile's names
 * and, if it `builds`, goes on to the cameras and the body at each level that a tile shows. */
bool take_vet(Take *take, const Shoot *shoot, bool builds, Error *error);
