/* The individuals of a changed profile that the search looks at. */
#pragma once

#include "golden/profile_change.h"

enum {
    APPROVED,
    CURRENT,
    SIDES
};

typedef struct {
    const char *label;   /* "variant low", "coat honey", "seed 7", or "" for the case's own */
    const char *variant; /* or NULL */
    uint32_t seed;
    const cJSON *genes[SIDES]; /* pins. They differ where the end of a range has moved */
    /* Whether it is built in any case. The others are first compared by their digests. */
    bool always;
} Individual;

typedef STORED_LIST(Individual) Individuals;

/* The case's own comes first. Then come the variants that both versions have, each option and each
 * end of each gene, mixes of those, and more seeds. An edited variant gets all of those again,
 * and any other variant the mixes, which between them have every option and end. */
bool individuals_list(Individuals *out, const ProfileChange *change, Arena *arena, Error *error);

/* One version's document, with the variant applied if one is named. */
bool individual_load(Bundle *out, const ProfileVersion *version, const char *variant, Arena *arena,
                     Error *error);
