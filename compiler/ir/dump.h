/* The typed tree and the core IR as text, for people who work on the compiler. */
#ifndef IR_DUMP_H
#define IR_DUMP_H

#include "ir/program.h"

void program_dump(Program *program, Buffer *output);

#endif
