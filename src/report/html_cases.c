#include "report/html_cases.h"

#include "golden/manifest.h"
#include "report/render_command.h"
#include "report/wording.h"

enum {
    MOST_OPEN_CASES = 5,
    /* In a larger check, items that pass are only counted. They would be most of the page. */
    MOST_CASES_WITH_PASSES = 100
};

static void write_pictured_item(HtmlPage *page, const CaseResult *result, const ResultItem *item,
                                const char *command) {
    static const struct {
        const char *suffix, *alt;
    } kinds[] = {{GOLDEN_SUFFIX, "golden"}, {TILE_SUFFIX, "new"}, {HEAT_SUFFIX, "heat map"}};
    const PictureScore *score = item->score;
    PixelPlace worst = score ? score->worst_at : (PixelPlace){0};
    html_printf(
        page, "<section class=\"item\"><h3>%s <span class=\"faint\">%s</span></h3>", item->name,
        score ? result_printf(&page->memory, "%.3f, over %g", score->worst_window, score->threshold)
              : "");
    html_printf(page, "<p>%s</p>\n", item->message);
    html_command(page, "To draw it:", command);
    html_printf(page, "<div class=\"pictures\" data-x=\"%d\" data-y=\"%d\">", worst.x, worst.y);
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        html_picture(page, html_item_picture(page, result, item, kinds[i].suffix), kinds[i].alt,
                     "256", item == html_example(result) ? PICTURE_EXAMPLE : PICTURE_DETAIL);
    }
    html_printf(page, "</div></section>\n");
}

static void write_row(HtmlPage *page, const ResultItem *item) {
    const char *mark = item->warns ? "warning" : verdict_names[item->verdict];
    html_printf(page, "<tr><td><span class=\"mark %s\">%s</span></td><td>%s</td><td>%s</td></tr>\n",
                mark, mark, item->name,
                item->message[0] || !item->score
                    ? item->message
                    : result_printf(&page->memory, "worst window %g", item->score->worst_window));
}

static bool has_warning(const CaseResult *result) {
    bool warns = false;
    for (ItemWalk walk = {result}; item_walk_next(&walk);) {
        warns |= walk.item->warns;
    }
    return warns;
}

static void write_warnings(HtmlPage *page, const CaseResult *result) {
    if (!has_warning(result)) {
        return;
    }
    html_printf(page, "<table>");
    for (ItemWalk walk = {result}; item_walk_next(&walk);) {
        if (walk.item->warns) {
            write_row(page, walk.item);
        }
    }
    html_printf(page, "</table>\n");
}

/* Tiles and unseen changes are the first items of a case. Returns how many rows there are. */
static int write_rows(HtmlPage *page, const CaseResult *result, Verdict wanted, bool only_counts) {
    int pictured = result->tiles.count + result->unseen.count;
    int rows = 0;
    for (ItemWalk walk = {result}; item_walk_next(&walk); pictured--) {
        const ResultItem *item = walk.item;
        if (item->verdict != wanted || item->warns || (pictured > 0 && wanted != VERDICT_PASS)) {
            continue;
        }
        rows++;
        if (!only_counts) {
            write_row(page, item);
        }
    }
    return rows;
}

static void write_table(HtmlPage *page, const CaseResult *result, Verdict wanted) {
    if (write_rows(page, result, wanted, true) > 0) {
        html_printf(page, "<table>");
        write_rows(page, result, wanted, false);
        html_printf(page, "</table>\n");
    }
}

static void write_passes(HtmlPage *page, const CaseResult *result) {
    int count = write_rows(page, result, VERDICT_PASS, true);
    bool is_check = page->run->kind == RUN_CHECK;
    if (count > 0 && is_check && page->run->cases.count > MOST_CASES_WITH_PASSES) {
        html_printf(page, "<p class=\"faint\">%d passed; report.json has their figures.</p>",
                    count);
    } else if (count > 0 && is_check && (result->verdict == VERDICT_FAIL || has_warning(result))) {
        html_printf(page, "<details><summary class=\"faint\">%d passed</summary>", count);
        write_table(page, result, VERDICT_PASS);
        html_printf(page, "</details>");
    } else {
        write_table(page, result, VERDICT_PASS);
    }
}

