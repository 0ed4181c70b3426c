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
    Vec3 flat = vec3_cross(vec3_sub(b->position, a->position), vec3_sub(c->position, a->position));
    float smooth = vec3_dot(vec3_add(vec3_add(a->normal, b->normal), c->normal), to_eye) / 3;
    return vec3_dot(flat, to_eye) > 0 ||
           (smooth > 0 && smooth * smooth > 0.1F * vec3_dot(to_eye, to_eye));
}

/* Fills `sorted` with the triangles that face `eye`, then the others. Returns how many face it. */
static int sort_by_facing(uint32_t *sorted, const Figure *figure, Vec3 eye) {
    const Skin *skin = &figure->body->skin;
    int front = 0;
    int back = skin->triangle_count;
    for (int first = 0; first < 3 * skin->triangle_count; first += 3) {
        const uint32_t *corners = &skin->indices[first];
        int place = faces(figure, corners, eye) ? front++ : --back;
        for (int i = 0; i < 3; i++) {
            sorted[3 * place + i] = corners[i];
        }
    }
    return front;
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
                                               coat ? coat->foliage.face_clearing : 1);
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
    int facing = sort_by_facing(sorted, figure, vec3_of(composer->scene->globals.eye));
    const InkSpec *ink = &subject->staging.ink;
    float ink_width =
        ink->strength * given_or(ink->width * subject->profile->spec.scale, 0.006F * subject->size);
    cover(composer, ink_width);

    Stream posed = {figure->vertices, 2};
    bool recolored = debug_has(composer->overlays, DEBUG_PRIMITIVES) ||
                     debug_has(composer->overlays, DEBUG_REGIONS) ||
                     debug_has(composer->overlays, DEBUG_LIGHTING);
    int layers = recolored ? 0 : skin->paint_layers;
    scene_add(composer->scene, (Draw){.shader = "caster",
                                      .passes = {[PASS_SHADOW] = true},
                                      .streams = {posed},
                                      .vertex_count = skin->vertex_count,
                                      .indices = skin->indices,
                                      .triangle_count = skin->triangle_count});
    scene_add(composer->scene,
              (Draw){.shader = "skin",
                     .variant = layers + (figure->body->textured ? PAINT_MAX_LAYERS + 1 : 0),
                     .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
                     .streams = {posed, tints, {skin->paint, 3 * layers}},
                     .vertex_count = skin->vertex_count,
                     .indices = sorted,
                     .triangle_count = facing});
    scene_add(composer->scene,
              (Draw){.shader = "ink",
                     .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
                     .streams = {posed, tints},
                     .vertex_count = skin->vertex_count,
                     .indices = sorted + (ptrdiff_t)3 * facing,
                     .triangle_count = skin->triangle_count - facing,
                     .settings = {vec4_from(color_linear(ink->color), ink_width)}});
    return true;
}
