#include "unseen/search.h"

#include "asset/asset_file.h"
#include "golden/changed_fields.h"
#include "unseen/watch.h"

static const char *describe_direction(const Findings *findings, int direction, Lod lod) {
    const char *where = search_directions[direction].where;
    return lod == LOD_CLOSE ? where
                            : arena_printf(findings->arena, findings->error, "%s, at the %s level",
                                           where, lod_names[lod]);
}

/* A model file's scene leaves out the faces that look away, so each level that it has is tried from
 * every direction. */
static int directions_for(const Findings *findings, Lod lod) {
    const Asset *asset = pair_asset(findings->pair, CURRENT);
    bool is_whole = lod == LOD_CLOSE || (asset->file && asset_file_has_levels(asset));
    return is_whole ? ALL_DIRECTIONS : 2;
}

static bool has_difference(const Findings *findings, bool of_motion) {
    bool has = false;
    for (int i = 0; i < findings->differences.count; i++) {
        has |= findings->differences.items[i].is_motion == of_motion;
    }
    return has;
}

/* A creature's scene holds every vertex, and two opposite ones every leaf and strand. So when both
 * are the same, no other direction can differ, except in strokes of ink, which are traced for each
 * view. `differs` is set otherwise. */
static bool look_around(Findings *findings, Lod lod, int count, bool *differs) {
    const Asset *asset = pair_asset(findings->pair, CURRENT);
    bool varies =
        asset->file || (asset->ink.style == INK_STROKE && has_difference(findings, false));
    count = findings->is_faint ? 1 : count;
    int same = 0;
    for (int i = 0;
         i < count && same < 2 && findings_lack(findings, false) && !findings_are_full(findings);
         i++) {
        Attempt attempt = {describe_direction(findings, i, lod),
                           .direction = &search_directions[i].direction, .lod = (int)lod,
                           .size = findings_picture_size(findings)};
        AttemptOutcome outcome = findings_try(findings, &attempt);
        if (outcome == ATTEMPT_FAILED) {
            return false;
        }
        same += outcome == ATTEMPT_SAME_SCENE && i < 2 && !varies;
        *differs |= outcome != ATTEMPT_SAME_SCENE;
        if (findings->has_one_cause && i < AXIS_DIRECTIONS &&
            2 * findings->near_misses.count > AXIS_DIRECTIONS) {
            findings->is_faint = true;
            count = min_int(count, AXIS_DIRECTIONS);
        }
    }
    return true;
}

static bool is_standard_view(const char *name) {
    return choice_find(&standard_view_names, name) != FIELD_ABSENT;
}

/* The directions stand in for the standard views, apart from those that see more of the world.
 * For a faint edit, that must be much more. */
static bool look_through_cameras(Findings *findings) {
    const SceneSettings *before = &pair_asset(findings->pair, APPROVED)->settings;
    const SceneSettings *now = &pair_asset(findings->pair, CURRENT)->settings;
    bool moved_reported = false;
    for (int i = 0; i < now->camera_count && !findings_are_full(findings); i++) {
        const NamedCamera *camera = &now->cameras[i];
        const CameraSpec *old = settings_find_camera(before, camera->name, &(Error){0});
        if (!old || settings_find_camera(now, camera->name, findings->error) != &camera->spec) {
            continue;
        }
        Hash key = hash_string(camera->spec.keep_clear, camera->name);
        bool moved = camera_spec_hash(old) != camera_spec_hash(&camera->spec) ||
                     old->keep_clear != camera->spec.keep_clear;
        bool is_news =
            moved && !hash_list_has(&findings->explained, key) &&
            !(is_standard_view(camera->name) && (moved_reported || findings->has_failed));
        bool sees_more =
            !is_standard_view(camera->name) || camera->spec.zoom < (findings->is_faint ? 0.75F : 1);
        if (!is_news && !(sees_more && findings_lack(findings, false))) {
            continue;
        }
        Attempt attempt = {
            arena_printf(findings->arena, findings->error, "through the camera %s", camera->name),
            camera->name, .lod = LOD_AUTO, .size = findings_picture_size(findings),
            .is_news = is_news};
        AttemptOutcome outcome = findings_try(findings, &attempt);
        moved_reported |= outcome == ATTEMPT_REPORTED;
        if (outcome == ATTEMPT_FAILED ||
            (outcome == ATTEMPT_REPORTED &&
             !findings_remember(findings, &findings->explained, key))) {
            return false;
        }
    }
    return true;
}

