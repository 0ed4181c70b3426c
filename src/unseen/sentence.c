#include "unseen/sentence.h"

#include "base/text.h"
#include "golden/changed_model.h"

enum {
    MOST_GROUPS = 3,
    MOST_CHANGES = 2
};

static size_t group_length(const char *name) {
    const char *copy = strstr(name, " (");
    return copy ? (size_t)(copy - name) : strlen(name);
}

bool part_is_of_group(const char *name, const char *group) {
    return name_equal_span(group, name, group_length(name));
}

/* Returns whether it is plural. */
static bool write_group(FILE *out, ChangedParts parts, const char *name) {
    static const char *const plurals[][2] = {
        {"foot", "feet"}, {"tooth", "teeth"}, {"hoof", "hooves"}};
    int length = (int)group_length(name);
    int copies = 0;
    for (int i = 0; i < parts.count; i++) {
        const char *copy = parts.items[i].name;
        /* The links of a chain make one thing, such as a tail. */
        copies += strncmp(copy, name, (size_t)length + 1) == 0 &&
                  (strstr(copy + length, "left") || strstr(copy + length, "right"));
    }
    for (int i = 0; copies > 1 && i < COUNT_OF(plurals); i++) {
        if (part_is_of_group(name, plurals[i][0])) {
            fputs(plurals[i][1], out);
            return true;
        }
    }
    bool ends_in_s = length > 0 && name[length - 1] == 's';
    bool hisses = length > 1 && name[length - 1] == 'h' && strchr("cs", name[length - 2]);
    fprintf(out, "%.*s%s", length, name, copies < 2 || ends_in_s ? "" : hisses ? "es" : "s");
    return copies > 1 || ends_in_s;
}

/* Those that count are the likeliest, and have a fair share of the first one's pixels. */
static void write_parts(FILE *out, ChangedParts parts) {
    const char *names[MOST_GROUPS];
    int count = 0;
    for (int i = 0; i < parts.count && count < MOST_GROUPS; i++) {
        const char *name = parts.items[i].name;
        bool skipped = i > 0 && (strcmp(name, "background") == 0 ||
                                 3 * parts.items[i].pixels < parts.items[0].pixels);
        for (int n = 0; n < count; n++) {
            skipped |= strncmp(names[n], name, group_length(name) + 1) == 0;
        }
        if (!skipped) {
            names[count++] = name;
        }
    }
    bool plural = count > 1;
    fputs(count > 0 ? "the " : "the picture", out);
    for (int i = 0; i < count; i++) {
        fputs(text_separator(i, count, " and "), out);
        plural |= write_group(out, parts, names[i]);
    }
    fputs(plural ? " differ" : " differs", out);
}

static void write_change(FILE *out, const ChangedField *change, Arena *arena) {
    const char *from = json_compact(change->from, arena, &(Error){0});
    const char *to = json_compact(change->to, arena, &(Error){0});
    bool is_short = from && to && strlen(from) <= 80 && strlen(to) <= 80;
    fprintf(out, "; `%s` ", change->path);
    if (cJSON_IsNull(change->to)) {
        fputs("was removed", out);
    } else if (cJSON_IsNull(change->from)) {
        bool is_value = is_short && !cJSON_IsObject(change->to);
        fprintf(out, "was %s%s", is_value ? "set to " : "added", is_value ? to : "");
    } else if (name_equal(cJSON_IsString(change->from) ? change->from->valuestring : "",
                          MODEL_AS_APPROVED) &&
               cJSON_IsString(change->to)) {
        fputs(change->to->valuestring, out);
    } else if (is_short && strncmp(change->path, "files.", strlen("files.")) != 0) {
        fprintf(out, "went from %s to %s", from, to);
    } else {
        fputs("changed", out);
    }
}

const char *unseen_sentence(const UnseenChange *change, const char *where, const char *what,
                            Arena *arena, Error *error) {
    Text text;
    if (!text_open(&text, error)) {
        return NULL;
    }
    fprintf(text.stream, "%s%s%s", where, where[0] ? ": " : "", what ? what : "");
    if (!what) {
        write_parts(text.stream, change->parts);
    }
    for (int i = 0; i < min_int(change->changes.count, MOST_CHANGES); i++) {
        write_change(text.stream, &change->changes.items[i], arena);
    }
    int more = change->changes.count - MOST_CHANGES;
    if (more > 0) {
        fprintf(text.stream, "; and %d more field%s", more, text_plural(more));
    }
    return text_close(&text, arena, error);
}
