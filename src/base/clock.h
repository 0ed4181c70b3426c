/* For timing, waiting and dating. No picture depends on any of it. */
#pragma once

#include <time.h>

static inline double clock_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Of all the process's threads, the software renderer's too. Other processes do not add to it. */
static inline double processor_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Since 1970. */
double date_ms(void);

typedef struct {
    char text[32];
} DateText;

/* As 2026-01-31T12:00:00.000Z. */
DateText date_text(double ms);

/* A signal ends it early. */
void clock_sleep(double ms);
