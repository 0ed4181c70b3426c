/* The sky, the props and the planet. The model stays at the origin, so they move the other way.
 */
#include "model/ground.h"
#include "scene/draws.h"

static Affine planet_frame(const Scenery *scenery, Vec3 travel) {
    Affine roll = ground_roll(scenery->radius * scenery->unit, travel);
    Affine frame =
        affine_compose(roll, affine_scaling(vec3(scenery->unit, scenery->unit, scenery->unit)));
    frame.origin.y = -scenery->radius * scenery->unit;
    return frame;
}

/* How a draw of scenery takes shadows: see SceneryShading. */
typedef struct {
    bool near_model, by_vertex;
} Piece;

static void add_draw(SceneBuilder *builder, const SceneryMesh *mesh, const Affine *frame,
                     Piece piece) {
    const WorldSpec *world = &builder->settings->world;
    Color haze = world->sky.count > 0 ? world->sky.colors[1] : world->paper;
    if (mesh->triangle_count == 0) {
        return;
    }
    SceneryShading shading = {.studio = builder->studio,
                              .to_world = *frame,
                              .haze_color = color_linear(haze),
                              .haze_density = world->haze / builder->settings->scenery.unit,
                              .turfed = world->turf > 0,
                              .turf = world->turf,
                              .near_model = piece.near_model,
                              .shadowed_by_vertex = piece.by_vertex};
    scene_add(builder->scene,
              (Draw){.material = {SHADER_SCENERY, mesh->paint_layers, .scenery = shading},
                     .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
                     .streams = {{mesh->vertices, sizeof(SceneryVertex) / sizeof(Vec4)},
                                 {mesh->paint, 3 * mesh->paint_layers}},
                     .vertex_count = mesh->vertex_count,
                     .indices = mesh->indices,
                     .triangle_count = mesh->triangle_count,
                     .keys.streams = {mesh->vertex_hash}});
}

/* Whether a triangle stands clear of the ground, where one of the key's maps sees it. */
static bool stands_in_map(const SceneBuilder *builder, int map, const SceneryMesh *mesh,
                          const uint32_t *corners, const Affine *frame) {
    const Matrix *to_map = &builder->scene->globals.to_key_maps[map];
    Affine seen_by_key = {vec3_of(to_map->x), vec3_of(to_map->y), vec3_of(to_map->z),
                          vec3_of(to_map->w)};
    Bounds seen = bounds_empty();
    float top = -INFINITY;
    for (int i = 0; i < 3; i++) {
        Vec3 point = affine_point(frame, vec3_of(mesh->vertices[corners[i]].position));
        seen = bounds_with(seen, affine_point(&seen_by_key, point));
        top = max_float(top, point.y - builder->settings->ground_height);
    }
    return top > 0.02F * builder->model->skeleton->size && seen.low.x < 1 && seen.high.x > -1 &&
           seen.low.y < 1 && seen.high.y > -1 &&
           (map == KEY_MAP_MODEL || (seen.low.z < 1 && seen.high.z > -1));
}

/* A bare floor needs no map, and so no fetch for each of its pixels. */
static bool props_cast(const SceneBuilder *builder, const SceneryMesh *props, const Affine *frame) {
    for (int i = 0; i < props->triangle_count; i++) {
        if (stands_in_map(builder, KEY_MAP_SCENERY, props, props->indices + 3 * i, frame)) {
            return true;
        }
    }
    return false;
}

/* Moves to a draw of their own the triangles that the model can shade. The ground's shadow is
 * draw_ground's. */
