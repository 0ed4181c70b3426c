#include "report/html_page.h"

#include <sodium.h>

/* A page of this size still opens at once. Further pictures are read from beside it. */
#define MOST_PICTURE_BYTES ((size_t)16 << 20)

static void write_text(FILE *out, const char *text) {
    for (; text && *text; text++) {
        if (strchr("<>&\"'", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
        }
    }
}

void html_printf(const HtmlPage *page, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%') {
            fputc(*format, page->out);
        } else if (*++format == 'd') {
            fprintf(page->out, "%d", va_arg(arguments, int));
        } else {
            write_text(page->out, va_arg(arguments, const char *));
        }
    }
    va_end(arguments);
}

void html_command(const HtmlPage *page, const char *label, const char *command) {
    if (command) {
        html_printf(page, "<p class=\"command\"><span>%s</span> <code>%s</code></p>\n", label,
                    command);
    }
}

void html_write_url(FILE *out, const char *path) {
    for (; *path; path++) {
        bool plain = (*path >= 'a' && *path <= 'z') || (*path >= 'A' && *path <= 'Z') ||
                     strchr("0123456789-_./", *path);
        fprintf(out, plain ? "%c" : "%%%02X", (unsigned char)*path);
    }
}

const char *html_item_picture(HtmlPage *page, const CaseResult *result, const ResultItem *item,
                              const char *suffix) {
    const char *folder = result_file_name(result->folder);
    if (!folder || !item || strchr(item->name, '/')) {
        return NULL;
    }
    const char *path =
        result_printf(&page->memory, "%s/%s/%s%s", page->folder, folder, item->name, suffix);
    return file_exists(path) ? path + strlen(page->folder) + 1 : NULL;
}

void html_picture(HtmlPage *page, const char *path, const char *alt, const char *width,
                  PictureRank rank) {
    if (!path) {
        return;
    }
    html_printf(page, "<a class=\"picture\" title=\"%s\" href=\"", alt);
    html_write_url(page->out, path);
    html_printf(page, "\"><noscript><img loading=\"lazy\" width=\"%s\" alt=\"%s\" src=\"", width,
                alt);
    html_write_url(page->out, path);
    fputs("\"></noscript></a>\n", page->out);
    RESULT_APPEND(&page->memory, page->pictures[rank], path);
}

/* Returns false when the page is full. One that cannot be read is left out. */
static bool embed(const HtmlPage *page, const char *path, size_t *room) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    Error error = {0};
    Bytes content;
    const char *file = arena_printf(&scratch, &error, "%s/%s", page->folder, path);
    if (file && file_read(&content, file, *room, &scratch, &error)) {
        size_t size = sodium_base64_encoded_len(content.size, sodium_base64_VARIANT_ORIGINAL);
        char *text = ARENA_NEW(&scratch, char, size, &error);
        if (text) {
            sodium_bin2base64(text, size, (const unsigned char *)content.bytes, content.size,
                              sodium_base64_VARIANT_ORIGINAL);
            fputs("<script type=\"text/plain\" data-picture=\"", page->out);
            html_write_url(page->out, path);
            fprintf(page->out, "\">%s</script>\n", text);
            *room -= content.size;
        }
    }
    arena_free(&scratch);
    return error.code != ERROR_LIMIT;
}

static bool is_listed(TextList list, const char *path) {
    for (int i = 0; i < list.count; i++) {
        if (strcmp(list.items[i], path) == 0) {
            return true;
        }
    }
    return false;
}

void html_embed_pictures(const HtmlPage *page) {
    size_t room = MOST_PICTURE_BYTES;
    bool has_room = true;
    for (PictureRank rank = 0; rank < PICTURE_RANK_COUNT; rank++) {
        /* Only the overview shows a picture that is also shown elsewhere. */
        TextList earlier = page->pictures[PICTURE_OVERVIEW];
        for (int i = 0; has_room && i < page->pictures[rank].count; i++) {
            const char *path = page->pictures[rank].items[i];
            earlier.count = rank == PICTURE_OVERVIEW ? i : earlier.count;
            has_room = is_listed(earlier, path) || embed(page, path, &room);
        }
    }
}

const ResultItem *html_example(const CaseResult *result) {
    const ResultItem *failing = NULL;
    for (int i = 0; i < result->tiles.count; i++) {
        const TileResult *tile = &result->tiles.items[i];
        if (tile->difference) {
            return &tile->item;
        }
        bool shows = tile->item.verdict == VERDICT_FAIL && tile->reason != REASON_NOT_DRAWN;
        failing = failing || !shows ? failing : &tile->item;
    }
    for (int i = 0; !failing && i < result->unseen.count; i++) {
        failing = result->unseen.items[i].request ? &result->unseen.items[i].item : NULL;
    }
    return failing || result->tiles.count == 0 ? failing : &result->tiles.items[0].item;
}
