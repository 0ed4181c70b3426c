/* The jobs that only look: list, explain, schema and doctor. */
#pragma once

#include "job/job.h"

extern const FieldTable list_table, schema_table, doctor_table;

bool list_run(Job *job, Error *error);
bool explain_run(Job *job, Error *error);
bool schema_run(Job *job, Error *error);
bool doctor_run(Job *job, Error *error);

/* Its name and title. A broken profile is still listed, with what is wrong. */
void list_describe_entry(cJSON *object, const char *name, const Library *library);
