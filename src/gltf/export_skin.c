#include "gltf/export_skin.h"

#include "gltf/bake.h"
#include "gltf/hair_cards.h"

#include <stdlib.h>

/* The share of the pile at which fur looks solid. */
#define SOLID_PILE 0.55F

typedef struct {
    Vec3 rest, rise;
    int vertex;
} Raised;

static int by_rest_position(const void *left, const void *right) {
    const Raised *a = left;
    const Raised *b = right;
    const float ahead[] = {a->rest.x - b->rest.x, a->rest.y - b->rest.y, a->rest.z - b->rest.z};
    for (int i = 0; i < COUNT_OF(ahead); i++) {
        if (ahead[i] != 0) {
            return ahead[i] < 0 ? -1 : 1;
        }
    }
    return a->vertex - b->vertex;
}

static float fur_height(const Model *model, const TriangleMesh *skin, int vertex) {
    if (!skin->piles) {
        return 0;
    }
    float left = 1;
    for (int i = 0; i < skin->paint_layers; i++) {
        const PaintLayer *layer = &skin->paint[vertex * skin->paint_layers + i];
        left = min_float(left, mix(1, paint_pile(layer), paint_share(layer)));
    }
    return SOLID_PILE * model->skeleton->unit *
           model_coat_reach(model, skin->vertices[vertex].part) * skin->piles[vertex] * left;
}

/* Ink and fur are drawn outside the skin, and without them a creature looks thin. So the skin
 * rises into its fur, and to the middle of its ink line. The copies of a vertex on a seam rise
 * together, or the seam would open. NULL and an error on failure. */
static Vec3 *raise_surface(const Exporter *exporter, const PosedMesh *source) {
    const TriangleMesh *skin = &source->mesh->triangles;
    int count = skin->vertex_count;
    Raised *raised = ARENA_NEW(exporter->arena, Raised, count, exporter->error);
    Vec3 *positions = ARENA_NEW(exporter->arena, Vec3, count, exporter->error);
    if (!raised || !positions) {
        return NULL;
    }
    const PosedVertex *posed = source->vertices;
    float half_ink = exporter->model->ink.width / 2;
    for (int i = 0; i < count; i++) {
        float height = fur_height(exporter->model, skin, i) + half_ink * posed[i].outline;
        if (exporter->hair_cards > 0) {
            height += hair_cards_undercoat(exporter->model, &skin->vertices[i]);
        }
        raised[i] = (Raised){skin->vertices[i].position, vec3_scale(posed[i].normal, height), i};
    }
    qsort(raised, (size_t)count, sizeof *raised, by_rest_position);
    for (int first = 0, end = 0; first < count; first = end) {
        Vec3 sum = {0};
        do {
            sum = vec3_add(sum, raised[end++].rise);
        } while (end < count && vec3_distance(raised[end].rest, raised[first].rest) == 0);
        for (int i = first; i < end; i++) {
            int vertex = raised[i].vertex;
            positions[vertex] = vec3_along(posed[vertex].position, sum, 1 / (float)(end - first));
        }
    }
    return positions;
}

typedef struct {
    Exporter *exporter;
    const PosedMesh *source;
    const TriangleMesh *skin;
    const Vec3 *positions; /* raised */
    bool *baked;           /* for each part */
    Atlas atlas;
    int texture;
    int *copies;             /* of each slot in its part's mesh, from 1 */
    GltfMaterial *materials; /* those added so far */
    int first_material, material_count;
} SkinWriter;

static bool bake(SkinWriter *writer) {
    Exporter *exporter = writer->exporter;
    const Model *model = exporter->model;
    const TriangleMesh *skin = writer->skin;
    for (int i = 0; i < skin->vertex_count; i++) {
        writer->baked[skin->vertices[i].part] = bake_is_needed(model, skin, i);
    }
    float size = model->skeleton->size / model->skeleton->unit;
    AtlasSpec spec = {writer->baked, 0.75F * (float)exporter->atlas_side / size,
                      exporter->atlas_side};
    Image image;
    if (!atlas_unwrap(&writer->atlas, skin, spec, exporter->arena, exporter->error) ||
        (writer->atlas.width > 0 &&
         !bake_skin(&image, &writer->atlas, model, skin, exporter->arena, exporter->error))) {
        return false;
    }
    writer->texture =
        writer->atlas.width > 0 ? glb_add_texture(&exporter->glb, "paint", &image) : NO_TEXTURE;
    return true;
}

