/* A test suite for each case, and a test for each of its items. What is inconclusive is skipped. */
#include "report/reports.h"

#include <string.h>

/* XML has no way to write most control characters, U+FFFE or U+FFFF. */
static void write_text(FILE *out, const char *text) {
    for (; *text; text++) {
        if (strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0) {
            fputc('?', out);
            text += 2;
        } else if (strchr("<>&\"'\n\t", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc((unsigned char)*text < ' ' ? '?' : *text, out);
        }
    }
}

static void write_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    write_text(out, value);
    fputc('"', out);
}

/* `outcome` is the element that says how it did not pass, or NULL. */
static void write_test(FILE *out, const char *suite, const char *name, const char *outcome,
                       const char *message) {
    fputs("    <testcase", out);
    write_attribute(out, "classname", suite);
    write_attribute(out, "name", name);
    if (outcome) {
        fprintf(out, "><%s", outcome);
        write_attribute(out, "message", message);
        fputc('>', out);
        write_text(out, message);
        fprintf(out, "</%s></testcase>\n", outcome);
    } else {
        fputs("/>\n", out);
    }
}

static void open_suite(FILE *out, const char *name, int tests, const int by_verdict[3],
                       int errors) {
    fputs("  <testsuite", out);
    write_attribute(out, "name", name);
    fprintf(out, " tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\">\n", tests,
            by_verdict[VERDICT_FAIL], errors, by_verdict[VERDICT_INCONCLUSIVE]);
}

static void write_case(FILE *out, const cJSON *entry) {
    static const char *const outcomes[] = {NULL, "skipped", "failure"};
    const char *name = json_text(entry, "name");
    const cJSON *error = json_get(entry, "error");
    int by_verdict[3] = {0};
    int items = 0;
    for (ItemWalk walk = {entry}; report_next_item(&walk); items++) {
        by_verdict[verdict_of(walk.item)]++;
    }
    open_suite(out, name, items + (error || items == 0), by_verdict, error != NULL);
    if (error || items == 0) {
        write_test(out, name, error ? "run" : json_text(entry, "summary"), error ? "error" : NULL,
                   report_error_line(error).text);
    }
    for (ItemWalk walk = {entry}; report_next_item(&walk);) {
        write_test(out, name, json_text(walk.item, "name"), outcomes[verdict_of(walk.item)],
                   json_text(walk.item, "message"));
    }
    fputs("  </testsuite>\n", out);
}

bool report_junit(FILE *out, const cJSON *result, const char *folder, Error *error) {
    (void)folder;
    (void)error;
    const char *kind = json_text(result, "kind");
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", out);
    write_attribute(out, "name", kind);
    fputs(">\n", out);
    const cJSON *entry;
    int problems = cJSON_GetArraySize(json_get(result, "problems"));
    if (problems > 0) {
        open_suite(out, kind, problems, (int[]){0, 0, problems}, 0);
        cJSON_ArrayForEach (entry, json_get(result, "problems")) {
            write_test(out, kind, json_text(entry, "reason"), "failure",
                       json_text(entry, "message"));
        }
        fputs("  </testsuite>\n", out);
    }
    cJSON_ArrayForEach (entry, json_get(result, "cases")) {
        write_case(out, entry);
    }
    fputs("</testsuites>\n", out);
    return true;
}
