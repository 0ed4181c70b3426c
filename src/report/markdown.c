/* A summary for a pull request: short enough for one comment, whatever failed. */
#include "report/reports.h"

#include <string.h>

enum {
    MOST_ROWS = 60,
    MOST_BYTES_A_CELL = 400
};

/* As numbered entities, no character can start markup, a link or a mention. */
static void write_text(FILE *out, const char *text) {
    int written = 0;
    for (; *text && (written < MOST_BYTES_A_CELL || (*text & 0xC0) == 0x80); text++, written++) {
        bool within_word = *text == '_' && written > 0 && text[-1] != ' ' && text[-1] != '_' &&
                           text[1] && text[1] != ' ' && text[1] != '_';
        if (strchr("\\`*_[]<>|~&#!@$", *text) && !within_word) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
        }
    }
    fputs(*text ? "…" : "", out);
}

static void write_row(FILE *out, int *rows, Verdict verdict, const char *cells[3]) {
    if (*rows == 0) {
        fputs("| | Case | What | Why |\n|---|---|---|---|\n", out);
    }
    if (++*rows <= MOST_ROWS) {
        fprintf(out, "| %s |", verdict_name(verdict));
        for (int i = 0; i < 3; i++) {
            fputc(' ', out);
            write_text(out, cells[i]);
            fputs(" |", out);
        }
        fputc('\n', out);
    }
}

static void write_rows(FILE *out, int *rows, const cJSON *result, Verdict wanted) {
    const cJSON *entry;
    cJSON_ArrayForEach (entry, json_get(result, "cases")) {
        const char *name = json_text(entry, "name");
        if (wanted == VERDICT_FAIL && json_get(entry, "error")) {
            write_row(
                out, rows, wanted,
                (const char *[]){name, "error", report_error_line(json_get(entry, "error")).text});
        }
        for (ItemWalk walk = {entry}; report_next_item(&walk);) {
            if (verdict_of(walk.item) == wanted) {
                write_row(out, rows, wanted,
                          (const char *[]){name, json_text(walk.item, "name"),
                                           json_text(walk.item, "message")});
            }
        }
    }
}

bool report_markdown(FILE *out, const cJSON *result, const char *folder, Error *error) {
    (void)folder;
    (void)error;
    int rows = 0;
    const cJSON *entry;
    fputs("### Bestiary ", out);
    write_text(out, json_text(result, "kind"));
    fprintf(out, "\n\n**%s**\n\n", report_headline(result).text);
    cJSON_ArrayForEach (entry, json_get(result, "problems")) {
        write_row(out, &rows, VERDICT_FAIL, (const char *[]){"", "", json_text(entry, "message")});
    }
    write_rows(out, &rows, result, VERDICT_FAIL);
    write_rows(out, &rows, result, VERDICT_INCONCLUSIVE);
    if (json_get(result, "conditions")) {
        write_rows(out, &rows, result, VERDICT_PASS);
    }
    if (rows > MOST_ROWS) {
        fprintf(out, "\n%d more are in report.html.\n", rows - MOST_ROWS);
    }
    cJSON_ArrayForEach (entry, json_get(result, "orphans")) {
        fputs(entry->prev->next ? ", " : "\nGoldens with no case: ", out);
        write_text(out, cJSON_IsString(entry) ? entry->valuestring : "");
        fputs(entry->next ? "" : "\n", out);
    }
    if (json_get(result, "approve_command")) {
        /* Indented, since nothing in the command can then close the block. */
        fputs("\nIf the change is meant:\n\n    ", out);
        for (const char *letter = json_text(result, "approve_command"); *letter; letter++) {
            fputc((unsigned char)*letter < ' ' ? ' ' : *letter, out);
        }
        fputc('\n', out);
    }
    return true;
}