/* Parts that look alike share one. A plain one is named after the first part to wear it. */
static int material_for(SkinWriter *writer, int part) {
    static const char *const names[] = {[GLTF_MATTE] = "paint",
                                        [GLTF_GLOSS] = "glossy paint",
                                        [GLTF_METAL] = "metallic paint",
                                        [GLTF_VELVET] = "fur"};
    const Model *model = writer->exporter->model;
    const Material *own = model_material(model, part);
    GltfSurface surface = model_wears(model, part, MATERIAL_FUR) ? GLTF_VELVET
                          : own->toon.pattern == PATTERN_GLOSS   ? GLTF_GLOSS
                          : own->toon.pattern == PATTERN_METAL   ? GLTF_METAL
                                                                 : GLTF_MATTE;
    GltfMaterial spec = writer->baked[part]
                            ? (GltfMaterial){names[surface], {1, 1, 1}, writer->texture, surface}
                            : (GltfMaterial){own->name, own->toon.color, NO_TEXTURE, surface};
    if (surface != GLTF_VELVET) {
        spec.glow = own->toon.glow;
        spec.transparency = own->toon.transparency;
    }
    for (int i = 0; i < writer->material_count; i++) {
        const GltfMaterial *other = &writer->materials[i];
        if (other->texture == spec.texture && other->surface == surface &&
            other->glow == spec.glow && other->transparency == spec.transparency &&
            vec3_distance(other->color, spec.color) == 0) {
            return writer->first_material + i;
        }
    }
    int index = gltf_add_material(writer->exporter, spec);
    writer->first_material = index - writer->material_count;
    writer->materials[writer->material_count++] = spec;
    return index;
}

static void add_corner(Primitive *primitive, const SkinWriter *writer, int corner) {
    const Atlas *atlas = &writer->atlas;
    int slot = atlas->slots[corner];
    if (writer->copies[slot] == 0) {
        int vertex = slot / ATLAS_SLOTS;
        int copy = primitive->vertex_count++;
        primitive->positions[copy] = writer->positions[vertex];
        primitive->normals[copy] = writer->source->vertices[vertex].normal;
        primitive->roots[copy] = &writer->skin->vertices[vertex];
        if (primitive->uvs) {
            primitive->uvs[copy] = (Vec2){atlas->uvs[slot].x / (float)atlas->width,
                                          atlas->uvs[slot].y / (float)atlas->height};
        }
        writer->copies[slot] = copy + 1;
    }
    primitive->indices[primitive->index_count++] = (uint32_t)(writer->copies[slot] - 1);
}

static bool add_part(SkinWriter *writer, Primitive primitive, int part) {
    Exporter *exporter = writer->exporter;
    const TriangleMesh *skin = writer->skin;
    primitive.colors = NULL;
    primitive.uvs = writer->baked[part] ? primitive.uvs : NULL;
    for (int corner = 0; corner < 3 * skin->triangle_count; corner++) {
        if (skin->vertices[skin->indices[corner]].part == part) {
            add_corner(&primitive, writer, corner);
        }
    }
    int count = primitive.vertex_count;
    primitive.material = count > 0 ? material_for(writer, part) : 0;
    primitive.shifts =
        ARENA_NEW(exporter->arena, Vec3, skin->target_count * count, exporter->error);
    for (int i = 0; primitive.shifts && i < skin->target_count * count; i++) {
        ptrdiff_t vertex = primitive.roots[i % count] - skin->vertices;
        primitive.shifts[i] =
            vec3_scale(skin->targets[i / count].positions[vertex], exporter->model->skeleton->unit);
    }
    return primitive.shifts &&
           gltf_add_part_mesh(exporter, writer->source->mesh, part, "skin", &primitive);
}

bool gltf_add_skin(Exporter *exporter, const PosedMesh *source) {
    const TriangleMesh *skin = &source->mesh->triangles;
    int part_count = exporter->model->part_count;
    int corner_count = 3 * skin->triangle_count;
    Arena *arena = exporter->arena;
    Error *error = exporter->error;
    Vec3 *positions = raise_surface(exporter, source);
    exporter->surfaces[source - exporter->bound.meshes] = positions;
    SkinWriter writer = {exporter,
                         source,
                         skin,
                         positions,
                         ARENA_NEW(arena, bool, part_count, error),
                         .copies = ARENA_NEW(arena, int, ATLAS_SLOTS * skin->vertex_count, error),
                         .materials = ARENA_NEW(arena, GltfMaterial, part_count, error)};
    Primitive room;
    bool added = positions && writer.baked && writer.copies && writer.materials && bake(&writer) &&
                 gltf_reserve(&room, corner_count, corner_count, arena, error);
    for (int part = 0; added && part < part_count; part++) {
        added = add_part(&writer, room, part);
    }
    return added;
}