static void write_sheet(HtmlPage *page, const CaseResult *result, const char *path) {
    if (result_file_name(path)) {
        html_printf(page, "<div class=\"sheets\">");
        html_picture(page, result_file_name(path),
                     result_printf(&page->memory, "The sheet of %s", result->name), "100%",
                     PICTURE_SHEET);
        html_printf(page, "</div>");
    }
}

/* The pictures that mark what an audit found. */
static void write_findings(HtmlPage *page, const CaseResult *result) {
    for (int i = 0; i < result->rules.count; i++) {
        const RuleResult *rule = &result->rules.items[i];
        if (rule->picture) {
            html_printf(page, "<div class=\"sheets\">");
            html_picture(page, html_item_picture(page, result, &(ResultItem){rule->picture}, ""),
                         rule->item.message, "100%", PICTURE_DETAIL);
            html_printf(page, "</div>");
        }
    }
}

static void write_case(HtmlPage *page, int index, bool open) {
    const CaseResult *result = &page->run->cases.items[index];
    bool only_warns = result->verdict == VERDICT_PASS && has_warning(result);
    const char *verdict = only_warns ? "warning" : verdict_names[result->verdict];
    html_printf(
        page,
        "<details class=\"case\"%s><summary><span class=\"mark %s\">%s</span> "
        "<strong>%s</strong> <span class=\"faint\">%s</span></summary><div id=\"case-%d\">\n",
        open || only_warns ? " open" : "", verdict, verdict, result->name, result->summary, index);
    if (result->error) {
        html_printf(page, "<p class=\"fail\">%s</p>\n", report_error_line(result->error).text);
    }
    write_table(page, result, VERDICT_FAIL);
    write_table(page, result, VERDICT_INCONCLUSIVE);
    write_warnings(page, result);
    write_findings(page, result);
    for (int i = 0; i < result->tiles.count; i++) {
        if (result->tiles.items[i].item.verdict != VERDICT_PASS) {
            write_pictured_item(page, result, &result->tiles.items[i].item, NULL);
        }
    }
    for (int i = 0; i < result->unseen.count; i++) {
        const UnseenChange *change = &result->unseen.items[i];
        write_pictured_item(page, result, &change->item,
                            render_command(change, page->run, page->memory.arena));
    }
    write_sheet(page, result, result->verdict == VERDICT_FAIL ? result->sheet : NULL);
    for (int i = 0; result->sweep && i < result->sweep->sheets.count; i++) {
        write_sheet(page, result, result->sweep->sheets.items[i]);
    }
    write_passes(page, result);
    html_printf(page, "</div></details>\n");
}

static void write_unchanged(const HtmlPage *page) {
    const RunResult *run = page->run;
    if (!run->changed_only || run->changed_only->unchanged == 0) {
        return;
    }
    html_printf(page,
                "<details class=\"unchanged\"><summary class=\"faint\">%d unchanged, and not "
                "drawn</summary><p class=\"faint\">",
                run->changed_only->unchanged);
    for (int i = 0, written = 0; i < run->cases.count; i++) {
        if (run->cases.items[i].unchanged) {
            html_printf(page, "%s%s", written++ > 0 ? ", " : "", run->cases.items[i].name);
        }
    }
    html_printf(page, "</p></details>\n");
}

void html_write_cases(HtmlPage *page) {
    const RunResult *run = page->run;
    int not_passing = 0;
    for (int i = 0; i < run->cases.count; i++) {
        not_passing += run->cases.items[i].verdict != VERDICT_PASS;
    }
    html_printf(page, "<h2 id=\"cases\">%s</h2>\n", run->kind == RUN_CHECK ? "Cases" : "Profiles");
    for (int verdict = VERDICT_FAIL; verdict >= VERDICT_PASS; verdict--) {
        bool open =
            report_lists_passes(run) ||
            (verdict != VERDICT_PASS && (not_passing <= MOST_OPEN_CASES || run->causes.count == 0));
        for (int i = 0; i < run->cases.count; i++) {
            if ((int)run->cases.items[i].verdict == verdict && !run->cases.items[i].unchanged) {
                write_case(page, i, open);
            }
        }
    }
    write_unchanged(page);
}