/* Between an old and a new height of a switch, the two versions use different levels. */
static bool look_at_switches(Findings *findings) {
    Vec2 before = pair_asset(findings->pair, APPROVED)->lod.above_pixels;
    Vec2 now = pair_asset(findings->pair, CURRENT)->lod.above_pixels;
    const Vec2 switches[] = {{before.x, now.x}, {before.y, now.y}};
    Hash key = hash_string(0, "switches");
    for (int i = 0; i < COUNT_OF(switches) && !hash_list_has(&findings->explained, key); i++) {
        float low = min_float(switches[i].x, switches[i].y);
        float high = max_float(switches[i].x, switches[i].y);
        if (low == high) {
            continue;
        }
        Attempt attempt = {
            .lod = LOD_AUTO, .size = findings_picture_size(findings), .is_news = true};
        PictureRequest request = attempt_request(&attempt);
        float usual = pair_height(findings->pair, &request);
        float height = min_float(mix(low, high, 0.9F), max_float(usual, mix(low, high, 0.01F)));
        height = min_float(height, max_float(usual, 1.05F * low));
        int side =
            (int)clamp((float)attempt.size.height * height / usual + 0.5F, 16, 2 * MOST_SIDE);
        attempt.size = (PixelSize){side, side};
        attempt.where = arena_printf(findings->arena, findings->error,
                                     "%.0f pixels tall, where the detail level changed", height);
        AttemptOutcome outcome = findings_try(findings, &attempt);
        if (outcome == ATTEMPT_FAILED ||
            (outcome == ATTEMPT_REPORTED &&
             !(findings_remember(findings, &findings->explained, key) &&
               findings_explain(findings, (ChangedParts){0})))) {
            return false;
        }
    }
    return true;
}

/* An edge that moves by far less than a pixel crosses a sample only here and there, and whether
 * that passes the limit is a matter of the angle. In a larger picture it crosses many more. A model
 * file is spared this, since its exporter may round. */
static bool enlarge_speck(Findings *findings) {
    Attempt attempt = findings->near_misses.speck;
    if (findings->has_failed || pair_asset(findings->pair, CURRENT)->file ||
        findings->near_misses.speck_score < findings->request->threshold / 4 ||
        attempt.size.height >= MOST_SIDE) {
        return true;
    }
    int side = min_int(attempt.size.height + LEAST_SIDE, MOST_SIDE);
    attempt.size = (PixelSize){side, side};
    return findings_try(findings, &attempt) != ATTEMPT_FAILED;
}

/* An edit that leaves the creature as it was can still move the camera that is fitted to it, and so
 * every picture that is drawn afresh. A model file is spared what rounding can do. */
static bool look_at_framing(Findings *findings) {
    float least_pixels = pair_asset(findings->pair, CURRENT)->file ? 1 : 0.02F;
    if (findings->has_failed || findings->near_misses.drift < least_pixels) {
        return true;
    }
    Attempt attempt = findings->near_misses.drifted;
    attempt.reframes = true;
    attempt.where = arena_printf(findings->arena, findings->error,
                                 "%s, where automatic framing has moved", attempt.where);
    return findings_try(findings, &attempt) != ATTEMPT_FAILED;
}

/* Names the rows that one version has and the other lacks. */
static bool name_arrivals(Findings *findings, const char *kind, const Choices rows[SIDES]) {
    for (int side = 0; side < SIDES; side++) {
        for (int i = 0; i < rows[side].count; i++) {
            const char *name = choice_name(&rows[side], i);
            Hash key = hash_string(name_hash(name), kind);
            if (choice_find(&rows[1 - side], name) == FIELD_ABSENT &&
                !hash_list_has(&findings->explained, key) &&
                !(findings_remember(findings, &findings->explained, key) &&
                  findings_report(findings, "", "the %s %s is %s", kind, name,
                                  side == APPROVED ? "gone" : "new"))) {
                return false;
            }
        }
    }
    return true;
}

