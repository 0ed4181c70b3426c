#include "render/submit.h"

#include <glad/gles2.h>

enum {
    PIECE_TRIANGLES = 4096
};

static void set_capability(GLenum capability, bool on) {
    (on ? glEnable : glDisable)(capability);
}

static bool blends(SurfaceMode mode) {
    return mode == SURFACE_DECAL || mode == SURFACE_CLEAR;
}

static void set_mode(SurfaceMode mode, Pass pass) {
    set_capability(GL_DEPTH_TEST, mode != SURFACE_UNDER);
    set_capability(GL_BLEND, blends(mode) && pass == PASS_COLOR);
    glDepthMask(mode == SURFACE_SOLID || mode == SURFACE_CLEAR);
}

/* Each draw gets a new vertex array. Mesa lays out one that keeps changing in another way, and
 * llvmpipe then compiles the first vertex shaders over again. */
static bool bind_streams(Submitter *submitter, const Draw *draw, int first_instance, Error *error) {
    glDeleteVertexArrays(1, &submitter->vertex_array);
    glGenVertexArrays(1, &submitter->vertex_array);
    glBindVertexArray(submitter->vertex_array);
    GLuint location = 0;
    for (int i = 0; i < DRAW_MAX_STREAMS && draw->streams[i].attributes > 0; i++) {
        const Stream *stream = &draw->streams[i];
        GLuint buffer =
            buffer_cache_get(&submitter->buffers, GL_ARRAY_BUFFER, draw->keys.streams[i],
                             stream->data, stream_size(stream, draw), error);
        if (!buffer) {
            return false;
        }
        GLsizei stride = stream->attributes * (GLsizei)sizeof(Vec4);
        GLintptr start = stream->per_instance ? (GLintptr)first_instance * stride : 0;
        glBindVertexBuffer((GLuint)i, buffer, start + stream->skipped * (GLintptr)sizeof(Vec4),
                           stride);
        glVertexBindingDivisor((GLuint)i, stream->per_instance);
        GLuint read = (GLuint)(stream->attributes - stream->skipped - stream->unread);
        for (GLuint n = 0; n < read; n++, location++) {
            glVertexAttribFormat(location, 4, GL_FLOAT, GL_FALSE, n * (GLuint)sizeof(Vec4));
            glVertexAttribBinding(location, (GLuint)i);
            glEnableVertexAttribArray(location);
        }
    }
    return true;
}

static bool bind_texture(Submitter *submitter, GLuint unit, DrawMap map, Hash key, Error *error) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    /* By the filter between levels, and then that within one. */
    static const GLint filters[][2] = {{GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
                                       {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
                                       {GL_LINEAR, GL_NEAREST}};
    GLuint sampler = submitter->samplers[unit];
    glBindSampler(unit, sampler);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, wraps[map.sampler.wrap_u]);
    glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, wraps[map.sampler.wrap_v]);
    glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, filters[FILTER_OFF][map.sampler.magnify]);
    glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER,
                        filters[map.sampler.mipmap][map.sampler.minify]);
    glActiveTexture(GL_TEXTURE0 + unit);
    bool bound = buffer_cache_bind_texture(&submitter->buffers, key, map.texture, error);
    glActiveTexture(GL_TEXTURE0);
    return bound;
}

static bool bind_textures(Submitter *submitter, const Draw *draw, Error *error) {
    DrawMap own = {&draw->texture, {WRAP_CLAMP, WRAP_CLAMP, .mipmap = FILTER_NEAREST}};
    bool bound =
        !draw->texture.texels || bind_texture(submitter, 1, own, draw->keys.texture, error);
    for (GLuint i = 0; bound && i < MAP_COUNT; i++) {
        DrawMap map = draw->maps[i];
        bound = !map.texture ||
                bind_texture(submitter, FIRST_MAP_UNIT + i, map, map.texture->hash, error);
    }
    return bound;
}

/* Clip space has the top of the picture at the bottom, which turns every triangle round. */
static void set_sides(const Draw *draw) {
    set_capability(GL_CULL_FACE, draw->culls != CULL_NONE);
    glCullFace(draw->culls == CULL_FRONT ? GL_FRONT : GL_BACK);
    glFrontFace(draw->material.shader == SHADER_PBR && !draw->is_mirrored ? GL_CW : GL_CCW);
}

/* Returns true when the shader is to encode sRGB, and turns the driver's encoding off for it.
 * llvmpipe decodes and encodes every block that a triangle touches, even where all is discarded,
 * which is a fifth of the time of a leafy picture. A decal needs that, to blend in linear light. */
static bool choose_encoder(const Submitter *submitter, const Draw *draw, Pass pass) {
    if (!submitter->shaders_encode) {
        return false;
    }
    bool by_shader = pass == PASS_COLOR && draw->passes[pass] && !blends(draw->mode);
    set_capability(GL_FRAMEBUFFER_SRGB_EXT, !by_shader);
    return by_shader;
}

