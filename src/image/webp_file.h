/* A looping animated WebP, through libwebp. Only encoded frames are kept. */
#pragma once

#include "base/files.h"
#include "image/image.h"

typedef struct WebpReel WebpReel;

/* At a `quality` of 100 it is lossless. It is freed with the arena. NULL and an error on failure.
 */
WebpReel *webp_reel_open(int width, int height, float quality, Arena *arena, Error *error);
/* Frames come in order of time. */
bool webp_reel_add(WebpReel *reel, const Image *frame, int start_ms, Error *error);
bool webp_reel_save(WebpReel *reel, int end_ms, const char *path, Error *error);
