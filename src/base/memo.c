#include "base/memo.h"

#include "base/global_lock.h"

#include <stdlib.h>
#include <string.h>

static void drop(Memo *memo, MemoEntry *entry) {
    free(entry->bytes);
    memo->size -= entry->size;
    *entry = (MemoEntry){0};
}

void memo_free(Memo *memo) {
    for (int i = 0; i < MEMO_ENTRIES; i++) {
        drop(memo, &memo->entries[i]);
    }
}

static MemoEntry *find(Memo *memo, Hash key) {
    for (MemoEntry *entry = memo->entries; entry < memo->entries + MEMO_ENTRIES; entry++) {
        if (entry->bytes && entry->key == key) {
            return entry;
        }
    }
    return NULL;
}

/* Returns a free entry. */
static MemoEntry *make_room(Memo *memo, size_t size) {
    for (;;) {
        MemoEntry *spare = NULL;
        MemoEntry *oldest = NULL;
        for (MemoEntry *entry = memo->entries; entry < memo->entries + MEMO_ENTRIES; entry++) {
            if (!entry->bytes) {
                spare = entry;
            } else if (!oldest || entry->last_use < oldest->last_use) {
                oldest = entry;
            }
        }
        if (!oldest || (spare && memo->size + size <= MEMO_BYTES)) {
            return spare;
        }
        drop(memo, oldest);
    }
}

void memo_put(Memo *memo, Hash key, const void *bytes, size_t size) {
    void *copy = size <= MEMO_LARGEST_ENTRY ? malloc(size + 1) : NULL;
    if (!copy) {
        return;
    }
    memcpy(copy, bytes, size);
    global_lock();
    MemoEntry *twin = find(memo, key);
    if (twin) {
        drop(memo, twin);
    }
    MemoEntry *entry = make_room(memo, size);
    *entry = (MemoEntry){key, copy, size, ++memo->uses};
    memo->size += size;
    global_unlock();
}

void *memo_get(Memo *memo, Hash key, size_t *size, Arena *arena) {
    global_lock();
    MemoEntry *entry = find(memo, key);
    void *copy = entry ? arena_allocate(arena, 1, entry->size, &(Error){0}) : NULL;
    if (copy) {
        memcpy(copy, entry->bytes, entry->size);
        *size = entry->size;
        entry->last_use = ++memo->uses;
    }
    global_unlock();
    return copy;
}
