/* Results that were slow to work out, kept as plain bytes by the hash of all that they depend on.
 * The least recently used make room for new ones. Any number of threads may share a memo. */
#pragma once

#include "base/arena.h"
#include "base/hash.h"

enum {
    MEMO_ENTRIES = 256,
    MEMO_BYTES = 12 << 20,
    MEMO_LARGEST_ENTRY = MEMO_BYTES / 2
};

typedef struct {
    Hash key;
    void *bytes; /* NULL while the entry is free */
    size_t size;
    uint64_t last_use;
} MemoEntry;

/* It starts as all zeros. */
typedef struct {
    MemoEntry entries[MEMO_ENTRIES];
    size_t size;
    uint64_t uses;
} Memo;

void memo_free(Memo *memo);
/* Keeps a copy, unless it is over MEMO_LARGEST_ENTRY. */
void memo_put(Memo *memo, Hash key, const void *bytes, size_t size);
/* Gives a copy, or NULL. */
void *memo_get(Memo *memo, Hash key, size_t *size, Arena *arena);
