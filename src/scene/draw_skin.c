/* The body and its inverted hull. The body needs only the triangles that face the camera and the
 * hull only the rest, so they are sorted here and each is drawn once. That leaves twice the
 * triangles for the same budget, and spares the driver half its work. */
#include "scene/compose.h"

/* A sliver that is folded over on a smooth surface still counts as facing, or it would be inked. */
static bool faces(const Figure *figure, const uint32_t corners[3], Vec3 eye) {
    const PosedVertex *a = &figure->vertices[corners[0]];
    const PosedVertex *b = &figure->vertices[corners[1]];
    const PosedVertex *c = &figure->vertices[corners[2]];
    Vec3 to_eye = vec3_sub(eye, a->position);
    Vec3 flat = triangle_normal(a->position, b->position, c->position);
    float smooth = vec3_dot(vec3_add(vec3_add(a->normal, b->normal), c->normal), to_eye) / 3;
    return vec3_dot(flat, to_eye) > 0 ||
           (smooth > 0 && smooth * smooth > 0.1F * vec3_dot(to_eye, to_eye));
}

typedef struct {
    int facing, away;
} Sorting;

/* Puts the triangles that face `eye` at the start of `sorted`, and the others at its end. Those
 * under fur are left out, since the fur draws its own skin. */
static Sorting sort_by_facing(uint32_t *sorted, const Composer *composer) {
    const Figure *figure = composer->figure;
    const Skin *skin = &figure->body->skin;
    Vec3 eye = vec3_of(composer->scene->globals.eye);
    bool fur_shows = figure->body->piles && !debug_has(composer->overlays, DEBUG_PRIMITIVES);
    Sorting sorting = {0};
    for (int first = 0; first < 3 * skin->triangle_count; first += 3) {
        const uint32_t *corners = &skin->indices[first];
        int part = skin->vertices[corners[0]].part;
        bool shows =
            composer->viewpoint->only_face
                ? subject_part_serves(figure->subject, part, RULE_EYES) ||
                      subject_part_serves(figure->subject, part, RULE_MOUTH)
                : !fur_shows || !part_wears(&figure->subject->creature.parts[part], COAT_FUR);
        if (!shows) {
            continue;
        }
        int place =
            faces(figure, corners, eye) ? sorting.facing++ : skin->triangle_count - ++sorting.away;
        for (int i = 0; i < 3; i++) {
            sorted[3 * place + i] = corners[i];
        }
    }
    return sorting;
}

/* Nearest first, so that the driver shades little that is then covered. A few coarse layers do
 * that, and keep neighbours together for its cache of vertices. */
static bool sort_by_depth(uint32_t *corners, int count, const Composer *composer) {
    enum {
        LAYERS = 24
    };
    const Figure *figure = composer->figure;
    Vec3 eye = vec3_of(composer->scene->globals.eye);
    float *depths = ARENA_NEW(composer->arena, float, count, composer->error);
    uint32_t *unsorted = ARENA_NEW(composer->arena, uint32_t, 3 * count, composer->error);
    if (!depths || !unsorted) {
        return false;
    }
    memcpy(unsorted, corners, 3 * (size_t)count * sizeof *corners);
    Vec2 span = {INFINITY, 0};
    for (int i = 0; i < count; i++) {
        depths[i] = vec3_distance(figure->vertices[corners[3 * i]].position, eye);
        span = (Vec2){min_float(span.x, depths[i]), max_float(span.y, depths[i])};
    }
    int starts[LAYERS + 1] = {0};
    for (int i = 0; i < count; i++) {
        float layer = LAYERS * (depths[i] - span.x) / (span.y - span.x);
        depths[i] = layer < LAYERS ? layer : LAYERS - 1;
        starts[(int)depths[i] + 1]++;
    }
    for (int layer = 1; layer < LAYERS; layer++) {
        starts[layer] += starts[layer - 1];
    }
    for (int i = 0; i < count; i++) {
        memcpy(corners + 3 * starts[(int)depths[i]]++, unsorted + 3 * i, 3 * sizeof *corners);
    }
    return true;
}

static void cover(Composer *composer, float ink_width) {
    const Figure *figure = composer->figure;
    for (int i = 0; i < figure->body->skin.vertex_count; i++) {
        const PosedVertex *vertex = &figure->vertices[i];
        coverage_add(&composer->coverage,
                     vec3_along(vertex->position, vertex->normal, 2 * ink_width * vertex->outline));
        composer->margin = max_float(composer->margin, 2 * vertex->outline);
    }
}

/* NULL and an error on failure. */
static const Tint *tints_for(const Composer *composer) {
    const Subject *subject = composer->figure->subject;
    const Body *body = composer->figure->body;
    if (!composer->overlays) {
        return body->tints;
    }
    Tint *tints = ARENA_NEW(composer->arena, Tint, body->skin.vertex_count, composer->error);
    for (int i = 0; tints && i < body->skin.vertex_count; i++) {
        const SkinVertex *vertex = &body->skin.vertices[i];
        const CoatSpec *coat = subject->creature.parts[vertex->part].spec.coat;
        float protection = clearing_protection(&subject->clearing, vertex->position,
                                               coat ? coat->face_clearing : 1);
        tints[i] = body->tints[i];
        tints[i].color = debug_has(composer->overlays, DEBUG_PRIMITIVES) ? vec3(0.6F, 0.6F, 0.6F)
                                                                         : tints[i].color;
        tints[i].color =
            debug_tint(composer->overlays, tints[i].color, vertex->part, -1, protection);
    }
    return tints;
}

bool draw_skin(Composer *composer) {
    const Figure *figure = composer->figure;
    const Subject *subject = figure->subject;
    const Skin *skin = &figure->body->skin;
    uint32_t *sorted =
        ARENA_NEW(composer->arena, uint32_t, 3 * skin->triangle_count, composer->error);
    Stream tints = {tints_for(composer), sizeof(Tint) / sizeof(Vec4)};
    if (!sorted || !tints.data) {
        return false;
    }
    Sorting sorting = sort_by_facing(sorted, composer);
    if (!sort_by_depth(sorted, sorting.facing, composer)) {
        return false;
    }
    float ink_width = subject_ink_width(subject);
    cover(composer, ink_width);

    Stream posed = {figure->vertices, 2};
    int layers = debug_hides_paint(composer->overlays) ? 0 : skin->paint_layers;
    scene_add(composer->scene, (Draw){.shader = "caster",
                                      .passes = {[PASS_SHADOW] = true},
                                      .streams = {posed},
                                      .vertex_count = skin->vertex_count,
                                      .indices = skin->indices,
                                      .triangle_count = skin->triangle_count});
    scene_add(composer->scene, (Draw){.shader = "skin",
                                      .variant = figure->body->textured +
                                                 2 * (subject->staging.light.style == LIGHT_STUDIO),
                                      .paint_layers = layers,
                                      .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
                                      .streams = {posed, tints, {skin->paint, 3 * layers}},
                                      .vertex_count = skin->vertex_count,
                                      .indices = sorted,
                                      .triangle_count = sorting.facing});
    if (ink_width == 0 || composer->viewpoint->only_face) {
        return true;
    }
    scene_add(composer->scene,
              (Draw){.shader = "ink",
                     .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
                     .streams = {posed, tints},
                     .vertex_count = skin->vertex_count,
                     .indices = sorted + (ptrdiff_t)3 * (skin->triangle_count - sorting.away),
                     .triangle_count = sorting.away,
                     .settings = {vec4_from(color_linear(subject->staging.ink.color), ink_width)}});
    return true;
}
