/* Hashes of what a field table has read: its numbers, colours and choices. Text is left out, since
 * it is only names and notes. */
#pragma once

#include "base/fields.h"
#include "base/hash.h"

/* `values` is the struct that the table fills, or NULL. */
Hash fields_hash(Hash hash, const FieldTable *table, const void *values);
/* Of one of its fields. */
Hash field_hash(Hash hash, const Field *field, const void *values);
