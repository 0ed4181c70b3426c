/* --help, from the same tables that read a request. */
#pragma once

#include "job/job.h"

/* For one command, or for them all when `kind` is NULL. */
void help_print(FILE *out, const JobKind *kind);
