/* The parts that have a finish (see model/finish.h). What is solid is drawn with the skin. What is
 * clear is blended over all that, furthest first, and last comes the halo of what glows. */
#include "scene/draw_skin.h"

#include <stdlib.h>

/* How far a halo reaches, as a share of the radius of a ball with its part's area. */
#define HALO_REACH 0.8F
#define HALO_MOST 0.15F /* of the model's size */

typedef enum {
    CHOOSE_SOLID,
    CHOOSE_CLEAR_WITH_FACE,
    CHOOSE_CLEAR_WITHOUT_FACE,
    CHOOSE_GLOWING
} Choice;

static bool has_face(const Model *model, int part) {
    bool found = false;
    for (int i = 0; i < model->part_count; i++) {
        found |= model_material(model, i)->kind == MATERIAL_FACE &&
                 model->parts[i].surface == model->parts[part].surface;
    }
    return found;
}

static bool is_chosen(const Model *model, int part, Choice choice) {
    const ToonMaterial *toon = &model_material(model, part)->toon;
    if (choice == CHOOSE_GLOWING) {
        return toon->glow > 0;
    }
    return choice == (toon->transparency == 0 ? CHOOSE_SOLID
                      : has_face(model, part) ? CHOOSE_CLEAR_WITH_FACE
                                              : CHOOSE_CLEAR_WITHOUT_FACE);
}

typedef struct {
    float depth;
    int first; /* of its indices */
} Placed;

static int furthest_first(const void *left, const void *right) {
    const Placed *a = left;
    const Placed *b = right;
    return a->depth == b->depth ? a->first - b->first : a->depth > b->depth ? -1 : 1;
}

/* Gives the draw the chosen triangles that face the camera, or those that do not. */
static bool gather(Draw *draw, const SceneBuilder *builder, const PosedMesh *mesh, Choice choice,
                   bool facing) {
    const TriangleMesh *skin = &mesh->mesh->triangles;
    Placed *placed = ARENA_NEW(builder->arena, Placed, skin->triangle_count, builder->error);
    bool *chosen = ARENA_NEW(builder->arena, bool, builder->model->part_count, builder->error);
    if (!placed || !chosen) {
        return false;
    }
    for (int part = 0; part < builder->model->part_count; part++) {
        chosen[part] = skin->finished[part] && is_chosen(builder->model, part, choice);
    }
    int count = 0;
    for (int first = 0; first < 3 * skin->triangle_count; first += 3) {
        const uint32_t *at = &skin->indices[first];
        if (chosen[skin->vertices[at[0]].part] &&
            triangle_faces(mesh, at, builder->eye) == facing) {
            Vec3 middle =
                triangle_mix(mesh->vertices[at[0]].position, mesh->vertices[at[1]].position,
                             mesh->vertices[at[2]].position, vec3(1.0F / 3, 1.0F / 3, 1.0F / 3));
            placed[count++] = (Placed){vec3_distance(middle, builder->eye), first};
        }
    }
    qsort(placed, (size_t)count, sizeof *placed, furthest_first);
    uint32_t *indices = ARENA_NEW(builder->arena, uint32_t, 3 * count, builder->error);
    for (int i = 0; indices && i < 3 * count; i++) {
        indices[i] = skin->indices[placed[i / 3].first + i % 3];
    }
    draw->indices = indices;
    draw->triangle_count = count;
    return indices != NULL;
}

static Draw finish_draw(const SceneBuilder *builder, const PosedMesh *mesh, SurfaceMode mode) {
    const TriangleMesh *skin = &mesh->mesh->triangles;
    return (Draw){.material = {SHADER_FINISH, skin->paint_layers, .finish = {builder->studio}},
                  .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
                  .mode = mode,
                  .streams = {{mesh->vertices, 2},
                              {skin->tints, sizeof(Tint) / sizeof(Vec4)},
                              {skin->paint, 3 * skin->paint_layers}},
                  .vertex_count = skin->vertex_count};
}

static bool add_chosen(SceneBuilder *builder, const PosedMesh *mesh, Draw draw, Choice choice,
                       bool facing) {
    if (!finishes_shown(builder, &mesh->mesh->triangles)) {
        return true;
    }
    bool gathered = gather(&draw, builder, mesh, choice, facing);
    if (gathered && draw.triangle_count > 0) {
        scene_add(builder->scene, draw);
    }
    return gathered;
}

