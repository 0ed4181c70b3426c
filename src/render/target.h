/* Framebuffers that are kept from one picture to the next. */
#pragma once

#include "base/error.h"

typedef struct {
    int width, height;
    int samples;    /* 0 for one */
    unsigned color; /* a GL format, or 0 */
    unsigned depth; /* likewise */
} TargetFormat;

typedef struct {
    TargetFormat format;
    unsigned framebuffer;
    unsigned color, depth; /* textures */
} Target;

/* Binds the target with a viewport that fills it, making it anew if its format has changed. */
bool target_bind(Target *target, TargetFormat format, Error *error);
