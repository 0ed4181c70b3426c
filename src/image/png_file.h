/* PNG through libpng. Samples are taken as sRGB as stored, whatever gAMA says. */
#pragma once

#include "base/files.h"
#include "image/image.h"

typedef enum {
    PNG_EFFORT_FAST,  /* for pictures that are looked at once */
    PNG_EFFORT_SMALL, /* for pictures that stay in a repository */
} PngEffort;

typedef struct {
    Image image;
    const char *note; /* UTF-8 under the keyword "bestiary", or NULL */
} PngFile;

bool png_file_decode(PngFile *out, Bytes content, Arena *arena, Error *error);
bool png_file_load(PngFile *out, const char *path, Arena *arena, Error *error);

bool png_file_encode(Bytes *out, const PngFile *file, PngEffort effort, Arena *arena, Error *error);
/* Refuses a name to save under that has the suffix of another format. */
bool png_file_check_name(const char *path, Error *error);
bool png_file_save(const char *path, const PngFile *file, PngEffort effort, Error *error);
