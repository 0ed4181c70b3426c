#include "scene/occluders.h"

enum {
    SPACING = 2 /* pixels */
};

Bounds occluders_place(const Occluders *occluders, Vec3 centre, float radius) {
    Vec3 seen = affine_point(&occluders->view, centre);
    float depth = -seen.z;
    if (!(depth - radius > occluders->nearest)) {
        return (Bounds){{0, 0, 0}, {(float)occluders->width, (float)occluders->height, 0}};
    }
    bool is_parallel = occluders->nearest == 0;
    float nearness = is_parallel ? 1 : 1 / depth;
    Vec2 aside = {seen.x * nearness, seen.y * nearness};
    /* Away from the middle of the picture, perspective stretches a ball. */
    float reach = radius * (is_parallel ? occluders->zoom
                                        : (occluders->zoom + fabsf(aside.x) + fabsf(aside.y)) /
                                              (depth - radius));
    Vec3 at = {occluders->centre.x + aside.x, occluders->centre.y + aside.y, depth};
    return (Bounds){vec3_sub(at, vec3(reach, reach, radius)),
                    vec3_add(at, vec3(reach, reach, radius))};
}

static int point_within(float place, int count) {
    return (int)clamp(place, 0, (float)(count - 1));
}

bool occluders_hide(const Occluders *occluders, Bounds place) {
    if (place.high.x < 0 || place.low.x > (float)occluders->width || place.high.y < 0 ||
        place.low.y > (float)occluders->height) {
        return true;
    }
    int left = point_within(place.low.x, occluders->width);
    int right = point_within(place.high.x + 1, occluders->width);
    int top = point_within(place.high.y + 1, occluders->height);
    for (int y = point_within(place.low.y, occluders->height); y <= top; y++) {
        const float *row = occluders->nearness + (size_t)y * (size_t)occluders->width;
        for (int x = left; x <= right; x++) {
            if (!(row[x] * place.low.z > 1.00002F)) {
                return false;
            }
        }
    }
    return true;
}

static float twice_area(Vec3 a, Vec3 b, Vec3 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static void add_triangle(const Occluders *occluders, Vec3 a, Vec3 b, Vec3 c) {
    float area = twice_area(a, b, c);
    Vec3 low = vec3_min(a, vec3_min(b, c));
    if (!(area > 0 && low.z > 0)) {
        return;
    }
    Vec3 high = vec3_max(a, vec3_max(b, c));
    Vec3 corners = vec3_scale(vec3(1 / a.z, 1 / b.z, 1 / c.z), 1 / area);
    int left = point_within(ceilf(low.x), occluders->width);
    int right = point_within(high.x, occluders->width);
    int top = point_within(high.y, occluders->height);
    for (int y = point_within(ceilf(low.y), occluders->height); y <= top; y++) {
        float *row = occluders->nearness + (size_t)y * (size_t)occluders->width;
        for (int x = left; x <= right; x++) {
            Vec3 at = {(float)x, (float)y, 0};
            Vec3 weights = {twice_area(at, b, c), twice_area(a, at, c), twice_area(a, b, at)};
            /* Rounding must not leave a hole where two triangles meet. */
            float nearness = vec3_least(weights) >= -1e-3F * area ? vec3_dot(weights, corners) : 0;
            row[x] = max_float(row[x], nearness);
        }
    }
}

static bool add_skin(const Occluders *occluders, const PosedMesh *mesh, Arena *arena,
                     Error *error) {
    const TriangleMesh *skin = &mesh->mesh->triangles;
    Vec3 *places = ARENA_NEW(arena, Vec3, skin->vertex_count, error);
    if (!places) {
        return false;
    }
    for (int i = 0; i < skin->vertex_count; i++) {
        places[i] = occluders_place(occluders, mesh->vertices[i].position, 0).low;
    }
    for (int first = 0; first < 3 * skin->triangle_count; first += 3) {
        const uint32_t *at = &skin->indices[first];
        if (!skin->finished || !skin->finished[skin->vertices[at[0]].part]) {
            add_triangle(occluders, places[at[0]], places[at[1]], places[at[2]]);
        }
    }
    return true;
}

bool occluders_make(Occluders *out, const PosedModel *posed, const Viewpoint *viewpoint,
                    Arena *arena, Error *error) {
    const Camera *camera = &viewpoint->camera;
    Affine frame = camera_frame(camera);
    frame.origin = camera_eye(camera);
    /* A line of points runs down the middle, where the gap between two legs would be. */
    int right = viewpoint->size.width / (2 * SPACING) + 1;
    int up = viewpoint->size.height / (2 * SPACING) + 1;
    float height = camera->orthographic ? camera_height(camera) : 2 * camera_eye_slope(camera);
    float zoom = (float)viewpoint->size.height / (SPACING * height);
    *out = (Occluders){
        affine_compose(affine_scaling(vec3(zoom, zoom, 1)), affine_inverse(frame)),
        zoom,
        {(float)right, (float)up},
        camera->orthographic ? 0 : vec3_distance(camera->position, camera->target) / 16,
        2 * right + 1,
        2 * up + 1,
        ARENA_NEW(arena, float, (2 * right + 1) * (2 * up + 1) + OCCLUDER_LANES, error)};
    bool made = out->nearness != NULL;
    for (int i = 0; made && i < posed->model->mesh_count; i++) {
        const PosedMesh *mesh = &posed->meshes[i];
        made = mesh->mesh->kind != MESH_TRIANGLES || mesh_is_from_file(mesh->mesh) ||
               add_skin(out, mesh, arena, error);
    }
    return made;
}
