#include "worker/worker.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/version.h"
#include "job/kinds.h"
#include "package/artifacts.h"
#include "package/unpack.h"
#include "worker/heartbeat.h"

#include <errno.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum {
    POLL_MS = 5000, /* in case a notification was lost */
    RETRY_MS = 500,
    LEASES_TO_STORE = 20 /* how long to retry saving a result, in leases */
};

typedef struct {
    const WorkerSettings *settings;
    WorkerInfo info;
    const char *build_id; /* of the program alone: `info.build` has that of its drivers too */
    Database *database;
    RenderContext render_context;
    Heartbeat heartbeat;
    bool driver_failed; /* the process must then be replaced */
} Worker;

static bool enter_empty_folder(const char *folder, Error *error) {
    folder_remove_tree(folder);
    return folder_make(folder, error) &&
           (chdir(folder) == 0 ||
            FAIL(error, ERROR_IO, "cannot enter %s: %s", folder, strerror(errno)));
}

/* For an exclusive job. No new job starts on this machine now, and the running ones are short. */
static bool wait_for_idle_machine(const Worker *worker, const Store *store) {
    int neighbours = store_count_neighbours(store, &worker->info);
    while (neighbours > 0 && !worker->render_context.progress.stop) {
        clock_sleep(100);
        neighbours = store_count_neighbours(store, &worker->info);
    }
    return neighbours >= 0;
}

static bool run_job(JobOutcome *outcome, Worker *worker, const Claim *claim, const Store *store) {
    Error *error = store->error;
    const JobKind *kind = job_kinds_find(&job_kinds, claim->kind, error);
    const cJSON *fields = kind && enter_empty_folder(worker->settings->folder, error)
                              ? package_unpack(claim->request, kind->service.files, store)
                              : NULL;
    Bytes cached_meshes;
    if (!fields || !store_get_mesh_cache(store, claim->id.text, &cached_meshes) ||
        (claim->exclusive && !wait_for_idle_machine(worker, store))) {
        return false;
    }
    Job job;
    worker->render_context.mesh_cache = mesh_cache_open(cached_meshes, worker->build_id);
    if (!job_run(&job, kind, fields, &worker->render_context, store->arena, error)) {
        return false;
    }
    if (job.status == STATUS_MACHINE_FAULT) {
        return json_to_error(json_get(job.result, "error"), error);
    }
    *outcome = (JobOutcome){job.result, .status = job.status,
                            .is_approvable = kind->service.is_approvable};
    return artifacts_gather(&outcome->artifacts, store->arena, error);
}

/* The work is done, so it is worth retrying while the store restarts or its disk is full. */
static bool save_outcome(const Worker *worker, const Claim *claim, const JobOutcome *outcome,
                         Error *error) {
    double deadline = clock_ms() + LEASES_TO_STORE * worker->info.lease_ms;
    for (;;) {
        Arena scratch = arena_make(ARENA_JOB_LIMIT);
        bool saved = store_finish(&(Store){worker->database, &scratch, error}, claim, outcome);
        arena_free(&scratch);
        if (saved || error->code != ERROR_UNAVAILABLE || worker->render_context.progress.stop ||
            clock_ms() > deadline) {
            return saved;
        }
        clock_sleep(RETRY_MS);
    }
}

static void log_job(const Claim *claim, const char *outcome, const Error *error, double started) {
    cJSON *entry = log_entry("job");
    cJSON_AddStringToObject(entry, "id", claim->id.text);
    cJSON_AddStringToObject(entry, "kind", claim->kind);
    cJSON_AddStringToObject(entry, "outcome", outcome);
    cJSON_AddStringToObject(entry, "worker", claim->worker->id);
    cJSON_AddNumberToObject(entry, "tries", claim->tries);
    cJSON_AddNumberToObject(entry, "waited_ms", claim->waited_ms);
    json_put(entry, "ms", json_rounded(clock_ms() - started, 1));
    if (error) {
        json_put(entry, "error", json_from_error(error));
    }
    log_write(entry);
}

/* Bad input fails the job at once. A fault of the machine uses up one of its tries. */
static void process_claim(Worker *worker, const Claim *claim, const Store *store) {
    double started = clock_ms();
    JobOutcome outcome = {0};
    heartbeat_set_job(&worker->heartbeat, claim);
    bool ran = run_job(&outcome, worker, claim, store);
    Error cause = *store->error;
    if (!ran && error_status(&cause) == STATUS_BAD_INPUT) {
        outcome =
            (JobOutcome){.error = json_own(json_from_error(&cause), store->arena, store->error),
                         .status = STATUS_BAD_INPUT};
    }
    worker->heartbeat.saving = true;
    bool ended = (ran || outcome.error) && save_outcome(worker, claim, &outcome, &cause);
    bool aborted =
        !ended && (worker->render_context.progress.stop || cause.code == ERROR_WRONG_STATE);
    heartbeat_set_job(&worker->heartbeat, NULL);
    if (!ended && !aborted) {
        store_fail_attempt(store, worker->info.id, &cause);
        worker->driver_failed = cause.code == ERROR_DRIVER;
    } else {
        log_job(claim,
                aborted ? "stopped"
                : ran   ? "succeeded"
                        : "failed",
                ended && !ran ? &cause : NULL, started);
    }
}

