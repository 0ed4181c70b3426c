#include "accept/check.h"

#include "accept/judge.h"
#include "base/text.h"
#include "base/version.h"
#include "image/png_file.h"
#include "shoot/sheet.h"

#include <string.h>

static const Field check_fields[] = {
    FIELD(CheckRequest, output, FIELD_TEXT, .initial_text = "out", .unit = "DIR",
          .help = "Where sheets, tiles, heat maps and report.json go."),
    FIELD(CheckRequest, reframe, FIELD_BOOL,
          .help = "Fits the cameras anew, in place of reusing the approved ones."),
    FIELD(CheckRequest, device, FIELD_CHOICE, .choices = CHOICES(device_names),
          .need = FIELD_OPTIONAL,
          .help = "Draws on this in place of the suite's. What it draws cannot be approved."),
};

const FieldTable check_table = {"request", "", FIELDS(CheckRequest, check_fields),
                                &suite_request_table};

/* The pointers other than `result` live only as long as the case's shoot. */
typedef struct {
    int index; /* in the suite */
    cJSON *result;
    ExitStatus status;
    Hash source;
    cJSON *golden;
    const char *golden_folder;
    const Shoot *shoot;
    StagedFolder output;
    Sheet sheet;
    cJSON **verdicts;
} CaseRun;

typedef struct {
    const CheckRequest *request;
    Suite suite;
    CaseRun *cases;
    int count;
} Check;

static bool keep_cameras(Shoot *shoot, const cJSON *golden, Error *error) {
    KeptCamera *cameras = ARENA_NEW(&shoot->arena, KeptCamera, shoot->tile_count, error);
    for (int i = 0; cameras && i < shoot->tile_count; i++) {
        if (manifest_camera(&cameras[i], manifest_tile(golden, shoot->tiles[i]->name))) {
            shoot->tiles[i]->kept = &cameras[i];
        }
    }
    return cameras != NULL;
}

/* The case's folder is replaced whole, so it must be one that a check wrote. */
static bool open_output(CaseRun *run, const Check *check, Arena *arena, Error *error) {
    const char *folder =
        suite_case_folder(&check->suite, run->index, check->request->output, arena, error);
    const char *manifest = folder ? manifest_path(folder, MANIFEST_FILE, "", arena, error) : NULL;
    NameList files;
    if (!manifest || !folder_list(&files, folder, arena, error)) {
        return false;
    }
    if (path_is_within(folder, check->suite.folder) ||
        path_is_within(check->suite.folder, folder) ||
        (files.count > 0 && !file_exists(manifest))) {
        error_set(
            error, ERROR_CONFLICT,
            "a check would replace this folder, which it did not write; choose another output");
        return FAIL_IN_FILE(error, folder);
    }
    return staged_folder_open(&run->output, folder, arena, error);
}

static bool open_case(void *context, int number, Shoot *shoot, Error *error) {
    const Check *check = context;
    const Suite *suite = &check->suite;
    CaseRun *run = &check->cases[number];
    Arena *arena = &shoot->arena;
    run->shoot = shoot;
    run->golden_folder = suite_case_folder(suite, run->index, suite->folder, arena, error);
    if (!run->golden_folder || !suite_plan_case(shoot, &run->source, suite, run->index, error) ||
        !sheet_mount(&run->sheet, shoot, &suite_case(suite, run->index)->sheet, error) ||
        !manifest_load(&run->golden, run->golden_folder, arena, error)) {
        return false;
    }
    shoot->with_ids = true;
    shoot->device = check->request->device == FIELD_ABSENT ? shoot->device : check->request->device;
    run->verdicts = ARENA_NEW(arena, cJSON *, shoot->tile_count, error);
    for (int i = 0; run->verdicts && i < shoot->tile_count; i++) {
        run->verdicts[i] = json_append_object(json_get(run->result, "tiles"));
        json_put(run->verdicts[i], "name", json_format("%s", shoot->tiles[i]->name));
    }
    return run->verdicts && (check->request->reframe || keep_cameras(shoot, run->golden, error)) &&
           open_output(run, check, arena, error);
}

static bool review_tile(void *context, int number, int tile_index, const Tile *tile, Error *error) {
    const CaseRun *run = &((const Check *)context)->cases[number];
    Trial trial = {tile, run->shoot->renderer, run->golden, run->golden_folder, run->output.path};
    return judge_tile(run->verdicts[tile_index], &trial, error);
}

