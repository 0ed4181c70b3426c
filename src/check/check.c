#include "check/check.h"

#include "check/case_edits.h"
#include "check/case_strips.h"
#include "check/output_folder.h"
#include "check/shard_inputs.h"
#include "check/unchanged.h"
#include "golden/coverage.h"
#include "golden/orphans.h"
#include "verdict/approve_command.h"
#include "verdict/causes.h"

static const Field check_fields[] = {
    FIELD(CheckRequest, output, FIELD_TEXT, .initial_text = "out", .unit = "DIR",
          .help = "Where sheets, tiles, heat maps and reports go."),
    SHARD_FIELD(CheckRequest),
    FIELD(CheckRequest, changed, FIELD_BOOL,
          .help =
              "Draws only the cases that differ from what was approved with its rules passing."),
    FIELD(CheckRequest, rules, FIELD_BOOL, .initial = {1},
          .help = "Applies the art rules; --rules=false leaves them out."),
    FIELD(CheckRequest, strict, FIELD_BOOL,
          .help = "Rules that would only warn fail. A suite can ask for that too."),
    FIELD(CheckRequest, reframe, FIELD_BOOL,
          .help = "Fits the cameras anew, in place of reusing the approved ones."),
    FIELD(CheckRequest, device, FIELD_CHOICE, .choices = CHOICES(device_names),
          .need = FIELD_OPTIONAL,
          .help = "Draws on this in place of the suite's. What it draws cannot be approved."),
};

const FieldTable check_table = {"request", "", FIELDS(CheckRequest, check_fields),
                                &suite_request_table};

bool check_choose_cases(CaseChoice *out, const CheckRequest *request, const Suite *suite,
                        Arena *arena, Error *error) {
    NameList asked = request->suite.cases;
    bool *named = ARENA_NEW(arena, bool, suite->spec.cases.count, error);
    *out = (CaseChoice){.indices = ARENA_NEW(arena, int, suite->spec.cases.count, error)};
    if (!named || !out->indices || !shard_parse(&out->shard, request->shard, error)) {
        return false;
    }
    for (int i = 0; i < asked.count; i++) {
        if (!suite_match_cases(named, suite, asked.names[i], error)) {
            return FAIL_WITHIN(error, "cases");
        }
    }
    for (int index = 0; index < suite->spec.cases.count; index++) {
        if ((asked.count > 0 ? named[index] : suite_runs(suite, index)) &&
            shard_has(out->shard, out->count_in_all_shards++)) {
            out->indices[out->count++] = index;
        }
    }
    return true;
}

static bool find_problems(RunResult *run, const CheckRequest *request, const Suite *suite,
                          CaseChoice chosen, Error *error) {
    NameList uncovered = {0};
    if (request->suite.cases.count == 0 &&
        !suite_find_uncovered(&uncovered, suite, run->memory.arena, error)) {
        return false;
    }
    if (chosen.count_in_all_shards == 0) {
        run_add_problem(run, "empty_suite", "%s has no case to run", suite->document.file);
    }
    for (int i = 0; i < uncovered.count; i++) {
        const char *message = result_printf(
            &run->memory, "the profile %s has no case: add one to %s, or list it in \"skip\"",
            uncovered.names[i], suite->document.file);
        Problem problem = {"no_case", message, uncovered.names[i]};
        RESULT_APPEND(&run->memory, run->problems, problem);
    }
    return true;
}

/* Each shard hashes the cases of all of them, so that their hashes can be compared. */
static bool add_inputs(RunShard *shard, CheckRequest request, const Suite *suite, Arena *arena,
                       Error *error) {
    CaseChoice all;
    request.shard = NULL;
    if (!check_choose_cases(&all, &request, suite, arena, error)) {
        return false;
    }
    for (int i = 0; i < all.count; i++) {
        shard_add_inputs(shard, suite, all.indices[i]);
    }
    return true;
}

