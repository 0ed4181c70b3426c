#include "pipeline/blank.h"

#include "lint/warnings.h"
#include "model/scenery.h"

enum {
    VERTICES_TRIED = 64, /* of each mesh */
    LEAST_PIXELS = 4     /* across */
};

static bool scenery_hides(const Scene *scene, Vec3 point) {
    for (const Draw *draw = scene->draws; draw < scene->draws + scene->draw_count; draw++) {
        if (draw->material.shader != SHADER_SCENERY || !draw->passes[PASS_IDS]) {
            continue;
        }
        const SceneryVertex *vertices = draw->streams[0].data;
        Affine to_mesh = affine_inverse(draw->material.scenery.to_world);
        Vec3 eye = affine_point(&to_mesh, vec3_of(scene->globals.eye));
        Vec3 ray = vec3_sub(affine_point(&to_mesh, point), eye);
        for (int i = 0; i < draw->triangle_count; i++) {
            const uint32_t *at = draw->indices + 3 * i;
            const Vec3 corners[] = {vec3_of(vertices[at[0]].position),
                                    vec3_of(vertices[at[1]].position),
                                    vec3_of(vertices[at[2]].position)};
            if (triangle_raycast(corners, eye, ray, &(Vec3){0}) < 1) {
                return true;
            }
        }
    }
    return false;
}

bool blank_is_possible(const Tile *tile, const PosedModel *posed) {
    PixelSize size = tile->request.size;
    const Coverage none = coverage_begin(&tile->used.camera, size);
    Coverage seen = none;
    Vec3 highest = {0, -INFINITY, 0};
    for (int m = 0; m < posed->model->mesh_count; m++) {
        const PosedMesh *mesh = &posed->meshes[m];
        int count = mesh->mesh->kind == MESH_TRIANGLES && mesh->vertices
                        ? mesh->mesh->triangles.vertex_count
                        : 0;
        for (int i = 0; i < count; i += 1 + count / VERTICES_TRIED) {
            Coverage point = none;
            coverage_add(&point, mesh->vertices[i].position);
            if (point.low.x > 0 && point.low.y > 0 && point.high.x < (float)size.width &&
                point.high.y < (float)size.height) {
                Vec3 position = mesh->vertices[i].position;
                coverage_add(&seen, position);
                highest = position.y > highest.y ? position : highest;
            }
        }
    }
    return seen.high.x - seen.low.x < LEAST_PIXELS || seen.high.y - seen.low.y < LEAST_PIXELS ||
           scenery_hides(tile->scene, highest);
}

bool blank_is_found(const Tile *tile) {
    return (tile->may_be_blank && !frame_shows_a_part(&tile->frame)) ||
           image_is_blank(&tile->image);
}

void blank_describe(Error *warning, const char *what) {
    error_set(warning, ERROR_LIKELY_SLIP,
              "no part of the creature shows in %s; see where the camera is and what it aims at",
              what);
    error_prefix(warning, "view");
}

void blank_add_warning(cJSON *result, const RenderBatch *batch) {
    const Tile *first = NULL;
    int count = 0;
    for (int i = 0; i < batch->tile_count; i++) {
        first = first || !batch->tiles[i]->is_blank ? first : batch->tiles[i];
        count += batch->tiles[i]->is_blank;
    }
    if (!first) {
        return;
    }
    char what[200] = "the picture";
    if (batch->tile_count > 1) {
        snprintf(what, sizeof what, "%d of the %d pictures, first in number %d (%s, %s, %g s)",
                 count, batch->tile_count, first->index + 1, first->instance->profile.spec.name,
                 first->request.view, first->request.time);
    }
    Error warning;
    blank_describe(&warning, what);
    warnings_add_one(result, &warning);
}
