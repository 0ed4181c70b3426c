#include "asset/asset_geometry.h"

#include "asset/asset_file.h"
#include "asset/asset_materials.h"
#include "coat/foliage_grow.h"
#include "coat/foliage_select.h"
#include "creature/skin_cache.h"
#include "model/finish.h"
#include "model/smoothing.h"
#include "profile/aspects.h"

/* Under foliage the skin is the inner mass, fading to the part's own colour in the face's clearing
 * and as the growth thins. */
static void tint_under_foliage(Tint *tint, const Asset *asset, const Vertex *vertex,
                               Vec3 inner_mass) {
    const FoliageSpec *spec = &asset->creature.parts[vertex->part].spec.coat->foliage;
    float protection = clearing_protection(&asset->clearing, vertex->position, spec->face_clearing);
    float cleared = mix(smoothstep(0.04F, 0.6F, protection), 1, 0.7F * (1 - spec->growth));
    tint->color =
        vec3_mix(vec3_scale(inner_mass, 1 - 0.6F * spec->occlusion), tint->color, cleared);
    tint->pattern = PATTERN_MOSS;
}

static bool tint(LodGeometry *level, const Asset *asset, Error *error) {
    const Creature *creature = &asset->creature;
    TriangleMesh *skin = &level->skin;
    Vec3 *inner_masses = ARENA_NEW(asset->arena, Vec3, creature->part_count, error);
    if (!inner_masses || !model_tint(skin, &level->model, asset->arena, error)) {
        return false;
    }
    for (int i = 0; i < creature->part_count; i++) {
        if (!asset->is_bare && part_wears(&creature->parts[i], COAT_FOLIAGE)) {
            inner_masses[i] = color_linear(creature->parts[i].spec.coat->foliage.inner_mass);
            skin->patterned = true;
        }
    }
    for (int i = 0; i < skin->vertex_count; i++) {
        const Vertex *vertex = &skin->vertices[i];
        const Part *part = &creature->parts[vertex->part];
        /* Its lines follow the part, however that is turned. */
        if (part->spec.material == PATTERN_CROSSHATCH) {
            skin->tints[i].grain = vec3_scale(affine_point(&part->inverse, vertex->position),
                                              asset->profile->spec.scale / asset->size);
        }
        if (!asset->is_bare && part_wears(part, COAT_FOLIAGE)) {
            tint_under_foliage(&skin->tints[i], asset, vertex, inner_masses[vertex->part]);
        }
    }
    return finish_apply(skin, &level->model, asset->arena, error);
}

/* Fur is shorn around the face. */
static bool grow_fur(TriangleMesh *skin, const Asset *asset, Error *error) {
    bool furry = false;
    for (int i = 0; i < asset->creature.part_count; i++) {
        const Part *part = &asset->creature.parts[i];
        furry |= part_wears(part, COAT_FUR) && part->spec.coat->reach > 0;
    }
    if (!furry) {
        return true;
    }
    skin->piles = ARENA_NEW(asset->arena, float, skin->vertex_count, error);
    for (int i = 0; skin->piles && i < skin->vertex_count; i++) {
        const Vertex *vertex = &skin->vertices[i];
        const Part *part = &asset->creature.parts[vertex->part];
        if (part_wears(part, COAT_FUR)) {
            skin->piles[i] = pile_near_face(&asset->clearing, part->spec.coat, vertex->position);
        }
    }
    return skin->piles != NULL;
}

static bool grow_foliage(LodGeometry *level, Asset *asset, Error *error) {
    if (!asset->foliage) {
        Vec3 key = light_key_direction(&asset->settings.light);
        Foliage *all = ARENA_NEW(asset->arena, Foliage, 1, error);
        if (!all ||
            !foliage_grow(all, &asset->creature, &asset->clearing, key, asset->arena, error)) {
            return false;
        }
        asset->foliage = all;
    }
    return foliage_select(&level->foliage, asset->foliage, &asset->creature, &asset->clearing,
                          at_level(asset->lod.leaves, level->lod),
                          at_level(asset->lod.leaf_scale, level->lod), asset->arena, error);
}

static bool mesh_skin(TriangleMesh *out, const Asset *asset, Lod lod, Error *error) {
    DetailLevel level = detail_levels[lod];
    level.tolerance *= at_level(asset->lod.tolerance, lod);
    return skin_build_cached(out, &asset->creature, level, asset->mesh_cache, asset->arena, error);
}

static bool soften(TriangleMesh *skin, const Asset *asset, Error *error) {
    float reach = 0.01F * asset->lod.smoothing * asset->creature.size;
    return reach == 0 || smoothing_apply(skin, reach, asset->arena, error);
}

/* Every level takes its roots from the closest skin, so that each has a subset of the next. */
static bool grow_all_hair(StrandMesh *out, const LodGeometry *level, const Asset *asset,
                          Error *error) {
    Hash key = hash_string(profile_aspect_hash(asset->profile, ASPECT_PAINTED_SHAPE), "hair");
    out->strands =
        mesh_cache_get(asset->mesh_cache, key, sizeof(Strand), &out->count, asset->arena);
    if (out->strands) {
        return true;
    }
    TriangleMesh close = level->skin;
    if ((level->lod != LOD_CLOSE && !mesh_skin(&close, asset, LOD_CLOSE, error)) ||
        !hair_grow(out, &asset->creature, &close, &asset->clearing, asset->arena, error)) {
        return false;
    }
    mesh_cache_put(asset->mesh_cache, key, out->strands, (size_t)out->count * sizeof(Strand));
    return true;
}

