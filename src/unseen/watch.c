#include "unseen/watch.h"

#include "asset/asset_file.h"
#include "unseen/clip_motion.h"
#include "unseen/motion.h"
#include "unseen/reveal.h"

static const char *event_of(const Scenario *scenario) {
    return json_text(cJSON_GetArrayItem(scenario->events_json, 0), "do");
}

static Hash scenario_key(const Scenario *scenario) {
    return hash_string(name_hash(scenario->state), event_of(scenario));
}

static const char *describe_moment(const Findings *findings, const Scenario *scenario, float time) {
    const char *event = event_of(scenario);
    return arena_printf(findings->arena, findings->error, "%s, %g s%s%s", scenario->state, time,
                        event[0] ? " after a " : "", event);
}

/* Whether poses differ in a way that has been neither shown, nor looked for in vain. Most events
 * leave the gap of their state as it was. */
static bool is_new_motion(const Findings *findings, const Scenario *scenario,
                          MotionDifference motion, Hash of_state, Hash of_gap) {
    /* Beside a change that shows, a picture proves nothing of a slight gap. */
    return motion.gap > (findings->has_failed ? 0.01F : 0) && findings_lack(findings, true) &&
           !hash_list_has(&findings->explained, scenario->events_json ? motion.nodes : of_state) &&
           !hash_list_has(&findings->gaps_pictured, of_gap);
}

static AttemptOutcome try_moment(Findings *findings, Attempt attempt, float time) {
    attempt.time = time;
    attempt.where = describe_moment(findings, attempt.scenario, attempt.time);
    if (attempt.where && attempt.view) {
        attempt.where = arena_printf(findings->arena, findings->error, "%s, through the camera %s",
                                     attempt.where, attempt.view);
    }
    return findings_try(findings, &attempt);
}

static bool goes_on(AttemptOutcome outcome) {
    return outcome != ATTEMPT_FAILED && outcome != ATTEMPT_REPORTED;
}

static bool tracks(const CameraSpec *camera) {
    return given(camera->position.x) || camera->aim;
}

/* A camera that stands still or follows a part shows what the others hide: how far the creature has
 * come, or where that part has gone. By the worst moment it may have left the picture, so earlier
 * ones are tried too. */
static AttemptOutcome watch_through_cameras(Findings *findings, Attempt attempt, float time,
                                            bool only_edited) {
    static const float shares[] = {1, 0.25F, 0.06F};
    const SceneSettings *before = &pair_asset(findings->pair, APPROVED)->settings;
    const SceneSettings *now = &pair_asset(findings->pair, CURRENT)->settings;
    AttemptOutcome outcome = ATTEMPT_NOTHING_NEW;
    attempt.reframes = attempt.is_news = true;
    for (int i = 0; i < now->camera_count; i++) {
        const CameraSpec *own = &now->cameras[i].spec;
        const CameraSpec *old = settings_find_camera(before, now->cameras[i].name, &(Error){0});
        bool is_edited = old && camera_spec_hash(old) != camera_spec_hash(own);
        bool is_tried =
            is_edited ? tracks(old) || tracks(own) : old && !only_edited && given(own->position.x);
        attempt.view = now->cameras[i].name;
        for (int n = 0; is_tried && n < COUNT_OF(shares) && goes_on(outcome); n++) {
            outcome = try_moment(findings, attempt, (float)json_round(time * shares[n], 3));
        }
    }
    return outcome;
}

