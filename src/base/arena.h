/* Memory that is freed all at once, under a limit. One thread uses an arena at a time. */
#pragma once

#include "base/error.h"

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock *newest;
    size_t used, limit; /* bytes */
} Arena;

#define ARENA_JOB_LIMIT ((size_t)2 << 30)

Arena arena_make(size_t limit);
/* Frees everything. The arena can be used again. */
void arena_free(Arena *arena);

/* Zeroed memory, or NULL and an error. */
void *arena_allocate(Arena *arena, size_t count, size_t size, Error *error);
#define ARENA_NEW(arena, Type, count, error)                                                       \
    ((Type *)arena_allocate(arena, (size_t)(count), sizeof(Type), error))
/* For memory that will all be written. Much of it comes in huge pages, which spares page faults. */
void *arena_allocate_dense(Arena *arena, size_t count, size_t size, Error *error);

/* Ties another library's object to the arena. On failure it is released at once. A NULL object
 * is taken as that library's failure to allocate. */
bool arena_adopt(Arena *arena, void *object, void (*release)(void *), Error *error);

char *arena_printf(Arena *arena, Error *error, const char *format, ...) PRINTF_LIKE(3);
