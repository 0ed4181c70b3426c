#include "accept/inspection.h"

#include "shoot/layout.h"

#include <stdarg.h>

enum {
    FACE_SIDE = 224,
    MARGIN_SIDE = 100
};

static Tile *add_probe(Shoot *shoot, const Bundle *bundle, PictureRequest request,
                       const char *label, Error *error) {
    Tile *tile = shoot_add_tile(shoot, bundle, &request, error);
    if (tile) {
        tile->name = tile->label = label;
        tile->only_ids = true;
    }
    return tile;
}

static bool add_probes(Inspection *inspection, Shoot *shoot, const Bundle *bundle,
                       PictureRequest base, Error *error) {
    static const struct {
        const char *view;
        int lod;
        Lod switches_to;
    } plans[PROBE_COUNT] = {[PROBE_FRONT] = {"front", LOD_CLOSE},
                            [PROBE_FACE] = {"front", LOD_CLOSE},
                            [PROBE_THUMBNAIL] = {"distant", LOD_AUTO},
                            [PROBE_NEAR_CLOSE] = {"three-quarter", LOD_CLOSE, LOD_MEDIUM},
                            [PROBE_NEAR_MEDIUM] = {"three-quarter", LOD_MEDIUM, LOD_MEDIUM},
                            [PROBE_FAR_MEDIUM] = {"three-quarter", LOD_MEDIUM, LOD_FAR},
                            [PROBE_FAR_FAR] = {"three-quarter", LOD_FAR, LOD_FAR}};
    for (int i = 0; i < PROBE_COUNT; i++) {
        PictureRequest request = base;
        request.view = plans[i].view;
        request.lod = plans[i].lod;
        request.size = (PixelSize){FACE_SIDE, FACE_SIDE};
        if (i == PROBE_THUMBNAIL) {
            request.size = (PixelSize){THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT};
            request.background = NULL;
            request.aa = AA_SUPERSAMPLE;
        }
        Tile *tile = inspection->probes[i] = add_probe(shoot, bundle, request, request.view, error);
        if (!tile) {
            return false;
        }
        tile->only_ids = i < PROBE_THUMBNAIL;
        tile->only_face = i == PROBE_FACE;
        tile->switches_to = plans[i].switches_to;
    }
    inspection->take = inspection->probes[0]->take;
    return true;
}

static bool add_margin_tiles(Shoot *shoot, const Bundle *bundle, PictureRequest base,
                             Error *error) {
    Arena scratch = arena_make(shoot->arena.limit);
    const Rig *rig = layout_read_rig(bundle, &base.subject.options, &scratch, error);
    base.size = (PixelSize){MARGIN_SIDE, MARGIN_SIDE};
    base.lod = LOD_FAR;
    PictureRequest side = base;
    side.view = "side";
    bool added = rig && add_probe(shoot, bundle, side, side.view, error);
    for (int i = 1; added && i < rig->state_count; i++) {
        base.state = arena_printf(&shoot->arena, error, "%s", rig->states[i].name);
        base.time = rig->states[i].spec.time;
        added = base.state && add_probe(shoot, bundle, base, base.state, error);
    }
    arena_free(&scratch);
    return added;
}

bool inspections_add(Inspections *all, Shoot *shoot, const Bundle *bundle,
                     const ProfileOptions *options, Error *error) {
    Inspection *inspection = &all->inspections[all->count++];
    *inspection = (Inspection){.first_tile = shoot->tile_count};
    all->arena = &shoot->arena;
    PictureRequest base = request_for(options);
    base.background = "transparent";
    base.aa = AA_NONE;
    shoot->with_ids = shoot->waives_budget = true;
    if (!add_probes(inspection, shoot, bundle, base, error) ||
        !add_margin_tiles(shoot, bundle, base, error)) {
        return false;
    }
    inspection->sightings =
        ARENA_NEW(&shoot->arena, struct Sighting, inspection->take->tile_count, error);
    return inspection->sightings != NULL;
}

static Inspection *inspection_of(const Inspections *all, const Tile *tile) {
    Inspection *inspection = all->inspections;
    while (inspection->take != tile->take) {
        inspection++;
    }
    return inspection;
}