/* Otherwise taking a state or a variant out of a profile would pass. */
static void fail_vanished_tiles(const CaseRun *run, const cJSON *drawn) {
    const cJSON *record;
    cJSON_ArrayForEach (record, json_get(run->golden, "tiles")) {
        if (!manifest_tile(drawn, record->string)) {
            cJSON *verdict = json_append_object(json_get(run->result, "tiles"));
            cJSON_AddStringToObject(verdict, "name", record->string);
            cJSON_AddStringToObject(verdict, "verdict", "fail");
            cJSON_AddStringToObject(verdict, "reason", "not_drawn");
            cJSON_AddStringToObject(verdict, "message",
                                    "it has a golden, but the case no longer draws it");
        }
    }
}

static bool write_case(CaseRun *run, Shoot *shoot, Error *error) {
    cJSON *manifest = json_own(manifest_make(json_text(run->result, "name")), &shoot->arena, error);
    const char *sheet = arena_printf(&shoot->arena, error, "%s.png", run->output.target);
    if (!manifest || !sheet) {
        return false;
    }
    cJSON_AddStringToObject(manifest, "source", hash_text(run->source).text);
    for (int i = 0; i < shoot->tile_count; i++) {
        manifest_add_tile(manifest, shoot, shoot->tiles[i]);
        json_put(run->verdicts[i], "hashes",
                 json_copy(json_get(manifest_tile(manifest, shoot->tiles[i]->name), "hashes")));
    }
    fail_vanished_tiles(run, manifest);
    json_put(run->result, "renderer", json_format("%s", shoot->renderer));
    json_put(run->result, "sheet", json_format("%s", sheet));
    json_put(run->result, "folder", json_format("%s", run->output.target));
    return manifest_save(manifest, run->output.path, &shoot->arena, error) &&
           staged_folder_commit(&run->output, error) && sheet_label(&run->sheet, shoot, error) &&
           png_file_save(sheet, &(PngFile){shoot->picture}, PNG_EFFORT_FAST, error);
}

static void close_case(void *context, int number, Shoot *shoot, const Error *failure) {
    const Check *check = context;
    CaseRun *run = &check->cases[number];
    Error error = failure ? *failure : (Error){0};
    if (failure || !write_case(run, shoot, &error)) {
        suite_blame(&check->suite, run->index, &error);
        json_put(run->result, "tiles", cJSON_CreateArray());
        json_put(run->result, "error", json_from_error(&error));
        run->status = error_status(&error);
    }
    const cJSON *verdict;
    cJSON_ArrayForEach (verdict, json_get(run->result, "tiles")) {
        run->status =
            strcmp(json_text(verdict, "verdict"), "pass") == 0 ? run->status : STATUS_FAILED;
    }
    json_put(run->result, "verdict",
             cJSON_CreateString(run->status == STATUS_PASSED ? "pass" : "fail"));
    if (run->output.path) {
        staged_folder_close(&run->output);
    }
}

static bool choose_cases(Check *check, cJSON *results, Arena *arena, Error *error) {
    const Suite *suite = &check->suite;
    NameList asked = check->request->suite.cases;
    bool *chosen = ARENA_NEW(arena, bool, suite->spec.cases.count, error);
    check->cases = ARENA_NEW(arena, CaseRun, suite->spec.cases.count, error);
    if (!chosen || !check->cases) {
        return false;
    }
    for (int i = 0; i < asked.count; i++) {
        int index = suite_find_case(suite, asked.names[i], error);
        if (index < 0 || (!suite_runs(suite, index) &&
                          !FAIL(error, ERROR_CONFLICT, "%s runs only in its own environments",
                                asked.names[i]))) {
            return FAIL_WITHIN(error, "cases");
        }
        chosen[index] = true;
    }
    for (int index = 0; index < suite->spec.cases.count; index++) {
        if (asked.count > 0 ? chosen[index] : suite_runs(suite, index)) {
            cJSON *result = json_append_object(results);
            cJSON_AddStringToObject(result, "name", suite->spec.cases.names[index]);
            cJSON_AddStringToObject(result, "verdict", "fail");
            cJSON_AddArrayToObject(result, "tiles");
            check->cases[check->count++] = (CaseRun){.index = index, .result = result};
        }
    }
    return true;
}

