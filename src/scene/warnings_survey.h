/* A survey looks at each form that a profile can take. A setting is suspect only when it has no
 * effect in any of them, so what one variant uses another may leave idle. */
#pragma once

#include "scene/warnings.h"

enum {
    SURVEY_SEEDS = 200,
    SURVEY_MOST_SECONDS = 3
};

typedef struct {
    const Profile *profile; /* the form in hand */
    Arena *arena;           /* which lasts as long */
    cJSON *findings;        /* by path: a warning, or true once it is seen to have an effect */
    bool only_clears;       /* this form is not one that was asked for */
    double deadline;        /* by clock_ms */
} Survey;

/* Names are compared in pairs, so thousands of them would take minutes. */
bool survey_has_time(const Survey *survey);

bool survey_is_cleared(const Survey *survey, const char *path);
void survey_clear(const Survey *survey, const char *path);
/* What a base has written is left alone: it may serve the base's other heirs. */
void survey_suspect(const Survey *survey, const char *path, const char *reason);
/* One about a `word` at the path is cleared as path_to(path, word). It may be NULL. */
void survey_report(const Survey *survey, const char *path, const char *word, ErrorCode code,
                   const char *format, ...) PRINTF_LIKE(5);

/* warnings_unused.c */
void survey_settings(const Survey *survey);

/* warnings_unread.c */
void survey_names(const Survey *survey);
/* Reports each part's `when` that does not hold for this seed. */
void survey_parts(const Survey *survey);

/* warnings_spelling.c */
void survey_states(const Survey *survey);
void survey_cameras(const Survey *survey);
void survey_words(const Survey *survey);
void survey_removals(const Survey *survey);

typedef struct {
    char text[sizeof(Error){0}.path];
} FieldPath;

/* `path` may be empty. */
FieldPath path_to(const char *path, const char *step);
