#include "render/programs.h"

#include <glad/gles2.h>

#include <assert.h>
#include <stdio.h>
#include <string.h>

static bool attach_stage(const Program *program, GLenum stage, Error *error) {
    bool fragment = stage == GL_FRAGMENT_SHADER;
    char head[160];
    /* scripts/lint puts shaders together in the same way. */
    snprintf(head, sizeof head,
             "#version 320 es\n#define PASS %d\n#define VARIANT %d\n#define LAYERS %d\n"
             "#define ENCODES %d\n%s#line 1 0\n",
             program->pass, program->variant, program->paint_layers, program->encodes,
             fragment ? "#define FRAGMENT\n" : "");
    const char *sources[SCENE_LIBRARIES + 3] = {head, [SCENE_LIBRARIES + 1] = "#line 1 1\n",
                                                scene_shader_source(program->shader, fragment)};
    for (int i = 0; i < SCENE_LIBRARIES; i++) {
        sources[1 + i] = scene_library_source(i);
    }
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(sources), sources, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) {
        glAttachShader(program->handle, shader);
    } else {
        char log[512] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        error_set(error, ERROR_DRIVER, "the driver cannot compile %s.%s: %s", program->shader,
                  fragment ? "frag" : "vert", log);
    }
    glDeleteShader(shader);
    return compiled;
}

static bool build(Program *program, Error *error) {
    program->handle = glCreateProgram();
    GLint linked = 0;
    if (attach_stage(program, GL_VERTEX_SHADER, error) &&
        attach_stage(program, GL_FRAGMENT_SHADER, error)) {
        glLinkProgram(program->handle);
        glGetProgramiv(program->handle, GL_LINK_STATUS, &linked);
        if (!linked) {
            char log[512] = "";
            glGetProgramInfoLog(program->handle, sizeof log, NULL, log);
            error_set(error, ERROR_DRIVER, "the driver cannot link %s: %s", program->shader, log);
        }
    }
    if (!linked) {
        glDeleteProgram(program->handle);
        return false;
    }
    program->reads_settings = glGetUniformLocation(program->handle, "settings") >= 0;
    return true;
}

bool programs_use(Programs *programs, const Draw *draw, Pass pass, bool encodes, Error *error) {
    Program *program = programs->programs;
    const Program *end = programs->programs + programs->count;
    while (program < end &&
           (program->variant != draw->variant || program->paint_layers != draw->paint_layers ||
            program->pass != pass || program->encodes != encodes ||
            strcmp(program->shader, draw->shader) != 0)) {
        program++;
    }
    if (program == end) {
        assert(programs->count < PROGRAMS_MAX);
        *program = (Program){draw->shader, draw->variant, draw->paint_layers, pass, encodes};
        if (!build(program, error)) {
            return false;
        }
        programs->count++;
    }
    glUseProgram(program->handle);
    if (program->reads_settings) {
        glUniform4fv(0, DRAW_SETTINGS, &draw->settings[0].x);
    }
    return true;
}
