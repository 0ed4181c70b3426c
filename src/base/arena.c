/* Each allocation is a block of its own, so that AddressSanitizer sees every overrun. */
#include "base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

struct ArenaBlock {
    ArenaBlock *older;
    void (*release)(void *);
    void *adopted;
    alignas(max_align_t) unsigned char bytes[];
};

Arena arena_make(size_t limit) {
    return (Arena){.limit = limit};
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        if (block->release) {
            block->release(block->adopted);
        }
        free(block);
    }
    arena->used = 0;
}

static void *allocate_zeros(size_t bytes, bool dense) {
    const size_t huge_page = (size_t)2 << 20;
    void *block;
    if (!dense || bytes < 2 * huge_page) {
        return calloc(1, bytes);
    }
    if (posix_memalign(&block, huge_page, bytes) != 0) {
        return NULL;
    }
    madvise(block, bytes, MADV_HUGEPAGE);
    return memset(block, 0, bytes);
}

static void *allocate(Arena *arena, size_t count, size_t size, bool dense, Error *error) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) ||
        __builtin_add_overflow(bytes, sizeof(ArenaBlock), &bytes) ||
        bytes > arena->limit - arena->used) {
        error_set(error, ERROR_LIMIT, "this job needs more than its limit of %zu MB of memory",
                  arena->limit >> 20);
        return NULL;
    }
    ArenaBlock *block = allocate_zeros(bytes, dense);
    if (!block) {
        error_set(error, ERROR_OUT_OF_MEMORY, "the machine has no %zu bytes to spare", bytes);
        return NULL;
    }
    block->older = arena->newest;
    arena->newest = block;
    arena->used += bytes;
    return block->bytes;
}

void *arena_allocate(Arena *arena, size_t count, size_t size, Error *error) {
    return allocate(arena, count, size, false, error);
}

void *arena_allocate_dense(Arena *arena, size_t count, size_t size, Error *error) {
    return allocate(arena, count, size, true, error);
}

bool arena_adopt(Arena *arena, void *object, void (*release)(void *), Error *error) {
    if (!object) {
        return FAIL_OUT_OF_MEMORY(error);
    }
    if (!arena_allocate(arena, 0, 0, error)) {
        release(object);
        return false;
    }
    arena->newest->release = release;
    arena->newest->adopted = object;
    return true;
}

char *arena_printf(Arena *arena, Error *error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = ARENA_NEW(arena, char, size, error);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}
