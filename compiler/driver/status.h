/* How the command ends, and what it says about it. */
#ifndef DRIVER_STATUS_H
#define DRIVER_STATUS_H

#include "base/diagnostics.h"

typedef enum Status {
    STATUS_SUCCESS = 0,
    STATUS_FAILURE = 1, /* errors in the program, a fault, a failed test, stale output, or trouble with a file */
    STATUS_USAGE = 2,
} Status;

/* From the exit status of a program that a command ran for the user. */
Status status_of_program(int exit_status);

/* Prints `asterismc: error: ...` on standard error. Always false, so that a caller can return it. */
bool complain(const char *format, ...) PRINTF_LIKE(1);
void print_diagnostics(const Diagnostics *diagnostics);

#endif
