/* `init`: a team's own folder, ready for its first check. */
#pragma once

#include "job/job.h"

extern const FieldTable init_table;

/* Writes only the files that are missing. */
bool init_run(Job *job, Error *error);