/* Four sides at the worst moment. What parts there may be hidden, so then the rest of the cycle. */
static bool watch_parting(Findings *findings, const Scenario *scenario, MotionDifference motion,
                          Hash of_state) {
    static const struct {
        int direction;
        float later; /* in cycles; never a simple share, at which a spin may look the same */
    } tries[] = {{-1}, {0}, {2}, {4}, {-1, 0.23F}, {2, 0.46F}, {0, 0.69F}};
    const Rig *rig = &pair_asset(findings->pair, CURRENT)->rig;
    float cycle =
        max_float(rig_cycle(rig, rig_find_state(rig, scenario->state, findings->error)), 0.1F);
    bool is_wide =
        motion.gap > 0.01F && !scenario->events_json && !rig->soft_def && !findings->is_glance;
    /* A glance has built only the medium level. */
    Lod lod =
        findings->is_glance && !pair_asset(findings->pair, CURRENT)->file ? LOD_MEDIUM : motion.lod;
    Attempt attempt = {.lod = (int)lod,
                       .size = findings_picture_size(findings),
                       .scenario = scenario,
                       .is_news = true};
    AttemptOutcome outcome = ATTEMPT_NOTHING_NEW;
    for (int i = 0; i < COUNT_OF(tries) && (is_wide || tries[i].later == 0) && goes_on(outcome);
         i++) {
        Attempt from = attempt;
        from.direction =
            tries[i].direction < 0 ? NULL : &search_directions[tries[i].direction].direction;
        outcome = try_moment(
            findings, from,
            tries[i].later == 0
                ? motion.time
                : (float)json_round(fmodf(motion.time + tries[i].later * cycle, cycle), 3));
    }
    outcome =
        goes_on(outcome) ? watch_through_cameras(findings, attempt, motion.time, false) : outcome;
    return outcome == ATTEMPT_REPORTED
               ? findings_remember(findings, &findings->explained, motion.nodes) &&
                     findings_remember(findings, &findings->explained, of_state)
               : outcome != ATTEMPT_FAILED;
}

/* A hop throws a coat as far as it will go, so a walk is tried too where nothing shows at rest. */
static bool may_bare_a_change(const Findings *findings, const Scenario *scenario,
                              bool looks_differ) {
    if (!findings_lack(findings, false) ||
        !(looks_differ || pair_asset(findings->pair, CURRENT)->rig.skeleton.trails)) {
        return false;
    }
    if (!scenario->events_json) {
        return !findings->is_faint; /* a faint edit is not hiding */
    }
    const Event *event = scenario->events.items;
    return name_equal(scenario->state, RIG_RESTING_STATE) &&
           (event->kind == EVENT_HOP || event->kind == EVENT_COMB ||
            (event->kind == EVENT_FORWARD && !looks_differ && findings->differences.count > 0));
}

/* Where the poses are the same, one picture in motion is still tried: a pose bares more of the
 * skin, and some fields of a coat only show as it moves. */
static bool watch_scenario(Findings *findings, const Scenario *scenario, MotionDifference motion,
                           bool looks_differ) {
    Hash of_state = hash_string(motion.nodes, scenario->state);
    float octave = floorf(2 * log2f(motion.gap + NO_GAP));
    Hash of_gap = hash_string(HASH_VALUE(of_state, octave), findings->individual->label);
    if (is_new_motion(findings, scenario, motion, of_state, of_gap)) {
        return findings_remember(findings, &findings->gaps_pictured, of_gap) &&
               watch_parting(findings, scenario, motion, of_state);
    }
    float time = motion.time > 0 ? motion.time : 1;
    Attempt attempt = {
        .lod = (int)motion.lod, .size = findings_picture_size(findings), .scenario = scenario};
    AttemptOutcome outcome = may_bare_a_change(findings, scenario, looks_differ)
                                 ? try_moment(findings, attempt, time)
                                 : ATTEMPT_SAME_SCENE;
    /* What differs only in motion has not yet been looked for from any other side. */
    int sides = looks_differ || findings->is_glance ? 0 : FEW_DIRECTIONS;
    for (int i = 0; i < sides && outcome == ATTEMPT_NOTHING_NEW; i++) {
        Attempt from = attempt;
        from.direction = &search_directions[i].direction;
        outcome = try_moment(findings, from, time);
    }
    if (goes_on(outcome) && !findings->has_failed) {
        outcome = watch_through_cameras(findings, attempt, time, true);
    }
    return outcome != ATTEMPT_FAILED;
}

