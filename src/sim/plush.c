#include "sim/plush_steps.h"

/* Stuffing sets the strain that the toy's own weight gives, whatever its size and lattice. */
static float firmness_of(const Toy *toy, const Lattice *lattice) {
    float strain = 0.3F * power(0.035F, toy->spec.stuffing);
    float per_step = STEP_SECONDS / lattice->spacing;
    float stiffness = 0.25F * GRAVITY * 2 * lattice->centre.y / strain * per_step * per_step;
    return stiffness / (1 + stiffness);
}

/* The largest spheres that fit, each centred outside those before. */
static void place_bumpers(Plush *plush) {
    const Toy *toy = plush->toy;
    const Lattice *lattice = &plush->lattice;
    Surface skin = blend_surface(&toy->body);
    Sphere placed[PLUSH_MAX_BUMPERS] = {0};
    for (; plush->bumper_count < PLUSH_MAX_BUMPERS; plush->bumper_count++) {
        Sphere best = {.radius = 0.6F * lattice->spacing};
        bool found = false;
        for (int node = 0; node < lattice->node_count; node++) {
            Vec3 point = vec3_add(lattice->centre, vectors_get(lattice->rest, node));
            bool open = true;
            for (int i = 0; i < plush->bumper_count; i++) {
                open &= vec3_distance(point, placed[i].centre) > 0.7F * placed[i].radius;
            }
            float depth =
                open ? -toy->scale * skin.distance(skin.solid, vec3_scale(point, 1 / toy->scale))
                     : 0;
            found |= depth > best.radius;
            best = depth > best.radius ? (Sphere){point, depth} : best;
        }
        if (!found) {
            return;
        }
        placed[plush->bumper_count] = best;
        plush->bumpers[plush->bumper_count] =
            (Bumper){lattice_embed(lattice, best.centre), best.radius};
    }
}

static void sew_on(Plush *plush) {
    const Toy *toy = plush->toy;
    const Lattice *lattice = &plush->lattice;
    for (int i = 0; i < toy->leg_count; i++) {
        const Leg *leg = &toy->legs[i];
        plush->hips[i] = lattice_embed(lattice, leg->hip);
        for (int point = 0; point < ROD_POINTS; point++) {
            plush->legs[i].position[point] = vec3_add(leg->hip, leg->poses[LEG_SIT][point]);
            plush->legs[i].position[point].y += plush->clearance;
        }
    }
    Surface skin = blend_surface(&toy->body);
    Vec3 back = vec3_scale(
        surface_cast(&skin, vec3_scale(lattice->centre, 1 / toy->scale), vec3(0, 1, 0)).position,
        toy->scale);
    plush->back = lattice_embed(lattice, back);
    patch_weigh(plush->back_weights, lattice, back, 0.3F * toy->size);
    for (int node = 0; node < lattice->node_count; node++) {
        plush->body.position.y[node] += plush->clearance;
    }
    plush->body.fit.frame.origin.y += plush->clearance;
}

static bool allocate(Plush *plush, Arena *arena, Error *error) {
    const Lattice *lattice = &plush->lattice;
    int legs = plush->toy->leg_count;
    plush->hips = ARENA_NEW(arena, Embedding, legs, error);
    plush->legs = ARENA_NEW(arena, LegState, legs, error);
    plush->settled_legs = ARENA_NEW(arena, LegState, legs, error);
    plush->tips = ARENA_NEW(arena, Tips, lattice->node_count, error);
    plush->back_weights = ARENA_NEW(arena, float, lattice->node_count, error);
    plush->hand_weights = ARENA_NEW(arena, float, lattice->node_count, error);
    plush->swells = ARENA_NEW(arena, float, plush->rig->creature->part_count, error);
    return plush->hips && plush->legs && plush->settled_legs && plush->tips &&
           plush->back_weights && plush->hand_weights && plush->swells &&
           vectors_make(&plush->held, lattice, arena, error) &&
           lattice_state_make(&plush->body, lattice, arena, error) &&
           lattice_state_make(&plush->settled, lattice, arena, error);
}

