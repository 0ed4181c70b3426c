#include "shoot/order.h"

#include "base/clock.h"
#include "base/version.h"
#include "image/png_file.h"
#include "shoot/layout.h"
#include "shoot/summary.h"

#include <string.h>

enum {
    NOTE_FORMAT = 1
};

static const Field order_fields[] = {
    FIELD_AS("output", OrderRequest, files.output, FIELD_TEXT, .need = FIELD_OPTIONAL,
             .unit = "FILE", .help = "The PNG to write. By default out/NAME.png."),
    FIELD_AS("from", OrderRequest, files.from, FIELD_TEXT, .need = FIELD_OPTIONAL, .unit = "FILE",
             .help = "Repeats the request stored in this PNG. Other fields change it."),
};

const FieldTable render_order_table = {"request", "", FIELDS(OrderRequest, order_fields),
                                       &picture_table};
const FieldTable sheet_order_table = {"request", "", FIELDS(OrderRequest, order_fields),
                                      &sheet_table};

static cJSON *read_stored_request(const char *path, Arena *arena, Error *error) {
    PngFile file;
    JsonDocument note;
    if (!png_file_load(&file, path, arena, error)) {
        return NULL;
    }
    if (!file.note) {
        error_set(error, ERROR_MISSING_FIELD,
                  "this PNG stores no request: it is not from `render` or `sheet`, or an optimiser "
                  "has stripped it");
    } else if (json_parse(&note, (Bytes){file.note, strlen(file.note)}, path, arena, error) &&
               json_check_format(note.root, NOTE_FORMAT, error)) {
        if (cJSON_IsObject(json_get(note.root, "request"))) {
            return json_get(note.root, "request");
        }
        error_set(error, ERROR_MISSING_FIELD, "the note in this PNG has no request");
    }
    error_set_file(error, path);
    return NULL;
}

/* `set` and `gene` add to what is stored; any other field replaces it. A new view has its own
 * angles. */
static void overlay(cJSON *stored, const cJSON *fields) {
    if (json_get(fields, "view")) {
        json_remove(stored, "azimuth");
        json_remove(stored, "elevation");
    }
    const cJSON *field;
    cJSON_ArrayForEach (field, fields) {
        cJSON *old = json_get(stored, field->string);
        if (cJSON_IsObject(old) && cJSON_IsObject(field) && !name_equal(field->string, "profile")) {
            json_put_all(old, field);
        } else {
            json_put(stored, field->string, json_copy(field));
        }
    }
}

const cJSON *order_recall(const cJSON *fields, bool *is_sheet, Arena *arena, Error *error) {
    const char *from = cJSON_GetStringValue(json_get(fields, "from"));
    cJSON *stored = from ? read_stored_request(from, arena, error) : NULL;
    if (!stored) {
        return from ? NULL : fields;
    }
    *is_sheet |= name_equal(json_text(stored, "kind"), "sheet");
    /* A picture from elsewhere must not choose where files are written. */
    json_remove(stored, "kind");
    json_remove(stored, "output");
    overlay(stored, fields);
    return stored;
}

static bool choose_output(Order *order, Shoot *shoot, Error *error) {
    const OrderFiles *files = &order->request.files;
    const char *name = json_text(shoot->cast.bundles[0].document, "name");
    if (files->output) {
        order->output = files->output;
        return png_file_check_name(files->output, error) || FAIL_WITHIN(error, "output");
    }
    Error unused;
    order->output =
        arena_printf(&shoot->arena, error, "out/%s%s%s%s.png",
                     shoot->cast.count == 1 && name_check(name, &unused) ? name : "sheet",
                     order->is_sheet ? "." : "",
                     order->is_sheet ? layouts[order->request.sheet.layout].name : "",
                     files->from ? ".again" : "");
    return order->output != NULL;
}