/* Some of a draw's instances, with its program and textures in place. */
static bool submit_piece(Submitter *submitter, const Draw *draw, int first, int instances,
                         Error *error) {
    static const GLenum topologies[] = {GL_TRIANGLES, GL_LINES, GL_POINTS};
    if (!bind_streams(submitter, draw, first, error)) {
        return false;
    }
    GLsizei count =
        draw->topology == TOPOLOGY_TRIANGLES ? 3 * draw->triangle_count : draw->index_count;
    if (!draw->indices) {
        glDrawArrays(GL_TRIANGLES, 0, count);
        return true;
    }
    GLuint indices =
        buffer_cache_get(&submitter->buffers, GL_ELEMENT_ARRAY_BUFFER, draw->keys.indices,
                         draw->indices, (size_t)count * sizeof *draw->indices, error);
    if (indices) {
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
        glDrawElementsInstanced(topologies[draw->topology], count, GL_UNSIGNED_INT, NULL,
                                instances);
    }
    return indices != 0;
}

/* llvmpipe sets triangles up on our thread, and its own threads wait for a flush. In pieces, both
 * work at once, and the triangles are still in the processor's cache when they are drawn. */
static bool submit_in_pieces(Submitter *submitter, const Draw *draw, Error *error) {
    bool in_software = submitter->in_software;
    int total = max_int(draw->instance_count, 1);
    int most = in_software && draw->streams[1].per_instance
                   ? PIECE_TRIANGLES / draw->triangle_count + 1
                   : total;
    for (int first = 0; first < total; first += most) {
        int instances = min_int(most, total - first);
        if (!submit_piece(submitter, draw, first, instances, error)) {
            return false;
        }
        if (in_software && (int64_t)instances * draw->triangle_count >= PIECE_TRIANGLES) {
            glFlush();
        }
    }
    return true;
}

/* Even the least program takes llvmpipe 50 ms to compile. So the one that colours ink also draws
 * the part ids of ink, and those of skin, as ink with no width. */
static bool use_program(Submitter *submitter, const Draw *draw, Pass pass, Error *error) {
    bool encodes = choose_encoder(submitter, draw, pass);
    Shader shader = draw->material.shader;
    if (pass != PASS_IDS || (shader != SHADER_SKIN && shader != SHADER_INK)) {
        return programs_use(&submitter->programs, draw, pass, encodes, error);
    }
    InkShading ids = {.ink_width = shader == SHADER_INK ? draw->material.ink.ink_width : 0,
                      .shows_ids = 1};
    return programs_use(&submitter->programs, &(Draw){{SHADER_INK, .ink = ids}}, PASS_COLOR,
                        submitter->shaders_encode, error);
}

static bool submit(Submitter *submitter, const Draw *draw, Pass pass, Error *error) {
    if (submitter->claimed) {
        int number = submitter->submitted++;
        if (!atomic_compare_exchange_strong(submitter->claimed, &number, number + 1)) {
            return true;
        }
    }
    if (!use_program(submitter, draw, pass, error) || !bind_textures(submitter, draw, error)) {
        return false;
    }
    set_mode(draw->mode, pass);
    set_sides(draw);
    if (draw->topology == TOPOLOGY_LINES) {
        glLineWidth(draw->material.pbr.point_size / 2);
    }
    return submit_in_pieces(submitter, draw, error);
}

static bool submit_layer(Submitter *submitter, const Scene *scene, Pass pass, bool is_backdrop,
                         const Globals *globals, Error *error) {
    Pass shaded_as = pass == PASS_SCENERY_SHADOW ? PASS_SHADOW : pass;
    glBufferData(GL_UNIFORM_BUFFER, sizeof *globals, globals, GL_STREAM_DRAW);
    glDepthMask(GL_TRUE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const Draw *draw = scene->draws; draw < scene->draws + scene->draw_count; draw++) {
        if (draw->passes[pass] && draw->is_backdrop == is_backdrop &&
            !submit(submitter, draw, shaded_as, error)) {
            return false;
        }
    }
    return true;
}

bool submit_pass(Submitter *submitter, const Scene *scene, Pass pass, const Globals *globals,
                 Error *error) {
    return submit_layer(submitter, scene, pass, false, globals, error);
}

bool submit_backdrop(Submitter *submitter, const Scene *scene, Error *error) {
    return submit_layer(submitter, scene, PASS_COLOR, true, &scene->globals, error);
}

bool submit_filter(Submitter *submitter, DrawMaterial material, Error *error) {
    Draw cover = {.material = material, .mode = SURFACE_UNDER, .triangle_count = 1};
    return submit(submitter, &cover, PASS_COLOR, error);
}

void submitter_init(Submitter *submitter, Device device) {
    submitter->in_software = device == DEVICE_SOFTWARE;
    submitter->shaders_encode = submitter->in_software && GLAD_GL_EXT_sRGB_write_control;
    glGenBuffers(1, &submitter->globals);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, submitter->globals);
    glGenSamplers(TEXTURE_UNITS, submitter->samplers);
    glDisable(GL_DITHER);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}
