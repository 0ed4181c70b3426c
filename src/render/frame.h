/* What the driver hands back, and the work on it that needs no GL and so runs on any thread. */
#pragma once

#include "image/image.h"

typedef struct {
    Rect area;     /* of the picture; the rest is empty */
    int scale;     /* samples along a pixel's side: 1 or 2 */
    Image samples; /* premultiplied in linear light, then encoded as sRGB */
    Rect backdrop_area;
    Image backdrop; /* what lies under the samples, stored as they are, with one to a pixel */
    Image ids;      /* part ids, low byte in red and high in green; no pixels unless asked for */
} Frame;

/* Tables for sRGB, built once and then only read. */
typedef struct {
    uint16_t linear[256];
    uint8_t encoded[1 << 16];
} SrgbTables;

void srgb_tables_init(SrgbTables *srgb);

/* Averages the samples in linear light and lays them over the backdrop and `background`, with
 * straight alpha. */
void frame_resolve(const Image *out, const Frame *frame, Color background, const SrgbTables *srgb);

/* Whether the two cover the same area with the same samples. */
bool frames_equal(const Frame *a, const Frame *b);

/* The part-id map, in colours that are easy to tell apart. The background is black. */
void frame_resolve_ids(const Image *out, const Frame *frame);
/* The frame must have its ids. */
bool frame_shows_a_part(const Frame *frame);
int part_id_of(Color color);
