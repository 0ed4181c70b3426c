#include "base/mesh_cache.h"

#include <stdlib.h>
#include <string.h>

/* In front of each entry's bytes. */
typedef struct {
    Hash key;
    size_t size;
} EntryHeader;

/* The first entry is empty, and its key is the build's. */
bool mesh_cache_make(MeshCache *out, const char *build, size_t capacity, Arena *arena,
                     Error *error) {
    char *bytes = malloc(capacity); /* not cleared, since most requests put nothing in it */
    *out = (MeshCache){{arena_adopt(arena, bytes, free, error) ? bytes : NULL, 0}, capacity};
    if (out->content.bytes) {
        mesh_cache_put(out, hash_string(0, build), "", 0);
    }
    return out->content.bytes != NULL;
}

MeshCache mesh_cache_open(Bytes content, const char *build) {
    Hash ours = hash_string(0, build);
    bool fits = content.size >= sizeof ours && memcmp(content.bytes, &ours, sizeof ours) == 0;
    return fits ? (MeshCache){content} : (MeshCache){0};
}

void mesh_cache_put(MeshCache *mesh_cache, Hash key, const void *items, size_t size) {
    if (mesh_cache && mesh_cache->memo) {
        memo_put(mesh_cache->memo, key, items, size);
    }
    if (mesh_cache &&
        mesh_cache->content.size + sizeof(EntryHeader) + size <= mesh_cache->capacity) {
        char *end = (char *)mesh_cache->content.bytes + mesh_cache->content.size;
        memcpy(end, &(EntryHeader){key, size}, sizeof(EntryHeader));
        memcpy(end + sizeof(EntryHeader), items, size);
        mesh_cache->content.size += sizeof(EntryHeader) + size;
    }
}

static void *copy_entry(Bytes content, Hash key, size_t *size, Arena *arena) {
    EntryHeader header;
    for (size_t at = 0; at + sizeof header <= content.size; at += header.size) {
        memcpy(&header, content.bytes + at, sizeof header);
        at += sizeof header;
        if (header.size > content.size - at) {
            break;
        }
        if (header.key == key) {
            void *copy = arena_allocate(arena, 1, header.size, &(Error){0});
            *size = header.size;
            return copy ? memcpy(copy, content.bytes + at, header.size) : NULL;
        }
    }
    return NULL;
}

void *mesh_cache_get(const MeshCache *mesh_cache, Hash key, size_t item_size, int *count,
                     Arena *arena) {
    size_t size = 0;
    Memo *memo = mesh_cache ? mesh_cache->memo : NULL;
    void *copy = memo ? memo_get(memo, key, &size, arena) : NULL;
    if (!copy && mesh_cache) {
        copy = copy_entry(mesh_cache->content, key, &size, arena);
        if (copy && memo) {
            memo_put(memo, key, copy, size);
        }
    }
    *count = (int)(size / item_size);
    return copy;
}
