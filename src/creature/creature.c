#include "creature/creature.h"

#include "creature/membrane.h"

#include <string.h>

enum {
    MAX_CANDIDATES = 50 * CREATURE_MAX_PARTS
};

typedef enum {
    ENTRY_UNVISITED,
    ENTRY_IN_PROGRESS,
    ENTRY_DONE
} EntryProgress;

typedef struct {
    Creature *creature;
    EntryProgress *progress; /* of each entry */
    int capacity;
    int considered; /* copies, including those that `when` leaves out */
    Arena *arena;
    Error *error;
    bool only_counts;
} CreatureBuilder;

/* The copies of one entry on one copy of its parent, on one side. */
typedef struct {
    int entry, parent;
    Scope scope;
    int count;
    bool mirrored, twin;
} CopySet;

static Affine placement(const PartSpec *spec, const Part *parent, const CopySet *set, int index) {
    if (parent && spec->chain && index > 0) {
        Affine link = affine_rotation(spec->chain->rotate);
        link.origin = given(spec->chain->step.x) ? spec->chain->step : parent->extent.end;
        return link;
    }
    Affine local = affine_rotation(spec->rotate);
    if (parent && given(spec->surface.x)) {
        Surface surface = part_surface(parent);
        SurfacePoint point = surface_cast(&surface, parent->extent.centre,
                                          direction_from(spec->surface.x, spec->surface.y));
        local = spec->aim ? affine_compose(affine_aim(point.normal), local) : local;
        local.origin = point.position;
    } else if (parent && spec->end) {
        local.origin = parent->extent.end;
    }
    local.origin = vec3_add(local.origin, spec->at);
    if (spec->row) {
        float from_middle = (float)index - (float)(set->count - 1) / 2;
        local.origin = vec3_along(local.origin, spec->row->step, from_middle);
    }
    return set->twin ? affine_compose(affine_scaling(vec3(-1, 1, 1)), local) : local;
}

/* A creature faces +Z, so its left is +X. */
static const char *name_copy(const CreatureBuilder *builder, const Part *part, const CopySet *set) {
    const Part *base = set->parent == NO_PART ? NULL : &builder->creature->parts[set->parent];
    const PartSpec *spec = &part->spec;
    const char *side = "";
    if (set->mirrored) {
        bool written_left = (given(spec->surface.x) ? spec->surface.x : spec->at.x) >= 0;
        side = written_left == part->twin ? " right" : " left";
    }
    char number[16] = "";
    if (spec->row || spec->chain) {
        snprintf(number, sizeof number, " %d", part->scope.index);
    }
    const char *name = arena_printf(builder->arena, builder->error, "%s%s%s",
                                    base ? base->copy : "", side, number);
    return name && name[0] == ' ' ? name + 1 : name;
}

static Part *add_part(CreatureBuilder *builder) {
    Creature *creature = builder->creature;
    if (creature->part_count == CREATURE_MAX_PARTS) {
        error_set(builder->error, ERROR_LIMIT,
                  "rows, chains and mirrors multiply to more than the limit of %d parts",
                  CREATURE_MAX_PARTS);
        return NULL;
    }
    if (creature->part_count == builder->capacity) {
        Part *old = creature->parts;
        builder->capacity = 2 * builder->capacity + 32;
        creature->parts = ARENA_NEW(builder->arena, Part, builder->capacity, builder->error);
        if (!creature->parts) {
            return NULL;
        }
        for (int i = 0; i < creature->part_count; i++) {
            creature->parts[i] = old[i];
        }
    }
    return &creature->parts[creature->part_count++];
}

