#include "report/reports.h"

#include "base/text.h"

#include <string.h>

bool report_next_item(ItemWalk *walk) {
    walk->item = walk->item ? walk->item->next : NULL;
    while (!walk->item && walk->list < VERDICT_LISTS) {
        walk->item = cJSON_GetArrayItem(json_get(walk->entry, verdict_lists[walk->list++]), 0);
    }
    return walk->item != NULL;
}

ReportLine report_error_line(const cJSON *error) {
    static const char *const places[] = {"line", "column"};
    char place[48] = "";
    for (int i = 0; i < COUNT_OF(places) && json_get(error, places[i]); i++) {
        snprintf(place + strlen(place), sizeof place - strlen(place), ":%.0f",
                 json_number(error, places[i]));
    }
    const char *path = json_text(error, "path");
    ReportLine line;
    snprintf(line.text, sizeof line.text, "%s%s%s%s%s%s", json_text(error, "file"), place,
             json_get(error, "file") ? ": " : "", path, path[0] ? ": " : "",
             json_text(error, "message"));
    return line;
}

ReportLine report_headline(const cJSON *result) {
    static const char *const outcomes[] = {"Accepted", "Inconclusive", "Not accepted"};
    int cases = 0;
    int passed = 0;
    const cJSON *entry;
    cJSON_ArrayForEach (entry, json_get(result, "cases")) {
        cases++;
        passed += verdict_of(entry) == VERDICT_PASS;
    }
    ReportLine line;
    snprintf(line.text, sizeof line.text, "%s: %d of %d %s%s passed.", outcomes[verdict_of(result)],
             passed, cases, strcmp(json_text(result, "kind"), "check") == 0 ? "case" : "profile",
             text_plural(cases));
    return line;
}

bool reports_write(const cJSON *result, const char *folder, Arena *arena, Error *error) {
    static const struct {
        const char *file;
        bool (*write)(FILE *out, const cJSON *result, const char *folder, Error *error);
    } forms[] = {
        {"junit.xml", report_junit}, {"report.md", report_markdown}, {"report.html", report_html}};
    for (int i = 0; i < COUNT_OF(forms); i++) {
        const char *path = arena_printf(arena, error, "%s/%s", folder, forms[i].file);
        Text text;
        if (!path || !text_open(&text, error)) {
            return false;
        }
        bool written = forms[i].write(text.stream, result, folder, error);
        const char *content = text_close(&text, arena, error);
        if (!written || !content || !file_write(path, (Bytes){content, strlen(content)}, error)) {
            return false;
        }
    }
    const char *path = arena_printf(arena, error, "%s/report.json", folder);
    return path && json_save(result, path, arena, error);
}
