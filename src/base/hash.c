#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

Hash hash_bytes(Hash hash, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, hash);
}

Hash hash_string(Hash hash, const char *text) {
    return hash_bytes(hash, text, strlen(text));
}

HashText hash_text(Hash hash) {
    HashText out;
    snprintf(out.text, sizeof out.text, "%016" PRIx64, hash);
    return out;
}
