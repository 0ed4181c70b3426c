#include "render/frame.h"

#include <string.h>

enum {
    FULL = (1 << 16) - 1
};

/* Each is the other's inverse modulo 2^24. */
#define ID_TO_COLOR 0x9E3779U
#define COLOR_TO_ID 0xB382C9U

void srgb_tables_init(SrgbTables *srgb) {
    int from = 0;
    for (int level = 0; level < 256; level++) {
        srgb->linear[level] = (uint16_t)(srgb_to_linear((float)level / 255) * FULL + 0.5F);
        int to = min_int((int)(srgb_to_linear(((float)level + 0.5F) / 255) * FULL) + 1, FULL + 1);
        memset(srgb->encoded + from, level, (size_t)(to - from));
        from = to;
    }
}

typedef struct {
    uint32_t r, g, b, a;
} Light;

static Light add_sample(Light sum, Color sample, const uint16_t *linear) {
    return (Light){sum.r + linear[sample.r], sum.g + linear[sample.g], sum.b + linear[sample.b],
                   sum.a + sample.a};
}

/* `sum` is of four samples. */
static Color finish(Light sum, Color background, const SrgbTables *srgb) {
    enum {
        OPAQUE = 4 * 255
    };
    if (sum.a == 0) {
        return background;
    }
    if (background.a) {
        uint32_t clear = OPAQUE - sum.a;
        sum = (Light){sum.r / 4 + srgb->linear[background.r] * clear / OPAQUE,
                      sum.g / 4 + srgb->linear[background.g] * clear / OPAQUE,
                      sum.b / 4 + srgb->linear[background.b] * clear / OPAQUE, OPAQUE};
    } else {
        sum = (Light){sum.r * 255 / sum.a, sum.g * 255 / sum.a, sum.b * 255 / sum.a, sum.a};
    }
    return (Color){srgb->encoded[sum.r < FULL ? sum.r : FULL],
                   srgb->encoded[sum.g < FULL ? sum.g : FULL],
                   srgb->encoded[sum.b < FULL ? sum.b : FULL], (uint8_t)((sum.a + 3) / 4)};
}

static uint32_t bits_of(const Color *color) {
    uint32_t bits;
    memcpy(&bits, color, sizeof bits);
    return bits;
}

static void resolve_row(Color *out, const Frame *frame, int y, Color background,
                        const SrgbTables *srgb) {
    int last = frame->scale - 1;
    const Color *upper = image_row(&frame->samples, y * frame->scale);
    const Color *lower = image_row(&frame->samples, y * frame->scale + last);
    for (int x = 0; x < frame->area.width; x++, upper += frame->scale, lower += frame->scale) {
        uint32_t first = bits_of(upper);
        if (upper[0].a == 255 && first == bits_of(upper + last) && first == bits_of(lower) &&
            first == bits_of(lower + last)) {
            out[x] = upper[0];
        } else if ((upper[0].a | upper[last].a | lower[0].a | lower[last].a) != 0) {
            Light sum = add_sample((Light){0}, upper[0], srgb->linear);
            sum = add_sample(sum, upper[last], srgb->linear);
            sum = add_sample(sum, lower[0], srgb->linear);
            out[x] = finish(add_sample(sum, lower[last], srgb->linear), background, srgb);
        }
    }
}

void frame_resolve(const Image *out, const Frame *frame, Color background, const SrgbTables *srgb) {
    image_fill(out, background);
    for (int y = 0; y < frame->area.height; y++) {
        resolve_row(image_row(out, frame->area.y + y) + frame->area.x, frame, y, background, srgb);
    }
}

bool frames_equal(const Frame *a, const Frame *b) {
    return a->area.x == b->area.x && a->area.y == b->area.y &&
           image_equal(&a->samples, &b->samples);
}

void frame_resolve_ids(const Image *out, const Frame *frame) {
    image_fill(out, (Color){0, 0, 0, 255});
    for (int y = 0; y < frame->area.height; y++) {
        const Color *ids = image_row(&frame->ids, y);
        Color *row = image_row(out, frame->area.y + y) + frame->area.x;
        for (int x = 0; x < frame->area.width; x++) {
            uint32_t rgb = (ids[x].r + 256U * ids[x].g) * ID_TO_COLOR;
            row[x] = (Color){(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
        }
    }
}

bool frame_shows_a_part(const Frame *frame) {
    for (int y = 0; y < frame->area.height; y++) {
        const Color *ids = image_row(&frame->ids, y);
        for (int x = 0; x < frame->area.width; x++) {
            if (ids[x].r || ids[x].g) {
                return true;
            }
        }
    }
    return false;
}

int part_id_of(Color color) {
    uint32_t rgb = (uint32_t)color.r << 16 | (uint32_t)color.g << 8 | color.b;
    return (int)(rgb * COLOR_TO_ID & 0xFFFFFFU);
}
