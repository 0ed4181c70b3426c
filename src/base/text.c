#include "base/text.h"

#include <stdlib.h>

bool text_open(Text *text, Error *error) {
    *text = (Text){0};
    text->stream = open_memstream(&text->bytes, &text->size);
    return text->stream || FAIL_OUT_OF_MEMORY(error);
}

char *text_close(Text *text, Arena *arena, Error *error) {
    bool broken = ferror(text->stream) != 0;
    if (fclose(text->stream) != 0 || broken) {
        free(text->bytes);
        text->bytes = NULL;
    }
    return arena_adopt(arena, text->bytes, free, error) ? text->bytes : NULL;
}

const char *text_separator(int index, int count, const char *last) {
    if (index == 0) {
        return "";
    }
    return index == count - 1 ? last : ", ";
}

const char *text_plural(int count) {
    return count == 1 ? "" : "s";
}
