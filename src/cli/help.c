#include "cli/help.h"

#include "cli/commands.h"
#include "export/reference.h"

#include <string.h>

enum {
    HELP_COLUMN = 26,
    LINE_WIDTH = 96
};

static void print_wrapped(FILE *out, int column, const char *text) {
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column > HELP_COLUMN && column + length > LINE_WIDTH) {
            column = fprintf(out, "\n%*s", HELP_COLUMN - 1, "") - 1;
        }
        column += fprintf(out, " %.*s", length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', out);
}

static const char *placeholder(const Field *field) {
    static const char *const by_type[FIELD_TYPE_COUNT] = {
        [FIELD_BOOL] = "",       [FIELD_INT] = "N",    [FIELD_SEED] = "N",
        [FIELD_FLOAT] = "X",     [FIELD_SIZE] = "WxH", [FIELD_SEEDS] = "A-B,C",
        [FIELD_NUMBERS] = "X,Y", [FIELD_VEC2] = "X,Y", [FIELD_TEXTS] = "NAME,NAME"};
    if (by_type[field->type]) {
        return by_type[field->type];
    }
    return field->unit ? field->unit : "NAME";
}

static void print_flag(FILE *out, const Field *field) {
    char flag[2 * NAME_MAX_BYTES];
    snprintf(flag, sizeof flag, "  %s--%s %s", strcmp(field->name, "output") == 0 ? "-o, " : "",
             field->name, placeholder(field));
    for (char *letter = strchr(flag, '_'); letter; letter = strchr(letter, '_')) {
        *letter = '-';
    }
    char text[1024];
    FieldText values = reference_values(field);
    FieldText initial = reference_default(field);
    bool lists_choices = field->type == FIELD_CHOICE;
    bool has_default =
        initial.text[0] && field->need == FIELD_DEFAULTED && field->type != FIELD_BOOL;
    snprintf(text, sizeof text, "%s%s%s%s%s%s%s", field->help, lists_choices ? " One of " : "",
             lists_choices ? values.text : "", lists_choices ? "." : "",
             has_default ? " Default: " : "", has_default ? initial.text : "",
             has_default ? "." : "");
    print_wrapped(out, fprintf(out, "%-*s", HELP_COLUMN - 1, flag), text);
}

static bool is_operand(const JobKind *kind, const Field *field) {
    for (int i = 0; i < COUNT_OF(kind->operands) && kind->operands[i]; i++) {
        if (strcmp(kind->operands[i], field->name) == 0) {
            return true;
        }
    }
    return false;
}

void help_print(FILE *out, const JobKind *kind) {
    if (kind) {
        fprintf(out, "%s.\n\nUsage: bestiary %s %s\n\n", kind->summary, kind->name, kind->usage);
        for (int i = 0; i < fields_count(kind->table); i++) {
            if (!is_operand(kind, fields_at(kind->table, i))) {
                print_flag(out, fields_at(kind->table, i));
            }
        }
    } else {
        fputs("Draws procedural creatures without a display, and judges them against goldens.\n\n"
              "Usage: bestiary COMMAND [ARGUMENTS]\n\n",
              out);
        for (int i = 0; i < command_count(); i++) {
            fprintf(out, "  %-*s%s\n", HELP_COLUMN - 2, command_at(i)->name,
                    command_at(i)->summary);
        }
    }
    fputs(
        "\n"
        "  --json                  Prints one JSON object, and nothing else, on standard output.\n"
        "  --threads N             Default: one for each core.\n"
        "  --help, --version\n\n"
        "Exit codes: 0 passed, 1 acceptance failed, 2 bad input, 3 the machine's fault.\n",
        out);
}
