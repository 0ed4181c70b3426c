/* What the sections of report.html share: escaped text, commands and pictures.
 *
 * The page is whole without its script and its style, which some CI servers block. A picture is
 * then a link with an image of the file beside the page. The script puts in the copy that the page
 * carries, so that the page can also travel alone. */
#pragma once

#include "verdict/result.h"

#include <stdio.h>

/* In the order that they get room in the page. */
typedef enum {
    PICTURE_OVERVIEW,
    PICTURE_EXAMPLE, /* the one that stands for its case */
    PICTURE_DETAIL,
    PICTURE_SHEET,
    PICTURE_RANK_COUNT
} PictureRank;

typedef struct {
    FILE *out;
    const RunResult *run;
    const char *folder; /* of the pictures */
    ResultMemory memory;
    TextList pictures[PICTURE_RANK_COUNT]; /* paths within the folder */
} HtmlPage;

/* As fprintf, for %s and %d only. Each %s is escaped, and may be NULL. */
void html_printf(const HtmlPage *page, const char *format, ...) PRINTF_LIKE(2);
/* A relative path, percent-encoded. */
void html_write_url(FILE *out, const char *path);
/* Writes nothing when `command` is NULL. */
void html_command(const HtmlPage *page, const char *label, const char *command);

/* The path of an item's picture within the folder, or NULL when there is no such file. */
const char *html_item_picture(HtmlPage *page, const CaseResult *result, const ResultItem *item,
                              const char *suffix);
/* `width` is pixels or a percentage, for a page with no style. A NULL path writes nothing. */
void html_picture(HtmlPage *page, const char *path, const char *alt, const char *width,
                  PictureRank rank);
/* Writes the copies of as many of the pictures as there is room for. */
void html_embed_pictures(const HtmlPage *page);

/* The tile or unseen change whose pictures best show why a case fails, or NULL. */
const ResultItem *html_example(const CaseResult *result);