static void split_off_near_model(SceneBuilder *builder, SceneryMesh *kept, const Affine *frame,
                                 bool by_vertex) {
    SceneryMesh near = *kept;
    near.triangle_count = 0;
    for (int i = 0; i < kept->triangle_count; i++) {
        uint32_t *corners = kept->indices + 3 * i;
        if (stands_in_map(builder, KEY_MAP_MODEL, kept, corners, frame)) {
            uint32_t *slot = near.indices + 3 * near.triangle_count++;
            for (int n = 0; n < 3; n++) {
                uint32_t moved = slot[n];
                slot[n] = corners[n];
                corners[n] = moved;
            }
        }
    }
    kept->indices += 3 * near.triangle_count;
    kept->triangle_count -= near.triangle_count;
    add_draw(builder, &near, frame, (Piece){true, by_vertex});
}

/* A tree that is left out of the picture still casts its shadow, so that all views share a map. */
static void add_caster(SceneBuilder *builder, const SceneryMesh *mesh, const Affine *frame) {
    builder->lighting |= LIGHTING_SCENERY_SHADOWS;
    scene_add(builder->scene,
              (Draw){.material = {SHADER_SCENERY, .scenery = {.to_world = *frame}},
                     .passes = {[PASS_SCENERY_SHADOW] = true},
                     .culls = CULL_BACK,
                     .streams = {{mesh->vertices, sizeof(SceneryVertex) / sizeof(Vec4)}},
                     .vertex_count = mesh->vertex_count,
                     .indices = mesh->indices,
                     .triangle_count = mesh->triangle_count,
                     .keys.streams = {mesh->vertex_hash}});
}

/* Whether some of a tree is in the picture, and none of it in the way. */
static bool shows(const SceneBuilder *builder, const Tree *tree, const Affine *frame) {
    enum {
        STOPS = 6
    };
    const Skeleton *skeleton = builder->model->skeleton;
    const Camera *camera = &builder->viewpoint->camera;
    Affine eye = camera_frame(camera);
    eye.origin = builder->eye;
    Affine view = affine_inverse(eye);
    Vec3 middle = settings_ground(builder->settings);
    middle.y = (middle.y + skeleton->bounds.high.y * skeleton->unit) / 2;
    Vec3 model = affine_point(&view, middle);
    PixelSize size = builder->scene->size;
    float slope = camera_eye_slope(camera);
    float reach = builder->settings->scenery.unit * (tree->spread + tree->height / STOPS);
    bool seen = false;
    for (int stop = 0; stop <= STOPS; stop++) {
        Vec3 at = affine_point(&view,
                               affine_point(frame, vec3_along(tree->foot, tree->up,
                                                              tree->height * (float)stop / STOPS)));
        float half = slope * (reach - at.z);
        seen |= at.z < reach && fabsf(at.y) < half + 1.3F * reach &&
                fabsf(at.x) < half * (float)size.width / (float)size.height + 1.3F * reach;
        Vec3 aside = vec3_sub(at, vec3_scale(model, at.z / model.z));
        if (builder->viewpoint->keeps_clear && at.z > model.z && at.z < reach &&
            vec3_length(aside) < reach + 0.6F * skeleton->size) {
            return false;
        }
    }
    return seen;
}

static void keep_facing(SceneryMesh *kept, const SceneryMesh *mesh, int first, int count,
                        Vec3 eye) {
    for (const uint32_t *at = mesh->indices + 3 * first; at < mesh->indices + 3 * (first + count);
         at += 3) {
        Vec3 a = vec3_of(mesh->vertices[at[0]].position);
        Vec3 normal = triangle_normal(a, vec3_of(mesh->vertices[at[1]].position),
                                      vec3_of(mesh->vertices[at[2]].position));
        if (vec3_dot(normal, vec3_sub(eye, a)) > 0) {
            memcpy(kept->indices + 3 * kept->triangle_count++, at, 3 * sizeof *at);
        }
    }
}

