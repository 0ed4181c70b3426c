#include "job/batch.h"

#include "base/clock.h"
#include "pipeline/image_job.h"

#include <stdlib.h>
#include <string.h>

#define MAX_FILE_BYTES ((size_t)256 << 20)

enum {
    MAX_LINES = 100000
};

typedef struct {
    const char *file, *output, *profiles;
    int device;
} BatchRequest;

static const Field batch_fields[] = {
    FIELD(BatchRequest, file, FIELD_TEXT, .need = FIELD_REQUIRED, .unit = "FILE",
          .help = "Requests as JSON, one to a line. `kind` is render unless a line names another."),
    FIELD(BatchRequest, output, FIELD_TEXT, .initial_text = "out", .unit = "DIR",
          .help = "The folder for the lines' outputs. One that names none writes line-N.png, or a "
                  "folder line-N of reports."),
    FIELD(BatchRequest, profiles, FIELD_TEXT, .need = FIELD_OPTIONAL, .unit = "DIR",
          .help = "For lines that name no folder of profiles."),
    FIELD(BatchRequest, device, FIELD_CHOICE, .choices = CHOICES(device_names),
          .need = FIELD_OPTIONAL, .help = "For lines that name no device."),
};

const FieldTable batch_table = {"request", "", FIELDS(BatchRequest, batch_fields)};

typedef struct {
    int number; /* in the file, from 1 */
    const JobKind *kind;
    cJSON *fields;
    const char *output;
    cJSON *result;
    ExitStatus status;
    ImageJob *image_job; /* while its batch is open */
} Line;

typedef struct {
    const BatchRequest *request;
    const JobKindList *kinds;
    Line *lines;
    int count;
} BatchRun;

static void fail_line(const BatchRun *run, Line *line, Error error) {
    if (!error.file[0] || strcmp(error.file, run->request->file) == 0) {
        error_set_file(&error, run->request->file);
        error.line = line->number;
    }
    json_put(line->result, "error", json_from_error(&error));
    line->status = error_status(&error);
}

static bool draws(const Line *line) {
    return line->status == STATUS_PASSED && line->kind->is_image_job;
}

/* Drops each "." and empty step, in place, so that one file has one spelling. Returns false when
 * the path leaves its folder. */
static bool normalise_path(char *path) {
    char *end = path;
    bool inside = path[0] != '/';
    for (const char *step = path; *step; step += strspn(step, "/")) {
        size_t length = strcspn(step, "/");
        inside &= !name_equal_span("..", step, length);
        if (!name_equal_span(".", step, length)) {
            if (end > path) {
                *end++ = '/';
            }
            end = (char *)memmove(end, step, length) + length;
        }
        step += length;
    }
    *end = '\0';
    return inside;
}

/* The suffix of a line's default output: "" for a folder of reports, or NULL for no output. */
static const char *default_suffix(const JobKind *kind) {
    const Field *output = fields_find(kind->table, "output");
    return kind->suffix ? kind->suffix : output && output->initial_text ? "" : NULL;
}

/* Puts the line's output in the batch's folder, and applies the batch's `profiles` and `device`. */
static bool complete_fields(Line *line, const BatchRequest *request, Error *error) {
    const FieldTable *table = line->kind->table;
    if (request->profiles && fields_find(table, "profiles") &&
        !json_get(line->fields, "profiles")) {
        cJSON_AddStringToObject(line->fields, "profiles", request->profiles);
    }
    if (request->device != FIELD_ABSENT && fields_find(table, "device") &&
        !json_get(line->fields, "device")) {
        cJSON_AddStringToObject(line->fields, "device", device_names[request->device]);
    }
    const cJSON *output = json_get(line->fields, "output");
    if (cJSON_IsString(output) && !normalise_path(output->valuestring)) {
        return FAIL_AT(error, "output", ERROR_BAD_PATH,
                       "a line's output stays inside the batch's folder");
    }
    if (cJSON_IsString(output)) {
        json_put(line->fields, "output",
                 json_format("%s/%s", request->output, output->valuestring));
    } else if ((!output || cJSON_IsNull(output)) && default_suffix(line->kind)) {
        json_put(
            line->fields, "output",
            json_format("%s/line-%d%s", request->output, line->number, default_suffix(line->kind)));
    }
    line->output = cJSON_GetStringValue(json_get(line->fields, "output"));
    return true;
}