static void run_claim_loop(Worker *worker) {
    bool store_was_down = false;
    while (!worker->driver_failed && !heartbeat_is_draining(&worker->heartbeat)) {
        Arena arena = arena_make(ARENA_JOB_LIMIT);
        Error error = {0};
        Store store = {worker->database, &arena, &error};
        Claim claim;
        database_wait(worker->database, -1, 0); /* discard old notifications */
        bool reached = store_claim(&store, &worker->info, &claim);
        if (!reached && !store_was_down) {
            log_error("store_unavailable", &error);
        }
        store_was_down = !reached;
        if (reached && claim.id.text[0]) {
            process_claim(worker, &claim, &store);
        } else {
            database_wait(worker->database, worker->heartbeat.signals,
                          reached ? POLL_MS : RETRY_MS);
        }
        arena_free(&arena);
    }
}

const char *worker_build_id(Arena *arena, Error *error) {
    Arena scratch = arena_make(ARENA_JOB_LIMIT);
    Bytes program;
    const char *name =
        file_read(&program, "/proc/self/exe", (size_t)1 << 30, &scratch, error)
            ? arena_printf(arena, error, BESTIARY_VERSION "+%s",
                           hash_text(hash_bytes(0, program.bytes, program.size)).text)
            : NULL;
    arena_free(&scratch);
    return name;
}

static bool warm_up(Worker *worker, Arena *arena, Error *error) {
    const Renderer *best = render_context_renderer(&worker->render_context, DEVICE_AUTO, error);
    if (!best) {
        return false;
    }
    bool has_gpu = renderer_context(best)->device == DEVICE_GPU;
    const Renderer *software =
        has_gpu ? render_context_renderer(&worker->render_context, DEVICE_SOFTWARE, error) : best;
    worker->info.gpu = has_gpu ? renderer_context(best)->renderer : "";
    worker->info.software = software ? renderer_context(software)->renderer : "";
    if (has_gpu) {
        cJSON *entry = log_entry("worker_has_gpu");
        cJSON_AddStringToObject(entry, "worker", worker->info.id);
        cJSON_AddNumberToObject(entry, "gpu", renderer_context(best)->gpu);
        log_write(entry);
    }
    Hash whole = hash_string(hash_string(0, worker->build_id), renderer_context(best)->version);
    whole = hash_string(whole, software ? renderer_context(software)->version : "");
    worker->info.build = arena_printf(arena, error, BESTIARY_VERSION "+%s", hash_text(whole).text);
    return worker->info.build != NULL;
}

static bool start_up(Worker *worker, Arena *arena, Error *error) {
    const PoolSettings *pool = &worker->settings->pool;
    sigset_t draining;
    sigemptyset(&draining);
    sigaddset(&draining, SIGTERM);
    sigaddset(&draining, SIGINT);
    worker->heartbeat = (Heartbeat){pool, &worker->info, &worker->render_context.progress,
                                    signalfd(-1, &draining, SFD_CLOEXEC)};
    worker->build_id = worker_build_id(arena, error);
    worker->render_context.checkpoints = worker->build_id ? checkpoints_make(arena, error) : NULL;
    worker->database = worker->render_context.checkpoints && warm_up(worker, arena, error)
                           ? store_connect(pool->store, CHANNEL_WORK, error)
                           : NULL;
    return worker->database &&
           store_register_worker(&(Store){worker->database, arena, error}, &worker->info) &&
           heartbeat_start(&worker->heartbeat, error);
}

int worker_run(const WorkerSettings *settings) {
    Worker worker = {
        settings,
        {settings->id, settings->pool.machine, .lease_ms = 1000 * settings->pool.lease},
        .render_context.threads = settings->threads};
    Arena arena = arena_make(ARENA_JOB_LIMIT);
    Error error;
    int code = 0;
    if (start_up(&worker, &arena, &error)) {
        files_confine();
        run_claim_loop(&worker);
        heartbeat_stop(&worker.heartbeat);
        store_unregister_worker(&(Store){worker.database, &arena, &error}, settings->id);
        code = worker.driver_failed ? WORKER_ABORTED : 0;
    } else {
        log_error("worker_cannot_start", &error);
        code = error.code == ERROR_NO_DRIVER ? WORKER_HAS_NO_DRIVER : WORKER_CANNOT_START;
    }
    folder_remove_tree(settings->folder);
    database_close(worker.database);
    render_context_close(&worker.render_context);
    arena_free(&arena);
    return code;
}
