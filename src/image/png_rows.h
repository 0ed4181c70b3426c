/* The pixels of the commonest PNG, 8-bit RGB or RGBA and not interlaced, through ISA-L. It deflates
 * and inflates several times faster than the zlib under libpng, which still handles all the rest.
 */
#pragma once

#include "base/files.h"
#include "image/image.h"

/* The content of one IDAT chunk. */
bool png_rows_deflate(Bytes *out, const Image *image, int channels, Arena *arena, Error *error);
/* Fills an image of the right size from a whole file. It returns false for anything unusual or
 * damaged, which libpng then reads or explains. */
bool png_rows_inflate(const Image *out, Bytes file, int channels);
