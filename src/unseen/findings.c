#include "unseen/findings.h"

#include "golden/changed_model.h"
#include "golden/changed_parts.h"
#include "golden/diff.h"
#include "image/png_file.h"
#include "unseen/sentence.h"

enum {
    /* The verdict needs only one, and more than this would be the same cause again. */
    MOST_PICTURES = 6
};

const SearchDirection search_directions[] = {
    {"from its right", {-90, 10}},
    {"from its left", {90, -10}},
    {"from behind", {180, 25}},
    {"from the front", {0, -5}},
    {"from below", {20, -75}},
    {"from above", {200, 75}},
    {"from its front right", {-40, 30}},
    {"from behind its left", {140, -30}},
    {"from behind its right", {-140, -25}},
    {"from its front left", {40, 25}},
};

bool findings_are_full(const Findings *findings) {
    int pictures = 0;
    for (int i = 0; i < findings->request->result->unseen.count; i++) {
        pictures += findings->request->result->unseen.items[i].request != NULL;
    }
    return pictures >= MOST_PICTURES || (findings->has_one_cause && findings->has_failed);
}

PixelSize findings_picture_size(const Findings *findings) {
    PixelSize tile = findings->request->size;
    int side = clamp_int(min_int(tile.width, tile.height), LEAST_SIDE,
                         findings->is_faint || findings->is_glance ? LEAST_SIDE : MOST_SIDE);
    return (PixelSize){side, side};
}

bool findings_remember(const Findings *findings, HashList *list, Hash hash) {
    return hash_list_add(list, hash, findings->arena, findings->error);
}

static bool shows(ChangedParts parts, const DigestEntry *entry) {
    bool shown = !entry->group[0];
    for (int i = 0; i < parts.count; i++) {
        shown |= part_is_of_group(parts.items[i].name, entry->group);
    }
    return shown && !entry->is_motion;
}

static bool is_unexplained(const Findings *findings, const DigestEntry *entry) {
    return !hash_list_has(&findings->explained, entry->key);
}

bool findings_explain(Findings *findings, ChangedParts parts) {
    bool ok = true;
    for (int i = 0; ok && i < findings->differences.count; i++) {
        const DigestEntry *entry = &findings->differences.items[i];
        ok = !shows(parts, entry) || findings_remember(findings, &findings->explained, entry->key);
    }
    return ok;
}

bool findings_lack(const Findings *findings, bool of_motion) {
    bool lacks = !findings->has_failed;
    for (int i = 0; i < findings->differences.count; i++) {
        const DigestEntry *entry = &findings->differences.items[i];
        lacks |= entry->is_motion == of_motion && is_unexplained(findings, entry);
    }
    return lacks;
}

static bool shows_news(const Findings *findings, ChangedParts parts) {
    bool news = !findings->has_failed;
    for (int i = 0; i < findings->differences.count; i++) {
        const DigestEntry *entry = &findings->differences.items[i];
        news |= shows(parts, entry) && is_unexplained(findings, entry);
    }
    return news;
}

static bool path_has_step(const char *path, const char *name) {
    bool has = false;
    for (const char *step = path; step; step = strchr(step, '.') ? strchr(step, '.') + 1 : NULL) {
        char own[NAME_MAX_BYTES + 1];
        snprintf(own, sizeof own, "%.*s", (int)strcspn(step, "."), step);
        has |= part_is_of_group(name, own);
    }
    return has;
}

/* A guess at how likely a field is to be the cause, from 0 to 4. It only orders the list. `state`
 * is the state whose motion differs, or NULL where the looks do. */
static int likelihood(const char *path, const UnseenChange *change, const char *state) {
    if (path_has_step(path, "description") || path_has_step(path, "title") ||
        path_has_step(path, "note")) {
        return 0;
    }
    bool names_part = change->parts.count > 0 && path_has_step(path, change->parts.items[0].name);
    if (path_has_step(path, "clips")) {
        return state && path_has_step(path, state) ? 4 : 1;
    }
    if (path_has_step(path, "files")) {
        return 1;
    }
    bool of_looks = path_has_step(path, "parts") || path_has_step(path, "colors") ||
                    path_has_step(path, "materials") || path_has_step(path, "textures");
    return of_looks == (state != NULL) ? 1 : names_part ? 3 : 2;
}