bool draw_solid_finishes(SceneBuilder *builder, const PosedMesh *mesh) {
    return add_chosen(builder, mesh, finish_draw(builder, mesh, SURFACE_SOLID), CHOOSE_SOLID, true);
}

/* The ink follows the skin, whose depth then hides all of it but the outline. */
static bool draw_clear(SceneBuilder *builder, const PosedMesh *mesh, Choice choice) {
    const Ink *ink = &builder->model->ink;
    Draw hull = finish_draw(builder, mesh, SURFACE_SOLID);
    hull.material = (DrawMaterial){SHADER_INK, .ink = {ink->color, ink->width}};
    hull.streams[2] = (Stream){0};
    return add_chosen(builder, mesh, finish_draw(builder, mesh, SURFACE_CLEAR), choice, true) &&
           (ink->width == 0 || add_chosen(builder, mesh, hull, choice, false));
}

bool draw_clear_under_faces(SceneBuilder *builder, const PosedMesh *mesh) {
    bool has_clear = false;
    for (int part = 0; part < builder->model->part_count; part++) {
        has_clear |= model_material(builder->model, part)->toon.transparency > 0;
    }
    /* Strokes show through a clear part only if they are drawn before it. */
    return (!has_clear || draw_waiting_ink(builder, mesh)) &&
           draw_clear(builder, mesh, CHOOSE_CLEAR_WITH_FACE);
}

bool draw_clear_over_faces(SceneBuilder *builder, const PosedMesh *mesh) {
    return draw_clear(builder, mesh, CHOOSE_CLEAR_WITHOUT_FACE);
}

/* A part as it is posed, which may have scaled it. */
typedef struct {
    float area;
    Vec3 moment; /* its middle, times that */
    int corners, vertices;
} Measure;

static void measure_parts(Measure *measures, const PosedMesh *mesh) {
    const TriangleMesh *skin = &mesh->mesh->triangles;
    for (const uint32_t *at = skin->indices;
         at < skin->indices + (ptrdiff_t)3 * skin->triangle_count; at += 3) {
        Measure *measure = &measures[skin->vertices[at[0]].part];
        Vec3 corners[] = {mesh->vertices[at[0]].position, mesh->vertices[at[1]].position,
                          mesh->vertices[at[2]].position};
        float area = vec3_length(triangle_normal(corners[0], corners[1], corners[2])) / 2;
        measure->area += area;
        measure->moment =
            vec3_along(measure->moment,
                       triangle_mix(corners[0], corners[1], corners[2], vec3(1, 1, 1)), area / 3);
        measure->corners += 3;
    }
    for (int i = 0; i < skin->vertex_count; i++) {
        measures[skin->vertices[i].part].vertices++;
    }
}

/* The near side of the skin, swollen. Facets swell from their part's middle, or they would part. */
bool draw_halos(SceneBuilder *builder, const PosedMesh *mesh) {
    const TriangleMesh *skin = &mesh->mesh->triangles;
    if (!finishes_shown(builder, skin)) {
        return true;
    }
    Measure *measures =
        ARENA_NEW(builder->arena, Measure, builder->model->part_count, builder->error);
    PosedMesh swollen = {
        mesh->mesh, ARENA_NEW(builder->arena, PosedVertex, skin->vertex_count, builder->error)};
    if (!measures || !swollen.vertices) {
        return false;
    }
    measure_parts(measures, mesh);
    for (int i = 0; i < skin->vertex_count; i++) {
        const Measure *part = &measures[skin->vertices[i].part];
        PosedVertex *vertex = &swollen.vertices[i];
        *vertex = mesh->vertices[i];
        if (model_material(builder->model, skin->vertices[i].part)->toon.glow > 0 &&
            part->area > 0) {
            if (2 * part->vertices > part->corners) {
                vertex->normal =
                    vec3_unit(vec3_along(vertex->position, part->moment, -1 / part->area));
            }
            float reach = min_float(HALO_REACH * sqrtf(part->area / (4 * PI)),
                                    HALO_MOST * builder->model->skeleton->size);
            vertex->position = vec3_along(vertex->position, vertex->normal, reach);
            coverage_add(&builder->coverage, vertex->position);
        }
    }
    Draw draw = finish_draw(builder, &swollen, SURFACE_DECAL);
    draw.material.finish.halo = true;
    draw.passes[PASS_IDS] = false;
    return add_chosen(builder, &swollen, draw, CHOOSE_GLOWING, true);
}
