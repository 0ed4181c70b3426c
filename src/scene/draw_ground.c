/* The paper is the background itself. Only the shadow is drawn, and only where it can fall. */
#include "scene/draw_casters.h"

/* Shears the model onto the ground along the light, with height as depth. */
static Matrix shadow_matrix(Vec3 lean, Bounds ground, float ground_height, float height) {
    Vec3 size = bounds_size(ground);
    Vec3 centre = bounds_centre(ground);
    Matrix matrix = {.x = {2 / size.x, 0, 0, 0},
                     .y = {2 * lean.x / size.x, 2 * lean.z / size.z, 0.5F / height, 0},
                     .z = {0, 2 / size.z, 0, 0},
                     .w = {-2 * centre.x / size.x, -2 * centre.z / size.z, 0, 1}};
    if (ground_height != 0) {
        matrix.w = vec4_from(vec3_along(vec3_of(matrix.w), vec3_of(matrix.y), -ground_height), 1);
    }
    return matrix;
}

enum {
    FINE_CUTS = 24
};

/* Where a point's shadow falls, at a height of 0. */
static Vec3 cast_down(Vec3 point, Vec3 lean, float ground_height) {
    return vec3_along(vec3_level(point), lean, point.y - ground_height);
}

static int cell_at(float place, float low, float high) {
    return (int)min_float(max_float((place - low) / (high - low) * FINE_CUTS, 0), FINE_CUTS - 1);
}

/* Sets a bit in `rows` for each cell of a finely cut ground that the shadow can reach. A long one
 * leaves most of its rectangle bare. */
static void mark_shaded_cells(uint32_t *rows, const SceneBuilder *builder, Bounds ground) {
    const SceneSettings *settings = builder->settings;
    Vec3 lean = settings_shadow_lean(settings);
    float margin = settings_shadow_reach(settings, builder->model->skeleton->size) +
                   longest_coat(builder->model) * (1 + vec3_length(lean));
    for (int n = 0; n < builder->model->mesh_count; n++) {
        const PosedMesh *mesh = &builder->posed->meshes[n];
        const TriangleMesh *skin = &mesh->mesh->triangles;
        for (int first = 0; mesh->vertices && first < 3 * skin->triangle_count; first += 3) {
            Bounds cast = bounds_empty();
            for (int i = first; i < first + 3; i++) {
                cast = bounds_with(cast, cast_down(mesh->vertices[skin->indices[i]].position, lean,
                                                   settings->ground_height));
            }
            cast = bounds_grown(cast, margin);
            uint32_t columns = (2U << cell_at(cast.high.x, ground.low.x, ground.high.x)) -
                               (1U << cell_at(cast.low.x, ground.low.x, ground.high.x));
            int last = cell_at(cast.high.z, ground.low.z, ground.high.z);
            for (int row = cell_at(cast.low.z, ground.low.z, ground.high.z); row <= last; row++) {
                rows[row] |= columns;
            }
        }
    }
}

/* Whether one sample a pixel shows the shadow as four would. Far off or edge on, it does not. */
static bool looks_smooth(const SceneBuilder *builder, Bounds ground) {
    Vec3 to_eye = vec3_sub(builder->eye, bounds_centre(ground));
    to_eye.y -= builder->settings->ground_height;
    Vec3 size = bounds_size(ground);
    float texel =
        min_float(size.x, size.z) / (float)shadow_filters[builder->scene->shadow.filter].side;
    float pixel = builder->scene->globals.eye.w * vec3_dot(to_eye, to_eye) / fabsf(to_eye.y);
    return texel > pixel;
}

/* On scenery it is laid just over the ground, and bends with a planet. Its vertices read the
 * shadows of scenery. */
