/* What a request would draw, and so how long its job is. */
#include "queue/parcel_sealer.h"

#include "accept/determinism.h"
#include "accept/perf.h"
#include "accept/shard.h"
#include "shoot/animation.h"
#include "shoot/layout.h"
#include "shoot/sheet.h"

enum {
    /* A job with more than any of these is long. */
    SHORT_PIXELS = 32 * 512 * 512,
    SHORT_TAKES = 16,
    SHORT_SECONDS = 300
};

/* With none named, a sweep takes the folder's, and the other judgements the suite's. */
static bool load_cast(Shoot *shoot, const Sealer *sealer, const SubjectRequest *subject) {
    const Parcel *parcel = sealer->parcel;
    if (parcel_is(parcel, SERVED_SWEEP)) {
        return cast_load_or_own(&shoot->cast, subject->profile, &sealer->library, &shoot->arena,
                                sealer->error);
    }
    return (!subject->profile && parcel->served->is_judgement) ||
           (cast_load(&shoot->cast, subject->profile, &sealer->library, false, &shoot->arena,
                      sealer->error) &&
            (parcel->served->is_judgement || shoot->cast.count == 1 ||
             FAIL_AT(sealer->error, "profile", ERROR_CONFLICT, "%s takes one profile",
                     parcel->kind->name)));
}

static bool plan(Shoot *shoot, const Sealer *sealer, const void *request) {
    Error *error = sealer->error;
    switch (sealer->parcel->served - served_kinds) {
    case SERVED_RENDER:
        return layout_picture(shoot, request, &sealer->library, error);
    case SERVED_SHEET:
        return layout_sheet(shoot, request, &sealer->library, error) &&
               sheet_measure(&(Sheet){0}, shoot, request, error);
    case SERVED_ANIMATE:
        return animation_plan(shoot, request, &sealer->library, error);
    case SERVED_CHECK:
        return true;
    case SERVED_DETERMINISM:
        return determinism_check_request(request, error) && load_cast(shoot, sealer, request);
    case SERVED_PERF:
        return perf_check_request(request, error) && load_cast(shoot, sealer, request);
    default:
        return load_cast(shoot, sealer, request);
    }
}

static bool weigh(const Shoot *shoot, const Sealer *sealer) {
    Parcel *parcel = sealer->parcel;
    double pixels = 0;
    double seconds = json_number(parcel->request, "time");
    for (int i = 0; i < shoot->tile_count; i++) {
        const PictureRequest *request = &shoot->tiles[i]->request;
        pixels += (double)request->size.width * request->size.height;
        seconds = fmax(seconds, request->time);
    }
    parcel->is_long = pixels > SHORT_PIXELS || shoot->take_count > SHORT_TAKES ||
                      seconds * max_int(shoot->take_count, 1) > SHORT_SECONDS;
    parcel->needs_gpu = name_equal(json_text(parcel->request, "device"), device_names[DEVICE_GPU]);
    const cJSON *cases = json_get(parcel->request, "cases");
    bool names_profiles = json_get(parcel->request, "profile") || !parcel->served->is_judgement;
    const char *first = names_profiles && shoot->cast.count > 0
                            ? json_text(shoot->cast.bundles[0].document, "name")
                            : cJSON_GetStringValue(cJSON_IsArray(cases) ? cases->child : cases);
    bool more = first && (shoot->cast.count > 1 || cJSON_GetArraySize(cases) > 1);
    parcel->title =
        arena_printf(sealer->arena, sealer->error, "%s%s",
                     first && strlen(first) < 200 ? first : "all", more ? " and others" : "");
    return parcel->title != NULL;
}

bool parcel_plan(Shoot *shoot, const Sealer *sealer, const void *request) {
    const char *shard = cJSON_GetStringValue(json_get(sealer->parcel->request, "shard"));
    return shard_parse(&(Shard){0}, shard, sealer->error) && plan(shoot, sealer, request) &&
           weigh(shoot, sealer);
}