static bool read_line(Line *line, Bytes text, const BatchRun *run, Arena *arena, Error *error) {
    const BatchRequest *request = run->request;
    JsonDocument document;
    if (!json_parse(&document, text, request->file, arena, error)) {
        return false;
    }
    line->fields = document.root;
    const cJSON *kind = json_get(line->fields, "kind");
    if (!cJSON_IsObject(line->fields) || (kind && !cJSON_IsString(kind))) {
        return FAIL(error, ERROR_WRONG_TYPE,
                    "a request is an object, and its kind is a command's name");
    }
    line->kind =
        kind ? job_kinds_find(run->kinds, kind->valuestring, error) : job_kinds_at(run->kinds, 0);
    if (!line->kind) {
        return FAIL_WITHIN(error, "kind");
    }
    if (line->kind->table == &batch_table) {
        return FAIL_AT(error, "kind", ERROR_CONFLICT, "a batch cannot hold a batch");
    }
    json_remove(line->fields, "kind");
    cJSON_AddStringToObject(line->result, "kind", line->kind->name);
    /* Now, since the batch may be killed long before it comes to this line. */
    return complete_fields(line, request, error) &&
           job_remove_reports(line->kind, line->fields, error);
}

static bool is_blank(const char *line) {
    line += strspn(line, " \t");
    return !*line || *line == '\r' || *line == '\n' || strncmp(line, "//", 2) == 0;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\r\n");
    return line + (line[0] == '\r' && line[1] == '\n' ? 2 : line[0] != '\0');
}

static bool read_lines(BatchRun *run, Bytes text, cJSON *results, Arena *arena, Error *error) {
    int count = 0;
    for (const char *start = text.bytes; *start; start = next_line(start)) {
        count += !is_blank(start);
    }
    if (strlen(text.bytes) < text.size) {
        return FAIL(error, ERROR_SYNTAX, "a NUL byte; this is not a text file");
    }
    if (text.bytes[strspn(text.bytes, " \t\r\n")] == '[') {
        return FAIL(error, ERROR_SYNTAX,
                    "this is one JSON list, but a batch has a request on each line; `jq -c .[]` "
                    "converts it");
    }
    if (count == 0 || count > MAX_LINES) {
        return FAIL(error, ERROR_LIMIT, "a batch has 1 to %d requests, not %d", MAX_LINES, count);
    }
    run->lines = ARENA_NEW(arena, Line, count, error);
    int number = 1;
    for (const char *start = text.bytes; run->lines && *start; start = next_line(start), number++) {
        if (is_blank(start)) {
            continue;
        }
        Line *line = &run->lines[run->count++];
        *line = (Line){.number = number, .result = json_append_object(results)};
        cJSON_AddNumberToObject(line->result, "line", number);
        Error problem;
        if (!read_line(line, (Bytes){start, strcspn(start, "\r\n")}, run, arena, &problem)) {
            fail_line(run, line, problem);
        }
    }
    return run->lines != NULL;
}

static int by_output(const void *left, const void *right) {
    const Line *a = *(Line *const *)left;
    const Line *b = *(Line *const *)right;
    int order = strcmp(a->output, b->output);
    return order ? order : a->number - b->number;
}

