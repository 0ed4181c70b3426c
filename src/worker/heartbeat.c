#include "worker/heartbeat.h"

#include "base/clock.h"
#include "base/log.h"

#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    TICK_MS = 250,
    PROGRESS_MS = 500,
    GRACE_MS = 2000,
    BEATS_PER_LEASE = 4
};

/* What the thread remembers from one tick to the next. */
typedef struct {
    Claim claim;
    double claimed_at, renewed_at, stopped_at, registered_at, drain_began;
} HeartbeatState;

static bool is_readable(int descriptor) {
    return poll(&(struct pollfd){descriptor, POLLIN}, 1, 0) > 0;
}

bool heartbeat_is_draining(const Heartbeat *heartbeat) {
    return is_readable(heartbeat->signals);
}

void heartbeat_set_job(Heartbeat *heartbeat, const Claim *claim) {
    pthread_mutex_lock(&heartbeat->lock);
    heartbeat->claim = claim ? *claim : (Claim){0};
    heartbeat->claimed_at = clock_ms();
    heartbeat->saving = false;
    heartbeat->progress->stop = false;
    heartbeat->progress->share = 0;
    pthread_mutex_unlock(&heartbeat->lock);
}

/* Returns whether the job must be aborted and, if so, records why in the store. When the store is
 * unreachable, the job is requeued once its lease expires. */
static bool must_abort(const Heartbeat *heartbeat, HeartbeatState *state, bool notified,
                       const Store *store) {
    const PoolSettings *settings = heartbeat->settings;
    double now = clock_ms();
    Error cause;
    if (progress_longest_draw(heartbeat->progress) > 1000 * settings->hang) {
        error_set(&cause, ERROR_DRIVER, "the driver hung for over %g s on one frame",
                  settings->hang);
        store_fail_attempt(store, heartbeat->info->id, &cause);
        _exit(WORKER_ABORTED);
    }
    if (!heartbeat->saving && now - state->claimed_at > state->claim.timeout_ms) {
        error_set(&cause, ERROR_TIMED_OUT, "the job ran past its timeout of %g s",
                  state->claim.timeout_ms / 1000);
        const cJSON *error = json_own(json_from_error(&cause), store->arena, store->error);
        if (error) {
            store_finish(store, &state->claim,
                         &(JobOutcome){.error = error, .status = error_status(&cause)});
        }
        return true;
    }
    if (state->drain_began > 0 && now - state->drain_began >= 1000 * settings->drain) {
        store_requeue(store, &state->claim);
        return true;
    }
    if (!notified &&
        now - state->renewed_at < fmin(PROGRESS_MS, heartbeat->info->lease_ms / BEATS_PER_LEASE)) {
        return false;
    }
    state->renewed_at = now;
    return !store_renew_lease(store, &state->claim, heartbeat->progress->share) &&
           store->error->code == ERROR_WRONG_STATE;
}

static void monitor_job(Heartbeat *heartbeat, HeartbeatState *state, bool notified,
                        const Store *store) {
    pthread_mutex_lock(&heartbeat->lock);
    if (heartbeat->claimed_at != state->claimed_at) {
        state->claim = heartbeat->claim;
        state->claimed_at = state->renewed_at = heartbeat->claimed_at;
        state->stopped_at = 0;
    }
    pthread_mutex_unlock(&heartbeat->lock);
    if (state->stopped_at > 0 && clock_ms() - state->stopped_at > GRACE_MS) {
        /* The job has not stopped: a single step, such as a long simulation, cannot be interrupted.
         */
        _exit(WORKER_ABORTED);
    }
    if (state->claim.id.text[0] && state->stopped_at == 0 &&
        must_abort(heartbeat, state, notified, store)) {
        pthread_mutex_lock(&heartbeat->lock);
        heartbeat->progress->stop = heartbeat->claimed_at == state->claimed_at;
        pthread_mutex_unlock(&heartbeat->lock);
        state->stopped_at = clock_ms();
    }
}

static void *run_heartbeat(void *context) {
    Heartbeat *heartbeat = context;
    HeartbeatState state = {.registered_at = clock_ms()};
    while (!is_readable(heartbeat->stop_event)) {
        bool notified = database_wait(heartbeat->database, heartbeat->stop_event,
                                      fmin(TICK_MS, heartbeat->info->lease_ms / BEATS_PER_LEASE));
        Arena arena = arena_make(ARENA_JOB_LIMIT);
        Error error;
        Store store = {heartbeat->database, &arena, &error};
        if (state.drain_began == 0 && heartbeat_is_draining(heartbeat)) {
            state.drain_began = clock_ms();
        }
        monitor_job(heartbeat, &state, notified, &store);
        if (clock_ms() - state.registered_at > heartbeat->info->lease_ms / BEATS_PER_LEASE) {
            state.registered_at = clock_ms();
            store_register_worker(&store, heartbeat->info);
        }
        arena_free(&arena);
    }
    return NULL;
}

bool heartbeat_start(Heartbeat *heartbeat, Error *error) {
    heartbeat->database = store_connect(heartbeat->settings->store, CHANNEL_CANCELLED, error);
    heartbeat->stop_event = eventfd(0, EFD_CLOEXEC);
    pthread_mutex_init(&heartbeat->lock, NULL);
    return heartbeat->database &&
           ((heartbeat->stop_event >= 0 &&
             pthread_create(&heartbeat->thread, NULL, run_heartbeat, heartbeat) == 0) ||
            FAIL(error, ERROR_IO, "cannot start a thread"));
}

void heartbeat_stop(Heartbeat *heartbeat) {
    eventfd_write(heartbeat->stop_event, 1);
    pthread_join(heartbeat->thread, NULL);
    close(heartbeat->stop_event);
    database_close(heartbeat->database);
}
