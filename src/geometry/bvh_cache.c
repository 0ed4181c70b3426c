/* An entry is the MeshBvh, and then each of its arrays. */
#include "geometry/bvh_cache.h"

#include "base/memo.h"

#include <stdlib.h>
#include <string.h>

static Memo kept;

/* Where the next array goes. With no `entry`, they are only measured. */
typedef struct {
    char *entry;
    size_t size;
    bool fills;
} Cursor;

static void *place(Cursor *cursor, const void *array, size_t size) {
    char *at = cursor->entry ? cursor->entry + cursor->size : NULL;
    cursor->size += size;
    return cursor->fills ? memcpy(at, array, size) : at;
}

#define PLACE(cursor, array, count)                                                                \
    ((array) = place(cursor, array, (size_t)(count) * sizeof *(array)))

/* Points the arrays into the entry, and returns its size. */
static size_t place_arrays(MeshBvh *bvh, void *entry, bool fills) {
    Cursor cursor = {entry, sizeof *bvh, fills};
    ObjMesh *mesh = &bvh->mesh;
    PLACE(&cursor, mesh->positions, mesh->vertex_count);
    PLACE(&cursor, mesh->normals, mesh->vertex_count);
    PLACE(&cursor, mesh->position_ids, mesh->vertex_count);
    PLACE(&cursor, mesh->indices, 3 * mesh->triangle_count);
    PLACE(&cursor, mesh->pieces, mesh->triangle_count);
    if (bvh->node_count == 0) {
        return cursor.size;
    }
    PLACE(&cursor, bvh->outward, mesh->position_count);
    PLACE(&cursor, bvh->order, mesh->triangle_count);
    PLACE(&cursor, bvh->nodes, bvh->node_count);
    PLACE(&cursor, bvh->blocks, bvh->block_count);
    PLACE(&cursor, bvh->piece_roots, mesh->piece_count);
    return cursor.size;
}

void bvh_cache_put(Hash key, const MeshBvh *bvh) {
    MeshBvh measured = *bvh;
    size_t size = place_arrays(&measured, NULL, false);
    MeshBvh *entry = size <= MEMO_LARGEST_ENTRY ? malloc(size) : NULL;
    if (entry) {
        *entry = *bvh;
        place_arrays(entry, entry, true);
        memo_put(&kept, key, entry, size);
    }
    free(entry);
}

const MeshBvh *bvh_cache_get(Hash key, Arena *arena) {
    MeshBvh *entry = memo_get(&kept, key, &(size_t){0}, arena);
    if (entry) {
        place_arrays(entry, entry, false);
    }
    return entry;
}
