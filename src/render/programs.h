/* Shader programs, compiled when a scene first uses them. They go when their context does. */
#pragma once

#include "scene/scene.h"

enum {
    PROGRAMS_MAX = 128
};

typedef struct {
    const char *shader;
    int variant;
    Pass pass;
    unsigned handle;
    bool reads_settings;
} Program;

typedef struct {
    Program programs[PROGRAMS_MAX];
    int count;
} Programs;

/* Makes the program current, with these settings. */
bool programs_use(Programs *programs, const char *shader, int variant, Pass pass,
                  const Vec4 settings[DRAW_SETTINGS], Error *error);
