/* What the tests of soft toys share. */
#pragma once

#include "support/support.h"

/* The spider in the `sit` state. `set` and `events` are JSON, or NULL. Its unit is a centimetre. */
Plush *spider(const char *set, const char *events);
Performance *performance_of(Subject *subject, const char *state, const char *events);
void run_to(Plush *plush, double time);
Vec3 centre_of(const Plush *plush);
/* Of the posed mesh, where it has a coat. */
Bounds skin_bounds(Subject *subject, Performance *performance, double time);
