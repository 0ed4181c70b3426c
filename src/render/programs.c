#include "render/programs.h"

#include <glad/gles2.h>

#include <ctype.h>
#include <stdio.h>

typedef struct {
    char text[160 + SHADER_MAX_PARAMETERS * (NAME_MAX_BYTES + 16)];
} Preamble;

/* scripts/lint puts shaders together in the same way. */
static Preamble preamble_of(const Program *program, bool fragment) {
    Preamble preamble;
    char *end = preamble.text;
    end += sprintf(end, "#version 320 es\n#define PASS %d\n#define LAYERS %d\n#define ENCODES %d\n",
                   program->pass, program->paint_layers, program->encodes);
    end += sprintf(end, "#define LIGHTING %u\n#define PAINT_LACKS %u\n", program->lighting,
                   program->paint_lacks);
    const ShaderParameter *parameters = shaders[program->shader].parameters;
    for (int i = 0; parameters[i].name; i++) {
        if (parameters[i].floats == 0) {
            end += sprintf(end, "#define ");
            for (const char *letter = parameters[i].name; *letter; letter++) {
                *end++ = (char)toupper(*letter);
            }
            end += sprintf(end, " %u\n", program->switches >> i & 1U);
        }
    }
    sprintf(end, "%s#line 1 0\n", fragment ? "#define FRAGMENT\n" : "");
    return preamble;
}

static bool attach_stage(const Program *program, GLenum stage, Error *error) {
    bool fragment = stage == GL_FRAGMENT_SHADER;
    Preamble preamble = preamble_of(program, fragment);
    const char *sources[SHADER_LIBRARIES + 3] = {preamble.text,
                                                 [SHADER_LIBRARIES + 1] = "#line 1 1\n",
                                                 shader_source(program->shader, fragment)};
    for (int i = 0; i < SHADER_LIBRARIES; i++) {
        sources[1 + i] =
            i == 0 || !shaders[program->shader].is_plain ? shader_library_source(i) : "";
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
        error_set(error, ERROR_DRIVER, "the driver cannot compile %s.%s: %s",
                  shaders[program->shader].name, fragment ? "frag" : "vert", log);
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
            error_set(error, ERROR_DRIVER, "the driver cannot link %s: %s",
                      shaders[program->shader].name, log);
        }
    }
    if (!linked) {
        glDeleteProgram(program->handle);
        return false;
    }
    const ShaderParameter *parameters = shaders[program->shader].parameters;
    for (int i = 0; parameters[i].name; i++) {
        program->locations[i] =
            parameters[i].floats ? glGetUniformLocation(program->handle, parameters[i].name) : -1;
    }
    return true;
}

static void set_uniform(GLint location, int floats, const float *value) {
    if (floats == sizeof(Affine) / sizeof(float)) {
        glUniformMatrix4x3fv(location, 1, GL_FALSE, value);
    } else {
        const PFNGLUNIFORM4FVPROC by_size[] = {glUniform1fv, glUniform2fv, glUniform3fv,
                                               glUniform4fv};
        by_size[floats - 1](location, 1, value);
    }
}

/* It looks at every vertex, so that all views of a mesh have one program. */
static unsigned paint_lacks_of(const Draw *draw) {
    const int attributes = sizeof(PaintLayer) / sizeof(Vec4);
    const Stream *last = &draw->streams[DRAW_MAX_STREAMS - 1];
    while (last > draw->streams && last->attributes == 0) {
        last--;
    }
    int layers = draw->material.paint_layers;
    if (layers == 0 || !last->data) {
        return 0;
    }
    unsigned lacks = (1U << PAINT_LACKS_BITS * layers) - 1;
    for (int i = 0; i < draw->vertex_count; i++) {
        const PaintLayer *own = (const PaintLayer *)last->data +
                                ((ptrdiff_t)i * last->attributes + last->skipped) / attributes;
        for (int n = 0; n < layers; n++) {
            if (own[n].form >= 2) {
                lacks &= ~((unsigned)PAINT_LACKS_ARCS << PAINT_LACKS_BITS * n);
            } else if (own[n].pattern.z != 0) {
                lacks &= ~((unsigned)PAINT_LACKS_TEETH << PAINT_LACKS_BITS * n);
            }
        }
    }
    return lacks;
}

bool programs_use(Programs *programs, const Draw *draw, Pass pass, bool encodes, Error *error) {
    const DrawMaterial *material = &draw->material;
    unsigned lacks = pass == PASS_COLOR ? paint_lacks_of(draw) : 0;
    unsigned switches = draw_material_switches(material);
    unsigned lighting = pass == PASS_COLOR ? material->lighting : 0;
    Program *program = programs->programs;
    const Program *end = programs->programs + programs->count;
    while (program < end && (program->shader != material->shader || program->switches != switches ||
                             program->paint_layers != material->paint_layers ||
                             program->lighting != lighting || program->paint_lacks != lacks ||
                             program->pass != pass || program->encodes != encodes)) {
        program++;
    }
    if (program == end) {
        /* Materials from model files can ask for any number of variants. */
        if (programs->count == PROGRAMS_MAX) {
            while (programs->count > 0) {
                glDeleteProgram(programs->programs[--programs->count].handle);
            }
            program = programs->programs;
        }
        *program = (Program){material->shader, switches, material->paint_layers, pass, encodes,
                             lighting,         lacks};
        if (!build(program, error)) {
            return false;
        }
        programs->count++;
    }
    glUseProgram(program->handle);
    const ShaderParameter *parameters = shaders[program->shader].parameters;
    for (int i = 0; parameters[i].name; i++) {
        if (program->locations[i] >= 0) {
            set_uniform(program->locations[i], parameters[i].floats,
                        draw_material_value(material, &parameters[i]));
        }
    }
    return true;
}
