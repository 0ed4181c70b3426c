/* What lies among the goldens and belongs to no case, as after a rename or a merge in git. */
#pragma once

#include "golden/suite.h"
#include "verdict/result.h"

/* As paths from the suite's folder: the folders of goldens that belong to no case in any
 * environment, and the PNGs in a case's folder that its manifest does not list. It does not read
 * the `tidy` folders, which are known to be in use and to hold no such PNG. */
bool suite_find_orphans(NameList *out, const Suite *suite, NameList tidy, Arena *arena,
                        Error *error);
/* Where a case has no goldens and an orphaned folder looks like its own, adds to the messages of
 * its tiles how to move that folder. */
bool suite_explain_renames(RunResult *run, const Suite *suite, Error *error);