static ChangedFields find_edits(const Findings *findings, const char *path) {
    const ProfileChange *change = findings->change;
    const char *variant = findings->individual ? findings->individual->variant : NULL;
    ResultMemory *memory = findings->request->memory;
    ChangedFields edits = {0};
    char own[NAME_MAX_BYTES + sizeof "variants."];
    snprintf(own, sizeof own, "variants.%s", variant ? variant : "");
    if (variant) {
        changed_fields_find(&edits, own, json_get(change->approved.variants, variant),
                            json_get(change->current.variants, variant), memory);
    }
    if (strncmp(path, "variants.", strlen("variants.")) == 0) {
        const char *name = path + strlen("variants.");
        changed_fields_find(&edits, path, json_get(change->approved.variants, name),
                            json_get(change->current.variants, name), memory);
    } else {
        const PairSide *sides = findings->pair ? findings->pair->sides : NULL;
        if (sides && sides[APPROVED].ok && sides[CURRENT].ok) {
            changed_model_find(&edits, sides[APPROVED].instance.profile.document,
                               &change->approved.library, &sides[CURRENT].instance.profile, memory);
        }
        changed_fields_find(&edits, "", change->approved.document, change->current.document,
                            memory);
    }
    return edits;
}

static void sort_edits(UnseenChange *change, const char *state) {
    ChangedField *edits = change->changes.items;
    for (int i = 1; i < change->changes.count; i++) {
        ChangedField edit = edits[i];
        int slot = i;
        for (; slot > 0 && likelihood(edits[slot - 1].path, change, state) <
                               likelihood(edit.path, change, state);
             slot--) {
            edits[slot] = edits[slot - 1];
        }
        edits[slot] = edit;
    }
}

static bool add_entry(Findings *findings, UnseenChange *change, const char *where,
                      const char *what) {
    const UnseenRequest *request = findings->request;
    const char *label = findings->individual ? findings->individual->label : "";
    where = arena_printf(findings->arena, findings->error, "%s%s%s", label,
                         label[0] && where[0] ? ", " : "", where);
    const char *sentence =
        where ? unseen_sentence(change, where, what, findings->arena, findings->error) : NULL;
    if (!sentence) {
        return false;
    }
    change->item.name =
        result_printf(request->memory, "unseen-%d", request->result->unseen.count + 1);
    change->item.verdict = VERDICT_FAIL;
    change->item.message = result_printf(request->memory, "%s", sentence);
    RESULT_APPEND(request->memory, request->result->unseen, *change);
    return true;
}

bool findings_report(Findings *findings, const char *path, const char *format, ...) {
    UnseenChange change = {.changes = find_edits(findings, path)};
    sort_edits(&change, NULL);
    va_list arguments;
    va_start(arguments, format);
    const char *what = result_vprintf(findings->request->memory, format, arguments);
    va_end(arguments);
    return add_entry(findings, &change, "", what);
}

PictureRequest attempt_request(const Attempt *attempt) {
    PictureRequest request = request_for(&(ProfileOptions){0});
    request.view = attempt->view ? attempt->view : request.view;
    request.azimuth = attempt->direction ? attempt->direction->x : NAN;
    request.elevation = attempt->direction ? attempt->direction->y : NAN;
    request.lod = attempt->lod;
    request.size = attempt->size;
    request.time = attempt->time;
    if (attempt->scenario) {
        request.state = attempt->scenario->state;
        request.events = attempt->scenario->events;
    }
    return request;
}

static void put_copy(cJSON *object, const char *name, const cJSON *value) {
    if (value && (value->child || cJSON_IsString(value))) {
        json_put(object, name, json_copy(value));
    }
}

static cJSON *request_json(const Findings *findings, const Attempt *attempt) {
    const ProfileOptions *options = &findings->change->options;
    const Individual *individual = findings->individual;
    cJSON *json = cJSON_CreateObject();
    put_copy(json, "profile", findings->change->source);
    cJSON_AddNumberToObject(json, "seed", individual->seed);
    cJSON *variants = cJSON_CreateArray();
    for (int i = 0; i < options->variants.count + (individual->variant != NULL); i++) {
        const char *name =
            i < options->variants.count ? options->variants.names[i] : individual->variant;
        cJSON_AddItemToArray(variants, cJSON_CreateString(name));
    }
    put_copy(json, "variant", variants);
    cJSON_Delete(variants);
    put_copy(json, "set", options->set);
    put_copy(json, "gene", individual->genes[CURRENT]);
    if (attempt->view) {
        cJSON_AddStringToObject(json, "view", attempt->view);
    }
    if (attempt->direction) {
        json_put(json, "azimuth", json_float(attempt->direction->x));
        json_put(json, "elevation", json_float(attempt->direction->y));
    }
    if (attempt->scenario) {
        cJSON_AddStringToObject(json, "state", attempt->scenario->state);
        put_copy(json, "events", attempt->scenario->events_json);
        json_put(json, "time", json_float(attempt->time));
    }
    cJSON_AddStringToObject(json, "lod", lod_names[attempt->lod]);
    json_put(json, "size", json_format("%dx%d", attempt->size.width, attempt->size.height));
    return json;
}

