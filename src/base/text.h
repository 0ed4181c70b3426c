/* Text of any length, written with stdio and kept in an arena. */
#pragma once

#include "base/arena.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    char *bytes;
    size_t size;
} Text;

/* `text` must stay where it is until text_close. */
bool text_open(Text *text, Error *error);
/* Returns all that was written to the stream, NUL-terminated, or NULL and an error. */
char *text_close(Text *text, Arena *arena, Error *error);

/* What goes before item `index` of `count` in a sentence: "", ", " or `last` (" and ", " or "). */
const char *text_separator(int index, int count, const char *last);
/* "s" unless `count` is 1. */
const char *text_plural(int count);