static bool describe_suite(RunResult *run, const CheckRequest *request, const Suite *suite,
                           Shard shard, Error *error) {
    const SuiteRequest *asked = &request->suite;
    SuitePlace place = {asked->golden, asked->profiles ? asked->profiles : "",
                        asked->environment ? asked->environment : ""};
    run->suite = RESULT_COPY(&run->memory, &place);
    int flags[] = {request->rules, request->reframe, request->device};
    RunShard whole = {shard, json_hash(hash_string(HASH_VALUE(0, flags), place.environment),
                                       suite->document.root)};
    whole.of = request->strict ? hash_string(whole.of, "--strict") : whole.of;
    whole.of = request->changed ? hash_string(whole.of, "--changed") : whole.of;
    for (int i = 0; i < asked->cases.count; i++) {
        whole.of = hash_string(whole.of, asked->cases.names[i]);
    }
    if (shard.count > 1 && !add_inputs(&whole, *request, suite, run->memory.arena, error)) {
        return false;
    }
    run->shard = RESULT_COPY(&run->memory, &whole);
    return true;
}

static bool find_orphans(RunResult *run, const CheckRequest *request, const Suite *suite,
                         NameList tidy, Error *error) {
    NameList orphans = {0};
    bool found = request->suite.cases.count > 0 ||
                 suite_find_orphans(&orphans, suite, tidy, run->memory.arena, error);
    run->orphans = (TextList){orphans.names, orphans.count, orphans.count, .listed = true};
    return found;
}

static bool run_cases(RunResult *run, const CheckRequest *request, const Suite *suite,
                      CaseChoice chosen, RenderContext *render_context, Error *error) {
    CheckSettings settings = {suite,
                              request->output,
                              request->reframe,
                              request->strict || suite->spec.strict,
                              request->device == FIELD_ABSENT ? suite->device : request->device,
                              &run->memory};
    for (int i = 0; i < chosen.count; i++) {
        if (!run_add_case(run, suite->spec.cases.names[chosen.indices[i]], error)) {
            return false;
        }
    }
    CaseCheck *cases = ARENA_NEW(run->memory.arena, CaseCheck, chosen.count, error);
    NameList tidy = {ARENA_NEW(run->memory.arena, const char *, chosen.count, error), chosen.count};
    if (!cases || !tidy.names) {
        return false;
    }
#pragma omp parallel for schedule(dynamic) num_threads(render_context->threads)
    for (int i = 0; i < chosen.count; i++) {
        CaseResult *result = &run->cases.items[i];
        tidy.names[i] = "";
        result->tiles.listed = result->unseen.listed = true;
        result->unchanged =
            request->changed && unchanged_holds(&settings, chosen.indices[i], &tidy.names[i]);
        result->rules.listed = request->rules;
        cases[i] =
            (CaseCheck){&settings, chosen.indices[i], result, .needs_tiles = !result->unchanged,
                        .needs_rules = request->rules && !result->unchanged};
    }
    run->changed_only = request->changed ? RESULT_COPY(&run->memory, &(ChangedOnly){0}) : NULL;
    bool ran = find_orphans(run, request, suite, tidy, error) &&
               check_cases(cases, chosen.count, render_context, error) &&
               case_strips_draw(cases, chosen.count, render_context, error);
    for (int i = 0; ran && i < chosen.count; i++) {
        CaseResult *result = &run->cases.items[i];
        result->summary = result->unchanged ? "unchanged" : result->summary;
        ran = result->unchanged
                  ? unchanged_clear_output(suite, chosen.indices[i], request->output, error)
                  : unchanged_record(result, &settings, chosen.indices[i], error);
    }
    return ran;
}

bool check_run(RunResult *out, const CheckRequest *request, RenderContext *render_context,
               Arena *arena, Error *error) {
    Suite suite;
    CaseChoice chosen;
    if (path_is_within(request->output, request->suite.golden)) {
        return FAIL_AT(error, "output", ERROR_CONFLICT,
                       "a check never writes among the goldens; only approve does");
    }
    run_begin(out, RUN_CHECK, arena);
    return output_folder_validate(request->output, arena, error) &&
           suite_load(&suite, &request->suite, arena, error) &&
           check_choose_cases(&chosen, request, &suite, arena, error) &&
           find_problems(out, request, &suite, chosen, error) &&
           describe_suite(out, request, &suite, chosen.shard, error) &&
           run_cases(out, request, &suite, chosen, render_context, error) &&
           suite_explain_renames(out, &suite, error) &&
           case_edits_find(out, &suite, request->reframe, error) && run_find_causes(out, error) &&
           run_set_approve_command(out, request->output, error);
}