/* Another individual is drawn only if its parts move further or less far than any before. */
static bool look_at_revealed(Findings *findings, const Scenario *scenario, Reveal reveal,
                             int rank) {
    float octave = floorf(2 * log2f(reveal.how_far + NO_GAP));
    Hash key = HASH_VALUE(HASH_VALUE(scenario_key(scenario), octave), rank);
    if (findings->is_glance && hash_list_has(&findings->revealed, key)) {
        return true;
    }
    const Asset *asset = pair_asset(findings->pair, CURRENT);
    int levels = asset->file && asset_file_has_levels(asset) ? LOD_FAR + 1 : 1;
    for (int i = 0; i < levels * AXIS_DIRECTIONS && findings_lack(findings, false) &&
                    !findings_are_full(findings);
         i++) {
        Attempt attempt = {.direction = &search_directions[i % AXIS_DIRECTIONS].direction,
                           .lod = i / AXIS_DIRECTIONS,
                           .size = findings_picture_size(findings),
                           .scenario = scenario};
        if (try_moment(findings, attempt, reveal.time) == ATTEMPT_FAILED) {
            return false;
        }
    }
    return findings_remember(findings, &findings->revealed, key);
}

/* Some motions wait for a walk, in whatever state. */
bool watch_for_hidden_parts(Findings *findings) {
    const Asset *asset = pair_asset(findings->pair, CURRENT);
    Scenarios scenarios;
    bool ok = scenarios_list(&scenarios, findings->pair, findings->arena, findings->error);
    for (int i = 0; ok && i < scenarios.count && findings_lack(findings, false) &&
                    !findings_are_full(findings);
         i++) {
        const Scenario *scenario = &scenarios.items[i];
        const Event *event = scenario->events.items;
        if (event &&
            !(event->kind == EVENT_FORWARD && name_equal(scenario->state, RIG_RESTING_STATE))) {
            continue;
        }
        Reveals reveals;
        ok = reveals_find(&reveals, asset, &findings->differences, scenario, findings->error);
        for (int n = 0; ok && n < reveals.count; n++) {
            ok = (findings->is_faint && reveals.items[n].of_cover) ||
                 look_at_revealed(findings, scenario, reveals.items[n], n);
        }
    }
    return ok;
}

static bool note_parting(Findings *findings, const Scenario *scenario, MotionDifference motion) {
    return findings->is_glance || motion.gap == 0 ||
           hash_list_has(&findings->parted_nodes, motion.nodes) ||
           (findings_remember(findings, &findings->parted_nodes, motion.nodes) &&
            findings_remember(findings, &findings->parted_scenarios, scenario_key(scenario)));
}

/* A glance looks only where poses have parted before, if they have anywhere. */
bool watch_motion(Findings *findings, bool looks_differ) {
    Scenarios scenarios;
    const Pair *pair = findings->pair;
    Arena scratch = arena_make(IMPORT_MEMORY_LIMIT);
    bool has_clips = pair_asset(pair, APPROVED)->file && pair_asset(pair, CURRENT)->file;
    ClipMotion *clips = has_clips ? clip_motion_begin(pair, &scratch, findings->error) : NULL;
    bool ok =
        (clips || !has_clips) && scenarios_list(&scenarios, pair, findings->arena, findings->error);
    int reported = findings->request->result->unseen.count;
    for (int i = 0; ok && i < scenarios.count && !findings_are_full(findings) &&
                    (findings_lack(findings, true) || findings_lack(findings, false));
         i++) {
        const Scenario *scenario = &scenarios.items[i];
        if (findings->is_glance && findings->parted_scenarios.count > 0 &&
            !hash_list_has(&findings->parted_scenarios, scenario_key(scenario))) {
            continue;
        }
        MotionDifference motion;
        ok = (clips ? clip_motion_compare(&motion, clips, scenario->state, findings->error)
                    : motion_compare(&motion, pair, scenario, findings->error)) &&
             note_parting(findings, scenario, motion) &&
             watch_scenario(findings, scenario, motion, looks_differ);
    }
    arena_free(&scratch);
    for (int i = 0; ok && findings->request->result->unseen.count > reported &&
                    i < findings->differences.count;
         i++) {
        const DigestEntry *entry = &findings->differences.items[i];
        ok = !entry->is_motion || findings_remember(findings, &findings->explained, entry->key);
    }
    return ok;
}
