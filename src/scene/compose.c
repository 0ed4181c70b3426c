#include "scene/compose.h"

#include "scene/draws.h"

/* The most that the steps add: some for the world, some for each mesh, and fur for each part. */
enum {
    WORLD_DRAWS = 16,
    FINISH_DRAWS = 6,
    DRAWS_A_MESH = 3,
    SPARE_DRAWS = 64
};

static bool find_occluders(SceneBuilder *builder) {
    bool has_coat = false;
    for (int part = 0; part < builder->model->part_count; part++) {
        has_coat |= model_coat(builder->model, part) != NULL;
    }
    return !has_coat || occluders_make(&builder->occluders, builder->posed, builder->viewpoint,
                                       builder->arena, builder->error);
}

bool draw_waiting_ink(SceneBuilder *builder, const PosedMesh *mesh) {
    Draw *ink = waiting_ink(builder, mesh);
    if (ink->triangle_count > 0) {
        scene_add(builder->scene, *ink);
        ink->triangle_count = 0;
    }
    return true;
}

/* In the order of drawing. A step is run once, or else once for each mesh of its kind. */
static const struct {
    bool (*once)(SceneBuilder *builder);
    bool (*for_mesh)(SceneBuilder *builder, const PosedMesh *mesh);
    MeshKind kind;
    bool draws_face;
} steps[] = {
    {draw_casters},
    {draw_scenery},
    {draw_ground},
    {find_occluders},
    {NULL, draw_foliage, MESH_LEAVES},
    {NULL, draw_skin, MESH_TRIANGLES, true},
    {draw_pbr, .draws_face = true},
    {NULL, draw_solid_finishes, MESH_TRIANGLES},
    {NULL, draw_waiting_ink, MESH_LEAVES},
    {NULL, draw_fur, MESH_TRIANGLES},
    {NULL, draw_hair, MESH_STRANDS},
    {draw_thread},
    {NULL, draw_clear_under_faces, MESH_TRIANGLES},
    {NULL, draw_faces, MESH_DECALS, true},
    {NULL, draw_waiting_ink, MESH_TRIANGLES},
    {NULL, draw_clear_over_faces, MESH_TRIANGLES},
    {NULL, draw_halos, MESH_TRIANGLES},
    {draw_debug},
};

static bool run_step(SceneBuilder *builder, int step) {
    if (builder->viewpoint->only_face && !steps[step].draws_face) {
        return true;
    }
    if (steps[step].once) {
        return steps[step].once(builder);
    }
    bool added = true;
    for (int i = 0; added && i < builder->model->mesh_count; i++) {
        const PosedMesh *mesh = &builder->posed->meshes[i];
        added = mesh->mesh->kind != steps[step].kind || mesh_is_from_file(mesh->mesh) ||
                steps[step].for_mesh(builder, mesh);
    }
    return added;
}

static Vec4 lamp(Color color, float energy, float w) {
    return vec4_from(vec3_scale(color_linear(color), energy), w);
}

/* For the albedo of a creature, whose shaders have no unlit form. */
static const LightSpec even_light = {.shadows = SHADOWS_NONE,
                                     .ambient_color = {255, 255, 255, 255},
                                     .ambient_energy = 1,
                                     .band_softness = 1};

static Globals globals_for(const LightSpec *light, const Viewpoint *viewpoint) {
    const Camera *camera = &viewpoint->camera;
    return (Globals){
        .to_clip = camera_matrix(camera, viewpoint->size),
        .eye = vec4_from(camera_eye(camera),
                         2 * camera_eye_slope(camera) / (float)viewpoint->size.height),
        .key_direction = vec4_from(light_key_direction(light), light->band_softness),
        .key = lamp(light->key_color, light->key_energy, 0),
        .fill = lamp(light->fill_color, light->fill_energy, 0),
        .ambient = lamp(light->ambient_color, light->ambient_energy, light->shade_richness),
        .sky = lamp(light->sky_color, light->sky_energy, light->occlusion),
        .bounce = lamp(light->bounce_color, light->bounce_energy, 0),
        .rim = lamp(light->rim_color, light->rim_energy, 0),
    };
}

static int pixel_within(float place, int size) {
    return (int)clamp(place, 0, (float)size);
}

static Rect area_of(const Coverage *coverage, float margin) {
    int left = pixel_within(coverage->low.x - margin, coverage->size.width);
    int top = pixel_within(coverage->low.y - margin, coverage->size.height);
    int right = pixel_within(coverage->high.x + margin, coverage->size.width);
    int bottom = pixel_within(coverage->high.y + margin, coverage->size.height);
    return (Rect){left, top, max_int(right - left, 0), max_int(bottom - top, 0)};
}

bool scene_compose(Scene *out, const PosedModel *posed, const SceneSettings *settings,
                   const Viewpoint *viewpoint, Arena *arena, Error *error) {
    const Model *model = posed->model;
    const LightSpec *light =
        debug_has(viewpoint->overlays, DEBUG_ALBEDO) ? &even_light : &settings->light;
    int capacity = WORLD_DRAWS + SPARE_DRAWS + FINISH_DRAWS + DRAWS_A_MESH * model->mesh_count +
                   model->part_count;
    *out = (Scene){.size = viewpoint->size,
                   .antialiasing = viewpoint->antialiasing,
                   .background = viewpoint->background,
                   .globals = globals_for(light, viewpoint),
                   .draws = ARENA_NEW(arena, Draw, capacity, error),
                   .draw_capacity = capacity};
    SceneBuilder builder = {out,
                            posed,
                            model,
                            settings,
                            viewpoint,
                            .eye = camera_eye(&viewpoint->camera),
                            .studio = light->style == LIGHT_STUDIO,
                            .shadows = (Shadows)light->shadows,
                            .lighting = light_has_depth(light) ? LIGHTING_DEPTH : 0,
                            .overlays = viewpoint->overlays,
                            .coverage = coverage_begin(&viewpoint->camera, out->size),
                            .backdrop_coverage = coverage_begin(&viewpoint->camera, out->size),
                            .inks = ARENA_NEW(arena, Draw, model->mesh_count, error),
                            .spare_draws = SPARE_DRAWS,
                            .arena = arena,
                            .error = error};
    if (!out->draws || !builder.inks) {
        return false;
    }
    for (int step = 0; step < COUNT_OF(steps); step++) {
        if (!run_step(&builder, step)) {
            return false;
        }
    }
    for (Draw *draw = out->draws; draw < out->draws + out->draw_count; draw++) {
        draw->passes[PASS_COLOR] &=
            !viewpoint->only_ids && (!viewpoint->only_parts || draw->passes[PASS_IDS]);
        draw->passes[PASS_SHADOW] &= !viewpoint->only_ids;
        draw->material.lighting = draw->passes[PASS_COLOR] ? builder.lighting : 0;
    }
    out->area = area_of(&builder.coverage, builder.margin + 2);
    out->backdrop_area = area_of(&builder.backdrop_coverage, 2);
    return true;
}

bool scene_roughen(Scene *out, const Scene *scene, Arena *arena, Error *error) {
    *out = *scene;
    out->antialiasing = AA_NONE;
    out->draws = ARENA_NEW(arena, Draw, scene->draw_count, error);
    for (int i = 0; out->draws && i < scene->draw_count; i++) {
        out->draws[i] = scene->draws[i].material.shader == SHADER_HAIR ? rough_hair(scene->draws[i])
                                                                       : scene->draws[i];
    }
    return out->draws != NULL;
}
