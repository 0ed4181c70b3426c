#include "base/fields_hash.h"

Hash field_hash(Hash hash, const Field *field, const void *values) {
    static const size_t sizes[FIELD_TYPE_COUNT] = {
        [FIELD_BOOL] = sizeof(bool),     [FIELD_INT] = sizeof(int),
        [FIELD_SEED] = sizeof(uint32_t), [FIELD_FLOAT] = sizeof(float),
        [FIELD_VEC2] = sizeof(Vec2),     [FIELD_VEC3] = sizeof(Vec3),
        [FIELD_RADII] = sizeof(Vec3),    [FIELD_COLOR] = sizeof(Color),
        [FIELD_CHOICE] = sizeof(int),    [FIELD_KIND] = sizeof(int)};
    const char *slot = (const char *)values + field->offset;
    hash = hash_bytes(hash, slot, sizes[field->type]);
    if (field->type == FIELD_KIND) {
        return fields_hash(hash, choice_table(&field->choices, *(const int *)slot), slot);
    }
    if (field->type == FIELD_OBJECT) {
        return fields_hash(hash, field->table, *(const char *const *)slot);
    }
    if (field->type == FIELD_COLORS) {
        const ColorList *list = (const ColorList *)slot;
        return HASH_ARRAY(hash, list->colors, list->count);
    }
    if (field->type == FIELD_MAP || field->type == FIELD_LIST) {
        const FieldMap *map = (const FieldMap *)slot;
        for (int i = 0; i < map->count; i++) {
            hash = fields_hash(hash, field->table,
                               (const char *)map->items + (size_t)i * field->table->size);
        }
    }
    return hash;
}

Hash fields_hash(Hash hash, const FieldTable *table, const void *values) {
    for (int i = 0; table && values && i < fields_count(table); i++) {
        hash = field_hash(hash, fields_at(table, i), values);
    }
    return hash;
}