bool order_open(Order *out, Shoot *shoot, const cJSON *fields, bool is_sheet, Error *error) {
    *out = (Order){.is_sheet = is_sheet};
    out->json = order_recall(fields, &out->is_sheet, &shoot->arena, error);
    const SheetRequest *request = &out->request.sheet;
    FieldReader reader = {.arena = &shoot->arena, .error = error};
    Library library;
    if (!out->json ||
        !fields_read(&out->request, out->is_sheet ? &sheet_order_table : &render_order_table,
                     out->json, &reader) ||
        !library_open(&library, request->picture.subject.profiles, error)) {
        return false;
    }
    bool planned = out->is_sheet ? layout_sheet(shoot, request, &library, error) &&
                                       sheet_mount(&out->sheet, shoot, request, error)
                                 : layout_picture(shoot, &request->picture, &library, error);
    return planned && choose_output(out, shoot, error);
}

static const char *write_note(const Order *order, Shoot *shoot, Error *error) {
    static const char *const local[] = {"output", "from", "profiles"};
    cJSON *note = json_own(cJSON_CreateObject(), &shoot->arena, error);
    if (!note) {
        return NULL;
    }
    cJSON_AddNumberToObject(note, "format", NOTE_FORMAT);
    cJSON_AddStringToObject(note, "version", BESTIARY_VERSION);
    cJSON_AddNumberToObject(note, "look_version", BESTIARY_LOOK_VERSION);
    json_put(note, "request", json_copy(order->json));
    cJSON *request = json_get(note, "request");
    cJSON_AddStringToObject(request, "kind", order->is_sheet ? "sheet" : "render");
    for (int i = 0; i < COUNT_OF(local); i++) {
        json_remove(request, local[i]);
    }
    json_put(request, "profile", cJSON_CreateArray());
    for (int i = 0; i < shoot->cast.count; i++) {
        cJSON_AddItemToArray(json_get(request, "profile"),
                             json_copy(shoot->cast.bundles[i].document));
    }
    return json_compact(note, &shoot->arena, error);
}

static void add_sheet_result(cJSON *result, const Order *order, const Shoot *shoot) {
    if (shoot->cast.count == 1) {
        json_put(result, "profile", json_format("%s", shoot->takes[0]->profile.spec.name));
    }
    cJSON_AddNumberToObject(result, "seed", shoot->takes[0]->options.seed);
    cJSON_AddStringToObject(result, "layout", layouts[order->request.sheet.layout].name);
    json_put(result, "size", json_format("%dx%d", shoot->picture.width, shoot->picture.height));
    cJSON *tiles = cJSON_AddArrayToObject(result, "tiles");
    for (int i = 0; i < shoot->tile_count; i++) {
        const Tile *tile = shoot->tiles[i];
        ptrdiff_t offset = tile->image.pixels - shoot->picture.pixels;
        cJSON *entry = json_append_object(tiles);
        json_put(entry, "name", json_format("%s", tile->name));
        cJSON_AddNumberToObject(entry, "x", (int)(offset % shoot->picture.stride));
        cJSON_AddNumberToObject(entry, "y", (int)(offset / shoot->picture.stride));
        summary_add_tile(entry, tile);
    }
}

bool order_close(const Order *order, Shoot *shoot, cJSON *result, Error *error) {
    double started = clock_ms();
    PngFile file = {shoot->picture, write_note(order, shoot, error)};
    if (!file.note || (order->is_sheet && !sheet_label(&order->sheet, shoot, error)) ||
        !png_file_save(order->output, &file, PNG_EFFORT_FAST, error)) {
        return false;
    }
    shoot->encode_ms = clock_ms() - started;
    json_put(result, "output", json_format("%s", order->output));
    if (order->is_sheet) {
        add_sheet_result(result, order, shoot);
    } else {
        summary_add_tile(result, shoot->tiles[0]);
    }
    warnings_add_for_request(result, order->json);
    /* Whoever repeats a picture as it is has no profile to mend. */
    const ProfileOptions *options = &order->request.sheet.picture.subject.options;
    if (!order->request.files.from || options->set) {
        cast_add_warnings(result, shoot->cast, options);
    }
    summary_add_maker(result, shoot);
    json_put(result, "timings_ms", summary_timings(shoot));
    return true;
}
