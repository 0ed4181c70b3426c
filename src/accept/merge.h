/* `merge`: the output folders of the shards of one check or sweep, as if one runner had done it. */
#pragma once

#include "base/fields.h"

typedef struct {
    NameList folders;
    const char *output;
} MergeRequest;

extern const FieldTable merge_table;

/* The result is that of a check or a sweep; see verdict.h. */
bool merge_run(cJSON *result, const MergeRequest *request, Arena *arena, Error *error);

/* The last step of a path in a result, or NULL when that is no plain name. A folder may have been
 * moved since its report was written, so only this much of a path can be trusted. */
const char *report_file_name(const cJSON *path);
