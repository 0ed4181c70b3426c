/* `check`: draws a suite's cases and judges each tile against its golden. It passes nothing by
 * default, and writes only to its output folder. */
#pragma once

#include "accept/suite.h"
#include "shoot/pipeline.h"

typedef struct {
    SuiteRequest suite;
    const char *output;
    bool reframe;
    int device;
} CheckRequest;

extern const FieldTable check_table;

/* A case that cannot be drawn does not stop the others. It raises `status`, and the first such
 * error is the result's "error". */
bool check_run(cJSON *result, ExitStatus *status, const CheckRequest *request, Studio *studio,
               Arena *arena, Error *error);
