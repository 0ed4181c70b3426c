#include "base/shelf.h"

#include <string.h>

/* In front of each entry's bytes. */
typedef struct {
    Hash key;
    size_t size;
} Label;

/* The first entry is empty, and its key is the build's. */
bool shelf_make(Shelf *out, const char *build, size_t capacity, Arena *arena, Error *error) {
    *out = (Shelf){{ARENA_NEW(arena, char, capacity, error), 0}, capacity};
    if (out->content.bytes) {
        shelf_put(out, hash_string(0, build), "", 0);
    }
    return out->content.bytes != NULL;
}

Shelf shelf_open(Bytes content, const char *build) {
    Hash ours = hash_string(0, build);
    bool fits = content.size >= sizeof ours && memcmp(content.bytes, &ours, sizeof ours) == 0;
    return fits ? (Shelf){content} : (Shelf){0};
}

void shelf_put(Shelf *shelf, Hash key, const void *items, size_t size) {
    if (shelf && shelf->content.size + sizeof(Label) + size <= shelf->capacity) {
        char *end = (char *)shelf->content.bytes + shelf->content.size;
        memcpy(end, &(Label){key, size}, sizeof(Label));
        memcpy(end + sizeof(Label), items, size);
        shelf->content.size += sizeof(Label) + size;
    }
}

void *shelf_take(const Shelf *shelf, Hash key, size_t item_size, int *count, Arena *arena) {
    Label label;
    for (size_t at = 0; shelf && at + sizeof label <= shelf->content.size; at += label.size) {
        memcpy(&label, shelf->content.bytes + at, sizeof label);
        at += sizeof label;
        if (label.size > shelf->content.size - at) {
            break;
        }
        if (label.key == key) {
            void *copy = arena_allocate(arena, 1, label.size, &(Error){0});
            *count = (int)(label.size / item_size);
            return copy ? memcpy(copy, shelf->content.bytes + at, label.size) : NULL;
        }
    }
    return NULL;
}
