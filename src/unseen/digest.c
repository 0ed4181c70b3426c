#include "unseen/digest.h"

#include "base/fields_hash.h"
#include "unseen/clip_motion.h"

#include <stdlib.h>

typedef struct {
    Digests *digests;
    bool failed;
    Arena *arena;
    Error *error;
} Digester;

static void add(Digester *digester, const char *group, const char *aspect, bool is_motion,
                Hash value) {
    Digests *list = digester->digests;
    digester->failed = digester->failed || !stored_list_reserve(list, sizeof(DigestEntry),
                                                                digester->arena, digester->error);
    if (!digester->failed) {
        DigestEntry *entry = &list->items[list->count++];
        *entry = (DigestEntry){hash_string(name_hash(group), aspect), value, "", is_motion};
        snprintf(entry->group, sizeof entry->group, "%s", group);
    }
}

static void add_fields(Digester *digester, const char *group, const FieldTable *table,
                       const void *values, bool is_motion) {
    for (int i = 0; i < fields_count(table); i++) {
        const Field *field = fields_at(table, i);
        add(digester, group, field->name, is_motion, field_hash(0, field, values));
    }
}

static void add_motions(Digester *digester, const Rig *rig) {
    for (int i = 0; i < rig->channel_count; i++) {
        const AnimationChannel *channel = &rig->channels[i];
        Hash hash = hash_bytes(0, &channel->path,
                               offsetof(AnimationChannel, keys) - offsetof(AnimationChannel, path));
        add(digester, "", rig->motions[channel->motion].name, true,
            HASH_ARRAY(hash, channel->keys, channel->key_count));
    }
    for (int i = 0; i < rig->state_count; i++) {
        add(digester, "", rig->states[i].name, true,
            fields_hash(0, &state_table, &rig->states[i].spec));
    }
    /* Roughly, since by default it follows the least change of size. */
    float hop = floorf(256 * log2f(rig_hop_height(rig, &(Event){EVENT_HOP, .height = NAN})));
    add(digester, "", "hop", true, HASH_VALUE(0, hop));
    add_fields(digester, "", &walking_table, &rig->walking, true);
    if (rig->soft_def) {
        add_fields(digester, "", &physics_table, &rig->soft_def->spec, true);
    }
}

/* The texture's place among the model's does not count. */
static Hash hash_material(const Model *model, const PbrMaterial *material) {
    Hash hash = hash_bytes(0, material, offsetof(PbrMaterial, double_sided));
    hash = HASH_VALUE(HASH_VALUE(hash, material->double_sided), material->unlit);
    for (int i = 0; i < MAP_COUNT; i++) {
        TextureMap map = material->maps[i];
        hash =
            map.texture == NO_TEXTURE ? hash : HASH_VALUE(hash, model->textures[map.texture].hash);
        map.texture = 0;
        hash = HASH_VALUE(hash, map);
    }
    return hash;
}

static void add_model(Digester *digester, const Asset *asset) {
    const Model *model = &asset->file->model;
    const Skeleton *skeleton = model->skeleton;
    for (const ModelMesh *mesh = model->meshes; mesh < model->meshes + model->mesh_count; mesh++) {
        const TriangleMesh *own = &mesh->triangles;
        const ModelPart *part = &model->parts[own->vertices[0].part];
        Hash hash = hash_material(model, &model->materials[own->material].pbr);
        hash = HASH_VALUE(HASH_VALUE(hash, own->hashes), skeleton->nodes[part->node].rest);
        add(digester, part->name, "mesh", false, hash);
    }
    Hash binding = clip_binding_hash(model);
    for (const State *state = asset->rig.states; state < asset->rig.states + asset->rig.state_count;
         state++) {
        add(digester, "", state->name, true, HASH_VALUE(clip_hash(state->clip), binding));
    }
}

static int by_key(const void *left, const void *right) {
    Hash a = ((const DigestEntry *)left)->key;
    Hash b = ((const DigestEntry *)right)->key;
    return (a > b) - (a < b);
}

bool digest_asset(Digests *out, const Asset *asset, Arena *arena, Error *error) {
    *out = (Digests){0};
    Digester digester = {out, .arena = arena, .error = error};
    for (int i = 0; i < asset->creature.part_count; i++) {
        const Part *part = &asset->creature.parts[i];
        add_fields(&digester, part_name(&asset->creature, part), &part_table, &part->spec, false);
        if (part->spec.shape.kind == SHAPE_MEMBRANE) { /* its fields only name its ribs */
            const Membrane *membrane = &part->spec.shape.membrane;
            add(&digester, part_name(&asset->creature, part), "ribs", false,
                HASH_ARRAY(0, membrane->rulings,
                           2 * membrane->ruling_count * membrane->band_count));
        }
    }
    add_motions(&digester, &asset->rig);
    if (asset->file) {
        add_model(&digester, asset);
    }
    add_fields(&digester, "", &light_table, &asset->settings.light, false);
    add_fields(&digester, "", &backdrop_table, &asset->settings.world, false);
    for (int i = 0; i < asset->settings.camera_count; i++) {
        const NamedCamera *camera = &asset->settings.cameras[i];
        add(&digester, "", camera->name, false,
            HASH_VALUE(camera_spec_hash(&camera->spec), camera->spec.keep_clear));
    }
    add_fields(&digester, "", &lod_table, &asset->lod, false);
    size_t ink_size = asset->ink.style == INK_HULL ? offsetof(Ink, style) : sizeof(Ink);
    add(&digester, "", "ink", false, hash_bytes(0, &asset->ink, ink_size));
    if (digester.failed) {
        return false;
    }
    /* The copies of a part become one entry. A sum does not depend on their order. */
    qsort(out->items, (size_t)out->count, sizeof *out->items, by_key);
    int kept = 0;
    for (int i = 0; i < out->count; i++) {
        if (kept > 0 && out->items[kept - 1].key == out->items[i].key) {
            out->items[kept - 1].value += out->items[i].value;
        } else {
            out->items[kept++] = out->items[i];
        }
    }
    out->count = kept;
    return true;
}

bool digests_differences(Digests *out, const Digests *a, const Digests *b, Arena *arena,
                         Error *error) {
    *out = (Digests){ARENA_NEW(arena, DigestEntry, a->count + b->count, error)};
    for (int i = 0, n = 0; out->items && (i < a->count || n < b->count);) {
        int order = i == a->count ? 1 : n == b->count ? -1 : by_key(&a->items[i], &b->items[n]);
        if (order != 0 || a->items[i].value != b->items[n].value) {
            out->items[out->count++] = order <= 0 ? a->items[i] : b->items[n];
        }
        i += order <= 0;
        n += order >= 0;
    }
    return out->items != NULL;
}
