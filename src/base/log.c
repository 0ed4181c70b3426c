#include "base/log.h"

#include "base/clock.h"

#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

cJSON *log_entry(const char *event) {
    cJSON *entry = cJSON_CreateObject();
    cJSON_AddStringToObject(entry, "time", date_text(date_ms()).text);
    cJSON_AddStringToObject(entry, "event", event);
    return entry;
}

void log_write(cJSON *entry) {
    Arena arena = arena_make(ARENA_JOB_LIMIT);
    Error unused;
    const char *line = json_compact(entry, &arena, &unused);
    if (line) {
        /* A log that cannot be written must not stop the service. */
        (void)!writev(STDERR_FILENO, (struct iovec[]){{(char *)line, strlen(line)}, {"\n", 1}}, 2);
    }
    cJSON_Delete(entry);
    arena_free(&arena);
}

void log_error(const char *event, const Error *error) {
    cJSON *entry = log_entry(event);
    json_put(entry, "error", json_from_error(error));
    log_write(entry);
}
