#include "scene/leaf_cards.h"

#include "base/simd.h"

#include <limits.h>

/* A card's shape, as leaf.vert makes it. */
typedef struct {
    const DrawnLeaf *leaf;
    const Occluders *occluders;
    const Texture *sprites;
    float ink;  /* how far past the sprite's outline it is drawn, in leaf lengths */
    Vec2 half;  /* of its sides, likewise */
    Vec3 stir;  /* of its tip, by the wind */
    float back; /* metres further from `eye` */
    Vec3 eye;
    Bounds shown; /* X and Y run from -1 to 1 across and along it */
} Card;

static Card card_of(const DrawnLeaf *leaf, const LeafShading *shading, Vec4 eye) {
    float size = max_float(leaf->length, 1e-6F);
    float pixel = eye.w * vec3_distance(vec3_of(eye), leaf->middle) / size;
    float ink = shading->outline
                    ? min_float(max_float(0.5F * leaf->shell, pixel), 0.75F * SPRITE_MARGIN)
                    : 0;
    float gust = sin_degrees(360 * (shading->gust_phase + 0.15F * leaf->phase) +
                             20.0535F * vec3_dot(leaf->middle, vec3(1, 0.4F, 0.6F)) / size);
    float flutter = sin_degrees(360 * (shading->flutter_phase + leaf->phase));
    Vec3 stir = vec3_along(vec3_scale(leaf->across, 0.06F * gust + 0.025F * flutter),
                           vec3_cross(leaf->along, leaf->across), 0.025F * (1 + flutter));
    return (Card){leaf,
                  .ink = ink,
                  .half = {leaf->half_width + ink + 0.01F, 0.5F + ink + 0.01F},
                  .stir = vec3_scale(stir, leaf->wind),
                  .back = shading->outline ? 1.3F * size : 0,
                  .eye = vec3_of(eye),
                  .shown = bounds_empty()};
}

/* In the occluders' grid, with nearness as Z. That is infinite for what the camera cuts off. */
static Vec3 place_of(const Card *card, float x, float y) {
    const DrawnLeaf *leaf = card->leaf;
    Vec3 offset = vec3_along(vec3_scale(card->stir, (y + 1) / 2), leaf->across, x * card->half.x);
    offset = vec3_along(vec3_along(offset, leaf->along, y * card->half.y),
                        vec3_cross(leaf->along, leaf->across), 0.07F * fabsf(x) + 0.1F * fabsf(y));
    Vec3 point = vec3_along(leaf->middle, offset, leaf->length);
    point = vec3_along(point, vec3_unit(vec3_sub(point, card->eye)), card->back);
    Vec3 place = occluders_place(card->occluders, point, 0).low;
    return vec3(place.x, place.y, 1 / place.z);
}

/* A flat quarter of a card. Each vector has shares of its two sides, and nearness. */
typedef struct {
    Vec3 centre;    /* the card's, as place_of gives it */
    Vec3 right, up; /* the change from one point of the grid to the next */
    Vec3 slack;     /* the most change within a step, and by perspective */
    Vec2 texels;    /* of the sprite, along its sides */
    Vec2 steps;     /* to the right, that cross each side: 1 / `right` */
    int solid; /* where the sprite is below this level, the leaf fills the cell round a point */
} Quarter;

/* Narrows a span to the points that are within `slack` of a side, which runs from 0 to 1. */
static Vec2 narrowed(Vec2 span, float start, float steps, float slack) {
    float a = (-slack - start) * steps;
    float b = (1 + slack - start) * steps;
    return (Vec2){max_float(span.x, min_float(a, b)), min_float(span.y, max_float(a, b))};
}

/* Adds to `shown` the first and the last point of the row that nothing hides. */
static void scan_row(Bounds *shown, const Card *card, const Quarter *quarter, int y) {
    const Occluders *occluders = card->occluders;
    Vec3 slack = quarter->slack;
    Vec3 start =
        vec3_along(vec3(0, 0, quarter->centre.z), quarter->up, (float)y - quarter->centre.y);
    start = vec3_along(start, quarter->right, -quarter->centre.x);
    Vec2 span =
        narrowed((Vec2){0, (float)occluders->width - 1}, start.x, quarter->steps.x, slack.x);
    span = narrowed(span, start.y, quarter->steps.y, slack.y);
    if (!(span.x <= span.y)) {
        return;
    }
    Vec2 texels = quarter->texels;
    Vec2 texel = {0.5F * SPRITE_SIDE + start.x * texels.x, 0.5F * SPRITE_SIDE + start.y * texels.y};
    Vec2 step = {quarter->right.x * texels.x, quarter->right.y * texels.y};
    /* Read as whole texels, which vectorises. Red, the low byte, is the distance to the outline. */
    const int32_t *sprite =
        (const int32_t *)card->sprites->texels + SPRITE_SIDE * (size_t)card->leaf->sprite;
    float *row = occluders->nearness + (size_t)y * (size_t)occluders->width;
    int first = occluders->width;
    int last = -1;
    int end = (int)span.y;
    int width = card->sprites->width;
    int solid = quarter->solid;
    float slope = quarter->right.z;
    for (int from = (int)ceilf(span.x); from <= end; from += OCCLUDER_LANES) {
#pragma omp simd reduction(min : first) reduction(max : last)
        for (int lane = 0; lane < OCCLUDER_LANES; lane++) {
            int x = from + lane;
            float nearness = start.z + slope * (float)x;
            bool shows = (x <= end) & !(row[x] > nearness + slack.z);
            int u = max_int(min_int((int)(texel.x + step.x * (float)x), SPRITE_SIDE - 1), 0);
            int v = max_int(min_int((int)(texel.y + step.y * (float)x), SPRITE_SIDE - 1), 0);
            int level = sprite[v * width + u] & 255;
            first = min_int(first, shows ? x : INT_MAX);
            last = max_int(last, shows ? x : -1);
            row[x] = max_float(row[x], (float)(shows & (level < solid)) * (nearness - slack.z));
        }
    }
    if (last >= 0) {
        Vec3 a = vec3_along(start, quarter->right, (float)first);
        Vec3 b = vec3_along(start, quarter->right, (float)last);
        *shown = places_join(*shown, (Bounds){vec3_min(a, b), vec3_max(a, b)});
    }
}

