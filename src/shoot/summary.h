/* A finished shoot as JSON. */
#pragma once

#include "shoot/shoot.h"

/* Adds what was drawn: the individual, moment, level, camera, counts and hashes. */
void summary_add_tile(cJSON *object, const Tile *tile);
/* Adds what drew it: versions, renderer and device. */
void summary_add_maker(cJSON *object, const Shoot *shoot);
cJSON *summary_timings(const Shoot *shoot);
