/* A case's profiles as they were approved, beside what they are now. The goldens keep all that is
 * needed to build the approved ones again: their documents in the manifest, and a copy of each file
 * that they name. */
#pragma once

#include "golden/manifest.h"
#include "verdict/result_memory.h"

/* One version of a profile, as a case sees it. */
typedef struct {
    const cJSON *document;    /* with the case's `variant` and `set` applied, and files by hash */
    const cJSON *variants;    /* patches by name */
    const cJSON *files;       /* the text of each file, by name */
    const cJSON *model_files; /* with their paths, where `library` needs those */
    Library library;          /* that its models are read from */
} ProfileVersion;

typedef struct {
    ProfileVersion approved, current;
    ProfileOptions options; /* those of the case */
    const cJSON *source;    /* how a request names the profile */
    const char *lost_file;  /* says which edited file has no approved copy, or else is NULL */
    bool is_plain;          /* it leaves out the case's `variant`, and follows one that has it */
} ProfileChange;

typedef STORED_LIST(ProfileChange) ProfileChanges;

/* Records the batch's profiles in a check's manifest, and copies their files into its `folder`. */
bool profile_versions_save(Manifest *manifest, RenderBatch *batch, const ProfileOptions *options,
                           const char *folder, const char *golden_folder, Error *error);

/* Lists the profiles of a batch that are no longer as approved, once its tiles have been drawn.
 * `folder` has its goldens. The changes are copied to `memory`, so they outlast the batch. */
bool profile_changes_find(ProfileChanges *out, const Manifest *approved, const char *folder,
                          RenderBatch *batch, const AssetRequest *request, ResultMemory *memory,
                          Error *error);
