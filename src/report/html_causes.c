#include "report/html_causes.h"

#include "base/text.h"
#include "golden/manifest.h"
#include "report/wording.h"
#include "verdict/cause_text.h"

enum {
    MOST_THUMBNAILS = 12,
    MOST_EDITS = 12,
    MOST_UNFOLDED_NAMES = 60
};

static const char *const kind_titles[CAUSE_KIND_COUNT] = {
    [CAUSE_ERROR] = "Error",        [CAUSE_PROFILE] = "Edited profile",
    [CAUSE_FILE] = "Edited file",   [CAUSE_CASE] = "Edited suite",
    [CAUSE_NEW_CASE] = "New case",  [CAUSE_LOOK_VERSION] = "New Bestiary",
    [CAUSE_DRIVER] = "Driver",      [CAUSE_REFRAME] = "Reframed",
    [CAUSE_GOLDEN] = "Golden file", [CAUSE_UNKNOWN] = "Unexplained",
    [CAUSE_BLANK] = "Blank frame",  [CAUSE_RULE] = "Art rule"};

/* A cause's cases are in the run's order, so each search goes on from the last. Returns the count
 * of cases when there is none. */
static int find_case(const RunResult *run, const char *name, int from) {
    while (from < run->cases.count && strcmp(run->cases.items[from].name, name) != 0) {
        from++;
    }
    return from;
}

static void write_pictures(HtmlPage *page, const CaseResult *result) {
    static const struct {
        const char *suffix, *caption;
    } kinds[] = {{GOLDEN_SUFFIX, "before"}, {TILE_SUFFIX, "now"}, {HEAT_SUFFIX, "where"}};
    const ResultItem *example = html_example(result);
    if (!html_item_picture(page, result, example, TILE_SUFFIX)) {
        return;
    }
    html_printf(page, "<div class=\"example\">");
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        const char *path = html_item_picture(page, result, example, kinds[i].suffix);
        if (path) {
            html_printf(page, "<span>");
            html_picture(page, path,
                         result_printf(&page->memory, "%s, %s", result->name, kinds[i].caption),
                         "160", PICTURE_OVERVIEW);
            html_printf(page, "<small>%s</small></span>\n", kinds[i].caption);
        }
    }
    html_printf(page, "</div>\n");
}

static void write_message(HtmlPage *page, const Cause *cause) {
    const char *message = cause->message;
    if (cause->place.file) {
        const char *place = result_printf(&page->memory, cause->place.line > 0 ? "%s:%d" : "%s",
                                          cause->place.file, cause->place.line);
        size_t length = strlen(place);
        if (strncmp(message, place, length) == 0 && strncmp(message + length, ": ", 2) == 0) {
            html_printf(page, "<p class=\"place\">%s</p>", place);
            message += length + 2;
        }
    }
    html_printf(page, "<h3>%s</h3>\n", message);
    if (cause->edits.count > 1) {
        html_printf(page, "<ul class=\"edits\">");
        for (int i = 1; i < min_int(cause->edits.count, MOST_EDITS); i++) {
            html_printf(page, "<li>%s</li>\n", edit_text(&cause->edits.items[i]).text);
        }
        html_printf(page, "%s</ul>\n",
                    cause->edits.count > MOST_EDITS ? "The rest are in report.json." : "");
    }
}

static void write_cases(HtmlPage *page, const Cause *cause) {
    const RunResult *run = page->run;
    int count = cause->cases.count;
    html_printf(page, "<p class=\"members\">");
    for (int i = 0, index = 0; i < count; i++) {
        index = find_case(run, cause->cases.items[i], index);
        if (i == MOST_UNFOLDED_NAMES) {
            html_printf(page, "</p><details><summary>%d more</summary><p class=\"members\">",
                        count - i);
        }
        html_printf(page, "<span>");
        if (count > 1 && i < MOST_THUMBNAILS && index < run->cases.count) {
            const CaseResult *result = &run->cases.items[index];
            html_picture(page, html_item_picture(page, result, html_example(result), TILE_SUFFIX),
                         result->name, "48", PICTURE_OVERVIEW);
        }
        html_printf(page, "<a href=\"#case-%d\">%s</a></span>\n", index, cause->cases.items[i]);
    }
    html_printf(page, "</p>");
    if (count > MOST_UNFOLDED_NAMES) {
        html_printf(page, "</details>");
    }
}

static void write_cause(HtmlPage *page, const Cause *cause) {
    const RunResult *run = page->run;
    int index =
        cause->cases.count > 0 ? find_case(run, cause->cases.items[0], 0) : run->cases.count;
    const CaseResult *first = index < run->cases.count ? &run->cases.items[index] : NULL;
    const ResultItem *example = first ? report_example_of_cause(cause, first) : NULL;
    html_printf(page, "<section class=\"cause\"><hr><div class=\"title\">");
    html_printf(page, "<p class=\"kind\"><b>%s</b> %d case%s</p>", kind_titles[cause->kind],
                cause->cases.count, text_plural(cause->cases.count));
    write_message(page, cause);
    if (example) {
        html_printf(page, "<p class=\"faint\">%s, %s: %s</p>\n", first->name, example->name,
                    example->message);
    }
    html_printf(page, "</div>");
    if (first) {
        write_pictures(page, first);
    }
    html_printf(page, "<div class=\"action\">");
    write_cases(page, cause);
    html_command(page, "If it is meant:", cause->approve_command);
    if (cause->overlap > 0) {
        html_printf(page, "<p class=\"faint\">%s</p>", report_overlap(cause).text);
    }
    html_printf(page, "</div></section>\n");
}

void html_write_causes(HtmlPage *page) {
    const RunResult *run = page->run;
    bool command_is_shown = !run->approve_command;
    if (run->causes.count > 0) {
        html_printf(page, "<h2>%d cause%s</h2>\n", run->causes.count,
                    text_plural(run->causes.count));
    }
    for (int i = 0; i < run->causes.count; i++) {
        write_cause(page, &run->causes.items[i]);
        command_is_shown |= report_command_is_the_runs(&run->causes.items[i], run);
    }
    if (!command_is_shown) {
        html_command(page, "If all of it is meant:", run->approve_command);
    }
}