/* A copy shares the first copy's BVH unless it is stretched differently. */
static bool load_bvh(Part *part, const CreatureBuilder *builder) {
    const Creature *creature = builder->creature;
    MeshShape *mesh = &part->spec.shape.mesh;
    const Part *first = &creature->parts[creature->entries[part->entry].first];
    if (first != part && vec3_distance(first->spec.shape.mesh.stretch, mesh->stretch) == 0) {
        mesh->bvh = first->spec.shape.mesh.bvh;
        mesh->source = first->spec.shape.mesh.source;
        mesh->body = first->spec.shape.mesh.body;
        return true;
    }
    const cJSON *files = json_get(creature->profile->bundle->document, "files");
    const char *text = cJSON_GetStringValue(json_get(files, mesh->file));
    if (!text) {
        return FAIL_AT(builder->error, "file", ERROR_NOT_FOUND,
                       "\"%s\" is not among the profile's files; name it in the profile or a "
                       "variant, since `set` reads no file",
                       mesh->file);
    }
    return shape_mesh_load(mesh, text, builder->arena, builder->error);
}

/* The ribs' parts are all built by now. */
static bool stretch_membrane(Part *part, const CreatureBuilder *builder, const CopySet *set) {
    Membrane *membrane = &part->spec.shape.membrane;
    Affine local = affine_scaling(vec3(set->twin ? -1 : 1, 1, 1));
    part->frame = affine_compose(builder->creature->parts[part->parent].frame, local);
    return membrane_find_ribs(membrane, builder->creature->parts, builder->creature->entries, part,
                              builder->arena, builder->error) &&
           shape_membrane_stretch(membrane, builder->arena, builder->error);
}

/* What a shape needs before it can be prepared. */
static bool load_shape(Part *part, const CreatureBuilder *builder, const CopySet *set) {
    switch (part->spec.shape.kind) {
    case SHAPE_MESH:
        return load_bvh(part, builder);
    case SHAPE_FLAT:
        return shape_flat_trace(&part->spec.shape.flat, builder->arena, builder->error);
    case SHAPE_MEMBRANE:
        return stretch_membrane(part, builder, set);
    default:
        return true;
    }
}

static bool read_copy(Part *part, const CreatureBuilder *builder, const CopySet *set) {
    PartSpec *spec = &part->spec;
    if (!expression_read(spec, &part_table, builder->creature->entries[part->entry].json,
                         &part->scope, builder->arena, builder->error)) {
        return false;
    }
    if (spec->end && given(spec->surface.x)) {
        return FAIL_AT(builder->error, "end", ERROR_CONFLICT,
                       "a part is on the surface or at the end, not both");
    }
    if (!load_shape(part, builder, set)) {
        return false;
    }
    if (part_is_solid(part)) {
        if (!shape_prepare(&spec->shape, shape_kinds[spec->shape.kind].methods, &part->extent,
                           builder->error)) {
            return false;
        }
        part->sample_count = spec->carve ? 0 : shape_sample(part->samples, &spec->shape);
    }
    const cJSON *coat = json_get(builder->creature->entries[part->entry].json, "coat");
    return !spec->coat ||
           coat_read(&spec->coat, coat, builder->creature->profile, &part->scope,
                     bounds_size(part->extent.bounds), builder->arena, builder->error) ||
           FAIL_WITHIN(builder->error, "coat");
}

/* Decides which skin the part belongs to. */
static bool join_skin(Part *part, const Part *parent, int own, Error *error) {
    PartSpec *spec = &part->spec;
    if (spec->carve && !parent) {
        return FAIL_AT(error, "on", ERROR_MISSING_FIELD, "`carve` needs a part to be cut out of");
    }
    if (parent && parent->spec.shape.kind == SHAPE_MEMBRANE && (spec->carve || spec->blend > 0)) {
        return FAIL_AT(error, spec->carve ? "carve" : "blend", ERROR_CONFLICT,
                       "a membrane shares its skin with no other part");
    }
    if (spec->carve && spec->blend == 0) {
        spec->blend = 0.3F * vec3_least(bounds_size(part->extent.bounds)) / 2;
    }
    spec->blend = parent ? spec->blend : 0;
    part->blend_root = parent && spec->blend > 0 ? parent->blend_root : own;
    return true;
}

