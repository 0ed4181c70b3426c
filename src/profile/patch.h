/* The two ways to change a profile's document. Keys match as names do. */
#pragma once

#include "base/json.h"

/* JSON Merge Patch (RFC 7396) on two objects. A variant is itself a patch, so the nulls inside one
 * are kept for when it is applied. */
void patch_merge(cJSON *document, const cJSON *patch);

/* Replaces what a path such as parts.ear.at.1 names, or removes it when `value` is null. Missing
 * objects on the way are made, except a part, gene or motion: that is more likely a misspelling. */
bool patch_set(cJSON *document, const char *path, const cJSON *value, Error *error);

/* What a path through objects names, or NULL. */
const cJSON *patch_find(const cJSON *document, const char *path);

/* The sections where a patch that names a missing entry has misspelt it. */
typedef struct {
    const char *name;
    const char *entry; /* what one of its entries is called */
} EntrySection;

extern const EntrySection entry_sections[3];