/* The first `ground` triangles are always candidates; the rest are trees. */
static bool draw_mesh(SceneBuilder *builder, const SceneryMesh *mesh, int ground, Affine frame) {
    const Scenery *scenery = &builder->settings->scenery;
    Affine inverse = affine_inverse(frame);
    Vec3 eye = affine_point(&inverse, builder->eye);
    SceneryMesh kept = *mesh;
    kept.triangle_count = 0;
    kept.indices = ARENA_NEW(builder->arena, uint32_t, 3 * mesh->triangle_count, builder->error);
    if (!kept.indices) {
        return false;
    }
    bool casts = builder->shadows == SHADOWS_ALL && !builder->viewpoint->only_ids;
    bool is_props = mesh == &scenery->props;
    if (casts && (!is_props || props_cast(builder, mesh, &frame))) {
        add_caster(builder, mesh, &frame);
    }
    keep_facing(&kept, mesh, 0, ground, eye);
    SceneryMesh trees = kept;
    trees.indices += 3 * kept.triangle_count;
    trees.triangle_count = 0;
    for (int i = 0; ground < mesh->triangle_count && i < scenery->tree_count; i++) {
        const Tree *tree = &scenery->trees[i];
        keep_facing(&trees, mesh, tree->first_triangle,
                    shows(builder, tree, &frame) ? tree->triangle_count : 0, eye);
    }
    if (casts) {
        split_off_near_model(builder, &kept, &frame, false);
        split_off_near_model(builder, &trees, &frame, true);
    }
    add_draw(builder, &kept, &frame, (Piece){0});
    add_draw(builder, &trees, &frame, (Piece){.by_vertex = casts});
    return true;
}

static void draw_sky(SceneBuilder *builder) {
    enum {
        CLOUD_TRIANGLES = 30 /* see cloud.vert */
    };
    const WorldSpec *world = &builder->settings->world;
    SkyShading sky = {color_linear(world->sky.colors[0]), color_linear(world->sky.colors[1])};
    scene_add(builder->scene, (Draw){.material = {SHADER_SKY, .sky = sky},
                                     .passes = {[PASS_COLOR] = true},
                                     .mode = SURFACE_UNDER,
                                     .is_backdrop = true,
                                     .triangle_count = 1});
    coverage_fill(&builder->backdrop_coverage);
    if (world->clouds > 0) {
        coverage_fill(&builder->coverage);
        Vec3 right = camera_frame(&builder->viewpoint->camera).x;
        PixelSize size = builder->scene->size;
        CloudShading cloud = {color_linear(world->cloud_color),
                              sky.top_color,
                              sky.haze_color,
                              {-right.z, right.x},
                              (float)size.width / (float)size.height};
        scene_add(builder->scene, (Draw){.material = {SHADER_CLOUD, .cloud = cloud},
                                         .passes = {[PASS_COLOR] = true},
                                         .mode = SURFACE_SOLID,
                                         .triangle_count = CLOUD_TRIANGLES * world->clouds});
    }
}

bool draw_scenery(SceneBuilder *builder) {
    const Scenery *scenery = &builder->settings->scenery;
    ColorList sky = builder->settings->world.sky;
    if (!builder->viewpoint->shows_world || debug_has(builder->overlays, DEBUG_ALBEDO) ||
        (sky.count == 0 && scenery->triangle_count == 0)) {
        return true;
    }
    if (scenery->triangle_count > 0) {
        coverage_fill(&builder->coverage);
    }
    Vec3 travel = builder->posed->pose->travel;
    Affine ground = affine_scaling(vec3(scenery->unit, scenery->unit, scenery->unit));
    Vec3 site = settings_ground(builder->settings);
    ground.origin = vec3_scale(vec3_sub(travel, site), -1);
    if (scenery->radius > 0) {
        Affine planet = planet_frame(scenery, travel);
        planet.origin = vec3_add(planet.origin, site);
        ground = affine_compose(planet, affine_translation(vec3(0, scenery->radius, 0)));
        if (!draw_mesh(builder, &scenery->planet, scenery->ground_triangles, planet)) {
            return false;
        }
    }
    if (scenery->props.triangle_count > 0 &&
        !draw_mesh(builder, &scenery->props, scenery->props.triangle_count, ground)) {
        return false;
    }
    if (sky.count > 0) {
        draw_sky(builder);
    }
    return true;
}
