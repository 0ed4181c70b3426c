/* The overlays that are lines. Those that are colours are in debug_tint. */
#include "scene/draws.h"

static float size_of(const SceneBuilder *builder) {
    return builder->model->skeleton->size;
}

/* In metres. */
static float coat_reach_at(const SceneBuilder *builder, const PosedMesh *mesh, int vertex) {
    return model_coat_reach(builder->model, mesh->mesh->triangles.vertices[vertex].part) *
           builder->model->skeleton->unit;
}

static void add_clusters(LineList *list, const SceneBuilder *builder, const PosedMesh *mesh) {
    const Pose *pose = builder->posed->pose;
    const LeafMesh *foliage = &mesh->mesh->leaves;
    const Skin *skin = &pose->skeleton->skins[mesh->mesh->skin];
    line_list_style(list, vec3(1, 1, 1), 1.2F, 0.08F * size_of(builder));
    for (int i = 0; i < foliage->cluster_count; i++) {
        const Cluster *cluster = &foliage->clusters[i];
        for (int n = skin->first_joint; n < skin->first_joint + skin->joint_count; n++) {
            if (pose->skeleton->joints[n].node == builder->model->parts[cluster->part].node) {
                line_list_add_ring(list, &pose->joints[n], cluster->centre, cluster->radius);
            }
        }
    }
}

static void add_leaves(LineList *list, const SceneBuilder *builder, const PosedMesh *mesh) {
    line_list_style(list, vec3(1, 0.25F, 0.6F), 1.2F, 0.01F * size_of(builder));
    for (int i = 0; i < mesh->mesh->leaves.leaf_count; i++) {
        const PosedLeaf *leaf = &mesh->leaves[i];
        line_list_add(list, vec3_along(leaf->middle, leaf->along, -leaf->length / 2),
                      vec3_along(leaf->middle, leaf->along, leaf->length / 2));
    }
}

/* Dots on the surface that each coat must stay within, and the box around it all. */
static void add_bounds(LineList *list, const SceneBuilder *builder, const PosedMesh *mesh) {
    Bounds box = bounds_empty();
    line_list_style(list, vec3(0.9F, 0.2F, 0.05F), 2, 0);
    for (int i = 0; i < mesh->mesh->triangles.vertex_count; i++) {
        float reach = coat_reach_at(builder, mesh, i);
        Vec3 point = vec3_along(mesh->vertices[i].position, mesh->vertices[i].normal, reach);
        box = bounds_with(box, point);
        if (reach > 0) {
            line_list_add(list, point, point);
        }
    }
    line_list_style(list, vec3(0.9F, 0.2F, 0.05F), 1, 0);
    for (int corner = 0; corner < 8; corner++) {
        for (int axis = 1; axis < 8; axis *= 2) {
            if (!(corner & axis)) {
                line_list_add(list, bounds_corner(box, corner), bounds_corner(box, corner | axis));
            }
        }
    }
}

static void add_normals(LineList *list, const SceneBuilder *builder, const PosedMesh *mesh) {
    for (int i = 0; i < mesh->mesh->triangles.vertex_count; i += 2) {
        const PosedVertex *vertex = &mesh->vertices[i];
        Vec3 color = vec3_along(vec3(0.5F, 0.5F, 0.5F), vertex->normal, 0.5F);
        float length = 0.03F * size_of(builder) + coat_reach_at(builder, mesh, i);
        line_list_style(list, vec3_mul(color, color), 1, 0);
        line_list_add(list, vertex->position, vec3_along(vertex->position, vertex->normal, length));
    }
}

static void add_edges(LineList *list, const SceneBuilder *builder, const PosedMesh *mesh) {
    const TriangleMesh *triangles = &mesh->mesh->triangles;
    line_list_style(list, vec3(0.01F, 0.01F, 0.015F), 0.7F, 0.003F * size_of(builder));
    for (int i = 0; i < 3 * triangles->triangle_count; i++) {
        line_list_add(list, mesh->vertices[triangles->indices[i]].position,
                      mesh->vertices[triangles->indices[i % 3 == 2 ? i - 2 : i + 1]].position);
    }
}

static void add_key_ray(LineList *list, const SceneBuilder *builder) {
    const Skeleton *skeleton = builder->model->skeleton;
    Vec3 key = light_key_direction(&builder->settings->light);
    Vec3 centre = vec3_scale(bounds_centre(skeleton->bounds), skeleton->unit);
    line_list_style(list, vec3(1, 0.6F, 0), 3, 0);
    line_list_add(list, centre, vec3_along(centre, key, 0.55F * skeleton->size));
}

static void add_overlays(LineList *list, const SceneBuilder *builder) {
    static const struct {
        Overlay overlay;
        MeshKind kind;
        void (*add)(LineList *list, const SceneBuilder *builder, const PosedMesh *mesh);
    } overlays[] = {{DEBUG_CLUSTERS, MESH_LEAVES, add_clusters},
                    {DEBUG_LEAVES, MESH_LEAVES, add_leaves},
                    {DEBUG_BOUNDS, MESH_TRIANGLES, add_bounds},
                    {DEBUG_NORMALS, MESH_TRIANGLES, add_normals},
                    {DEBUG_WIREFRAME, MESH_TRIANGLES, add_edges}};
    const LineList *guides = &builder->viewpoint->guides.lines;
    for (int i = 0; i < guides->count; i++) {
        list->style = guides->lines[i];
        line_list_add(list, guides->lines[i].from, guides->lines[i].to);
    }
    for (int row = 0; row < COUNT_OF(overlays); row++) {
        for (int i = 0; i < builder->model->mesh_count; i++) {
            const PosedMesh *mesh = &builder->posed->meshes[i];
            if (debug_has(builder->overlays, overlays[row].overlay) &&
                mesh->mesh->kind == overlays[row].kind) {
                overlays[row].add(list, builder, mesh);
            }
        }
    }
    if (debug_has(builder->overlays, DEBUG_LIGHTING)) {
        add_key_ray(list, builder);
    }
}

bool draw_debug(SceneBuilder *builder) {
    static const Vec4 grid[] = {{-1, 0}, {1, 0}, {-1, 1}, {1, 1}};
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    LineList list = {0};
    add_overlays(&list, builder);
    if (list.count == 0) {
        return true;
    }
    if (!line_list_allocate(&list, builder->arena, builder->error)) {
        return false;
    }
    add_overlays(&list, builder);
    Vec2 size = {(float)builder->scene->size.width, (float)builder->scene->size.height};
    coverage_fill(&builder->coverage);
    scene_add(builder->scene,
              (Draw){.material = {SHADER_LINE, .line = {size}},
                     .passes = {[PASS_COLOR] = true},
                     .streams = {{grid, 1}, {list.lines, sizeof(DebugLine) / sizeof(Vec4), true}},
                     .vertex_count = COUNT_OF(grid),
                     .instance_count = list.count,
                     .indices = indices,
                     .triangle_count = 2});
    return true;
}
