/* Ink as brush strokes: a ribbon along each visible contour. It is boldest on the silhouette, and
 * inside that it tapers as the surface behind it draws near. */
#include "scene/contour_edges.h"
#include "scene/depth_probe.h"
#include "scene/draw_skin.h"

enum {
    TRIES = 4,        /* to fit the budget, each coarser than the last */
    LONGEST_KINK = 32 /* in points */
};

/* Any thinner, and a line looks dashed where it passes from one row of pixels to the next. */
#define THINNEST_IN_PIXELS 1.45F
#define LIGHTEST_PRESSURE 0.15F /* any less would leave specks */
#define FEATHER_IN_PIXELS 0.25F /* makes up for the edges that stroke.frag fades */
#define SPACING_IN_PIXELS 14.0F
/* These are in widths of the ink. */
#define TAPER_LENGTH 12.0F
#define SHORTEST_LINE 7.0F
#define FURTHEST_OUT 1.0F /* from the triangles: any more would leave a gap */
#define FULL_GAP 5.0F     /* a line with this much room behind it has all of its weight */
#define LIFT 7.0F         /* toward the eye, so that no corner of the skin bites into the stroke */

/* The attributes of stroke.vert. */
typedef struct {
    Vec3 position;
    float id;
    Vec3 color;
    float across; /* -1 on the inner edge, and 1 on the outer */
} StrokeVertex;

typedef struct {
    SceneBuilder *builder;
    const PosedMesh *mesh;
    const Tint *tints;
    Contour contour;
    /* At each point of the contour. */
    float *widths;   /* metres, on the silhouette */
    float *gaps;     /* see depth_probe */
    float *pressure; /* the share of that width */
} Brush;

static int part_at(const Brush *brush, const ContourPoint *point) {
    return brush->mesh->mesh->triangles.vertices[point->corners[0]].part;
}

/* Fur is never inked, and what is clear keeps its hull: see draw_finish.c. */
static bool is_inked(const Brush *brush, int part) {
    const TriangleMesh *skin = &brush->mesh->mesh->triangles;
    const Model *model = brush->builder->model;
    const bool *finished = finishes_shown(brush->builder, skin);
    return !(fur_shows(brush->builder, skin) && model_wears(model, part, MATERIAL_FUR)) &&
           !(finished && finished[part] && model_material(model, part)->toon.transparency > 0);
}

static float pixel_at(const SceneBuilder *builder, Vec3 position) {
    return builder->scene->globals.eye.w * vec3_distance(position, builder->eye);
}

/* As an illustrator's line is, it is heavier underneath. */
static float width_at(const Brush *brush, const ContourPoint *point) {
    const PosedVertex *vertices = brush->mesh->vertices;
    Vec3 outlines = {vertices[point->corners[0]].outline, vertices[point->corners[1]].outline,
                     vertices[point->corners[2]].outline};
    float width = brush->builder->model->ink.width * (1 - 0.2F * point->normal.y);
    return vec3_dot(outlines, point->weights) *
           max_float(width, THINNEST_IN_PIXELS * pixel_at(brush->builder, point->position));
}

/* Looks just outside the stroke. An edge is judged at its middle, and inked only on the silhouette.
 */
static bool measure(Brush *brush) {
    const SceneBuilder *builder = brush->builder;
    const Ink *ink = &builder->model->ink;
    int count = brush->contour.count;
    Vec3 *beside = ARENA_NEW(builder->arena, Vec3, count, builder->error);
    for (int i = 0; beside && i < count; i++) {
        ContourPoint *point = &brush->contour.points[i];
        brush->widths[i] = width_at(brush, point);
        float afloat = max_float(point->sag - FURTHEST_OUT * brush->widths[i], 0);
        point->position = vec3_along(point->position, point->normal, -afloat);
        point->sag -= afloat;
        beside[i] = vec3_along(point->position, point->normal,
                               0.7F * brush->widths[i] + max_float(-point->sag, 0));
        if (point->is_edge && point->next == CONTOUR_END) {
            beside[i] = beside[i - 1] = vec3_mix(beside[i - 1], beside[i], 0.5F);
        }
    }
    if (!beside || !depth_probe(brush->gaps, beside, count, builder, brush->mesh)) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        float room = brush->contour.points[i].is_edge
                         ? 0
                         : smoothstep(0, FULL_GAP * ink->width, brush->gaps[i]);
        brush->pressure[i] = brush->gaps[i] == INFINITY ? 1 : ink->interior * room;
    }
    return true;
}

/* Raises `values` until none falls by more than 1 in TAPER_LENGTH. `steps` are the shares of that
 * length from each point to the next. */
static void spread(float *values, const float *steps, const Contour *contour) {
    for (bool changed = true; changed;) {
        changed = false;
        for (int i = 0; i < contour->count; i++) {
            int next = contour->points[i].next == CONTOUR_END ? i : contour->points[i].next;
            float least = max_float(values[i], values[next]) - steps[i];
            float *lower = &values[values[i] < values[next] ? i : next];
            if (least > *lower) {
                *lower = least;
                changed = true;
            }
        }
    }
}

