/* The kinds of request, and then the commands that only a command line can give. */
#pragma once

#include "job/job.h"

int command_count(void);
const JobKind *command_at(int index);
/* NULL and an error when there is none. */
const JobKind *command_find(const char *name, Error *error);
/* `approve --from JOB_URL` reaches a server, which the kind itself cannot. */
const JobKind *command_refine(const JobKind *kind, const cJSON *fields);
