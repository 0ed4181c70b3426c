/* A library that is opened when it is first needed. Those of the service bring TLS, Kerberos and
 * LDAP with them, and linking them would add a third to the time of a `diff`. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *name;
    void *pointer; /* to the function pointer that takes it */
} LateFunction;

typedef struct {
    const char *file;    /* its soname */
    const char *package; /* Debian's, for the error */
    const LateFunction *functions;
    int function_count;
} LateLibrary;

/* Fills in the function pointers. Any thread may call it, any number of times. */
bool late_library_open(const LateLibrary *library, Error *error);
