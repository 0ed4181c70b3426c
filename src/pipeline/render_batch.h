/* A batch is the work for one picture or sheet. Its tiles are grouped into instances, one for each
 * individual, so that a creature is built and simulated once for all the tiles that share it. */
#pragma once

#include "asset/asset_loop.h"
#include "asset/pick.h"
#include "asset/variant_envelopes.h"
#include "base/stage.h"
#include "pipeline/request.h"
#include "render/frame.h"
#include "scene/scene.h"

enum {
    BATCH_MAX_TILES = 4096
};

/* Milliseconds, summed over the threads that did the work. */
typedef struct {
    double build, simulate, compose, render, resolve;
} Timings;

/* A camera kept from an earlier run, and the view that it was fitted for. */
typedef struct {
    Camera camera;
    Lod lod;
    Hash view;
} KeptCamera;

/* How the frames of one state and direction of a sprite are drawn. */
typedef struct {
    Camera camera;
    float turn; /* degrees that the light goes round with it, so that the model seems to turn */
    bool has_shadow;
    const Loop *loop; /* the same for all tiles of a state, or NULL to play it as it is */
} SpriteView;

typedef struct Instance Instance;
typedef struct StateCache StateCache;

typedef struct {
    const char *name;  /* unique in the batch, and safe as a file name */
    const char *label; /* for people */
    int index;         /* in the batch */
    bool starts_row, orbits;
    Instance *instance;
    PictureRequest request;
    /* For the art rules. With `switches_to`, the tile is resized until the creature is as tall as
     * where that level takes over. */
    bool only_ids, only_parts, only_face;
    bool skips_ids; /* even in a batch `with_ids`. It may be set until the tile is drawn */
    Lod switches_to;
    Hash *trace;              /* or NULL: see SoftBody. The tile is the only one of its state */
    const KeptCamera *kept;   /* or NULL */
    const SpriteView *sprite; /* or NULL */
    Image image; /* where its pixels go; with none, they last only until it is reviewed */

    /* Filled in on the way. */
    const char *state;
    const char *steering_fault; /* see steering.h */
    KeptCamera used;
    Color background;
    Counts counts;
    bool may_be_blank, is_blank; /* see blank.h */
    bool simulated;
    bool has_corrected_part; /* see golden/look.c */
    Readouts readouts;
    Vec3 travel;
    int resumed; /* see SoftBodyAnimator */
    Pick picked;
    Pick *picks; /* one for each point of the request's `picks` */
    Hash hashes[STAGE_COUNT];
    Scene *scene; /* until it is drawn */
    Arena scene_arena;
    Frame frame;        /* until it is resolved */
    Image approved_ids; /* likewise; see judge_reuse_ids */
    Arena frame_arena;
    Timings timings;
} Tile;

struct Instance {
    const Bundle *bundle;
    ProfileOptions options;
    Tile **tiles; /* in order of time, so that a simulation runs once */
    int tile_count;

    /* Filled in on the way. */
    int prepared; /* tiles */
    _Atomic int drawn;
    Profile profile;
    NameList id_names; /* only when the batch is `with_ids` */
    int joint_count;
    Arena arena;    /* what is above */
    Arena building; /* what is below, until the last tile is drawn */
    Asset *asset;
    StateCache *states;
};

typedef struct {
    Arena arena;
    ProfileList profile_list;
    int device;
    bool with_ids, waives_budget, without_coats;
    Checkpoints *checkpoints; /* or NULL */
    MeshCache *mesh_cache;    /* or NULL */
    VariantEnvelopes *variant_envelopes;
    Instance *instances[BATCH_MAX_TILES];
    Tile *tiles[BATCH_MAX_TILES];
    int instance_count, tile_count;
    Image picture;

    /* Filled in on the way. */
    char renderer[160], gl_version[96];
    int device_used;
    uint32_t missing_letter; /* the first in its labels that no font has, or 0 */
    double encode_ms;
} RenderBatch;

void render_batch_begin(RenderBatch *batch);
void render_batch_free(RenderBatch *batch);

/* NULL and an error on failure. The tile joins the instance of the same individual, if there is
 * one. */
Tile *render_batch_add_tile(RenderBatch *batch, const Bundle *bundle, const PictureRequest *request,
                            Error *error);
/* Lists each instance's tiles, once all are added. */
bool render_batch_group_tiles(RenderBatch *batch, Error *error);
