/* The last pass: C text. */
#ifndef PRINT_PRINT_H
#define PRINT_PRINT_H

#include "base/source.h"
#include "ir/program.h"

typedef struct PrintOptions {
    const char *prefix;     /* NULL for the game's name */
    const Sources *sources; /* for the two below */
    bool places_faults;     /* a fault's message starts with its file and line */
    bool line_directives;
    bool with_assets;
} PrintOptions;

typedef struct Printed {
    const char *name, *prefix;
    const char *header, *source, *reflection;
} Printed;

/* Needs:  a lowered program.
 * Leaves: three files whose text depends on the program alone. It decides nothing about what runs. */
Printed print_program(Program *program, const PrintOptions *options);

#endif
