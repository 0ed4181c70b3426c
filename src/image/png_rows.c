#include "image/png_rows.h"

#include "base/simd.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>

typedef enum {
    FILTER_NONE,
    FILTER_SUB,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
} Filter;

enum {
    SIGNATURE_BYTES = 8,
    CHUNK_FRAME_BYTES = 12, /* its length, type and checksum */
    ROWS_A_BATCH = 16,
    MARGIN = 8 /* spare bytes around a row, so that a pixel can be moved as four bytes */
};

SIMD_CLONES static void filter_up(uint8_t *restrict out, const Color *restrict row,
                                  const Color *restrict above, int width, int channels) {
    if (channels == 3) {
        for (int x = 0; x < width; x++) {
            out[3 * x] = (uint8_t)(row[x].r - above[x].r);
            out[3 * x + 1] = (uint8_t)(row[x].g - above[x].g);
            out[3 * x + 2] = (uint8_t)(row[x].b - above[x].b);
        }
        return;
    }
    for (int i = 0; i < 4 * width; i++) {
        out[i] = (uint8_t)(((const uint8_t *)row)[i] - ((const uint8_t *)above)[i]);
    }
}

bool png_rows_deflate(Bytes *out, const Image *image, int channels, Arena *arena, Error *error) {
    size_t length = 1 + (size_t)channels * (size_t)image->width;
    size_t room = length * (size_t)image->height * 9 / 8 + 4096;
    struct isal_zstream *stream = ARENA_NEW(arena, struct isal_zstream, 1, error);
    uint8_t *tables = ARENA_NEW(arena, uint8_t, ISAL_DEF_LVL1_DEFAULT, error);
    uint8_t *batch = ARENA_NEW(arena, uint8_t, ROWS_A_BATCH * length, error);
    const Color *nothing = ARENA_NEW(arena, Color, image->width, error);
    /* Not zeroed, since most of it is never touched. */
    uint8_t *packed = malloc(room);
    if (!arena_adopt(arena, packed, free, error) || !stream || !tables || !batch || !nothing) {
        return false;
    }
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = tables;
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->gzip_flag = IGZIP_ZLIB;
    stream->next_out = packed;
    stream->avail_out = (uint32_t)room;
    bool going = true;
    for (int y = 0; going && y < image->height;) {
        stream->next_in = batch;
        for (stream->avail_in = 0; y < image->height && stream->avail_in < ROWS_A_BATCH * length;
             y++, stream->avail_in += (uint32_t)length) {
            batch[stream->avail_in] = FILTER_UP;
            filter_up(batch + stream->avail_in + 1, image_row(image, y),
                      y > 0 ? image_row(image, y - 1) : nothing, image->width, channels);
        }
        stream->end_of_stream = y == image->height;
        going = isal_deflate(stream) == COMP_OK && stream->avail_in == 0;
    }
    *out = (Bytes){(const char *)packed, stream->total_out};
    return (going && stream->internal_state.state == ZSTATE_END) ||
           FAIL(error, ERROR_IO, "cannot compress a PNG");
}

/* One pixel's channels. */
typedef int16_t Channels __attribute__((vector_size(8)));
typedef uint8_t Packed __attribute__((vector_size(4)));

static Channels load(const uint8_t *bytes) {
    Packed packed;
    memcpy(&packed, bytes, sizeof packed);
    return __builtin_convertvector(packed, Channels);
}

static Channels magnitude(Channels value) {
    return (value ^ (value >> 15)) - (value >> 15);
}

static Channels paeth(Channels left, Channels above, Channels corner) {
    Channels from_left = magnitude(above - corner);
    Channels from_above = magnitude(left - corner);
    Channels from_corner = magnitude(left + above - corner - corner);
    Channels takes_corner = from_corner < from_above;
    Channels other = (corner & takes_corner) | (above & ~takes_corner);
    Channels takes_other = (from_above < from_left) | (from_corner < from_left);
    return (other & takes_other) | (left & ~takes_other);
}

/* With three channels, the fourth lane holds a neighbour's byte, which is overwritten in its turn.
 */
