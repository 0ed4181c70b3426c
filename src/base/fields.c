/* Tables and the objects that they read. Single values are read in field_values.c. */
#include "base/fields.h"

#include <stdio.h>

int fields_count(const FieldTable *table) {
    return table ? table->count + fields_count(table->base) : 0;
}

const Field *fields_at(const FieldTable *table, int index) {
    int inherited = fields_count(table->base);
    return index < inherited ? fields_at(table->base, index) : &table->fields[index - inherited];
}

const Field *fields_find(const FieldTable *table, const char *name) {
    for (; table; table = table->base) {
        for (int i = 0; i < table->count; i++) {
            if (name_equal(table->fields[i].name, name)) {
                return &table->fields[i];
            }
        }
    }
    return NULL;
}

static const void *choice_row(const Choices *choices, int index) {
    return (const char *)choices->rows + (size_t)index * choices->stride;
}

const char *choice_name(const Choices *choices, int index) {
    return *(const char *const *)choice_row(choices, index);
}

const FieldTable *choice_table(const Choices *choices, int index) {
    return ((const FieldKind *)choice_row(choices, index))->table;
}

int choice_find(const Choices *choices, const char *name) {
    for (int i = 0; i < choices->count; i++) {
        if (name_equal(choice_name(choices, i), name)) {
            return i;
        }
    }
    return FIELD_ABSENT;
}

void choice_offer(const Choices *choices, Suggestion *suggestion) {
    for (int i = 0; i < choices->count; i++) {
        suggestion_offer(suggestion, choice_name(choices, i));
    }
}

int choice_require(const Choices *choices, const char *name, const char *kind, Error *error) {
    int row = choice_find(choices, name);
    if (row == FIELD_ABSENT) {
        Suggestion suggestion = suggestion_for(name);
        choice_offer(choices, &suggestion);
        suggestion_report(&suggestion, ERROR_UNKNOWN_NAME, kind, error);
    }
    return row;
}

static bool read_member(char *out, const Field *field, const cJSON *object,
                        const FieldReader *reader) {
    return field_read(out + field->offset, field, json_get(object, field->name), reader) ||
           FAIL_WITHIN(reader->error, "%s", field->name);
}

static bool read_members(char *out, const FieldTable *table, const cJSON *object,
                         const FieldReader *reader) {
    for (int i = 0; i < fields_count(table); i++) {
        if (!read_member(out, fields_at(table, i), object, reader)) {
            return false;
        }
    }
    return true;
}

static const Field *kind_field(const FieldTable *table) {
    for (int i = 0; i < fields_count(table); i++) {
        if (fields_at(table, i)->type == FIELD_KIND) {
            return fields_at(table, i);
        }
    }
    return NULL;
}

static void offer_fields(const FieldTable *table, Suggestion *suggestion) {
    for (int i = 0; i < fields_count(table); i++) {
        suggestion_offer(suggestion, fields_at(table, i)->name);
    }
}

static bool check_keys(const FieldTable *table, const FieldTable *of_kind, const cJSON *object,
                       Error *error) {
    const cJSON *member;
    cJSON_ArrayForEach (member, object) {
        if (fields_find(table, member->string) || fields_find(of_kind, member->string)) {
            continue;
        }
        Suggestion suggestion = suggestion_for(member->string);
        offer_fields(of_kind, &suggestion);
        offer_fields(table, &suggestion);
        char kind[NAME_MAX_BYTES];
        snprintf(kind, sizeof kind, "%s field", (of_kind ? of_kind : table)->name);
        suggestion_report(&suggestion, ERROR_UNKNOWN_FIELD, kind, error);
        return FAIL_WITHIN(error, "%s", member->string);
    }
    return true;
}

bool fields_read(void *out, const FieldTable *table, const cJSON *object,
                 const FieldReader *reader) {
    if (object && !cJSON_IsObject(object)) {
        return FAIL(reader->error, ERROR_WRONG_TYPE, "expected an object, but found %s",
                    json_type_name(object));
    }
    const Field *kind = kind_field(table);
    if (!kind) {
        return check_keys(table, NULL, object, reader->error) &&
               read_members(out, table, object, reader);
    }
    if (!read_member(out, kind, object, reader)) {
        return false;
    }
    char *slot = (char *)out + kind->offset;
    const FieldTable *of_kind = choice_table(&kind->choices, *(int *)slot);
    return check_keys(table, of_kind, object, reader->error) &&
           read_members(out, table, object, reader) && read_members(slot, of_kind, object, reader);
}
