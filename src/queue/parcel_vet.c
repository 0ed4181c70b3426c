/* Finds bad input while the client is still there to be told, and weighs the job. Nothing is meshed
 * or simulated, so going over a budget is found by the worker. */
#include "queue/parcel_sealer.h"

#include "accept/shard.h"
#include "shoot/animation.h"
#include "shoot/layout.h"

enum {
    MOST_TAKES_VETTED = 64,
    /* A job with more than any of these is long. */
    SHORT_PIXELS = 32 * 512 * 512,
    SHORT_TAKES = 16,
    SHORT_SECONDS = 300
};

static bool begins_with(const FieldTable *table, const FieldTable *base) {
    return table && (table == base || begins_with(table->base, base));
}

/* A kind that draws no tiles of its own is vetted as one picture of each profile. */
static bool plan_one_each(Shoot *shoot, const Sealer *sealer, const SubjectRequest *subject) {
    const Parcel *parcel = sealer->parcel;
    PictureRequest picture = begins_with(parcel->kind->table, &picture_table)
                                 ? *(const PictureRequest *)subject
                                 : request_for(&subject->options);
    /* An export has a pose, but no camera. */
    static const char *const posing[] = {"state", "time", "events"};
    for (int i = 0; i < COUNT_OF(posing); i++) {
        const Field *field = fields_find(&picture_table, posing[i]);
        field_read((char *)&picture + field->offset, field, json_get(parcel->request, posing[i]),
                   &(FieldReader){.arena = &shoot->arena, .error = sealer->error});
    }
    bool planned = (!subject->profile && parcel->served->is_judgement) ||
                   cast_load(&shoot->cast, subject->profile, &sealer->library, false, &shoot->arena,
                             sealer->error);
    for (int i = 0; planned && i < shoot->cast.count; i++) {
        planned = shoot_add_tile(shoot, &shoot->cast.bundles[i], &picture, sealer->error) != NULL;
    }
    return planned && shoot_group_tiles(shoot, sealer->error) &&
           (parcel->served->is_judgement || shoot->cast.count == 1 ||
            FAIL_AT(sealer->error, "profile", ERROR_CONFLICT, "%s takes one profile",
                    parcel->kind->name));
}

static bool plan(Shoot *shoot, const Sealer *sealer, const void *request) {
    const Parcel *parcel = sealer->parcel;
    const AnimationRequest *animation = request;
    switch (parcel->served - served_kinds) {
    case SERVED_RENDER:
        return layout_picture(shoot, request, &sealer->library, sealer->error);
    case SERVED_SHEET:
        return layout_sheet(shoot, request, &sealer->library, sealer->error);
    case SERVED_ANIMATE:
        return layout_frames(shoot, request,
                             (FramePlan){animation->duration, animation->fps, animation->turntable},
                             &sealer->library, sealer->error);
    default:
        return !begins_with(parcel->kind->table, &subject_table) ||
               plan_one_each(shoot, sealer, request);
    }
}

/* A fault that only some seeds may have is what a sweep is there to find. */
static bool vet_takes(Shoot *shoot, const Sealer *sealer) {
    bool sweeps = strcmp(sealer->parcel->kind->name, "sweep") == 0;
    for (int i = 0; i < min_int(shoot->take_count, MOST_TAKES_VETTED); i++) {
        if (!take_vet(shoot->takes[i], shoot, sealer->error) &&
            !(sweeps && strstr(sealer->error->message, "at seed"))) {
            return false;
        }
    }
    return true;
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
                      seconds * shoot->take_count > SHORT_SECONDS;
    parcel->needs_gpu = name_equal(json_text(parcel->request, "device"), device_names[DEVICE_GPU]);
    const cJSON *cases = json_get(parcel->request, "cases");
    const char *first = shoot->cast.count > 0
                            ? json_text(shoot->cast.bundles[0].document, "name")
                            : cJSON_GetStringValue(cJSON_IsArray(cases) ? cases->child : cases);
    bool more = shoot->cast.count > 1 || cJSON_GetArraySize(cases) > 1;
    parcel->title =
        arena_printf(sealer->arena, sealer->error, "%s%s",
                     first && strlen(first) < 200 ? first : "all", more ? " and others" : "");
    return parcel->title &&
           (parcel->served != &served_kinds[SERVED_SHEET] || pixels <= IMAGE_MAX_PIXELS ||
            FAIL(sealer->error, ERROR_LIMIT, "this sheet has %.0f pixels, and the limit is %d",
                 pixels, IMAGE_MAX_PIXELS));
}

bool parcel_vet(const Sealer *sealer, const void *request) {
    Shoot shoot;
    Shard shard;
    shoot_begin(&shoot);
    bool sound =
        shard_parse(&shard, cJSON_GetStringValue(json_get(sealer->parcel->request, "shard")),
                    sealer->error) &&
        plan(&shoot, sealer, request) && vet_takes(&shoot, sealer) && weigh(&shoot, sealer);
    shoot_free(&shoot);
    return sound;
}