/* How far the contour goes across the picture from this point to the next: below 0 where it has
 * doubled back. */
static float advance(const Brush *brush, const ContourPoint *point) {
    if (point->next == CONTOUR_END) {
        return 0;
    }
    Vec3 step = vec3_sub(brush->contour.points[point->next].position, point->position);
    Vec3 to_eye = vec3_unit(vec3_sub(brush->builder->eye, point->position));
    return vec3_dot(step, vec3_cross(to_eye, point->normal));
}

/* A short kink with room behind it is no cusp, but only the grain of the triangles. */
static void mark_cusps(float *cusps, const Brush *brush, int first, float width) {
    const ContourPoint *points = brush->contour.points;
    float back = 0;
    int count = 0;
    for (int i = first; count < LONGEST_KINK && advance(brush, &points[i]) < 0;
         i = points[i].next) {
        back -= advance(brush, &points[i]);
        count++;
    }
    if (count > 0 && brush->gaps[first] < 3 * width) {
        cusps[first] = 1;
    }
    for (int i = first; back > 3 * width && count-- >= 0; i = points[i].next) {
        cusps[i] = 1;
    }
}

/* Lifts the brush from every inner line that shows for only a few widths, far from a longer one. */
static bool drop_specks(Brush *brush, const float *steps) {
    const Contour *contour = &brush->contour;
    float *marks = ARENA_NEW(brush->builder->arena, float, contour->count, brush->builder->error);
    if (!marks) {
        return false;
    }
    for (int i = 0; i < contour->count; i++) {
        bool shows = brush->pressure[i] >= LIGHTEST_PRESSURE && brush->gaps[i] >= 0 &&
                     advance(brush, &contour->points[i]) > 0;
        marks[i] = shows ? 0 : 1;
    }
    spread(marks, steps, contour);
    for (int i = 0; i < contour->count; i++) {
        bool well_within = (1 - marks[i]) * TAPER_LENGTH > 0.5F * SHORTEST_LINE;
        marks[i] = well_within || brush->gaps[i] == INFINITY ? 1 : 0;
    }
    spread(marks, steps, contour);
    for (int i = 0; i < contour->count; i++) {
        bool kept = marks[i] > 0 && brush->pressure[i] >= LIGHTEST_PRESSURE;
        brush->pressure[i] = kept ? brush->pressure[i] : 0;
    }
    return true;
}

/* The brush lifts slowly, so a stroke runs on over any small lapse. It comes to a point at a cusp,
 * where the contour doubles back under the skin. */
static bool taper(Brush *brush) {
    const SceneBuilder *builder = brush->builder;
    const Contour *contour = &brush->contour;
    float *steps = ARENA_NEW(builder->arena, float, contour->count, builder->error);
    float *cusps = ARENA_NEW(builder->arena, float, contour->count, builder->error);
    if (!steps || !cusps) {
        return false;
    }
    for (int i = 0; i < contour->count; i++) {
        const ContourPoint *point = &contour->points[i];
        if (point->next != CONTOUR_END) {
            float width = max_float(builder->model->ink.width, brush->widths[i]);
            float length = vec3_distance(contour->points[point->next].position, point->position);
            steps[i] = mix(fabsf(advance(brush, point)), length, 0.1F) / (TAPER_LENGTH * width);
            mark_cusps(cusps, brush, i, width);
        }
    }
    spread(brush->pressure, steps, contour);
    spread(cusps, steps, contour);
    for (int i = 0; i < contour->count; i++) {
        float from_cusp = 1 - cusps[i];
        float room = min_float(from_cusp + 1 - brush->pressure[i], 1);
        brush->pressure[i] = min_float(brush->pressure[i], room > 0 ? from_cusp / room : 1);
    }
    return drop_specks(brush, steps);
}

static Vec3 albedo_at(const Brush *brush, const ContourPoint *point) {
    const TriangleMesh *skin = &brush->mesh->mesh->triangles;
    const uint32_t *at = point->corners;
    Vec3 color = triangle_mix(brush->tints[at[0]].color, brush->tints[at[1]].color,
                              brush->tints[at[2]].color, point->weights);
    int layers = debug_hides_paint(brush->builder->overlays) ? 0 : skin->paint_layers;
    for (int i = 0; i < layers; i++) {
        PaintLayer layer = skin->paint[at[0] * (size_t)layers + (size_t)i];
        if (layer.opacity > 0) {
            layer.coordinates = triangle_mesh_paint_at(skin, at, i, point->weights);
            color = vec3_mix(color, layer.color, layer.opacity * paint_share(&layer));
        }
    }
    return color;
}

/* A deep shade of what it borders, which takes on the hue of the ink. What is pale has little hue
 * of its own, and so takes more. */
