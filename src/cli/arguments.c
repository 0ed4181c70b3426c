#include "cli/arguments.h"

#include "cli/commands.h"
#include "cli/help.h"
#include "job/parameters.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_THREADS = 256
};

typedef struct {
    Invocation *invocation;
    char **next, **end;
    bool only_operands;
    Arena *arena;
    Error *error;
} Parser;

/* The file is validated here as well as in the job, so that an error gives its line. */
static bool add_file(const Parser *parser, const Field *field, const char *path) {
    JsonDocument document;
    FieldMap unused;
    if (!json_load(&document, path, parser->arena, parser->error)) {
        return false;
    }
    json_put(parser->invocation->fields, field->name, json_copy(document.root));
    return field_read(&unused, field, document.root,
                      &(FieldReader){.arena = parser->arena, .error = parser->error}) ||
           json_blame(&document, parser->error);
}

static bool add_value(const Parser *parser, const Field *field, const char *text) {
    cJSON *fields = parser->invocation->fields;
    bool is_written_out = text[0] == '[' && !file_exists(text);
    return field->type == FIELD_LIST && !is_written_out && !json_get(fields, field->name)
               ? add_file(parser, field, text)
               : parameter_add(fields, field, text, parser->arena, parser->error);
}

static bool add_operand(const Parser *parser, const char *text) {
    const JobKind *kind = parser->invocation->kind;
    for (int i = 0; i < COUNT_OF(kind->operands) && kind->operands[i]; i++) {
        const Field *field = fields_find(kind->table, kind->operands[i]);
        if (parameter_is_repeatable(field) || !json_get(parser->invocation->fields, field->name)) {
            return add_value(parser, field, text);
        }
    }
    return FAIL(parser->error, ERROR_USAGE,
                "\"%s\" is one argument too many; the form is: bestiary %s %s", text, kind->name,
                kind->usage);
}

/* After '=', or else the next argument. NULL and an error when there is none. */
static const char *flag_value(Parser *parser, const char *flag) {
    const char *equals = strchr(flag, '=');
    if (equals) {
        return equals + 1;
    }
    if (parser->next == parser->end || strncmp(*parser->next, "--", 2) == 0) {
        error_set(parser->error, ERROR_USAGE, "%s needs a value", flag);
        return NULL;
    }
    return *parser->next++;
}

static bool read_number(int *out, Parser *parser, const Field *field, const char *flag) {
    cJSON value = {.type = cJSON_String, .valuestring = (char *)flag_value(parser, flag)};
    return value.valuestring &&
           (field_read(out, field, &value, &(FieldReader){.error = parser->error}) ||
            FAIL_WITHIN(parser->error, "%s", field->name));
}

static bool fail_unknown_flag(const Parser *parser, const char *name) {
    const JobKind *kind = parser->invocation->kind;
    Suggestion suggestion = suggestion_for(name);
    for (int i = 0; kind && i < fields_count(kind->table); i++) {
        suggestion_offer(&suggestion, fields_at(kind->table, i)->name);
    }
    suggestion_offer(&suggestion, "json");
    suggestion_offer(&suggestion, "threads");
    suggestion_offer(&suggestion, "gpu");
    suggestion_offer(&suggestion, "help");
    suggestion_report(&suggestion, ERROR_UNKNOWN_FIELD, "flag", parser->error);
    help_spell_as_flags(parser->error->message);
    return FAIL_WITHIN(parser->error, "%s", name);
}

static bool read_flag(Parser *parser, const char *flag) {
    Invocation *invocation = parser->invocation;
    char name[NAME_MAX_BYTES + 1];
    const char *start = flag + strspn(flag, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    if (name_equal(name, "threads")) {
        static const Field threads = {"threads", .type = FIELD_INT, RANGE(1, MAX_THREADS)};
        return read_number(&invocation->threads, parser, &threads, flag);
    }
    if (name_equal(name, "gpu")) {
        static const Field gpu = {"gpu", .type = FIELD_INT, RANGE(0, 1023)};
        return read_number(&invocation->gpu, parser, &gpu, flag);
    }
    bool help = name_equal(name, "help") || name_equal(name, "h");
    if (help || name_equal(name, "version") || name_equal(start, "json")) {
        invocation->help |= help;
        invocation->version |= name_equal(name, "version");
        return true;
    }
    const FieldTable *table = invocation->kind ? invocation->kind->table : NULL;
    const Field *field = fields_find(table, name_equal(name, "o") ? "output" : name);
    if (!field) {
        return fail_unknown_flag(parser, name);
    }
    const char *value =
        field->type == FIELD_BOOL && !strchr(flag, '=') ? "true" : flag_value(parser, flag);
    return value &&
           (add_value(parser, field, value) || FAIL_WITHIN(parser->error, "%s", field->name));
}

static bool read_argument(Parser *parser, const char *argument) {
    Invocation *invocation = parser->invocation;
    if (!parser->only_operands && strcmp(argument, "--") == 0) {
        parser->only_operands = true;
        return true;
    }
    if (!parser->only_operands && argument[0] == '-' && argument[1]) {
        return read_flag(parser, argument);
    }
    if (invocation->kind) {
        return add_operand(parser, argument);
    }
    if (name_equal(argument, "help")) {
        invocation->help = true;
        return true;
    }
    invocation->kind = job_kinds_find(&commands, argument, parser->error);
    return invocation->kind != NULL;
}

bool arguments_parse(Invocation *out, int count, char **arguments, Arena *arena, Error *error) {
    *out = (Invocation){.gpu = FIELD_ABSENT};
    for (int i = 1; i < count && strcmp(arguments[i], "--") != 0; i++) {
        out->json |= name_equal(arguments[i], "--json");
    }
    out->fields = json_own(cJSON_CreateObject(), arena, error);
    Parser parser = {out, arguments + 1, arguments + count, .arena = arena, .error = error};
    bool parsed = out->fields != NULL;
    const char *argument = "";
    while (parsed && parser.next < parser.end) {
        argument = *parser.next++;
        parsed = read_argument(&parser, argument);
    }
    /* The rest is read too, since it may say where an earlier run's reports lie, unless the
     * command itself was unknown. */
    bool reads_on = out->kind || argument[0] == '-';
    parser.error = &(Error){0};
    while (reads_on && parser.next < parser.end) {
        argument = *parser.next++;
        read_argument(&parser, argument);
    }
    return parsed;
}
