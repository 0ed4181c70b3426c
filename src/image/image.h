/* Pictures in memory: 8-bit sRGB with straight alpha, top row first. */
#pragma once

#include "base/arena.h"
#include "base/color.h"
#include "base/hash.h"
#include "base/rect.h"

enum {
    IMAGE_MAX_SIDE = 32768,
    IMAGE_MAX_PIXELS = 1 << 26
};

/* A view: several images may share one block of pixels. */
typedef struct {
    Color *pixels;
    int width, height;
    int stride; /* pixels from one row to the next */
} Image;

bool image_check_size(int width, int height, Error *error);
/* Transparent black. */
bool image_make(Image *out, int width, int height, Arena *arena, Error *error);
/* `area` must lie inside the image. */
Image image_window(const Image *image, Rect area);

static inline Color *image_row(const Image *image, int y) {
    return image->pixels + (ptrdiff_t)y * image->stride;
}

void image_fill(const Image *image, Color color);
/* Both have one size. */
void image_copy(const Image *to, const Image *from);
/* Lays `color` over a pixel, with its alpha scaled by `coverage` of 255. */
Color image_blend(Color under, Color color, int coverage);

bool image_is_opaque(const Image *image);
/* Whether every pixel is the same. */
bool image_is_blank(const Image *image);
Hash image_hash(const Image *image);
/* `a` may have no pixels, and is then like no other. */
bool image_equal(const Image *a, const Image *b);
