#include "queue/parcel_vet.h"

#include "accept/check.h"
#include "accept/manifest.h"
#include "base/clock.h"
#include "shoot/sheet.h"

enum {
    SHELF_BYTES = 2 << 20
};

static _Atomic Hash *place_of(Workshop *workshop, Hash key) {
    return &workshop->sound[key % COUNT_OF(workshop->sound)];
}

bool vet_has_time(const Vet *vet) {
    return clock_ms() < vet->deadline && !(vet->workshop && *vet->workshop->closed);
}

bool vet_builds(Vet *vet, bool is_first) {
    return vet->workshop && (is_first || vet->others++ < VET_MOST_OTHERS_BUILT);
}

static void remember(const Vet *vet, Hash key) {
    if (vet->workshop && vet_has_time(vet)) {
        *place_of(vet->workshop, key) = key;
    }
}

static bool vet_takes(Vet *vet, Shoot *shoot) {
    bool sound = true;
    vet->others = 0;
    for (int i = 0; sound && i < shoot->take_count && vet_has_time(vet); i++) {
        bool is_first = i == 0 || shoot->takes[i]->bundle != shoot->takes[i - 1]->bundle;
        sound = take_vet(shoot->takes[i], shoot, vet_builds(vet, is_first), vet->error);
    }
    return sound;
}

/* `folder` is "/CASE", as suite_case_folder gives it. */
static const char *manifest_digest(const Vet *vet, const char *folder) {
    const cJSON *folders = json_get(json_get(vet->sealer->parcel->request, "golden"), "cases");
    return json_text(json_get(folders, folder + 1), MANIFEST_FILE);
}

static bool keep_cameras(const Vet *vet, Shoot *shoot, const char *folder, bool reframes) {
    const char *digest = manifest_digest(vet, folder);
    const char *path = arena_printf(&shoot->arena, vet->error, "golden%s/" MANIFEST_FILE, folder);
    JsonDocument manifest;
    return !digest[0] || (path && vet_read_json(&manifest, vet, digest, path, &shoot->arena) &&
                          manifest_check(&manifest, vet->error) &&
                          (reframes || suite_keep_cameras(shoot, manifest.root, vet->error)));
}

static bool vet_case(Vet *vet, Shoot *shoot, const CheckRequest *request, int index) {
    Suite suite = vet->sealer->sealed->suite;
    suite.library = vet->sealer->sealed->libraries[index];
    const SheetRequest *sheet = &suite_case(&suite, index)->sheet;
    const char *folder = suite_case_folder(&suite, index, "", &shoot->arena, vet->error);
    Hash source;
    if (!folder || !suite_plan_case(shoot, &source, &suite, index, vet->error) ||
        !sheet_measure(&(Sheet){0}, shoot, sheet, vet->error) ||
        !vet_reference(vet, sheet->reference, &suite.library, &shoot->arena)) {
        return false;
    }
    source = hash_string(HASH_VALUE(source, request->reframe), manifest_digest(vet, folder));
    if (*place_of(vet->workshop, source) == source) {
        return true;
    }
    if (!keep_cameras(vet, shoot, folder, request->reframe) || !vet_takes(vet, shoot)) {
        return false;
    }
    remember(vet, source);
    return true;
}

static bool vet_cases(Vet *vet, const CheckRequest *request) {
    const Suite *suite = &vet->sealer->sealed->suite;
    CaseChoice chosen;
    bool sound = check_choose_cases(&chosen, request, suite, vet->sealer->arena, vet->error);
    for (int i = 0; sound && i < chosen.count && vet_has_time(vet); i++) {
        Shoot shoot;
        shoot_begin(&shoot);
        sound = vet_case(vet, &shoot, request, chosen.indices[i]) ||
                suite_blame(suite, chosen.indices[i], vet->error);
        shoot_free(&shoot);
        if (!sound && strncmp(vet->error->path, "cases.", strlen("cases.")) != 0) {
            error_append(vet->error, " (in case %s)", suite->spec.cases.names[chosen.indices[i]]);
        }
    }
    return sound;
}

static bool vet_job(Vet *vet, Shoot *shoot, const void *request) {
    Parcel *parcel = vet->sealer->parcel;
    if (parcel_is(parcel, SERVED_CHECK)) {
        return !vet->workshop || vet_cases(vet, request);
    }
    if (shoot->tile_count > 0) {
        shoot->shelf = &parcel->shelf;
        return (!vet->workshop || shelf_make(shoot->shelf, vet->workshop->build, SHELF_BYTES,
                                             vet->sealer->arena, vet->error)) &&
               (!parcel_is(parcel, SERVED_SHEET) ||
                vet_reference(vet, ((const SheetRequest *)request)->reference,
                              &vet->sealer->library, &shoot->arena)) &&
               vet_takes(vet, shoot);
    }
    return (!parcel_is(parcel, SERVED_PERF) || vet_perf_records(vet, request, &shoot->arena)) &&
           vet_cast(vet, shoot->cast, request);
}

bool parcel_vet(Shoot *shoot, const Sealer *sealer, const void *request, Workshop *workshop) {
    Vet vet = {sealer, workshop, clock_ms() + 1000 * VET_MOST_SECONDS, .error = sealer->error};
    Hash key = json_hash(0, sealer->parcel->request);
    if (workshop && *place_of(workshop, key) == key) {
        return true;
    }
    if (!vet_job(&vet, shoot, request)) {
        return false;
    }
    remember(&vet, key);
    return true;
}
