/* A small set of hashes. It starts as all zeros. */
#pragma once

#include "base/hash.h"
#include "base/stored_fields.h"

typedef STORED_LIST(Hash) HashList;

bool hash_list_has(const HashList *list, Hash hash);
bool hash_list_add(HashList *list, Hash hash, Arena *arena, Error *error);