static bool build_copy(CreatureBuilder *builder, const CopySet *set, const Scope *scope,
                       int index) {
    Creature *creature = builder->creature;
    Part *part = add_part(builder);
    if (!part) {
        return false;
    }
    int own = creature->part_count - 1;
    bool link = index > 0 && creature->entries[set->entry].form.chain;
    *part = (Part){.entry = set->entry, .parent = link ? own - 1 : set->parent, .scope = *scope};
    part->twin = scope->side < 0;
    if (builder->only_counts) {
        return true;
    }
    if (!read_copy(part, builder, set)) {
        return false;
    }
    const Part *parent = part->parent == NO_PART ? NULL : &creature->parts[part->parent];
    if (part->spec.color.a == 0 && parent) {
        part->spec.color = parent->spec.color;
    } else if (part->spec.color.a == 0) {
        color_find("stone", &part->spec.color);
    }
    if (part->spec.material == FIELD_ABSENT) {
        part->spec.material = parent ? parent->spec.material : PATTERN_PLAIN;
    }
    if (!join_skin(part, parent, own, builder->error)) {
        return false;
    }
    part->local = placement(&part->spec, parent, set, index);
    part->frame = parent ? affine_compose(parent->frame, part->local) : part->local;
    if (parent && given(part->spec.surface.x) &&
        vec3_length(part->local.origin) >
            100 * vec3_greatest(bounds_size(parent->extent.bounds)) + vec3_length(part->spec.at)) {
        return FAIL_AT(builder->error, "surface", ERROR_OUT_OF_RANGE,
                       "%s has no surface that way; is its mesh closed?",
                       part_name(creature, parent));
    }
    part->copy = name_copy(builder, part, set);
    creature->shape_count += part_is_solid(part);
    return part->copy != NULL;
}

static bool build_set(CreatureBuilder *builder, const CopySet *set) {
    const PartEntry *entry = &builder->creature->entries[set->entry];
    for (int index = 0; index < set->count; index++) {
        if (++builder->considered > MAX_CANDIDATES) {
            return FAIL(builder->error, ERROR_LIMIT,
                        "rows, chains and mirrors multiply to more than the limit of %d copies for "
                        "`when` to choose from",
                        MAX_CANDIDATES);
        }
        Scope scope = set->scope;
        if (entry->form.row || entry->form.chain) {
            scope.index = index;
            scope.count = set->count;
            scope.stream = random_indexed(scope.stream, (uint64_t)index);
        }
        scope.side *= set->twin ? -1 : 1;
        bool wanted;
        if (!expression_read_one(&wanted, &part_table, "when", entry->json, &scope, builder->arena,
                                 builder->error) ||
            (wanted && !build_copy(builder, set, &scope, index))) {
            return false;
        }
        if (!wanted && entry->form.chain) {
            break;
        }
    }
    return true;
}

/* A part that is not itself repeated sees its parent's `i` and `n`. */
static bool build_on_parent(CreatureBuilder *builder, int entry_index, int parent) {
    const Creature *creature = builder->creature;
    const PartEntry *entry = &creature->entries[entry_index];
    CopySet set = {entry_index, parent, profile_scope(creature->profile, "parts", entry->name), 1};
    if (parent != NO_PART) {
        set.scope = creature->parts[parent].scope;
        set.scope.stream = random_named(set.scope.stream, entry->name);
    }
    const FieldTable *copies = entry->form.row ? &row_table : &chain_table;
    const cJSON *repeat = json_get(entry->json, copies->name);
    if (cJSON_IsObject(repeat) &&
        !expression_read_one(&set.count, copies, "count", repeat, &set.scope, builder->arena,
                             builder->error)) {
        return FAIL_WITHIN(builder->error, "%s", copies->name);
    }
    if (!expression_read_one(&set.mirrored, &part_table, "mirror", entry->json, &set.scope,
                             builder->arena, builder->error) ||
        !build_set(builder, &set)) {
        return false;
    }
    set.twin = true;
    return !set.mirrored || build_set(builder, &set);
}

int creature_find_entry(const Creature *creature, const char *name, Error *error) {
    for (int i = 0; i < creature->entry_count; i++) {
        if (name_equal(creature->entries[i].name, name)) {
            return i;
        }
    }
    json_require(creature->profile->spec.parts, name, "part", error);
    return NO_PART;
}

