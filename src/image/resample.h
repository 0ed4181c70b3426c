#pragma once

#include "image/image.h"

/* The largest rectangle of these proportions that fits in the middle of `area`. */
Rect rect_fit(Rect area, int width, int height);

/* Stretches `from` to the size of `to` with a tent filter in linear light, and lays it over. */
void resample_over(const Image *to, const Image *from);
