/* The files in a folder that a `use`, or the name of an engine, could lead to. */
#ifndef PARSE_LAYER_FILES_H
#define PARSE_LAYER_FILES_H

#include "base/vector.h"

typedef struct LayerFile {
    const char *name;
    const char *path; /* NAME.ast, or NAME/NAME.ast, which need not exist */
} LayerFile;
typedef VECTOR(LayerFile) LayerFiles;

LayerFiles layer_files_in(Arena *arena, const char *folder);

#endif
