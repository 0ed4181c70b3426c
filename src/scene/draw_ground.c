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

bool draw_ground(Composer *composer) {
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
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

    Vec4 *corners = ARENA_NEW(composer->arena, Vec4, 4, composer->error);
    if (!corners) {
        return false;
    }
    for (int i = 0; i < 4; i++) {
        corners[i] = (Vec4){i & 1 ? ground.high.x : ground.low.x,
                            i & 2 ? ground.high.z : ground.low.z, (float)(i & 1), (float)(i >> 1)};
        coverage_add(&composer->coverage, vec3(corners[i].x, 0, corners[i].y));
    }
    const WorldSpec *world = &staging->world;
    scene_add(composer->scene,
              (Draw){.shader = "ground",
                     .passes = {[PASS_COLOR] = true},
                     .mode = SURFACE_UNDER,
                     .streams = {{corners, 1}},
                     .vertex_count = 4,
                     .indices = indices,
                     .triangle_count = 2,
                     .settings = {vec4_from(color_linear(world->shadow_color), 0),
                                  {world->shadow_strength, world->contact_strength}}});
    return true;
}
