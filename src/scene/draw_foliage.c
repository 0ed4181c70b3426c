/* Two instanced draws, however many leaves there are: the leaves, and the shells of ink behind
 * those on the outline. Fragments are the cost, so leaves on the far side are left out and the rest
 * go nearest first. */
#include "scene/leaf_cards.h"

#include <stdlib.h>

typedef struct {
    float distance, facing;
    const Leaf *leaf;
    const PosedLeaf *posed;
} VisibleLeaf;

static int nearest_first(const void *left, const void *right) {
    const VisibleLeaf *a = left;
    const VisibleLeaf *b = right;
    if (a->distance != b->distance) {
        return a->distance < b->distance ? -1 : 1;
    }
    return (int)(a->leaf - b->leaf);
}

/* A leaf on the far side is hidden unless it stands out further than its part curves away. */
static int find_visible(VisibleLeaf *out, const SceneBuilder *builder, const PosedMesh *mesh) {
    int count = 0;
    for (int i = 0; i < mesh->mesh->leaves.leaf_count; i++) {
        const Leaf *leaf = &mesh->mesh->leaves.leaves[i];
        const Material *coat = model_coat(builder->model, leaf->root.part);
        Vec3 to_eye = vec3_sub(builder->eye, mesh->leaves[i].middle);
        float distance = vec3_length(to_eye);
        float facing =
            vec3_dot(mesh->leaves[i].surface_normal, to_eye) / max_float(distance, 1e-9F);
        float hidden_share = coat->leaf.part_radius / (coat->leaf.part_radius + coat->reach);
        if (facing > 0 || leaf->kind == LEAF_TENDRIL ||
            1 - facing * facing > 0.9F * hidden_share * hidden_share) {
            out[count++] = (VisibleLeaf){distance, facing, leaf, &mesh->leaves[i]};
        }
    }
    qsort(out, (size_t)count, sizeof *out, nearest_first);
    return count;
}

static DrawnLeaf drawn_leaf(const SceneBuilder *builder, const LeafMesh *mesh,
                            VisibleLeaf visible) {
    const Leaf *leaf = visible.leaf;
    const LeafMaterial *material = &model_coat(builder->model, leaf->root.part)->leaf;
    return (DrawnLeaf){
        visible.posed->middle,
        visible.posed->length,
        visible.posed->along,
        leaf->phase,
        visible.posed->across,
        mesh->half_widths[leaf->sprite],
        visible.posed->clump_normal,
        (float)leaf->sprite,
        debug_tint(builder->overlays, leaf->color, leaf->root.part, leaf->cluster, 0),
        (float)part_id(leaf->root.part),
        .ink = debug_has(builder->overlays, DEBUG_ALBEDO) ? 0 : material->interior_ink,
        .wind = material->wind,
        .flower = leaf->kind == LEAF_FLOWER ? 1 : 0,
        .shade = leaf->shade,
        .lift = leaf->kind == LEAF_FLOWER ? 0 : material->lift,
    };
}

/* A leaf that lies along the surface is a mere scratch at the outline, so there it turns to show
 * its face, as an illustrator would draw it. It sinks as far as keeps it within its displacement
 * or, if it is lifted, about as low as its tip was, so that the outline follows the clumps. */
static void turn_to_viewer(DrawnLeaf *drawn, const SceneBuilder *builder, VisibleLeaf visible) {
    bool tendril = visible.leaf->kind == LEAF_TENDRIL;
    Vec3 to_eye = vec3_unit(vec3_sub(builder->eye, drawn->middle));
    Vec3 normal = visible.posed->surface_normal;
    Vec3 up = vec3_cross(drawn->across, drawn->along);
    float turn = tendril ? 0 : smoothstep(0.8F, 0.2F, visible.facing);
    float lift = model_coat(builder->model, visible.leaf->root.part)->leaf.lift;
    float tip = drawn->length * (0.5F * vec3_dot(drawn->along, normal) + 0.06F);
    float headroom = visible.posed->headroom - lift * max_float(visible.posed->headroom - tip, 0);
    up = vec3_unit(vec3_mix(up, to_eye, 0.72F * turn));
    drawn->along =
        vec3_unit(vec3_flatten(vec3_along(drawn->along, normal, (1.1F + 0.6F * lift) * turn), up));
    drawn->across = vec3_cross(drawn->along, up);
    float standing =
        drawn->length * max_float(fabsf(vec3_dot(drawn->along, normal)) / 2,
                                  fabsf(vec3_dot(drawn->across, normal)) * drawn->half_width);
    drawn->middle = vec3_along(drawn->middle, normal, -turn * max_float(standing - headroom, 0));
}

