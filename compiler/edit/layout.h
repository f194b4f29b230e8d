/* The lines and indentation around a place in a document. */
#ifndef EDIT_LAYOUT_H
#define EDIT_LAYOUT_H

#include "edit/document.h"

/* The byte at a file's end is NUL. */
const char *layout_at(const Document *document, uint32_t offset);
uint32_t layout_line_start(const Document *document, uint32_t offset);
/* Before its line break. */
uint32_t layout_line_end(const Document *document, uint32_t offset);
const char *layout_indent(const Document *document, uint32_t offset);
/* The one that ends this line, or else the file's first. */
const char *layout_line_break(const Document *document, uint32_t offset);
/* One more level than this line has. */
const char *layout_deeper_indent(const Document *document, uint32_t offset);

#endif
