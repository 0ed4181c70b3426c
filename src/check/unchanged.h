/* `check --changed`: tells without drawing that a case is as it was approved.
 *
 * When a case's rules pass, the check puts a fingerprint in the manifest that it writes: a hash of
 * the case, its profiles and their files, `look_version`, the number of rules, the device, and the
 * tiles with their records. Approving the whole case copies it with the files that it covers. So if
 * the same hash comes out of today's inputs and the goldens' folder, a check would draw those very
 * pictures, and its rules would pass again. Anything that cannot be read counts as a change. */
#pragma once

#include "check/check_case.h"

/* Adds the fingerprint to the manifest in the case's output folder, if it has earned one. */
bool unchanged_record(const CaseResult *result, const CheckSettings *settings, int index,
                      Error *error);
/* If it holds and the manifest lists every PNG in the case's folder, sets `tidy_folder` to that.
 * The search for orphans then need not read the manifest again. */
bool unchanged_holds(const CheckSettings *settings, int index, const char **tidy_folder);
/* Removes the sheet and the tiles that an earlier check left for the case in `output`, so that
 * nobody looks at them or approves them. */
bool unchanged_clear_output(const Suite *suite, int index, const char *output, Error *error);