static bool grow_hair(LodGeometry *level, Asset *asset, Error *error) {
    bool hairy = creature_wears(&asset->creature, COAT_HAIR);
    if (hairy && !asset->hair) {
        StrandMesh *all = ARENA_NEW(asset->arena, StrandMesh, 1, error);
        if (!all || !grow_all_hair(all, level, asset, error)) {
            return false;
        }
        asset->hair = all;
    }
    return !hairy || hair_select(&level->hair, asset->hair,
                                 at_level(asset->lod.strands, level->lod), asset->arena, error);
}

static bool grow_coats(LodGeometry *level, Asset *asset, Error *error) {
    return grow_foliage(level, asset, error) && grow_fur(&level->skin, asset, error) &&
           grow_hair(level, asset, error);
}

static bool build_scenery(Asset *asset, Error *error) {
    asset->has_scenery = asset->has_scenery ||
                         scenery_build(&asset->settings.scenery, &asset->scenery, asset->profile,
                                       asset->size, asset->mesh_cache, asset->arena, error);
    return asset->has_scenery || FAIL_WITHIN(error, "world");
}

static bool add_meshes(LodGeometry *level, Arena *arena, Error *error) {
    const Foliage *foliage = &level->foliage;
    const Sprites *sprites = &foliage->sprites;
    const ModelMesh meshes[] = {
        {MESH_TRIANGLES, .triangles = level->skin},
        {MESH_LEAVES,
         .leaves = {foliage->leaves, foliage->leaf_count, foliage->clusters, foliage->cluster_count,
                    .half_widths = sprites->half_widths, .sprite_count = sprites->count}},
        {MESH_STRANDS, .strands = level->hair},
        {MESH_DECALS, .decals = level->faces}};
    Model *model = &level->model;
    Texture *texture = ARENA_NEW(arena, Texture, 1, error);
    model->meshes = ARENA_NEW(arena, ModelMesh, COUNT_OF(meshes), error);
    if (!texture || !model->meshes) {
        return false;
    }
    memcpy(model->meshes, meshes, sizeof meshes);
    model->mesh_count = COUNT_OF(meshes);
    *texture = (Texture){sprites->texels, sprites->size, sprites->count * SPRITE_SIDE, SPRITE_SIDE,
                         SPRITE_LEVELS};
    model->textures = texture;
    model->texture_count = 1;
    return true;
}

/* Each of the skin's triangles is drawn once, as skin or as ink (see draw_skin.c), so the counts
 * are the same from every side. */
static bool build_creature(LodGeometry *level, Asset *asset, Lod lod, Error *error) {
    const Creature *creature = &asset->creature;
    level->model = (Model){asset->profile->spec.name, &asset->rig.skeleton, asset->parts,
                           asset->part_count, .ink = asset->ink};
    if (!asset_make_materials(&level->model, creature, &asset->faces, &asset->lod, lod,
                              asset->arena, error) ||
        !mesh_skin(&level->skin, asset, lod, error) || !soften(&level->skin, asset, error) ||
        !faces_cover(&level->faces, &asset->faces, creature, &level->skin, asset->arena, error) ||
        !tint(level, asset, error) || (!asset->is_bare && !grow_coats(level, asset, error)) ||
        !build_scenery(asset, error) || !add_meshes(level, asset->arena, error)) {
        return false;
    }
    level->counts = (Counts){
        .shapes = asset->creature.shape_count,
        .triangles = level->skin.triangle_count + level->faces.vertex_count / 3,
        .draw_calls = 1 + (asset->ink.width > 0) + (level->faces.vertex_count > 0) +
                      finish_draw_calls(&level->model),
        .leaves = level->foliage.leaf_count,
        .strands = level->hair.count,
        .world_triangles = asset->settings.scenery.triangle_count,
        .shells = level->skin.piles ? (int)ceilf(at_level(asset->lod.shells, lod)) : 0,
    };
    level->hash =
        HASH_ARRAY(skin_hash(&level->skin), level->faces.vertices, level->faces.vertex_count);
    level->hash = hair_hash(foliage_hash(level->hash, &level->foliage), &level->hair);
    level->hash = scenery_hash(level->hash, &asset->settings.scenery);
    level->hash = level->skin.piles
                      ? HASH_ARRAY(level->hash, level->skin.piles, level->skin.vertex_count)
                      : level->hash;
    return true;
}

static bool build_file(LodGeometry *level, Asset *asset, Error *error) {
    if (!asset_file_level(level, asset, error) || !build_scenery(asset, error)) {
        return false;
    }
    level->counts.world_triangles = asset->settings.scenery.triangle_count;
    level->hash = scenery_hash(level->hash, &asset->settings.scenery);
    return true;
}

static bool build_level(LodGeometry *level, Asset *asset, Lod lod, Error *error) {
    level->lod = lod;
    return (asset->file ? build_file(level, asset, error)
                        : build_creature(level, asset, lod, error)) &&
           (asset->waives_budget ||
            budget_check(&asset->limits, &level->counts, asset->profile, error));
}

const LodGeometry *asset_geometry(Asset *asset, Lod lod, Error *error) {
    if (!asset->levels[lod]) {
        LodGeometry *level = ARENA_NEW(asset->arena, LodGeometry, 1, error);
        if (!level || !build_level(level, asset, lod, error)) {
            if (lod != LOD_CLOSE && error->code == ERROR_OVER_BUDGET) {
                error_append(error, ", at the %s level", detail_levels[lod].name);
            }
            profile_blame(asset->profile, error);
            return NULL;
        }
        asset->levels[lod] = level;
    }
    return asset->levels[lod];
}
