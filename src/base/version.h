#pragma once

#define BESTIARY_VERSION "0.1.0"

/* Raise this whenever an unchanged request gives another picture: `check` then names it as the
 * cause, so that users do not search their own profiles. */
enum {
    BESTIARY_LOOK_VERSION = 1
};
