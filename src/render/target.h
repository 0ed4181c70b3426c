/* Framebuffers that are kept from one picture to the next. */
#pragma once

#include "base/error.h"

typedef struct {
    int width, height;
    int samples;    /* 0 for one */
    unsigned color; /* a GL format, or 0 */
    unsigned depth; /* likewise */
    int padding;    /* texels to spare at the end of each row: see target_padding */
} TargetFormat;

typedef struct {
    TargetFormat format;
    unsigned framebuffer;
    unsigned color, depth; /* textures */
} Target;

/* Binds the target with a viewport that fills it, making it anew if its format has changed. */
bool target_bind(Target *target, TargetFormat format, Error *error);
/* Binds the one of `count` targets that has the format, or else remakes the one that has been
 * unused the longest. It becomes the first. A large one is only ever the first, and so is not kept
 * for long. */
bool target_bind_among(Target *targets, int count, TargetFormat format, Error *error);
/* For a target that is read by the pixel, never by a share of its width. Rows that are a power of
 * two apart fall on the same few lines of a processor's cache, and a software driver pays for it.
 */
int target_padding(int width);
