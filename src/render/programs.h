/* Shader programs, compiled when a scene first uses them. They go when their context does. */
#pragma once

#include "scene/scene.h"

enum {
    PROGRAMS_MAX = 512
};

/* What no marking in one of a draw's layers has, and so paint.glsl is compiled without. Each layer
 * has its own bits. */
enum {
    PAINT_LACKS_ARCS = 1,
    PAINT_LACKS_TEETH = 2,
    PAINT_LACKS_BITS = 2
};

typedef struct {
    Shader shader;
    unsigned switches;
    int paint_layers;
    Pass pass;
    bool encodes;
    unsigned lighting, paint_lacks;
    unsigned handle;
    int locations[SHADER_MAX_PARAMETERS]; /* of each parameter, or -1 where it is not read */
} Program;

typedef struct {
    Program programs[PROGRAMS_MAX];
    int count;
} Programs;

/* Makes the draw's program current, with its uniforms. One that `encodes` gives sRGB. */
bool programs_use(Programs *programs, const Draw *draw, Pass pass, bool encodes, Error *error);