static float steps_for(float rate) {
    return 1 / (fabsf(rate) > 1e-9F ? rate : 1e-9F);
}

/* `across` and `along` are its sides, as seen. */
static void scan_quarter(Card *card, Vec2 signs, Vec3 centre, Vec3 across, Vec3 along) {
    float area = across.x * along.y - across.y * along.x;
    Quarter quarter = {
        centre, {along.y / area, -across.y / area}, .up = {-along.x / area, across.x / area}};
    quarter.right.z = quarter.right.x * across.z + quarter.right.y * along.z;
    quarter.up.z = quarter.up.x * across.z + quarter.up.y * along.z;
    float warp = (fabsf(across.z) + fabsf(along.z)) / centre.z;
    quarter.slack = vec3(fabsf(quarter.right.x) + fabsf(quarter.up.x) + warp,
                         fabsf(quarter.right.y) + fabsf(quarter.up.y) + warp,
                         fabsf(quarter.right.z) + fabsf(quarter.up.z) + 0.05F * warp * centre.z);
    /* Edge on, tiny or too near the camera, it is simply kept. */
    if (!(quarter.slack.x < 1 && quarter.slack.y < 1)) {
        card->shown =
            bounds_with(bounds_with(card->shown, vec3(0, 0, 0)), vec3(signs.x, signs.y, 0));
        return;
    }
    float texels = SPRITE_SIDE / (1 + 2 * SPRITE_MARGIN);
    quarter.texels = (Vec2){signs.x * card->half.x * texels, signs.y * card->half.y * texels};
    float step =
        vec3_length(vec3(quarter.slack.x * card->half.x, quarter.slack.y * card->half.y, 0));
    quarter.solid = (int)(127.5F * (1 + (card->ink - 0.6F * step - 0.01F) / SPRITE_MARGIN));
    float middle = centre.y + (across.y + along.y) / 2;
    float reach = (0.5F + warp) * (fabsf(across.y) + fabsf(along.y)) + 1;
    float last = min_float(middle + reach, (float)card->occluders->height - 1);
    quarter.steps = (Vec2){steps_for(quarter.right.x), steps_for(quarter.right.y)};
    Bounds shown = bounds_empty();
    for (int y = (int)clamp(middle - reach, 0, 1e6F); (float)y <= last; y++) {
        scan_row(&shown, card, &quarter, y);
    }
    for (int end = 0; shown.low.x <= shown.high.x && end < 2; end++) {
        Vec3 at = end ? vec3_add(shown.high, quarter.slack) : vec3_sub(shown.low, quarter.slack);
        card->shown = bounds_with(card->shown, vec3(at.x * signs.x, at.y * signs.y, 0));
    }
}

SIMD_CLONES bool leaf_card_trim(DrawnLeaf *leaf, const LeafShading *shading, const Texture *sprites,
                                const SceneBuilder *builder) {
    Card card = card_of(leaf, shading, builder->scene->globals.eye);
    card.occluders = &builder->occluders;
    card.sprites = sprites;
    Vec3 centre = place_of(&card, 0, 0);
    Vec3 across[] = {place_of(&card, -1, 0), place_of(&card, 1, 0)};
    Vec3 along[] = {place_of(&card, 0, -1), place_of(&card, 0, 1)};
    for (int i = 0; i < 4; i++) {
        scan_quarter(&card, (Vec2){i % 2 ? 1 : -1, i / 2 ? 1 : -1}, centre,
                     vec3_sub(across[i % 2], centre), vec3_sub(along[i / 2], centre));
    }
    leaf->low = (Vec2){card.shown.low.x, (card.shown.low.y + 1) / 2};
    leaf->high = (Vec2){card.shown.high.x, (card.shown.high.y + 1) / 2};
    return card.shown.low.x <= card.shown.high.x;
}