static void unfilter(uint8_t *restrict row, const uint8_t *restrict coded,
                     const uint8_t *restrict above, Filter filter, int length, int channels) {
    if (filter == FILTER_NONE || filter == FILTER_UP) {
        for (int i = 0; i < length; i++) {
            row[i] = (uint8_t)(coded[i] + (filter == FILTER_UP ? above[i] : 0));
        }
        return;
    }
    Channels left = {0};
    Channels corner = {0};
    for (int i = 0; i < length; i += channels) {
        Channels up = load(above + i);
        left = (load(coded + i) + (filter == FILTER_SUB       ? left
                                   : filter == FILTER_AVERAGE ? (left + up) >> 1
                                                              : paeth(left, up, corner))) &
               0xFF;
        corner = up;
        Packed packed = __builtin_convertvector(left, Packed);
        memcpy(row + i, &packed, sizeof packed);
    }
}

static void widen(Color *restrict out, const uint8_t *restrict row, int width) {
    for (int x = 0; x < width; x++) {
        Packed pixel;
        memcpy(&pixel, row + 3 * x, sizeof pixel);
        pixel |= (Packed){0, 0, 0, 255};
        memcpy(&out[x], &pixel, sizeof pixel);
    }
}

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

typedef struct {
    const uint8_t *next, *end; /* chunks */
    struct inflate_state stream;
} Reader;

/* Returns the chunk's type, or NULL when it is cut short or damaged. */
static const uint8_t *take_chunk(Reader *reader, uint32_t *size) {
    const uint8_t *chunk = reader->next;
    if (reader->end - chunk < CHUNK_FRAME_BYTES ||
        big_endian(chunk) > reader->end - chunk - CHUNK_FRAME_BYTES) {
        return NULL;
    }
    *size = big_endian(chunk);
    reader->next += CHUNK_FRAME_BYTES + *size;
    return crc32_gzip_refl(0, chunk + 4, 4 + *size) == big_endian(chunk + 8 + *size) ? chunk + 4
                                                                                     : NULL;
}

static bool take_data(Reader *reader) {
    const uint8_t *type = take_chunk(reader, &reader->stream.avail_in);
    reader->stream.next_in = type ? (uint8_t *)type + 4 : NULL;
    return type && memcmp(type, "IDAT", 4) == 0;
}

/* Until `out` is full or the stream has ended. */
static bool inflate_into(Reader *reader, uint8_t *out, uint32_t size) {
    struct inflate_state *stream = &reader->stream;
    stream->next_out = out;
    stream->avail_out = size;
    while (isal_inflate(stream) == ISAL_DECOMP_OK) {
        if (stream->avail_out == 0 || stream->block_state == ISAL_BLOCK_FINISH) {
            return true;
        }
        if (stream->avail_in > 0 || !take_data(reader)) {
            return false;
        }
    }
    return false;
}

static bool read_rows(const Image *out, Reader *reader, int channels, uint8_t *buffer) {
    int length = channels * out->width;
    uint8_t *coded = buffer + 2 * (length + MARGIN);
    for (int y = 0; y < out->height; y++) {
        uint8_t *row = buffer + (y % 2) * (length + MARGIN);
        if (!inflate_into(reader, coded, (uint32_t)length + 1) || reader->stream.avail_out > 0 ||
            coded[0] > FILTER_PAETH) {
            return false;
        }
        unfilter(row, coded + 1, buffer + (1 - y % 2) * (length + MARGIN), coded[0], length,
                 channels);
        if (channels == 3) {
            widen(image_row(out, y), row, out->width);
        } else {
            memcpy(image_row(out, y), row, (size_t)length);
        }
    }
    /* The stream's checksum comes next, and then the end of the file. */
    uint32_t size;
    const uint8_t *last = inflate_into(reader, coded, 1) && reader->stream.avail_out == 1
                              ? take_chunk(reader, &size)
                              : NULL;
    return last && memcmp(last, "IEND", 4) == 0;
}

bool png_rows_inflate(const Image *out, Bytes file, int channels) {
    Reader *reader = malloc(sizeof *reader);
    uint8_t *buffer = calloc(3, (size_t)channels * (size_t)out->width + MARGIN);
    bool read = reader && buffer;
    if (read) {
        isal_inflate_init(&reader->stream);
        reader->stream.crc_flag = ISAL_ZLIB;
        reader->next = (const uint8_t *)file.bytes + SIGNATURE_BYTES;
        reader->end = (const uint8_t *)file.bytes + file.size;
    }
    while (read && !take_data(reader)) {
        read = reader->stream.next_in != NULL;
    }
    read = read && read_rows(out, reader, channels, buffer);
    free(reader);
    free(buffer);
    return read;
}
