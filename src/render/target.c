#include "render/target.h"

#include <glad/gles2.h>

#include <string.h>

static GLuint attach(const TargetFormat *format, GLenum attachment, GLenum storage) {
    if (!storage) {
        return 0;
    }
    GLenum kind = format->samples ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    int width = format->width + format->padding;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(kind, texture);
    if (format->samples) {
        glTexStorage2DMultisample(kind, format->samples, storage, width, format->height, GL_TRUE);
    } else {
        GLint filter = attachment == GL_DEPTH_ATTACHMENT ? GL_NEAREST : GL_LINEAR;
        glTexStorage2D(kind, 1, storage, width, format->height);
        glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, filter);
        glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
        glTexParameteri(kind, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(kind, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    }
    glBindTexture(kind, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, kind, texture, 0);
    return texture;
}

static bool remake(Target *target, TargetFormat format, Error *error) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteTextures(1, &target->color);
    glDeleteTextures(1, &target->depth);
    *target = (Target){0};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->color = attach(&format, GL_COLOR_ATTACHMENT0, format.color);
    target->depth = attach(&format, GL_DEPTH_ATTACHMENT, format.depth);
    if (glGetError() != GL_NO_ERROR ||
        glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
        return FAIL(error, ERROR_DRIVER, "the driver cannot make a framebuffer of %dx%d",
                    format.width, format.height);
    }
    target->format = format;
    return true;
}

bool target_bind(Target *target, TargetFormat format, Error *error) {
    if (memcmp(&target->format, &format, sizeof format) != 0 && !remake(target, format, error)) {
        return false;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, format.width, format.height);
    return true;
}

static bool is_large(TargetFormat format) {
    return (int64_t)format.width * format.height > 1024 * 1024;
}

bool target_bind_among(Target *targets, int count, TargetFormat format, Error *error) {
    if (is_large(format) || is_large(targets->format)) {
        return target_bind(targets, format, error);
    }
    int index = 0;
    while (index < count - 1 && memcmp(&targets[index].format, &format, sizeof format) != 0) {
        index++;
    }
    Target chosen = targets[index];
    memmove(targets + 1, targets, (size_t)index * sizeof chosen);
    targets[0] = chosen;
    return target_bind(targets, format, error);
}

int target_padding(int width) {
    return width % 64 == 0 && width <= 4096 ? 16 : 0;
}
