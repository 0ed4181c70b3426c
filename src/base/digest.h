/* Names for content, as "sha256:" and 64 digits. Unlike a Hash, one is proof against forgery. */
#pragma once

#include "base/files.h"

#define DIGEST_PREFIX "sha256:"

typedef struct {
    char text[sizeof DIGEST_PREFIX + 64];
} Digest;

Digest digest_of(Bytes content);
bool digest_is_one(const char *text);

typedef struct {
    char text[25];
} RandomId;

/* 96 bits from the system, in hexadecimal. */
RandomId random_id(void);