static bool add_ground(SceneBuilder *builder, Bounds ground) {
    const WorldSpec *world = &builder->settings->world;
    const Scenery *scenery = &builder->settings->scenery;
    bool on_solids = builder->viewpoint->shows_world && scenery->triangle_count > 0;
    bool on_scenery = on_solids || (builder->viewpoint->shows_world && world->sky.count > 0);
    /* ground.vert bends it about the origin. */
    bool bends = on_scenery && vec3_length(vec3_level(settings_ground(builder->settings))) == 0;
    float radius = bends ? scenery->radius * scenery->unit : 0;
    float height = builder->settings->ground_height;
    bool is_backdrop = !on_solids && looks_smooth(builder, ground);
    bool is_fine = builder->lighting & LIGHTING_SCENERY_SHADOWS;
    uint32_t cuts = is_fine ? FINE_CUTS : radius > 0 ? 8 : 1;
    uint32_t shaded[FINE_CUTS] = {0};
    if (is_fine) {
        mark_shaded_cells(shaded, builder, ground);
    }
    uint32_t side = cuts + 1;
    Vec4 *corners = ARENA_NEW(builder->arena, Vec4, side * side, builder->error);
    uint32_t *indices = ARENA_NEW(builder->arena, uint32_t, 6 * cuts * cuts, builder->error);
    if (!corners || !indices) {
        return false;
    }
    int cells = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i % side;
        uint32_t row = i / side;
        Vec2 at = {(float)column / (float)cuts, (float)row / (float)cuts};
        corners[i] = (Vec4){ground.low.x * (1 - at.x) + ground.high.x * at.x,
                            ground.low.z * (1 - at.y) + ground.high.z * at.y, at.x, at.y};
        coverage_add(is_backdrop ? &builder->backdrop_coverage : &builder->coverage,
                     vec3(corners[i].x, height, corners[i].y));
        if (column < cuts && row < cuts && (!is_fine || shaded[row] >> column & 1U)) {
            memcpy(indices + 6 * cells++,
                   (uint32_t[]){i, i + 1, i + side, i + side, i + 1, i + side + 1}, 6 * sizeof i);
        }
    }
    GroundShading shading = {color_linear(world->shadow_color),
                             {world->shadow_strength, world->contact_strength},
                             .lift = height +
                                     (on_scenery ? 0.004F * builder->model->skeleton->size : 0),
                             .curvature = radius > 0 ? 0.5F / radius : 0,
                             .runs_off = builder->shadows == SHADOWS_ALL && on_solids};
    scene_add(builder->scene, (Draw){.material = {SHADER_GROUND, .ground = shading},
                                     .passes = {[PASS_COLOR] = true},
                                     .mode = on_scenery ? SURFACE_DECAL : SURFACE_UNDER,
                                     .is_backdrop = is_backdrop,
                                     .streams = {{corners, 1}},
                                     .vertex_count = (int)(side * side),
                                     .indices = indices,
                                     .triangle_count = 2 * cells});
    return true;
}

/* Room for coats, and texels that stay where they are as the model moves. */
static Bounds steadied(const SceneBuilder *builder, Bounds ground) {
    float model_size = builder->model->skeleton->size;
    int texels = shadow_filters[FILTER_LAYERED].side;
    ground = bounds_grown(ground, longest_coat(builder->model));
    Span x = span_steadied((Span){ground.low.x, ground.high.x}, model_size, texels);
    Span z = span_steadied((Span){ground.low.z, ground.high.z}, model_size, texels);
    return (Bounds){{x.low, 0, z.low}, {x.high, 0, z.high}};
}

bool draw_ground(SceneBuilder *builder) {
    const SceneSettings *settings = builder->settings;
    float model_size = builder->model->skeleton->size;
    if (builder->shadows == SHADOWS_NONE || builder->viewpoint->no_ground) {
        return true;
    }
    Vec3 lean = settings_shadow_lean(settings);
    Bounds ground = bounds_empty();
    for (int n = 0; n < builder->model->mesh_count; n++) {
        const PosedMesh *mesh = &builder->posed->meshes[n];
        for (int i = 0; mesh->vertices && i < mesh->mesh->triangles.vertex_count; i++) {
            Vec3 point = mesh->vertices[i].position;
            ground = bounds_with(ground, cast_down(point, lean, settings->ground_height));
        }
    }
    float reach = settings_shadow_reach(settings, model_size);
    bool is_true = builder->shadows == SHADOWS_ALL;
    ground = bounds_grown(ground, 1.1F * reach);
    ground = is_true ? steadied(builder, ground) : ground;
    Vec3 size = bounds_size(ground);
    builder->scene->shadow =
        (ShadowMap){shadow_matrix(lean, ground, settings->ground_height, model_size),
                    {.widest_blur = {reach / size.x, reach / size.z},
                     .lean = {lean.x, lean.z},
                     .blur_in_sizes = reach / model_size},
                    is_true ? FILTER_LAYERED : settings->world.shadow,
                    .is_used = true};
    return add_ground(builder, ground);
}
