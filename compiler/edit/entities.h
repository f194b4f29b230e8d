/* Adding and deleting the declarations of named entities. */
#ifndef EDIT_ENTITIES_H
#define EDIT_ENTITIES_H

#include "edit/change.h"

/* After the game's last entity of that kind. A field that must refer to an entity gets the first that fits. */
void edit_add_entity(Change *change, const char *kind, const char *name);

/* Just after the original, with its arguments as they are written. */
void edit_copy_entity(Change *change, const char *original, const char *name);

/* Its `///` lines go with it, and other comments stay. */
void edit_delete_entity(Change *change, const char *name);

#endif
