#include "base/clock.h"
#include "base/processors.h"
#include "base/version.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "import/fbx_process.h"
#include "report/text.h"
#include "worker/supervisor.h"

#include <malloc.h>
#include <omp.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Quick jobs finish before the bar appears. The pipeline calls this from one thread at a time. */
static void show_progress(double share) {
    enum {
        CELLS = 30,
        QUIET_MS = 300,
        REDRAW_MS = 80
    };
    static double next_drawing;
    double now = clock_ms();
    next_drawing = next_drawing > 0 ? next_drawing : now + QUIET_MS;
    if (share >= 1) {
        fputs("\r\033[K", stderr);
    } else if (now >= next_drawing) {
        int filled = (int)(share * CELLS);
        fprintf(stderr, "\r[%.*s%*s] %2d%%", filled, "##############################",
                CELLS - filled, "", (int)(share * 100));
        next_drawing = now + REDRAW_MS;
    }
}

/* With `-o -`, standard output holds the file and nothing else. */
static bool pipes_file(const Invocation *invocation) {
    const Field *output = invocation->kind ? fields_find(invocation->kind->table, "output") : NULL;
    return output && !name_equal(output->unit, "DIR") &&
           path_is_standard_output(json_text(invocation->fields, "output"));
}

static FILE *result_stream(const Invocation *invocation) {
    return pipes_file(invocation) ? stderr : stdout;
}

static bool print_json(FILE *out, const cJSON *tree, Arena *arena, Error *error) {
    const char *text = json_pretty(tree, arena, error);
    return text && fputs(text, out) >= 0;
}

static ExitStatus report_error(const Error *error, const Invocation *invocation) {
    Arena arena = arena_make(ARENA_JOB_LIMIT);
    Error unused;
    cJSON *object = cJSON_CreateObject();
    json_put(object, "error", json_from_error(error));
    if (invocation->json) {
        print_json(result_stream(invocation), object, &arena, &unused);
    }
    if (!invocation->json || !pipes_file(invocation)) {
        text_print_error(stderr, "bestiary: ", json_get(object, "error"));
    }
    cJSON_Delete(object);
    arena_free(&arena);
    return error_status(error);
}

/* Returns how many threads to use. Workers and other children inherit the variables set here. */
static int prepare_process(const Invocation *invocation) {
    int processors = processors_available();
    context_prepare_process(processors);
    if (invocation->gpu != FIELD_ABSENT) {
        char number[16];
        snprintf(number, sizeof number, "%d", invocation->gpu);
        setenv(GPU_VARIABLE, number, true);
    }
    const char *asked = getenv("OMP_NUM_THREADS");
    return invocation->threads ? invocation->threads
           : asked && asked[0] ? omp_get_max_threads()
                               : processors;
}

static ExitStatus run(const Invocation *invocation, Arena *arena) {
    /* It is left for the process's end to free, since closing the driver is a twentieth of a
     * sheet's time. */
    static RenderContext render_context;
    render_context.threads = prepare_process(invocation);
    render_context.progress.show = isatty(STDERR_FILENO) ? show_progress : NULL;
    omp_set_num_threads(render_context.threads);
    Job job;
    Error error;
    bool ran = job_run(&job, command_refine(invocation->kind, invocation->fields),
                       invocation->fields, &render_context, arena, &error);
    if (!ran) {
        return report_error(&error, invocation);
    }
    FILE *out = result_stream(invocation);
    if (!invocation->json || out == stdout) {
        text_print_warnings(stderr, job.result);
    }
    if (!invocation->json) {
        invocation->kind->print(out, job.result);
    } else if (!print_json(out, job.result, arena, &error) && !ferror(out)) {
        return report_error(&error, invocation);
    }
    if (json_get(job.result, "error")) {
        fflush(stdout);
        text_print_error(stderr, "bestiary: ", json_get(job.result, "error"));
    }
    return job.status;
}

static ExitStatus dispatch(int count, char **arguments, Arena *arena) {
    Invocation invocation;
    Error error;
    if (!arguments_parse(&invocation, count, arguments, arena, &error)) {
        if (invocation.kind && !invocation.help) {
            job_remove_reports(invocation.kind, invocation.fields, &(Error){0});
        }
        return report_error(&error, &invocation);
    }
    if (invocation.version) {
        printf(invocation.json ? "{\"version\": \"%s\", \"look_version\": %d}\n"
                               : "bestiary %s (look %d)\n",
               BESTIARY_VERSION, BESTIARY_LOOK_VERSION);
        return STATUS_PASSED;
    }
    if (invocation.help) {
        help_print(stdout, &commands, invocation.kind);
        return STATUS_PASSED;
    }
    if (!invocation.kind) {
        help_print(stderr, &commands, NULL);
        error_set(&error, ERROR_USAGE, "name a command");
        return report_error(&error, &invocation);
    }
    if (pipes_file(&invocation) && isatty(STDOUT_FILENO)) {
        error_set(&error, ERROR_USAGE,
                  "-o - would write a binary file to the terminal; pipe it somewhere");
        return report_error(&error, &invocation);
    }
    return run(&invocation, arena);
}

/* Frames and sheets are freed and made again many times a second, so their memory is kept. The
 * start of the heap, which holds the driver's targets and code, is asked to be in huge pages. */
static void spare_page_faults(void) {
    const size_t kept = 64 << 20;
    const size_t huge_page = 2 << 20;
    mallopt(M_MMAP_THRESHOLD, (int)kept / 2);
    mallopt(M_TRIM_THRESHOLD, (int)kept);
    size_t size = kept / 2 - 2 * huge_page;
    void *blocks[2];
    for (int i = 0; i < COUNT_OF(blocks); i++) {
        blocks[i] = aligned_alloc(huge_page, size);
        madvise(blocks[i], size, MADV_HUGEPAGE);
    }
    free(blocks[0]);
    free(blocks[1]);
}

int main(int count, char **arguments) {
    spare_page_faults();
    /* A file-size limit should be an error with a message, as a full disk is. */
    signal(SIGXFSZ, SIG_IGN);

    fbx_process_run_if_child(count, arguments);
    int code;
    if (supervisor_run_child(&code)) {
        return code;
    }
    Arena arena = arena_make(ARENA_JOB_LIMIT);
    ExitStatus status = dispatch(count, arguments, &arena);
    arena_free(&arena);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("bestiary: cannot write to standard output");
        return STATUS_MACHINE_FAULT;
    }
    return (int)status;
}
