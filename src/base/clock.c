#include "base/clock.h"

#include <math.h>
#include <stdio.h>

double date_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec * 1e3 + floor((double)now.tv_nsec / 1e6);
}

DateText date_text(double ms) {
    DateText date;
    struct tm parts;
    size_t length = strftime(date.text, sizeof date.text, "%Y-%m-%dT%H:%M:%S",
                             gmtime_r(&(time_t){(time_t)(ms / 1000)}, &parts));
    snprintf(date.text + length, sizeof date.text - length, ".%03.0fZ", floor(fmod(ms, 1000)));
    return date;
}

void clock_sleep(double ms) {
    nanosleep(&(struct timespec){(time_t)(ms / 1000), (long)(fmod(ms, 1000) * 1e6)}, NULL);
}
