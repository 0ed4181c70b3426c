/* What a search has found so far, and the trying of one picture. */
#pragma once

#include "unseen/digest.h"
#include "unseen/scenario.h"
#include "verdict/result.h"

/* What the search is given for one case. */
typedef struct {
    CaseResult *result; /* its tiles have been judged, or else it has none. It gets `unseen` */
    const char *folder; /* for the pictures, or NULL to write none */
    PixelSize size;     /* of the case's tiles */
    double threshold;
    int device;
    RenderContext *render_context;
    ResultMemory *memory;
    bool reframe; /* each version is framed by a camera of its own */
} UnseenRequest;

enum {
    /* Tiles may be tiny, but a change that shows at this size is one that users will see. */
    LEAST_SIDE = 256,
    MOST_SIDE = 1024,
    FEW_DIRECTIONS = 4,
    AXIS_DIRECTIONS = 6,
    ALL_DIRECTIONS = 10
};

typedef struct {
    const char *where;
    Vec2 direction;
} SearchDirection;

/* In opposite pairs. The first pair is what tiles show least. */
extern const SearchDirection search_directions[ALL_DIRECTIONS];

/* One picture to try. What is left at zero is as `render` has it by default. */
typedef struct {
    const char *where; /* "from below" */
    const char *view;
    const Vec2 *direction; /* an azimuth and an elevation */
    int lod;
    PixelSize size;
    const Scenario *scenario;
    float time;
    bool is_news;  /* it is reported whichever parts differ */
    bool reframes; /* each version is framed by a camera of its own */
} Attempt;

/* The pictures of one individual that differ, but are within the limit. */
typedef struct {
    int count;
    Attempt speck; /* the worst of those that differ in only a few spots */
    double speck_score;
    Attempt drifted; /* the one that automatic framing would have moved most */
    float drift;
} NearMisses;

typedef struct {
    const UnseenRequest *request;
    const ProfileChange *change;
    bool has_one_cause; /* a single value was edited, so the first difference says it all */
    bool is_faint;   /* that one edit showed so from most sides, and is not hiding between them */
    bool has_failed; /* a tile or an entry already fails the case */
    HashList explained;        /* the digest entries, and sets of moved nodes, that those show */
    HashList examined;         /* the digest entries that have been looked for */
    HashList pictured;         /* the individuals that have been drawn */
    HashList gaps_pictured;    /* the same of the gaps between their poses */
    HashList parted_nodes;     /* each set of nodes whose poses have parted */
    HashList parted_scenarios; /* the first scenario in which each of those did */
    HashList revealed;         /* the states that brought out a part, each with roughly how far */
    Arena *arena;
    Error *error;

    /* The individual in hand. */
    const Individual *individual;
    bool is_glance; /* it differs only in ways that another was searched for */
    Pair *pair;
    Digests differences;
    NearMisses near_misses;
} Findings;

bool findings_remember(const Findings *findings, HashList *list, Hash hash);
/* Marks the differences in these parts, and in the whole picture, as shown. */
bool findings_explain(Findings *findings, ChangedParts parts);
/* Whether the individual has a difference in its looks, or in its motion, that nothing shows yet.
 */
bool findings_lack(const Findings *findings, bool of_motion);

/* Whether the search has found enough to stop. */
bool findings_are_full(const Findings *findings);
PixelSize findings_picture_size(const Findings *findings);

typedef enum {
    ATTEMPT_FAILED, /* with an error, or with a side that is no longer `ok` */
    ATTEMPT_SAME_SCENE,
    ATTEMPT_NOTHING_NEW,
    ATTEMPT_REPORTED
} AttemptOutcome;

PictureRequest attempt_request(const Attempt *attempt);
/* Draws both versions, and adds an entry if they show a difference that nothing else has shown. */
AttemptOutcome findings_try(Findings *findings, const Attempt *attempt);
/* Adds an entry that has no picture. `path` is the field that it is about, or "" for any. */
bool findings_report(Findings *findings, const char *path, const char *format, ...) PRINTF_LIKE(3);
