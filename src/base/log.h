/* The service's log: one line of JSON on standard error for each event. */
#pragma once

#include "base/json.h"

/* Add members to it, and hand it to log_write. */
cJSON *log_entry(const char *event);
/* One write, so that the lines of threads and processes do not mix. It frees the entry. */
void log_write(cJSON *entry);
void log_error(const char *event, const Error *error);