static bool name_states_and_cameras(Findings *findings) {
    Choices states[SIDES];
    Choices cameras[SIDES];
    for (int side = 0; side < SIDES; side++) {
        const Asset *asset = pair_asset(findings->pair, side);
        states[side] = (Choices){asset->rig.states, sizeof(State), asset->rig.state_count};
        cameras[side] =
            (Choices){asset->settings.cameras, sizeof(NamedCamera), asset->settings.camera_count};
    }
    return name_arrivals(findings, "state", states) && name_arrivals(findings, "camera", cameras);
}

static bool name_variants(Findings *findings) {
    const cJSON *variants[] = {findings->change->approved.variants,
                               findings->change->current.variants};
    bool ok = true;
    for (int side = 0; side < SIDES; side++) {
        const cJSON *own = cJSON_IsObject(variants[side]) ? variants[side] : NULL;
        const cJSON *variant;
        cJSON_ArrayForEach (variant, own) {
            const char *path =
                arena_printf(findings->arena, findings->error, "variants.%s", variant->string);
            ok = ok && path &&
                 (json_get(variants[1 - side], variant->string) ||
                  findings_report(findings, path, "the variant %s is %s", variant->string,
                                  side == APPROVED ? "gone" : "new"));
        }
    }
    return ok;
}

/* Fills in the differences, and says whether any of them has not been looked for. */
static bool compare_digests(Findings *findings, bool *is_new, Arena *scratch) {
    Digests digests[SIDES];
    bool ok = digest_asset(&digests[APPROVED], pair_asset(findings->pair, APPROVED), scratch,
                           findings->error) &&
              digest_asset(&digests[CURRENT], pair_asset(findings->pair, CURRENT), scratch,
                           findings->error) &&
              digests_differences(&findings->differences, &digests[APPROVED], &digests[CURRENT],
                                  scratch, findings->error);
    for (int i = 0; ok && i < findings->differences.count; i++) {
        Hash key = findings->differences.items[i].key;
        *is_new |= !hash_list_has(&findings->examined, key);
        ok = findings_remember(findings, &findings->examined, key);
    }
    return ok;
}

static bool explain_by_tiles(Findings *findings) {
    const CaseResult *result = findings->request->result;
    bool ok = true;
    for (int i = 0; ok && i < result->tiles.count; i++) {
        const Difference *difference = result->tiles.items[i].difference;
        findings->has_failed |= difference != NULL;
        ok = !difference || findings_explain(findings, difference->parts);
    }
    return ok;
}

/* The case's own individual, and any that differs in a new way, gets the whole search. The others
 * get a glance, in case a difference that was too slight there is larger here. */
static bool search_individual(Findings *findings, bool is_own, Arena *scratch) {
    bool is_new = is_own;
    if (!compare_digests(findings, &is_new, scratch) || !explain_by_tiles(findings) ||
        !name_states_and_cameras(findings)) {
        return false;
    }
    bool differs = false;
    if (findings_are_full(findings)) {
        return true;
    }
    const PairSide *sides = findings->pair->sides;
    Hash who =
        HASH_VALUE(sides[APPROVED].instance.profile.hash, sides[CURRENT].instance.profile.hash);
    if (!is_new && (!findings->individual->always || hash_list_has(&findings->pictured, who))) {
        return true;
    }
    if (!findings_remember(findings, &findings->pictured, who)) {
        return false;
    }
    findings->is_glance = !is_new;
    if (findings->is_glance) {
        int count = max_int(FEW_DIRECTIONS, directions_for(findings, LOD_MEDIUM));
        return look_around(findings, LOD_MEDIUM, count, &differs) &&
               (!has_difference(findings, true) || !findings_lack(findings, true) ||
                watch_motion(findings, false)) &&
               watch_for_hidden_parts(findings);
    }
    findings->is_faint = false;
    bool ok = true;
    for (Lod lod = LOD_CLOSE; ok && lod <= LOD_FAR; lod++) {
        ok = look_around(findings, lod, directions_for(findings, lod), &differs);
    }
    return ok && look_at_switches(findings) && look_through_cameras(findings) &&
           watch_motion(findings, differs) && watch_for_hidden_parts(findings) &&
           enlarge_speck(findings) && look_at_framing(findings);
}

