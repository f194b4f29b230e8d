/* What an editor adds to a compilation: the texts that it has not saved, and a record of what each name means. */
#ifndef BASE_EDITING_H
#define BASE_EDITING_H

#include "base/diagnostics.h"

/* Read in place of a file, which need not exist. */
typedef struct Draft {
    const char *path; /* absolute and free of links */
    const char *text;
    size_t size;
} Draft;
typedef VECTOR(Draft) Drafts;

/* A declaration is known by the address of its name's text, which `check` hands on from the syntax tree uncopied. */
typedef enum Finding {
    FOUND_LOCAL,   /* the name declares a local, and `text` is that name */
    FOUND_MEANING, /* `text` is the declaration that it means. It may mean several, as a shared field does */
    FOUND_GUESS,   /* the same, unless the name has a meaning or a later guess */
    FOUND_TYPE,    /* `text` is the name of its type */
} Finding;

typedef struct NameRecord {
    Finding finding;
    Span span;
    const char *text;
} NameRecord;

struct Editing {
    Drafts drafts;
    VECTOR(NameRecord) names;
    const char *probe; /* a name that stands where the cursor is; may be NULL */
    Strings offers;    /* what could take its place */
};

/* All of these are idle unless `diagnostics->editing` is set. */

/* NULL if the file is to be read from the disk. */
const Draft *find_draft(const Diagnostics *diagnostics, const char *path);
void record_name(Diagnostics *diagnostics, Finding finding, Span span, const char *text);
bool is_probing(const Diagnostics *diagnostics);
bool is_probe(const Diagnostics *diagnostics, const char *name);
/* Keeps the candidates if the name is the probe. */
void offer_names(Diagnostics *diagnostics, const char *name, Strings candidates);

#endif
