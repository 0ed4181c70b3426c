#include "image/resample.h"

Rect rect_fit(Rect area, int width, int height) {
    double scale = fmin((double)area.width / width, (double)area.height / height);
    int fitted_width = clamp_int((int)lround(width * scale), 1, area.width);
    int fitted_height = clamp_int((int)lround(height * scale), 1, area.height);
    return (Rect){area.x + (area.width - fitted_width) / 2,
                  area.y + (area.height - fitted_height) / 2, fitted_width, fitted_height};
}

/* The source pixels under one side of a target pixel. */
typedef struct {
    float centre, radius;
    int first, last;
} Tent;

static Tent tent_at(int index, int to_size, int from_size) {
    float step = (float)from_size / (float)to_size;
    Tent tent = {((float)index + 0.5F) * step - 0.5F, max_float(step, 1)};
    tent.first = max_int((int)ceilf(tent.centre - tent.radius), 0);
    tent.last = min_int((int)floorf(tent.centre + tent.radius), from_size - 1);
    return tent;
}

static float tent_weight(Tent tent, int index) {
    return 1 - fabsf((float)index - tent.centre) / tent.radius;
}

static Color filter(const Image *from, Tent across, Tent down, const float linear[256]) {
    Vec3 light = {0};
    float alpha = 0;
    float total = 0;
    for (int y = down.first; y <= down.last; y++) {
        for (int x = across.first; x <= across.last; x++) {
            Color pixel = image_row(from, y)[x];
            float weight = tent_weight(across, x) * tent_weight(down, y);
            light = vec3_along(light, vec3(linear[pixel.r], linear[pixel.g], linear[pixel.b]),
                               weight * (float)pixel.a);
            alpha += weight * (float)pixel.a;
            total += weight;
        }
    }
    light = vec3_scale(light, 1 / max_float(alpha, 1e-6F));
    return (Color){byte_from_linear(light.x), byte_from_linear(light.y), byte_from_linear(light.z),
                   (uint8_t)(alpha / total + 0.5F)};
}

void resample_over(const Image *to, const Image *from) {
    float linear[256];
    srgb_fill_table(linear);
    for (int y = 0; y < to->height; y++) {
        Color *row = image_row(to, y);
        for (int x = 0; x < to->width; x++) {
            row[x] = image_blend(row[x],
                                 filter(from, tent_at(x, to->width, from->width),
                                        tent_at(y, to->height, from->height), linear),
                                 255);
        }
    }
}
