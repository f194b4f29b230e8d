/* Reading and writing a field of an entity whose role may not be known until the game runs. */
#ifndef LOWER_DISPATCH_H
#define LOWER_DISPATCH_H

#include "base/map.h"
#include "ir/program.h"

typedef struct Dispatch {
    Program *program;
    Map functions; /* the getters and setters made so far */
} Dispatch;

/* Replaces each FIELD and IS, in place. */
void dispatch_fields(Dispatch *dispatch, Block block);

#endif
