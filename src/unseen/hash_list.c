#include "unseen/hash_list.h"

bool hash_list_has(const HashList *list, Hash hash) {
    bool has = false;
    for (int i = 0; i < list->count; i++) {
        has |= list->items[i] == hash;
    }
    return has;
}

bool hash_list_add(HashList *list, Hash hash, Arena *arena, Error *error) {
    if (hash_list_has(list, hash)) {
        return true;
    }
    if (!stored_list_reserve(list, sizeof hash, arena, error)) {
        return false;
    }
    list->items[list->count++] = hash;
    return true;
}