static void breathe(Plush *plush) {
    const Rig *rig = plush->rig;
    for (int i = 0; i < rig->creature->part_count; i++) {
        plush->swells[i] = 1;
    }
    for (const Drive *drive = rig->drives; drive < rig->drives + rig->drive_count; drive++) {
        if (drive->channel == CHANNEL_SWELL &&
            rig_plays(rig, &rig->motions[drive->motion], plush->moment.state)) {
            plush->swells[drive->part] += drive->amount.y * drive_wave(drive, plush_time(plush));
        }
    }
    for (int block = 0; block < plush->lattice.block_count; block++) {
        for (int lane = 0; lane < LATTICE_LANES; lane++) {
            plush->body.cells[block].swell[lane] =
                max_float(plush->swells[plush->lattice.blocks[block].part[lane]], 0.05F);
        }
    }
}

static void trail(Tips *tips, Vec3 velocity) {
    const float rate = TIPS_RADIANS_A_SECOND;
    tips->rate = vec3_sub(tips->rate, vec3_sub(velocity, tips->last_velocity));
    tips->rate = vec3_along(vec3_scale(tips->rate, 1 - 0.6F * rate * FRAME_SECONDS), tips->lag,
                            -rate * rate * FRAME_SECONDS);
    tips->lag = vec3_along(tips->lag, tips->rate, FRAME_SECONDS);
    tips->last_velocity = velocity;
}

/* Returns whether all is still of one piece. A NaN fails every comparison. */
static bool trail_tips(Plush *plush) {
    Vec3 centre = plush->body.fit.frame.origin;
    float furthest = 20 * (plush->toy->size + plush->toy->leg_length);
    bool whole = true;
    for (int node = 0; node < plush->lattice.node_count; node++) {
        trail(&plush->tips[node], vectors_get(plush->body.velocity, node));
        whole &= vec3_distance(vectors_get(plush->body.position, node), centre) < furthest;
    }
    for (LegState *leg = plush->legs; leg < plush->legs + plush->toy->leg_count; leg++) {
        for (int point = 0; point < ROD_POINTS; point++) {
            trail(&leg->tips[point], leg->velocity[point]);
            whole &= vec3_distance(leg->position[point], centre) < furthest;
        }
    }
    return whole;
}

static void begin_frame(Plush *plush) {
    mind_think(plush);
    gait_plan(plush);
    legs_aim(plush);
    contacts_find_near(plush);
}

static void step(Plush *plush, float damping) {
    Push push = mind_push(plush);
    push.damping = damping;
    hand_move(plush);
    silk_pull(plush);
    lattice_predict(&plush->body, &plush->lattice, &push);
    lattice_solve(&plush->body, &plush->lattice, plush->firmness);
    hand_hold(plush);
    contacts_solve(plush);
    lattice_finish(&plush->body, &plush->lattice);
    legs_step(plush);
    Vec3 gone = vec3_level(vec3_sub(plush->body.fit.frame.origin, plush->lattice.centre));
    plush->mind.followed = vec3_mix(plush->mind.followed, gone, 20 * STEP_SECONDS);
}

static void clear_mind(Plush *plush) {
    const Profile *profile = plush->rig->creature->profile;
    plush->mind = (Mind){.stream = profile_scope(profile, "physics", "mind").stream,
                         .seat = vec3_level(plush->body.fit.frame.origin),
                         .touching = true};
}

void plush_reset(Plush *plush) {
    lattice_state_copy(&plush->body, &plush->settled, &plush->lattice);
    memcpy(plush->legs, plush->settled_legs, (size_t)plush->toy->leg_count * sizeof(LegState));
    memset(plush->tips, 0, (size_t)plush->lattice.node_count * sizeof(Tips));
    clear_mind(plush);
}

