/* A request from words, as a command line or a query string has them. */
#pragma once

#include "base/fields.h"

/* Whether the field may be given again, to make a list. */
bool words_take_many(const Field *field);
/* Adds `text` to `fields` as that field's value. A list of objects, such as `events`, is JSON. */
bool words_add(cJSON *fields, const Field *field, const char *text, Arena *arena, Error *error);
