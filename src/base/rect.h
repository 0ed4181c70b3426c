#pragma once

/* In pixels, from the top left of a picture. */
typedef struct {
    int x, y, width, height;
} Rect;
