#include "base/digest.h"

#include <sodium.h>
#include <string.h>

Digest digest_of(Bytes content) {
    unsigned char sum[crypto_hash_sha256_BYTES];
    Digest digest = {DIGEST_PREFIX};
    crypto_hash_sha256(sum, (const unsigned char *)content.bytes, content.size);
    sodium_bin2hex(digest.text + strlen(DIGEST_PREFIX), 2 * sizeof sum + 1, sum, sizeof sum);
    return digest;
}

bool digest_is_one(const char *text) {
    size_t prefix = strlen(DIGEST_PREFIX);
    return strncmp(text, DIGEST_PREFIX, prefix) == 0 && strlen(text) == sizeof(Digest) - 1 &&
           strspn(text + prefix, "0123456789abcdef") == sizeof(Digest) - 1 - prefix;
}

RandomId random_id(void) {
    RandomId id;
    unsigned char bits[sizeof id / 2];
    randombytes_buf(bits, sizeof bits);
    sodium_bin2hex(id.text, sizeof id.text, bits, sizeof bits);
    return id;
}
