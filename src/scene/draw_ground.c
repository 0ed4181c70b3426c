/* The paper is the background itself. Only the shadow is drawn, and only where it can fall. */
#include "scene/compose.h"

/* Shears the creature onto the ground along the light, with height as depth. */
static Matrix shadow_matrix(const Staging *staging, Bounds ground, float height) {
    Vec3 lean = staging_shadow_of(staging, vec3(0, 1, 0));
    Vec3 size = bounds_size(ground);
    Vec3 centre = bounds_centre(ground);
    return (Matrix){.x = {2 / size.x, 0, 0, 0},
                    .y = {2 * lean.x / size.x, 2 * lean.z / size.z, 0.5F / height, 0},
                    .z = {0, 2 / size.z, 0, 0},
                    .w = {-2 * centre.x / size.x, -2 * centre.z / size.z, 0, 1}};
}

/* On scenery it is laid just over the ground, and bends with a planet. */
static bool add_sheet(Composer *composer, Bounds ground) {
    const Subject *subject = composer->figure->subject;
    bool on_scenery = composer->viewpoint->shows_world && (subject->scenery->triangle_count > 0 ||
                                                           subject->staging.world.sky.count > 0);
    float radius = on_scenery ? subject->scenery->radius * subject->scenery->unit : 0;
    uint32_t cuts = radius > 0 ? 8 : 1;
    uint32_t side = cuts + 1;
    Vec4 *corners = ARENA_NEW(composer->arena, Vec4, side * side, composer->error);
    uint32_t *indices = ARENA_NEW(composer->arena, uint32_t, 6 * cuts * cuts, composer->error);
    if (!corners || !indices) {
        return false;
    }
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t column = i % side;
        uint32_t row = i / side;
        Vec2 at = {(float)column / (float)cuts, (float)row / (float)cuts};
        corners[i] = (Vec4){ground.low.x * (1 - at.x) + ground.high.x * at.x,
                            ground.low.z * (1 - at.y) + ground.high.z * at.y, at.x, at.y};
        coverage_add(&composer->coverage, vec3(corners[i].x, 0, corners[i].y));
        if (column < cuts && row < cuts) {
            memcpy(indices + 6 * (row * cuts + column),
                   (uint32_t[]){i, i + 1, i + side, i + side, i + 1, i + side + 1}, 6 * sizeof i);
        }
    }
    const WorldSpec *world = &subject->staging.world;
    scene_add(composer->scene, (Draw){.shader = "ground",
                                      .passes = {[PASS_COLOR] = true},
                                      .mode = on_scenery ? SURFACE_DECAL : SURFACE_UNDER,
                                      .streams = {{corners, 1}},
                                      .vertex_count = (int)(side * side),
                                      .indices = indices,
                                      .triangle_count = (int)(2 * cuts * cuts),
                                      .settings = {vec4_from(color_linear(world->shadow_color), 0),
                                                   {world->shadow_strength, world->contact_strength,
                                                    on_scenery ? 0.004F * subject->size : 0,
                                                    radius > 0 ? 0.5F / radius : 0}}});
    return true;
}

bool draw_ground(Composer *composer) {
    const Figure *figure = composer->figure;
    const Staging *staging = &figure->subject->staging;
    Vec3 lean = staging_shadow_of(staging, vec3(0, 1, 0));
    Bounds ground = bounds_empty();
    for (int i = 0; i < figure->body->skin.vertex_count; i++) {
        Vec3 point = figure->vertices[i].position;
        ground = bounds_with(ground, vec3_along(vec3(point.x, 0, point.z), lean, point.y));
    }
    float reach = staging_shadow_reach(staging, figure->subject->size);
    ground = bounds_grown(ground, 1.1F * reach);
    Vec3 size = bounds_size(ground);
    composer->scene->shadow =
        (ShadowMap){shadow_matrix(staging, ground, figure->subject->size),
                    {{reach / size.x, reach / size.z, figure->subject->size / size.x,
                      figure->subject->size / size.z},
                     {lean.x, lean.z, reach / figure->subject->size}},
                    staging->world.shadow};

    return add_sheet(composer, ground);
}
