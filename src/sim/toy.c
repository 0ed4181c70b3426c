#include "sim/toy.h"

static const Field physics_fields[] = {
    FIELD(PhysicsSpec, stuffing, FIELD_FLOAT, RANGE(0, 1), .initial = {0.55},
          .help = "From limp to firm."),
    FIELD(PhysicsSpec, wire, FIELD_FLOAT, RANGE(0, 1), .initial = {0.5},
          .help = "The legs, from floppy to stiff."),
    FIELD(PhysicsSpec, cells, FIELD_INT, RANGE(50, 8000), .initial = {420},
          .help = "The least number of cells in the lattice. A finer one cannot be as firm."),
    FIELD(PhysicsSpec, density, FIELD_FLOAT, .unit = "kg/m³", RANGE(1, 20000), .initial = {60},
          .help = "Gives `mass_g`. How it moves does not depend on it."),
    FIELD(PhysicsSpec, friction, FIELD_FLOAT, RANGE(0, 4), .initial = {0.9},
          .help = "Between the body and the floor."),
    FIELD(PhysicsSpec, speed, FIELD_FLOAT, .unit = "m/s", RANGE(1e-4, 1e3), .need = FIELD_OPTIONAL,
          .help = "Of its walk. By default 0.9 of a leg's length a second."),
    FIELD(PhysicsSpec, lift, FIELD_FLOAT, LENGTH, .need = FIELD_OPTIONAL,
          .help = "How far it rises to walk. By default 0.2 of a leg's length."),
};

const FieldTable physics_table = {
    "physics", "A soft body on rod legs, stepped from rest to the time asked for.",
    FIELDS(PhysicsSpec, physics_fields)};

static void add_leg(Toy *toy, int index) {
    const Part *part = &toy->creature->parts[index];
    const Rod *rod = &part->spec.shape.rod;
    toy->carriers[index] = toy->leg_count;
    Leg *leg = &toy->legs[toy->leg_count++];
    *leg = (Leg){index, vec3_scale(part->frame.origin, toy->scale), part->frame.y,
                 toy->scale * rod->length / ROD_TOE};
    for (int i = 0; i < ROD_POINTS; i++) {
        leg->radii[i] =
            toy->scale * (rod_radius(rod, (float)i / ROD_TOE) + 0.4F * coat_reach(part->spec.coat));
    }
}

static bool assign_part(Toy *toy, int index, Error *error) {
    const Part *part = &toy->creature->parts[index];
    bool is_rod = part->spec.shape.kind == SHAPE_ROD;
    toy->carriers[index] = part->blend_root == 0 ? CARRIER_LATTICE : CARRIER_PARENT;
    if (index > 0 && part->parent == NO_PART) {
        return FAIL_AT(error, "on", ERROR_MISSING_FIELD,
                       "a soft toy is one piece: every part rides its first");
    }
    if (is_rod && (index == 0 || toy->carriers[part->parent] != CARRIER_LATTICE)) {
        return FAIL_AT(
            error, "on", ERROR_CONFLICT,
            "a rod is sewn onto the soft body: the first part, or one that blends with it");
    }
    if (part->spec.blend > 0 && (is_rod || toy->carriers[part->parent] >= 0)) {
        return FAIL_AT(error, "blend", ERROR_CONFLICT, "a rod that physics bends cannot blend");
    }
    if (is_rod && toy->leg_count == TOY_MAX_LEGS) {
        return FAIL(error, ERROR_LIMIT, "more than the limit of %d rods", TOY_MAX_LEGS);
    }
    if (is_rod) {
        add_leg(toy, index);
    } else if (part->blend_root == 0) {
        toy->clearance = max_float(toy->clearance, 0.4F * toy->scale * coat_reach(part->spec.coat));
    }
    return true;
}

/* Only the soft body and the rods meet the floor. */
static bool check_body_is_lowest(const Toy *toy, Error *error) {
    const Creature *creature = toy->creature;
    float lowest[2] = {INFINITY, INFINITY}; /* of the soft body, and of what is sewn onto it */
    const Part *culprit = creature->parts;
    for (int i = 0; i < creature->part_count; i++) {
        const Part *part = &creature->parts[i];
        int holder = i;
        while (toy->carriers[holder] == CARRIER_PARENT) {
            holder = creature->parts[holder].parent;
        }
        for (int n = 0; toy->carriers[holder] == CARRIER_LATTICE && n < part->sample_count; n++) {
            float height = affine_point(&part->frame, part->samples[n]).y;
            culprit = holder != i && height < lowest[1] ? part : culprit;
            lowest[holder != i] = min_float(lowest[holder != i], height);
        }
    }
    if (lowest[1] > lowest[0] - 0.02F * creature->size) {
        return true;
    }
    error_set(error, ERROR_CONFLICT,
              "this rigid part hangs below the soft body, and would sink through the floor; give "
              "it a `blend`, or make it a rod");
    return FAIL_WITHIN(error, "parts.%s", part_name(creature, culprit));
}

/* Neighbours, and the two legs of a pair, are in different sets. */
static void rank_legs(Toy *toy) {
    Leg *end = toy->legs + toy->leg_count;
    for (Leg *leg = toy->legs; leg < end; leg++) {
        for (const Leg *other = toy->legs; other < end; other++) {
            leg->rank += (other->hip.x < 0) == (leg->hip.x < 0) && other->hip.z > leg->hip.z;
        }
        leg->set = (leg->rank + (leg->hip.x < 0)) % 2;
        toy->waving_leg =
            leg->rank == 0 && leg->hip.x < 0 ? (int)(leg - toy->legs) : toy->waving_leg;
        toy->leg_length += leg->segment * ROD_TOE / (float)toy->leg_count;
    }
}

bool toy_read(const Toy **out, const Creature *creature, Arena *arena, Error *error) {
    *out = NULL;
    if (!creature->profile->spec.physics) {
        return true;
    }
    Toy *toy = ARENA_NEW(arena, Toy, 1, error);
    if (!toy) {
        return false;
    }
    *toy = (Toy){.creature = creature,
                 .scale = creature->profile->spec.scale,
                 .legs = ARENA_NEW(arena, Leg, TOY_MAX_LEGS, error),
                 .carriers = ARENA_NEW(arena, int, creature->part_count, error)};
    if (!toy->legs || !toy->carriers || !blend_make(&toy->body, creature, 0, arena, error) ||
        !profile_read(&toy->spec, &physics_table, creature->profile, "physics", arena, error)) {
        return false;
    }
    for (int i = 0; i < creature->part_count; i++) {
        if (!assign_part(toy, i, error)) {
            return FAIL_WITHIN(error, "parts.%s", part_name(creature, &creature->parts[i]));
        }
    }
    if (!check_body_is_lowest(toy, error)) {
        return false;
    }
    rank_legs(toy);
    toy->size = toy->scale * vec3_greatest(bounds_size(toy->body.bounds));
    toy->leg_length = toy->leg_count > 0 ? toy->leg_length : toy->size;
    toy->spec.speed = given_or(toy->scale * toy->spec.speed, 0.9F * toy->leg_length);
    toy->spec.lift = given_or(toy->scale * toy->spec.lift, 0.2F * toy->leg_length);
    for (int i = 0; i < toy->leg_count; i++) {
        toy_pose_leg(&toy->legs[i], toy);
    }
    *out = toy;
    return true;
}