static bool build_entry(CreatureBuilder *builder, int index);

static bool build_parent(CreatureBuilder *builder, PartEntry *entry) {
    entry->parent = creature_find_entry(builder->creature, entry->form.on, builder->error);
    if (entry->parent != NO_PART) {
        const PartEntry *parent = &builder->creature->entries[entry->parent];
        if (builder->progress[entry->parent] == ENTRY_IN_PROGRESS) {
            error_set(builder->error, ERROR_CYCLE, "%s is on %s, which leads back to %s",
                      entry->name, parent->name, entry->name);
        } else if (parent->form.shape.kind == SHAPE_FACE) {
            error_set(builder->error, ERROR_CONFLICT, "nothing can be on a face; use its parent");
        } else {
            return build_entry(builder, entry->parent);
        }
    }
    return FAIL_WITHIN(builder->error, "%s.on", entry->name);
}

static bool build_holder(CreatureBuilder *builder, const PartEntry *entry, int rib,
                         const char *field, const char *name) {
    int holder = creature_find_entry(builder->creature, name, builder->error);
    if (holder != NO_PART) {
        int kind = builder->creature->entries[holder].form.shape.kind;
        if (kind == SHAPE_FACE || kind == SHAPE_MEMBRANE) {
            error_set(builder->error, ERROR_CONFLICT, "%s is a %s, which cannot hold a membrane",
                      name, shape_kinds[kind].kind.name);
        } else if (builder->progress[holder] == ENTRY_IN_PROGRESS) {
            error_set(builder->error, ERROR_CYCLE, "%s rides %s, so it cannot hold it", name,
                      entry->name);
        } else {
            return build_entry(builder, holder);
        }
    }
    return FAIL_WITHIN(builder->error, "%s.between.%d.%s", entry->name, rib, field);
}

/* The parts that a membrane is stretched between come before it. */
static bool build_holders(CreatureBuilder *builder, const PartEntry *entry) {
    FieldMap between = entry->form.shape.membrane.between;
    const RibSpec *ribs = between.items;
    bool built = true;
    for (int i = 0; built && i < between.count; i++) {
        built = build_holder(builder, entry, i, "part", ribs[i].part) &&
                (!ribs[i].to_part || build_holder(builder, entry, i, "to_part", ribs[i].to_part));
    }
    return built;
}

static bool build_entry(CreatureBuilder *builder, int index) {
    Creature *creature = builder->creature;
    PartEntry *entry = &creature->entries[index];
    if (builder->progress[index] == ENTRY_DONE) {
        return true;
    }
    builder->progress[index] = ENTRY_IN_PROGRESS;
    if ((entry->form.on && !build_parent(builder, entry)) ||
        (entry->form.shape.kind == SHAPE_MEMBRANE && !build_holders(builder, entry))) {
        return false;
    }
    builder->progress[index] = ENTRY_DONE;
    entry->first = creature->part_count;
    const PartEntry *parent = entry->form.on ? &creature->entries[entry->parent] : NULL;
    for (int i = 0; i < (parent ? parent->count : 1); i++) {
        if (!build_on_parent(builder, index, parent ? parent->first + i : NO_PART)) {
            return FAIL_WITHIN(builder->error, "%s", entry->name);
        }
    }
    entry->count = creature->part_count - entry->first;
    return true;
}

static void place_frames(Creature *creature) {
    for (int i = 0; i < creature->part_count; i++) {
        Part *part = &creature->parts[i];
        part->frame = part->parent == NO_PART
                          ? part->local
                          : affine_compose(creature->parts[part->parent].frame, part->local);
        part->inverse = affine_inverse(part->frame);
    }
}

/* Finds the part's lowest height by sliding a point down its surface. */
static float lowest_from(const Part *part, Vec3 point) {
    enum {
        SLIDES = 12
    };
    Surface surface = part_surface(part);
    Vec3 down = affine_vector(&part->inverse, vec3(0, -1, 0));
    float lowest = INFINITY;
    for (int i = 0; i < SLIDES; i++) {
        point = surface_project(&surface, point).position;
        lowest = min_float(lowest, affine_point(&part->frame, point).y);
        point = vec3_along(point, down, 0.5F * part->extent.thickness);
    }
    return lowest;
}