/* Which of two lines wrote a file last would depend on the threads, so the later one is refused. */
static bool refuse_shared_outputs(const BatchRun *run, Arena *arena, Error *error) {
    Line **writers = ARENA_NEW(arena, Line *, run->count, error);
    if (!writers) {
        return false;
    }
    size_t count = 0;
    for (Line *line = run->lines; line < run->lines + run->count; line++) {
        writers[count] = line;
        count += line->output != NULL;
    }
    qsort(writers, count, sizeof(Line *), by_output);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(writers[i]->output, writers[i - 1]->output) == 0) {
            Error problem;
            error_set(&problem, ERROR_CONFLICT, "line %d writes this file too",
                      writers[i - 1]->number);
            error_prefix(&problem, "output");
            fail_line(run, writers[i], problem);
        }
        /* An animation's folder is replaced whole. */
        for (size_t j = i; writers[i - 1]->kind->may_write_folder && j < count &&
                           strncmp(writers[j]->output, writers[i - 1]->output,
                                   strlen(writers[i - 1]->output)) == 0;
             j++) {
            if (writers[j]->output[strlen(writers[i - 1]->output)] == '/') {
                Error problem;
                error_set(&problem, ERROR_CONFLICT, "line %d replaces this folder",
                          writers[i - 1]->number);
                error_prefix(&problem, "output");
                fail_line(run, writers[j], problem);
            }
        }
    }
    return true;
}

static bool open_line(void *context, int number, RenderBatch *batch, Error *error) {
    Line *line = &((BatchRun *)context)->lines[number];
    if (!draws(line)) {
        return true;
    }
    line->image_job = ARENA_NEW(&batch->arena, ImageJob, 1, error);
    return line->image_job && image_job_open(line->image_job, batch, line->fields,
                                             line->kind->table == &sheet_job_table, error);
}

static void close_line(void *context, int number, RenderBatch *batch, const Error *failure) {
    BatchRun *run = context;
    Line *line = &run->lines[number];
    Error error;
    if (draws(line) &&
        (failure || !image_job_close(line->image_job, batch, line->result, &error))) {
        fail_line(run, line, failure ? *failure : error);
    }
}

/* Lines that are not pictures run after all the pictures, so that a diff can compare two of them.
 */
static void run_other_line(const BatchRun *run, Line *line, RenderContext *render_context) {
    Arena arena = arena_make(ARENA_JOB_LIMIT);
    Job job;
    Error error;
    if (job_run(&job, line->kind, line->fields, render_context, &arena, &error)) {
        line->status = job.status;
        json_put_all(line->result, job.result);
    } else {
        fail_line(run, line, error);
    }
    arena_free(&arena);
}

bool batch_run(Job *job, const JobKindList *kinds, Error *error) {
    double started = clock_ms();
    BatchRun run = {.request = job->request, .kinds = kinds};
    cJSON *results = cJSON_AddArrayToObject(job->result, "results");
    Bytes text;
    if (!json_read_text(&text, run.request->file, MAX_FILE_BYTES, job->arena, error) ||
        !read_lines(&run, text, results, job->arena, error)) {
        return FAIL_IN_FILE(error, run.request->file);
    }
    BatchSource source = {run.count, &run, open_line, NULL, close_line};
    if (!refuse_shared_outputs(&run, job->arena, error) ||
        !pipeline_run(job->render_context, &source, error)) {
        return false;
    }
    int failed = 0;
    for (Line *line = run.lines; line < run.lines + run.count; line++) {
        if (line->status == STATUS_PASSED && !draws(line)) {
            run_other_line(&run, line, job->render_context);
        }
        failed += line->status != STATUS_PASSED;
        job->status = line->status > job->status ? line->status : job->status;
    }
    cJSON_AddNumberToObject(job->result, "failed", failed);
    cJSON_AddNumberToObject(job->result, "threads", job->render_context->threads);
    cJSON_AddNumberToObject(job->result, "contexts", job->render_context->drawers);
    json_put(job->result, "elapsed_ms", json_rounded(clock_ms() - started, 1));
    return true;
}