static bool find_face(Inspection *inspection, const Subject *subject, Error *error) {
    int count = subject_feature_id(subject, subject->faces.feature_count);
    inspection->serves = ARENA_NEW(&inspection->take->arena, Rule, count, error);
    for (int id = 0; inspection->serves && id < count; id++) {
        int part = id - subject_part_id(0);
        int feature = id - subject_feature_id(subject, 0);
        inspection->serves[id] = RULE_COUNT;
        for (Rule rule = RULE_EYES; id > 0 && rule <= RULE_MOUTH; rule++) {
            const char *asked =
                rule == RULE_EYES ? subject->rules.eye_part : subject->rules.mouth_part;
            bool serves = feature >= 0
                              ? !asked && subject->faces.features[feature].kind ==
                                              (rule == RULE_EYES ? FEATURE_EYE : FEATURE_MOUTH)
                              : subject_part_serves(subject, part, rule);
            inspection->serves[id] = serves ? rule : inspection->serves[id];
        }
    }
    return inspection->serves != NULL;
}

bool inspections_study(const Inspections *all, const Tile *tile, const Figure *figure,
                       Error *error) {
    Inspection *inspection = inspection_of(all, tile);
    BudgetUse use = budget_tightest(&figure->subject->limits, &figure->body->counts);
    if (use.name) {
        inspection_note(inspection, RULE_BUDGET, (float)use.count / (float)use.limit, "%d %s of %d",
                        use.count, use.name, use.limit);
    }
    if (tile != inspection->probes[PROBE_FRONT]) {
        return true;
    }
    /* Its names point into the take's profile, which outlasts the subject; the list does not. */
    inspection->rules = figure->subject->rules;
    NameList *skip = &inspection->rules.skip;
    const char **names = ARENA_NEW(&inspection->take->arena, const char *, skip->count, error);
    for (int i = 0; names && i < skip->count; i++) {
        names[i] = skip->names[i];
    }
    skip->names = names;
    return names && find_face(inspection, figure->subject, error) &&
           rules_measure_body(inspection, figure, error) &&
           rules_measure_foliage(inspection, figure, error);
}

bool inspections_review(const Inspections *all, const Tile *tile, Error *error) {
    Inspection *inspection = inspection_of(all, tile);
    struct Sighting *sighting = &inspection->sightings[tile->index - inspection->first_tile];
    PixelSize size = tile->request.size;
    bool made;
    /* Tiles are reviewed side by side, and share the shoot's arena. */
#pragma omp critical(sightings)
    made = image_make(&sighting->ids, size.width, size.height, all->arena, error) &&
           image_make(&sighting->picture, size.width, size.height, all->arena, error);
    if (!made) {
        return false;
    }
    frame_develop_ids(&sighting->ids, &tile->frame);
    image_copy(&sighting->picture, &tile->image);
    return true;
}

void inspection_note(Inspection *inspection, Rule rule, float value, const char *format, ...) {
    Finding *finding = &inspection->findings[rule];
    if (finding->measured &&
        (rule_is_floor(rule) ? value >= finding->value : value <= finding->value)) {
        return;
    }
    *finding = (Finding){true, value};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(finding->subject, sizeof finding->subject, format, arguments);
    va_end(arguments);
}

double inspection_judge(cJSON *verdicts, Inspection *inspection, const char *label) {
    double worst = 0;
    rules_measure_pictures(inspection);
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        const Finding *finding = &inspection->findings[rule];
        if (!finding->measured || rules_skip(&inspection->rules, rule)) {
            continue;
        }
        float limit = inspection->rules.limits[rule];
        double past = rule_is_floor(rule) ? limit - finding->value : finding->value - limit;
        worst = fmax(worst, past / (limit > 0 ? limit : 1));
        cJSON *verdict = json_append_object(verdicts);
        json_put(verdict, "name", json_format("%s%s", label, rule_name(rule)));
        cJSON_AddStringToObject(verdict, "rule", rule_name(rule));
        cJSON_AddStringToObject(verdict, "verdict", past > 0 ? "fail" : "pass");
        json_put(verdict, "value", json_rounded(finding->value, 4));
        json_put(verdict, "limit", json_float(limit));
        json_put(verdict, "message",
                 json_format("%s: %.4g, and the %s is %g", finding->subject, finding->value,
                             rule_is_floor(rule) ? "least allowed" : "most allowed", limit));
    }
    return worst;
}
