#include "render/frame.h"

#include "base/simd.h"

#include <string.h>

enum {
    FULL = (1 << 16) - 1,
    LONGEST_RUN = 512 /* pixels */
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

/* Averages each four samples as they are stored, which for those that are opaque and nearly alike
 * is within half a level of doing it in linear light. The others get an alpha of 0. Two channels
 * are worked on at once, in the halves of a word. */
SIMD_CLONES static void average_alike(Color *restrict out, const Color *upper, const Color *lower,
                                      int count) {
    const uint32_t halves = 0x00010001;
    const uint32_t opaque = bits_of(&(Color){.a = 255});
#pragma omp simd
    for (int x = 0; x < count; x++) {
        uint32_t samples[] = {bits_of(&upper[2 * x]), bits_of(&upper[2 * x + 1]),
                              bits_of(&lower[2 * x]), bits_of(&lower[2 * x + 1])};
        uint32_t mean = 0;
        uint32_t unlike = ~(samples[0] & samples[1] & samples[2] & samples[3]) & opaque;
        for (int shift = 0; shift <= 8; shift += 8) {
            uint32_t sum = 2 * halves;
            for (int i = 0; i < 4; i++) {
                sum += samples[i] >> shift & 0xFF * halves;
            }
            uint32_t middle = sum >> 2 & 0xFF * halves;
            for (int i = 0; i < 4; i++) {
                /* From 256 to 263, where the sample is within four levels of the mean. */
                uint32_t offset = (samples[i] >> shift & 0xFF * halves) + 260 * halves - middle;
                unlike |= (offset ^ 256 * halves) & 0x3F8 * halves;
            }
            mean |= middle << shift;
        }
        mean = unlike ? 0 : mean;
        memcpy(&out[x], &mean, sizeof mean);
    }
}

static Color backdrop_at(const Frame *frame, int x, int y) {
    Rect area = frame->backdrop_area;
    bool inside = x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
    return inside ? image_row(&frame->backdrop, y - area.y)[x - area.x] : (Color){0};
}

/* Lays a sum of four samples over one of the backdrop. */
static Light over(Light sum, Color under, const uint16_t *linear) {
    uint32_t clear = 4 * 255 - sum.a;
    return (Light){sum.r + linear[under.r] * clear / 255, sum.g + linear[under.g] * clear / 255,
                   sum.b + linear[under.b] * clear / 255, sum.a + (under.a * clear + 127) / 255};
}

static void resolve_backdrop(const Image *out, const Frame *frame, Color background,
                             const SrgbTables *srgb) {
    for (int y = 0; y < frame->backdrop.height; y++) {
        const Color *under = image_row(&frame->backdrop, y);
        Color *row = image_row(out, frame->backdrop_area.y + y) + frame->backdrop_area.x;
        for (int x = 0; x < frame->backdrop.width; x++) {
            if (under[x].a == 255) {
                row[x] = under[x];
            } else if (under[x].a != 0) {
                row[x] = finish(over((Light){0}, under[x], srgb->linear), background, srgb);
            }
        }
    }
}

/* Of `count` pixels from (x, y) in the frame's area, it writes those that have any sample. */
static void resolve_run(Color *out, const Frame *frame, int x, int y, int count, Color background,
                        const SrgbTables *srgb) {
    int last = frame->scale - 1;
    const Color *upper = image_row(&frame->samples, y * frame->scale) + x * frame->scale;
    const Color *lower = image_row(&frame->samples, y * frame->scale + last) + x * frame->scale;
    Color averages[LONGEST_RUN];
    const Color *plain = upper;
    if (frame->scale == 2) {
        average_alike(averages, upper, lower, count);
        plain = averages;
    }
    for (int i = 0; i < count; i++, upper += frame->scale, lower += frame->scale) {
        if (plain[i].a == 255) {
            out[i] = plain[i];
        } else if ((upper[0].a | upper[last].a | lower[0].a | lower[last].a) != 0) {
            Light sum = add_sample((Light){0}, upper[0], srgb->linear);
            sum = add_sample(sum, upper[last], srgb->linear);
            sum = add_sample(sum, lower[0], srgb->linear);
            sum = add_sample(sum, lower[last], srgb->linear);
            if (sum.a < 4 * 255) {
                sum = over(sum, backdrop_at(frame, frame->area.x + x + i, frame->area.y + y),
                           srgb->linear);
            }
            out[i] = finish(sum, background, srgb);
        }
    }
}

void frame_resolve(const Image *out, const Frame *frame, Color background, const SrgbTables *srgb) {
    image_fill(out, background);
    resolve_backdrop(out, frame, background, srgb);
    for (int y = 0; y < frame->area.height; y++) {
        Color *row = image_row(out, frame->area.y + y) + frame->area.x;
        for (int x = 0; x < frame->area.width; x += LONGEST_RUN) {
            resolve_run(row + x, frame, x, y, min_int(LONGEST_RUN, frame->area.width - x),
                        background, srgb);
        }
    }
}

bool frames_equal(const Frame *a, const Frame *b) {
    return memcmp(&a->area, &b->area, sizeof(Rect)) == 0 &&
           memcmp(&a->backdrop_area, &b->backdrop_area, sizeof(Rect)) == 0 &&
           image_equal(&a->samples, &b->samples) &&
           (!a->backdrop.pixels || image_equal(&a->backdrop, &b->backdrop));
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
