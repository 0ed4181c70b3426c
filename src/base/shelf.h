/* Work that one process has done for another of the same build, as plain bytes under hashes. What
 * is not on the shelf is simply done again. */
#pragma once

#include "base/files.h"
#include "base/hash.h"

typedef struct {
    Bytes content;   /* all of it, to be stored or sent */
    size_t capacity; /* 0 for one that is only read, which any number of threads may do */
} Shelf;

/* An empty one, to be filled. `build` names the program. */
bool shelf_make(Shelf *out, const char *build, size_t capacity, Arena *arena, Error *error);
/* One to be read, which is empty if another build has filled it. */
Shelf shelf_open(Bytes content, const char *build);
/* Does nothing when there is no room, or no shelf. */
void shelf_put(Shelf *shelf, Hash key, const void *items, size_t size);
/* Gives a copy, and how many items it has. NULL when it is not there, or there is no shelf. */
void *shelf_take(const Shelf *shelf, Hash key, size_t item_size, int *count, Arena *arena);