/* A version that cannot be built is a finding, unless the other cannot be either. Pins that a gene
 * refuses are our own mistake. */
static bool report_broken(Findings *findings, bool is_own) {
    const PairSide *sides = findings->pair->sides;
    const PairSide *broken = sides[CURRENT].ok ? &sides[APPROVED] : &sides[CURRENT];
    if (error_status(&broken->error) != STATUS_BAD_INPUT) {
        *findings->error = broken->error;
        return false;
    }
    Hash key = hash_string(hash_string(0, broken->error.path), "broken");
    bool is_pin = strncmp(broken->error.path, "gene", strlen("gene")) == 0;
    if (!is_own && (is_pin || !sides[APPROVED].ok || hash_list_has(&findings->explained, key))) {
        return true;
    }
    findings->has_failed = true;
    return findings_remember(findings, &findings->explained, key) &&
           findings_report(findings, "", "%s: %s: %s",
                           sides[CURRENT].ok
                               ? "the approved profile cannot be built to compare with"
                               : "it can no longer be built",
                           broken->error.path, broken->error.message);
}

static bool search_individuals(Findings *findings) {
    Individuals individuals;
    Pair *pair = findings->pair = ARENA_NEW(findings->arena, Pair, 1, findings->error);
    bool ok =
        pair && individuals_list(&individuals, findings->change, findings->arena, findings->error);
    for (int i = 0; ok && i < individuals.count && !findings_are_full(findings); i++) {
        const PairSide *sides = pair->sides;
        Arena scratch = arena_make(ARENA_JOB_LIMIT);
        findings->individual = &individuals.items[i];
        findings->differences = (Digests){0};
        findings->near_misses = (NearMisses){0};
        pair->render_context = findings->request->render_context;
        pair->arena = findings->arena;
        pair->device = findings->request->device;
        pair_open(pair, findings->change, findings->individual);
        ok = sides[APPROVED].ok && sides[CURRENT].ok &&
             (sides[APPROVED].instance.profile.hash == sides[CURRENT].instance.profile.hash ||
              search_individual(findings, i == 0, &scratch));
        if (!sides[APPROVED].ok || !sides[CURRENT].ok) {
            ok = report_broken(findings, i == 0);
        }
        pair_close(pair);
        arena_free(&scratch);
    }
    return ok;
}

static bool is_one_edit(const ProfileChange *change, Arena *arena) {
    ResultMemory memory = {arena};
    ChangedFields edits = {0};
    changed_fields_find(&edits, "", change->approved.document, change->current.document, &memory);
    changed_fields_find(&edits, "variants", change->approved.variants, change->current.variants,
                        &memory);
    return edits.count == 1 && !cJSON_IsObject(edits.items->from) &&
           !cJSON_IsObject(edits.items->to) && !json_get(change->current.document, "model");
}

static bool has_findings(const CaseResult *result) {
    bool has = result->unseen.count > 0;
    for (int i = 0; i < result->tiles.count; i++) {
        has |= result->tiles.items[i].difference != NULL;
    }
    return has;
}

bool unseen_search(const UnseenRequest *request, const ProfileChange *change, Error *error) {
    if (change->is_plain && has_findings(request->result)) {
        return true; /* it would mostly report the same again */
    }
    Arena arena = arena_make(ARENA_JOB_LIMIT);
    Findings findings = {request, change, is_one_edit(change, &arena), .arena = &arena,
                         .error = error};
    bool ok = name_variants(&findings) &&
              (change->lost_file ? findings_report(&findings, "", "%s", change->lost_file)
                                 : search_individuals(&findings));
    arena_free(&arena);
    return ok;
}