static bool save_pictures(const char *folder, const char *name, const PairPictures *drawn,
                          Arena *arena, Error *error) {
    const char *old = manifest_path(folder, name, GOLDEN_SUFFIX, arena, error);
    const char *now = manifest_path(folder, name, TILE_SUFFIX, arena, error);
    const char *heat = manifest_path(folder, name, HEAT_SUFFIX, arena, error);
    return old && now && heat &&
           png_file_save(old, &(PngFile){drawn->pictures[APPROVED]}, PNG_EFFORT_FAST, error) &&
           png_file_save(now, &(PngFile){drawn->pictures[CURRENT]}, PNG_EFFORT_FAST, error) &&
           diff_save_heat_map(heat, &drawn->map, &drawn->pictures[APPROVED], arena, error);
}

static AttemptOutcome judge(Findings *findings, const Attempt *attempt, const PairPictures *drawn,
                            Arena *scratch) {
    const UnseenRequest *request = findings->request;
    const PairSide *sides = findings->pair->sides;
    Error *error = findings->error;
    UnseenChange change = {.changes = find_edits(findings, "")};
    PartSearch search = {&drawn->map, request->threshold,
                         .before = {&drawn->ids[APPROVED], sides[APPROVED].instance.id_names},
                         .after = {&drawn->ids[CURRENT], sides[CURRENT].instance.id_names},
                         .edits = attempt->scenario ? (ChangedFields){0} : change.changes};
    if (!changed_parts_find(&change.parts, &search, request->memory, scratch, error)) {
        return ATTEMPT_FAILED;
    }
    if (!attempt->is_news && !shows_news(findings, change.parts)) {
        return ATTEMPT_NOTHING_NEW;
    }
    diff_judge_map(&change.item, &drawn->map, request->threshold, request->memory);
    sort_edits(&change, attempt->scenario && attempt->is_news ? attempt->scenario->state : NULL);
    change.request = result_copy_json(request->memory,
                                      json_own(request_json(findings, attempt), scratch, error));
    findings->has_failed = true;
    bool reported = change.request && add_entry(findings, &change, attempt->where, NULL) &&
                    (attempt->is_news || findings_explain(findings, change.parts)) &&
                    (!request->folder ||
                     save_pictures(request->folder, change.item.name, drawn, scratch, error));
    return reported ? ATTEMPT_REPORTED : ATTEMPT_FAILED;
}

/* Where no edge has moved, a speck may be all that peeps out of a large change. */
static void note_near_miss(NearMisses *misses, const Attempt *attempt, const PairPictures *drawn) {
    const FlipMap *map = &drawn->map;
    bool is_speck = map->worst_window > 50 * map->mean;
    misses->count += !(is_speck && drawn->same_geometry);
    if (is_speck && map->worst_window > misses->speck_score) {
        misses->speck = *attempt;
        misses->speck_score = map->worst_window;
    }
}

AttemptOutcome findings_try(Findings *findings, const Attempt *attempt) {
    const UnseenRequest *request = findings->request;
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    PictureRequest picture = attempt_request(attempt);
    PairPictures drawn;
    AttemptOutcome outcome = ATTEMPT_FAILED;
    if (attempt->where && render_context_report(request->render_context, 1, findings->error) &&
        pair_draw(&drawn, findings->pair, &picture, request->reframe || attempt->reframes,
                  request->threshold, &scratch, findings->error)) {
        outcome = drawn.same_scene ? ATTEMPT_SAME_SCENE
                  : drawn.map.worst_window <= request->threshold
                      ? ATTEMPT_NOTHING_NEW
                      : judge(findings, attempt, &drawn, &scratch);
        if (drawn.drift > findings->near_misses.drift) {
            findings->near_misses.drifted = *attempt;
            findings->near_misses.drift = drawn.drift;
        }
        if (drawn.map.worst_window > 0 && drawn.map.worst_window <= request->threshold) {
            note_near_miss(&findings->near_misses, attempt, &drawn);
        }
    }
    arena_free(&scratch);
    return outcome;
}