static bool find_problems(cJSON *problems, const Check *check, Arena *arena, Error *error) {
    NameList uncovered = {0};
    if (check->request->suite.cases.count == 0 &&
        !suite_find_uncovered(&uncovered, &check->suite, arena, error)) {
        return false;
    }
    if (check->count == 0) {
        cJSON *problem = json_append_object(problems);
        cJSON_AddStringToObject(problem, "reason", "empty_suite");
        json_put(problem, "message",
                 json_format("%s has no case to run", check->suite.document.file));
    }
    for (int i = 0; i < uncovered.count; i++) {
        cJSON *problem = json_append_object(problems);
        cJSON_AddStringToObject(problem, "reason", "no_case");
        json_put(problem, "profile", json_format("%s", uncovered.names[i]));
        json_put(problem, "message",
                 json_format("the profile %s has no case: add one to %s, or list it in \"skip\"",
                             uncovered.names[i], check->suite.document.file));
    }
    return true;
}

static void write_argument(FILE *out, const char *flag, const char *value, const char *usual) {
    if (!value || strcmp(value, usual) == 0) {
        return;
    }
    bool plain =
        !value[strspn(value, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./")];
    fprintf(out, " %s%s", flag, plain ? "" : "'");
    for (; *value; value++) {
        fprintf(out, *value == '\'' ? "'\\''" : "%c", *value);
    }
    fputs(plain ? "" : "'", out);
}

static bool add_approve_command(cJSON *result, const Check *check, Arena *arena, Error *error) {
    const SuiteRequest *asked = &check->request->suite;
    Text text;
    if (!text_open(&text, error)) {
        return false;
    }
    int failed = 0;
    for (const CaseRun *run = check->cases; run < check->cases + check->count; run++) {
        if (run->status == STATUS_FAILED) {
            write_argument(text.stream, "", json_text(run->result, "name"), "");
            failed++;
        }
    }
    write_argument(text.stream, "--golden ", asked->golden, "golden");
    write_argument(text.stream, "--profiles ", asked->profiles, "");
    write_argument(text.stream, "--environment ", asked->environment, "");
    write_argument(text.stream, "--from ", check->request->output, "out");
    const char *arguments = text_close(&text, arena, error);
    if (arguments && failed > 0) {
        json_put(result, "approve_command", json_format("bestiary approve%s", arguments));
    }
    return arguments != NULL;
}

bool check_run(cJSON *result, ExitStatus *status, const CheckRequest *request, Studio *studio,
               Arena *arena, Error *error) {
    Check check = {.request = request};
    if (path_is_within(request->output, request->suite.golden)) {
        return FAIL_AT(error, "output", ERROR_CONFLICT,
                       "a check never writes among the goldens; only approve does");
    }
    cJSON_AddStringToObject(result, "verdict", "fail");
    cJSON *problems = cJSON_AddArrayToObject(result, "problems");
    if (!suite_load(&check.suite, &request->suite, arena, error) ||
        !choose_cases(&check, cJSON_AddArrayToObject(result, "cases"), arena, error) ||
        !find_problems(problems, &check, arena, error) ||
        !pipeline_run(studio,
                      &(ShootSource){check.count, &check, open_case, review_tile, close_case},
                      error)) {
        return false;
    }
    *status = cJSON_GetArraySize(problems) > 0 ? STATUS_FAILED : STATUS_PASSED;
    for (const CaseRun *run = check.cases; run < check.cases + check.count; run++) {
        if (run->status > STATUS_FAILED && run->status > *status) {
            json_put(result, "error", json_copy(json_get(run->result, "error")));
        }
        *status = run->status > *status ? run->status : *status;
    }
    json_put(result, "verdict", cJSON_CreateString(*status == STATUS_PASSED ? "pass" : "fail"));
    cJSON_AddStringToObject(result, "version", BESTIARY_VERSION);
    cJSON_AddNumberToObject(result, "look_version", BESTIARY_LOOK_VERSION);
    const char *report = arena_printf(arena, error, "%s/report.json", request->output);
    return report && add_approve_command(result, &check, arena, error) &&
           json_save(result, report, arena, error);
}