static Vec3 color_at(const Brush *brush, const ContourPoint *point) {
    const Ink *ink = &brush->builder->model->ink;
    Vec3 albedo = albedo_at(brush, point);
    Vec3 hue = vec3_scale(ink->color, 1 / max_float(vec3_greatest(ink->color), 1e-4F));
    hue = vec3_mix(hue, vec3_mul(hue, hue), vec3_least(albedo));
    float darkening = 0.19F / (1 + 0.5F * albedo.y);
    return vec3_mix(ink->color, vec3_scale(vec3_mul(albedo, hue), darkening), ink->tint);
}

/* The inner edge, and then the outer. A stroke stays behind a coat, and behind what hides it. */
static void lay_edges(StrokeVertex edges[2], const Brush *brush, int index) {
    const SceneBuilder *builder = brush->builder;
    const ContourPoint *point = &brush->contour.points[index];
    int part = part_at(brush, point);
    float usual = max_float(builder->model->ink.width, brush->widths[index]);
    float lift = builder->model->parts[part].coat == NO_MATERIAL
                     ? LIFT * usual * smoothstep(-3 * usual, 0, brush->gaps[index])
                     : -usual;
    float pressure = brush->pressure[index];
    float width = brush->widths[index] * pressure * (1.5F - 0.5F * pressure);
    float inward = max_float(0.4F * width, min_float(point->sag, 1.5F * width));
    float feather = min_float(FEATHER_IN_PIXELS * pixel_at(builder, point->position), width);
    const float offsets[] = {-inward - feather, max_float(width - inward, 0.3F * width) + feather};
    Vec3 color = color_at(brush, point);
    for (int i = 0; i < 2; i++) {
        Vec3 position = vec3_along(point->position, point->normal, offsets[i]);
        position = vec3_along(position, vec3_unit(vec3_sub(builder->eye, position)), lift);
        edges[i] = (StrokeVertex){position, (float)part_id(part), color, i ? 1.0F : -1.0F};
    }
}

static bool lay_ribbons(Draw *out, const Brush *brush) {
    SceneBuilder *builder = brush->builder;
    int count = brush->contour.count;
    StrokeVertex *vertices = ARENA_NEW(builder->arena, StrokeVertex, 2 * count, builder->error);
    uint32_t *indices = ARENA_NEW(builder->arena, uint32_t, 6 * count, builder->error);
    uint32_t *laid = ARENA_NEW(builder->arena, uint32_t, count, builder->error); /* outer edges */
    if (!vertices || !indices || !laid) {
        return false;
    }
    Draw draw = {.material = {SHADER_STROKE},
                 .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
                 .mode = SURFACE_DECAL,
                 .streams = {{vertices, sizeof(StrokeVertex) / sizeof(Vec4)}},
                 .indices = indices};
    for (int i = 0; i < count; i++) {
        const int ends[] = {i, brush->contour.points[i].next};
        if (ends[1] == CONTOUR_END || brush->pressure[i] + brush->pressure[ends[1]] == 0 ||
            !is_inked(brush, part_at(brush, &brush->contour.points[i]))) {
            continue;
        }
        for (int end = 0; end < 2; end++) {
            if (!laid[ends[end]]) {
                lay_edges(&vertices[draw.vertex_count], brush, ends[end]);
                coverage_add(&builder->coverage, vertices[draw.vertex_count + 1].position);
                laid[ends[end]] = (uint32_t)draw.vertex_count + 1;
                draw.vertex_count += 2;
            }
        }
        uint32_t from = laid[i];
        uint32_t to = laid[ends[1]];
        const uint32_t quad[] = {to - 1, from - 1, from, to, to - 1, from};
        memcpy(&indices[(ptrdiff_t)3 * draw.triangle_count], quad, sizeof quad);
        draw.triangle_count += 2;
    }
    *out = draw;
    return true;
}

static bool paint_strokes(Draw *out, Brush *brush, float spacing) {
    const SceneBuilder *builder = brush->builder;
    Contour *contour = &brush->contour;
    if (!contour_trace(contour, brush->mesh, builder->eye, spacing, builder->arena,
                       builder->error) ||
        !contour_add_edges(contour, brush->mesh, builder->eye, builder->arena, builder->error)) {
        return false;
    }
    brush->widths = ARENA_NEW(builder->arena, float, contour->count, builder->error);
    brush->gaps = ARENA_NEW(builder->arena, float, contour->count, builder->error);
    brush->pressure = ARENA_NEW(builder->arena, float, contour->count, builder->error);
    return brush->widths && brush->gaps && brush->pressure && measure(brush) && taper(brush) &&
           lay_ribbons(out, brush);
}

bool draw_strokes(SceneBuilder *builder, const PosedMesh *mesh, const Tint *tints,
                  int most_triangles) {
    Brush brush = {builder, mesh, tints};
    float spacing = SPACING_IN_PIXELS * pixel_at(builder, builder->viewpoint->camera.target);
    Draw draw = {.triangle_count = most_triangles + 1};
    for (int i = 0; i < TRIES && draw.triangle_count > most_triangles; i++) {
        if (!paint_strokes(&draw, &brush, spacing)) {
            return false;
        }
        spacing *= 2.5F;
    }
    *waiting_ink(builder, mesh) = draw;
    return true;
}
