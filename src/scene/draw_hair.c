/* An instanced draw of ribbons. Each is the path of a particle that is launched from its root,
 * falls, and is left behind as the root moves. */
#include "scene/draw_casters.h"

enum {
    MOST_SEGMENTS = 7
};

/* The attributes of hair.vert. */
typedef struct {
    Vec3 root;
    float width;
    Vec3 launch;
    float id;
    Vec3 fall;
    float root_shade;
    Vec3 facing;
    float occlusion;
    Vec3 color;
    float gloss;
} DrawnStrand;

static DrawnStrand drawn_strand(const SceneBuilder *builder, const Strand *strand,
                                const Affine *skinning) {
    const Material *coat = model_coat(builder->model, strand->root.part);
    HairPath path = hair_path(builder->posed, strand, skinning);
    float width = coat->hair.width * builder->model->skeleton->unit * coat->hair.widening;
    /* Short hair hides little of the light, and its roots are in plain sight. */
    float share = min_float(vec3_length(strand->launch) / (0.7F * coat->reach), 1);
    return (DrawnStrand){path.root,
                         width * mix(0.7F, 1, share),
                         path.launch,
                         (float)part_id(strand->root.part),
                         path.fall,
                         coat->hair.root_shade * share,
                         vec3_unit(affine_vector(skinning, strand->facing)),
                         strand->root.occlusion,
                         debug_tint(builder->overlays, strand->color, strand->root.part, -1, 0),
                         coat->hair.gloss};
}

/* The path lies within the triangle of its root, its tip and the point half way through its launch.
 * hair.vert lifts what would be under the floor. */
static bool is_hidden(const Occluders *occluders, const DrawnStrand *strand) {
    Vec3 points[] = {strand->root, vec3_along(strand->root, strand->launch, 0.5F),
                     vec3_add(vec3_add(strand->root, strand->launch), strand->fall)};
    Bounds place = bounds_empty();
    for (int i = 0; i < COUNT_OF(points); i++) {
        if (points[i].y < strand->width) {
            return false;
        }
        place = places_join(place, occluders_place(occluders, points[i], strand->width / 2));
    }
    return occluders_hide(occluders, place);
}

/* Triangles are what hair costs, and a segment strays from its curve by the square of its length.
 * The pose plays no part, so that the count holds through an animation. */
static int segments_for(const SceneBuilder *builder) {
    float pixel = builder->scene->globals.eye.w *
                  vec3_distance(builder->viewpoint->camera.target, builder->eye);
    return (int)min_float(1.5F + sqrtf(longest_coat(builder->model) / pixel) / 3, MOST_SEGMENTS);
}

/* A ribbon has two vertices at each moment but the last, where it comes to a point. Loose hair
 * always has every segment, as its goldens do. */
static bool add_ribbons(SceneBuilder *builder, const DrawnStrand *strands, int count,
                        bool groomed) {
    int segments = groomed ? segments_for(builder) : MOST_SEGMENTS;
    int vertices = 2 * segments + 1;
    int triangles = vertices - 2;
    Vec4 *grid = ARENA_NEW(builder->arena, Vec4, vertices, builder->error);
    uint32_t *indices = ARENA_NEW(builder->arena, uint32_t, 3 * triangles, builder->error);
    if (!grid || !indices) {
        return false;
    }
    for (int i = 0; i < vertices; i++) {
        int moment = i / 2;
        grid[i] = (Vec4){i == vertices - 1 ? 0 : (float)(2 * (i % 2) - 1),
                         (float)moment / (float)segments};
    }
    for (int i = 0; i < 3 * triangles; i++) {
        indices[i] = (uint32_t)(i / 3 + i % 3);
    }
    scene_add(builder->scene,
              (Draw){.material = {SHADER_HAIR, .hair = {builder->studio, groomed}},
                     .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
                     .streams = {{grid, 1}, {strands, sizeof(DrawnStrand) / sizeof(Vec4), true}},
                     .vertex_count = vertices,
                     .instance_count = count,
                     .indices = indices,
                     .triangle_count = triangles});
    return true;
}

Draw rough_hair(Draw draw) {
    static const uint32_t two_segments[] = {0, 1, 8, 1, 8, 9, 8, 9, 2 * MOST_SEGMENTS};
    if (draw.vertex_count > 2 * MOST_SEGMENTS) {
        draw.indices = two_segments;
        draw.triangle_count = COUNT_OF(two_segments) / 3;
        draw.keys.indices = HASH_VALUE(0, two_segments);
    }
    return draw;
}

static bool draw_strands(SceneBuilder *builder, const StrandMesh *hair, bool groomed) {
    const PosedModel *posed = builder->posed;
    DrawnStrand *drawn = ARENA_NEW(builder->arena, DrawnStrand, hair->count, builder->error);
    if (!drawn) {
        return false;
    }
    Vec3 eye = builder->eye;
    int count = 0;
    for (const Strand *strand = hair->strands; strand < hair->strands + hair->count; strand++) {
        if (model_coat(builder->model, strand->root.part)->hair.groomed != groomed) {
            continue;
        }
        Affine skinning = pose_skinning(posed->pose, &strand->root);
        SurfacePoint root = pose_surface(posed->pose, &skinning, &strand->root);
        if (vec3_dot(root.normal, vec3_unit(vec3_sub(eye, root.position))) > -0.45F) {
            const DrawnStrand *own = &drawn[count];
            drawn[count] = drawn_strand(builder, strand, &skinning);
            count += !is_hidden(&builder->occluders, own);
            Vec3 launched = vec3_along(vec3_add(own->root, own->launch), root.normal, own->width);
            coverage_add(&builder->coverage, launched);
            coverage_add(&builder->coverage, vec3_add(launched, own->fall));
        }
    }
    return count == 0 || add_ribbons(builder, drawn, count, groomed);
}

/* Groomed hair has a shader of its own, so a model that has both kinds takes two draws. */
bool draw_hair(SceneBuilder *builder, const PosedMesh *mesh) {
    const Model *model = builder->model;
    const StrandMesh *hair = &mesh->mesh->strands;
    if (hair->count == 0 || debug_has(builder->overlays, DEBUG_PRIMITIVES)) {
        return true;
    }
    bool loose = false;
    bool groomed = false;
    for (int part = 0; part < model->part_count; part++) {
        if (model_wears(model, part, MATERIAL_HAIR)) {
            groomed |= model_coat(model, part)->hair.groomed;
            loose |= !model_coat(model, part)->hair.groomed;
        }
    }
    return (!loose || draw_strands(builder, hair, false)) &&
           (!groomed || draw_strands(builder, hair, true));
}
