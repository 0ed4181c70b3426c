/* Shader programs, compiled when a scene first uses them. They go when their context does. */
#pragma once

#include "scene/scene.h"

enum {
    PROGRAMS_MAX = 512
};

typedef struct {
    const char *shader;
    int variant, paint_layers;
    Pass pass;
    bool encodes;
    unsigned handle;
    bool reads_settings;
} Program;

typedef struct {
    Program programs[PROGRAMS_MAX];
    int count;
} Programs;

/* Makes the draw's program current, with its settings. One that `encodes` gives sRGB. */
bool programs_use(Programs *programs, const Draw *draw, Pass pass, bool encodes, Error *error);
