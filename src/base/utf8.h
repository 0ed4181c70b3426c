#pragma once

#include <stdint.h>

/* Decodes one character of NUL-terminated text and returns its length in bytes, or 0 when the
 * bytes are not well-formed UTF-8. */
int utf8_decode(const char *text, uint32_t *character);

/* Replaces each ill-formed byte with '?'. */
void utf8_repair(char *text);