static void settle(Plush *plush) {
    enum {
        FRAMES = 40
    };
    clear_mind(plush);
    breathe(plush);
    for (int frame = 0; frame < FRAMES; frame++) {
        begin_frame(plush);
        for (int i = 0; i < STEPS_A_FRAME; i++) {
            step(plush, 0.3F);
        }
    }
    lattice_state_copy(&plush->settled, &plush->body, &plush->lattice);
    memcpy(plush->settled_legs, plush->legs, (size_t)plush->toy->leg_count * sizeof(LegState));
    plush_reset(plush);
}

bool plush_begin(Plush *out, const Rig *rig, Moment moment, Arena *arena, Error *error) {
    const Toy *toy = rig->toy;
    *out = (Plush){.rig = rig, .toy = toy, .moment = moment};
    if (!lattice_build(&out->lattice, &toy->body, toy->scale, toy->spec.cells, arena, error)) {
        return FAIL_WITHIN(error, "physics");
    }
    out->firmness = firmness_of(toy, &out->lattice);
    /* Between two contacts, the skin may dip a little further than either. */
    out->clearance = toy->clearance + 0.12F * out->lattice.spacing;
    if (!allocate(out, arena, error) || !contacts_place(out, arena, error)) {
        return false;
    }
    place_bumpers(out);
    sew_on(out);
    settle(out);
    return true;
}

bool plush_check_time(double time, Error *error) {
    return time <= PLUSH_MAX_SECONDS ||
           FAIL_AT(error, "time", ERROR_LIMIT, "%g s is over the limit of %d s for a simulation",
                   time, PLUSH_MAX_SECONDS);
}

bool plush_advance(Plush *plush, double time, Error *error) {
    if (!plush_check_time(time, error)) {
        return false;
    }
    int wanted = (int)(time * STEPS_A_SECOND + 0.5);
    if (wanted < plush->steps_taken) {
        plush->steps_taken = plush->next_cue = 0;
        plush_reset(plush);
    }
    const Timeline *timeline = &plush->moment.timeline;
    while (plush->steps_taken < wanted) {
        if (plush->steps_taken % STEPS_A_FRAME == 0) {
            while (plush->next_cue < timeline->count &&
                   timeline->cues[plush->next_cue].event->at <= plush_time(plush)) {
                cue_take(plush, &timeline->cues[plush->next_cue++]);
            }
            breathe(plush);
            begin_frame(plush);
        }
        step(plush, 0.035F);
        if (plush->trace) {
            Hash hash = HASH_ARRAY(0, plush->body.position.x, plush->lattice.padded_count);
            hash = HASH_ARRAY(hash, plush->body.position.y, plush->lattice.padded_count);
            hash = HASH_ARRAY(hash, plush->body.position.z, plush->lattice.padded_count);
            for (int i = 0; i < plush->toy->leg_count; i++) {
                hash = HASH_VALUE(hash, plush->legs[i].position);
            }
            plush->trace[plush->steps_taken] = hash;
        }
        plush->steps_taken++;
        bool frame_ends = plush->steps_taken % STEPS_A_FRAME == 0;
        if ((frame_ends && !trail_tips(plush)) || !(vec3_length(plush->body.fit.velocity) < 1000)) {
            return FAIL(error, ERROR_UNSTABLE,
                        "the simulation of %s blew up at %.3f s; is an event too violent?",
                        plush->rig->creature->profile->spec.name, plush_time(plush));
        }
    }
    return true;
}

Readouts plush_readouts(const Plush *plush) {
    const Toy *toy = plush->toy;
    float volume = plush->lattice.volume;
    for (const Leg *leg = toy->legs; leg < toy->legs + toy->leg_count; leg++) {
        const Rod *rod = &toy->creature->parts[leg->part].spec.shape.rod;
        for (int i = 0; i < ROD_TOE; i++) {
            float radius = toy->scale * rod_radius(rod, ((float)i + 0.5F) / ROD_TOE);
            volume += PI * radius * radius * leg->segment;
        }
    }
    const Silk *silk = &plush->mind.silk;
    return (Readouts){1000 * toy->spec.density * volume,
                      100 * lattice_volume(&plush->body, &plush->lattice),
                      silk->attached ? 100 * silk->length : 0, plush->mind.steps};
}
