/* `export`: one individual as a glTF file. */
#pragma once

#include "job/job.h"

extern const FieldTable export_table;

bool export_run(Job *job, Error *error);
