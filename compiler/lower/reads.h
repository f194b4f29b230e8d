#ifndef LOWER_READS_H
#define LOWER_READS_H

#include "ir/program.h"

/* Marks what a tick can leave for a later tick, goal or `always` to read. Two states that agree on it go on alike. */
void mark_lasting_reads(Program *program);

#endif