/* Turns a leaf into its shell. Returns false when it is not near enough to the outline for one. */
static bool make_shell(DrawnLeaf *drawn, const SceneBuilder *builder, VisibleLeaf visible) {
    const Leaf *leaf = visible.leaf;
    const LeafMaterial *spec = &model_coat(builder->model, leaf->root.part)->leaf;
    float edge_on =
        leaf->kind == LEAF_TENDRIL ? spec->ink_threshold - 0.2F : 1 - max_float(visible.facing, 0);
    float weight = smoothstep(spec->ink_threshold - 0.4F, spec->ink_threshold, edge_on);
    /* Even in weight, whatever the size of this leaf. */
    drawn->shell = spec->ink_shell * weight * builder->model->ink.strength * spec->usual_length /
                   max_float(leaf->length, 1e-9F);
    drawn->ink = spec->silhouette_ink;
    /* A white flower would make a grey gap in the line. */
    drawn->color = vec3_scale(drawn->color, 1 - 0.8F * spec->lift * drawn->flower);
    return weight > 0.2F && drawn->shell > 0 && spec->silhouette_ink > 0 &&
           !debug_has(builder->overlays, DEBUG_ALBEDO);
}

static Draw make_draw(const SceneBuilder *builder, const LeafMesh *mesh, const DrawnLeaf *leaves,
                      int count, bool shells) {
    static const Vec4 grid[] = {{-1, 0},   {0, 0},  {1, 0}, {-1, 0.5F}, {0, 0.5F},
                                {1, 0.5F}, {-1, 1}, {0, 1}, {1, 1}};
    const double gust_hz = 0.4;
    const double flutter_hz = 1.3;
    double time = builder->posed->pose->time;
    bool shaded = false;
    for (int i = 0; i < count && !shells; i++) {
        shaded |= leaves[i].shade.stalk > 0 || leaves[i].lift > 0;
    }
    return (Draw){
        .material = {SHADER_LEAF,
                     .leaf = {.outline = shells,
                              .shaded = shaded,
                              .ink_color = builder->model->ink.color,
                              .gust_phase = (float)fmod(gust_hz * time, 1),
                              .flutter_phase = (float)fmod(flutter_hz * time, 1),
                              .sprite_count = (float)mesh->sprite_count,
                              .samples_a_pixel =
                                  builder->scene->antialiasing == AA_SUPERSAMPLE ? 2 : 1}},
        .passes = {[PASS_COLOR] = true, [PASS_IDS] = true},
        .streams = {{grid, 1}, {leaves, sizeof(DrawnLeaf) / sizeof(Vec4), true}},
        .vertex_count = COUNT_OF(grid),
        .instance_count = count,
        .indices = leaf_card_indices,
        .triangle_count = COUNT_OF(leaf_card_indices) / 3,
        .texture = builder->model->textures[mesh->texture]};
}

/* `leaves` are the draw's instances. */
static void trim_cards(Draw *draw, DrawnLeaf *leaves, const SceneBuilder *builder) {
    int count = 0;
    for (int i = 0; i < draw->instance_count; i++) {
        leaves[count] = leaves[i];
        count += leaf_card_trim(&leaves[count], &draw->material.leaf, &draw->texture, builder);
    }
    draw->instance_count = count;
}

bool draw_foliage(SceneBuilder *builder, const PosedMesh *mesh) {
    const LeafMesh *foliage = &mesh->mesh->leaves;
    int total = foliage->leaf_count;
    if (total == 0 || debug_has(builder->overlays, DEBUG_PRIMITIVES)) {
        return true;
    }
    VisibleLeaf *visible = ARENA_NEW(builder->arena, VisibleLeaf, total, builder->error);
    DrawnLeaf *leaves = ARENA_NEW(builder->arena, DrawnLeaf, 2 * total, builder->error);
    if (!visible || !leaves) {
        return false;
    }
    int count = find_visible(visible, builder, mesh);
    DrawnLeaf *shells = leaves + count;
    int shell_count = 0;
    for (int i = 0; i < count; i++) {
        leaves[i] = drawn_leaf(builder, foliage, visible[i]);
        turn_to_viewer(&leaves[i], builder, visible[i]);
        shells[shell_count] = leaves[i];
        shell_count += make_shell(&shells[shell_count], builder, visible[i]);
        Bounds around = bounds_grown((Bounds){leaves[i].middle, leaves[i].middle},
                                     (0.62F + 0.12F * leaves[i].wind) * leaves[i].length);
        for (int corner = 0; corner < 8; corner++) {
            coverage_add(&builder->coverage, bounds_corner(around, corner));
        }
    }
    Draw draw = make_draw(builder, foliage, leaves, count, false);
    trim_cards(&draw, leaves, builder);
    if (draw.instance_count > 0) {
        scene_add(builder->scene, draw);
    }
    Draw *waiting = waiting_ink(builder, mesh);
    *waiting = make_draw(builder, foliage, shells, shell_count, true);
    trim_cards(waiting, shells, builder);
    *waiting = waiting->instance_count > 0 ? *waiting : (Draw){0};
    return true;
}