/* With physics, the body rests on the ground, wherever its straight legs point. */
static bool is_posed_by_physics(const Creature *creature, int part) {
    while (part != NO_PART && creature->parts[part].spec.shape.kind != SHAPE_ROD) {
        part = creature->parts[part].parent;
    }
    return part != NO_PART && creature->profile->spec.physics;
}

static void stand_on_ground(Creature *creature) {
    place_frames(creature);
    Bounds bounds = bounds_empty();
    const Part *lowest_part = NULL;
    Vec3 lowest_sample = {0};
    float lowest = INFINITY;
    for (int i = 0; i < creature->part_count; i++) {
        const Vec3 *samples = creature->parts[i].samples;
        for (int j = 0; j < creature->parts[i].sample_count; j++) {
            Vec3 point = affine_point(&creature->parts[i].frame, samples[j]);
            if (point.y < lowest && !is_posed_by_physics(creature, i)) {
                lowest = point.y;
                lowest_part = &creature->parts[i];
                lowest_sample = samples[j];
            }
            bounds = bounds_with(bounds, point);
        }
    }
    float lift = lowest_part ? -lowest_from(lowest_part, lowest_sample) : 0;
    for (int i = 0; i < creature->part_count; i++) {
        creature->parts[i].local.origin.y += creature->parts[i].parent == NO_PART ? lift : 0;
    }
    place_frames(creature);
    bounds.low.y = 0;
    bounds.high.y += lift;
    creature->bounds = bounds;
}

static float stepped_size(const Creature *creature) {
    const float step = 1.2F;
    float longest = vec3_greatest(bounds_size(creature->bounds));
    float size = vec3_greatest(bounds_size(creature->parts[0].extent.bounds)) / 2;
    while (size * sqrtf(step) < longest) {
        size *= step;
    }
    return size;
}

static bool build_parts(Creature *creature, bool only_counts, Arena *arena, Error *error) {
    int count = cJSON_GetArraySize(creature->profile->spec.parts);
    CreatureBuilder builder = {
        .creature = creature, .arena = arena, .error = error, .only_counts = only_counts};
    builder.progress = ARENA_NEW(arena, EntryProgress, count, error);
    creature->entries = ARENA_NEW(arena, PartEntry, count, error);
    creature->entry_count = count;
    bool built = builder.progress && creature->entries &&
                 part_entries_read(creature->entries, creature->profile, arena, error);
    for (int i = 0; built && i < count; i++) {
        built = build_entry(&builder, i);
    }
    return built && (only_counts || creature->shape_count > 0 ||
                     FAIL(error, ERROR_MISSING_FIELD, "a creature needs at least one shape"));
}

bool creature_grow(Creature *out, const Profile *profile, Arena *arena, Error *error) {
    *out = (Creature){.profile = profile};
    if (!coat_check_defaults(profile, arena, error)) {
        return false;
    }
    if (!build_parts(out, false, arena, error)) {
        return FAIL_WITHIN(error, "parts");
    }
    stand_on_ground(out);
    out->size = stepped_size(out);
    return true;
}

bool creature_grow_in_place(Creature *out, const Profile *profile, Arena *arena, Error *error) {
    *out = (Creature){.profile = profile};
    if (!build_parts(out, false, arena, error)) {
        return FAIL_WITHIN(error, "parts");
    }
    place_frames(out);
    return true;
}

bool creature_count_copies(Creature *out, const Profile *profile, Arena *arena, Error *error) {
    *out = (Creature){.profile = profile};
    return build_parts(out, true, arena, error);
}

bool creature_wears(const Creature *creature, CoatKind kind) {
    bool worn = false;
    for (int i = 0; i < creature->part_count; i++) {
        worn |= part_wears(&creature->parts[i], kind);
    }
    return worn;
}
