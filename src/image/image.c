#include "image/image.h"

#include <string.h>

bool image_check_size(int width, int height, Error *error) {
    return (width <= IMAGE_MAX_SIDE && height <= IMAGE_MAX_SIDE &&
            (int64_t)width * height <= IMAGE_MAX_PIXELS) ||
           FAIL(error, ERROR_LIMIT,
                "a picture of %dx%d is over the limit of %d pixels a side and %d in all", width,
                height, IMAGE_MAX_SIDE, IMAGE_MAX_PIXELS);
}

bool image_make(Image *out, int width, int height, Arena *arena, Error *error) {
    if (!image_check_size(width, height, error)) {
        return false;
    }
    *out =
        (Image){arena_allocate_dense(arena, (size_t)width * (size_t)height, sizeof(Color), error),
                width, height, width};
    return out->pixels != NULL;
}

Image image_window(const Image *image, Rect area) {
    return (Image){image_row(image, area.y) + area.x, area.width, area.height, image->stride};
}

static size_t row_bytes(const Image *image) {
    return (size_t)image->width * sizeof(Color);
}

void image_fill(const Image *image, Color color) {
    for (int x = 0; image->height > 0 && x < image->width; x++) {
        image->pixels[x] = color;
    }
    for (int y = 1; y < image->height; y++) {
        memcpy(image_row(image, y), image->pixels, row_bytes(image));
    }
}

void image_copy(const Image *to, const Image *from) {
    for (int y = 0; y < from->height; y++) {
        memcpy(image_row(to, y), image_row(from, y), row_bytes(from));
    }
}

Color image_blend(Color under, Color color, int coverage) {
    int top = color.a * coverage;
    int bottom = under.a * (255 * 255 - top) / 255;
    int total = top + bottom;
    if (total == 0) {
        return under;
    }
    return (Color){
        (uint8_t)((color.r * top + under.r * bottom + total / 2) / total),
        (uint8_t)((color.g * top + under.g * bottom + total / 2) / total),
        (uint8_t)((color.b * top + under.b * bottom + total / 2) / total),
        (uint8_t)((total + 127) / 255),
    };
}

bool image_is_opaque(const Image *image) {
    uint8_t alpha = 255;
    for (int y = 0; y < image->height && alpha == 255; y++) {
        const Color *row = image_row(image, y);
        for (int x = 0; x < image->width; x++) {
            alpha &= row[x].a;
        }
    }
    return alpha == 255;
}

bool image_is_blank(const Image *image) {
    bool same = memcmp(image->pixels, image->pixels + 1, row_bytes(image) - sizeof(Color)) == 0;
    for (int y = 1; same && y < image->height; y++) {
        same = memcmp(image_row(image, y), image->pixels, row_bytes(image)) == 0;
    }
    return same;
}

Hash image_hash(const Image *image) {
    Hash hash = 0;
    for (int y = 0; y < image->height; y++) {
        hash = hash_bytes(hash, image_row(image, y), row_bytes(image));
    }
    return hash;
}

bool image_equal(const Image *a, const Image *b) {
    bool same = a->pixels && a->width == b->width && a->height == b->height;
    for (int y = 0; same && y < a->height; y++) {
        same = memcmp(image_row(a, y), image_row(b, y), (size_t)a->width * sizeof(Color)) == 0;
    }
    return same;
}
