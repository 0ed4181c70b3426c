/* Where profiles are found by name: a folder, then those built into the binary. A file is one
 * profile, or a table of them when its name ends in .species.json. Subfolders are not listed: they
 * hold layers that are only extended. */
#pragma once

#include "base/json.h"

#define LIBRARY_DEFAULT_FOLDER "profiles"
#define LIBRARY_BUILTIN_PREFIX "builtin:"

typedef struct {
    const char *folder; /* NULL for none */
    bool no_fallback;   /* a built-in profile answers only to builtin:NAME */
} Library;

typedef struct {
    const char *name;
    const char *origin; /* a path or builtin:PATH, with #NAME after a table */
} LibraryEntry;

typedef struct {
    LibraryEntry *entries;
    int count;
} LibraryList;

/* The folder that a request names, which must exist, or else the default, which need not. */
bool library_open(Library *out, const char *folder, Error *error);

/* The folder's profiles, then the built-in ones that they do not hide. */
bool library_list(LibraryList *out, const Library *library, Arena *arena, Error *error);
/* `reference` is a file, a name, or builtin:NAME. */
bool library_find(LibraryEntry *out, const Library *library, const char *reference, Arena *arena,
                  Error *error);
/* The document's root is the profile: in a table, that is one row. */
bool library_read(JsonDocument *out, const LibraryEntry *entry, Arena *arena, Error *error);

/* `path` as seen from the profile at `origin`. NULL and an error on failure. */
const char *library_beside(const char *origin, const char *path, Arena *arena, Error *error);
/* A text file, by its path or as builtin:PATH. */
bool library_read_file(Bytes *out, const char *origin, size_t limit, Arena *arena, Error *error);

bool library_is_builtin(const char *reference);
bool library_is_path(const char *reference);
