/* C names for the author's names. */
#include "print/printer.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

/* Keywords of C and C++, and lower-case names that C libraries and platforms define as macros or that we use. */
static const char *const reserved[] = {
#define RESERVED(name) #name,
#include "print/reserved.def"
#undef RESERVED
};

/* Families of macros in lower case. Each pattern starts with a letter. */
static const char *const reserved_patterns[] = {
    /* The members of POSIX's structs */
    "s[ai6]_*",
    "st_?time",
    "sigev_*",
    /* The dialog controls of Windows */
    "chx[1-9]*",
    "cmb[1-9]*",
    "ctl[1FL]*",
    "edt[1-9]*",
    "frm[1-9]",
    "grp[1-9]",
    "ico[1-9]",
    "lst[1-9]*",
    "psh[1-9H]*",
    "rad[1-9]*",
    "rct[1-9]",
    "scr[1-9]",
    "stc[1-9]*",
};

/* What generated functions call their own parameters, locals and helpers. */
static const char *const own_names[] = {
    "game",         "frame",    "context",     "site",         "literals",      "text_view", "text_of_literal",
    "text_of_view", "is_alive", "live",        "despawn",      "role_rows",     "renumber",  "forget",
    "settle",       "reset",    "forget_logs", "save_world",   "restore_world", "pass_time", "text_is_valid",
    "is_valid",     "remember", "ask_rewind",  "text_fitting", "text_finish",   "main",      "no_literal",
    "input",        "seen",     "waiting",     "text_set"};

static const char *const api_names[] = {"state",  "input",   "frame",  "text",       "snapshot",   "init",
                                        "step",   "draw",    "fault",  "hash",       "copy",       "ticks",
                                        "entity", "kind_of", "row_of", "text_chars", "reflection", "H"};

bool has_fact(Printer *printer, const void *thing, const char *fact)
{
    return memo_get(&printer->facts, (MemoKey){NULL, thing, fact}) != NULL;
}

void add_fact(Printer *printer, const void *thing, const char *fact)
{
    memo_put(printer->arena, &printer->facts, (MemoKey){NULL, thing, fact}, fact);
}

const void *identity_for(Printer *printer, const char *key)
{
    void *identity = map_get(&printer->identities, key);
    if (identity == NULL) {
        identity = arena_allocate(printer->arena, 1);
        map_put(printer->arena, &printer->identities, key, identity);
    }
    return identity;
}

static bool is_taken(const Printer *printer, const void *scope, const char *name)
{
    return memo_get(&printer->taken, (MemoKey){scope, NULL, name}) != NULL;
}

void reserve_names(Printer *printer)
{
    for (size_t at = 0; at < COUNT_OF(reserved); at++)
        map_put(printer->arena, &printer->reserved, reserved[at], printer);
    for (size_t at = 0; at < COUNT_OF(own_names); at++)
        name_in(printer, NULL, own_names[at], "own", own_names[at]);
    for (size_t at = 0; at < COUNT_OF(api_names); at++)
        file_name(printer, api_names[at], "api", "$_%s", api_names[at]);
}

/* Other scripts become the hexadecimal of their bytes, and punctuation one `_`. */
static const char *in_ascii(Printer *printer, const char *name)
{
    Buffer spelt = {.arena = printer->arena};
    bool is_wide = false;
    for (const unsigned char *at = (const unsigned char *)name; *at != '\0'; at++) {
        if (*at >= 0x80)
            buffer_format(&spelt, "%s%02x", is_wide ? "" : "u", *at);
        else if (isalnum(*at) || *at == '_')
            buffer_add_bytes(&spelt, (const char *)at, 1);
        else if (spelt.size > 0 && spelt.bytes[spelt.size - 1] != '_')
            buffer_add(&spelt, "_");
        is_wide = *at >= 0x80;
    }
    return buffer_text(&spelt);
}

const char *c_identifier(Printer *printer, const char *name)
{
    const char *text = name[word_size(name)] == '\0' ? name : in_ascii(printer, name);
    bool needs_start = text[0] == '\0' || text[0] == '_' || isdigit((unsigned char)text[0]) ||
                       string_starts_with(text, "ast_") || string_starts_with(text, "AST_");
    return needs_start ? string_format(printer->arena, "my%s%s", text[0] == '_' ? "" : "_", text) : text;
}

/* Platforms define macros without end, but nearly all look like `IN`, `FocusIn`, `Button1` or `szOID`. */
static bool is_shaped_like_a_macro(const char *name)
{
    bool starts_high = isupper((unsigned char)name[0]) != 0;
    int capitals = 0;
    for (const unsigned char *at = (const unsigned char *)name + 1; *at != '\0'; at++) {
        capitals = isupper(*at) ? capitals + 1 : 0;
        if (capitals == 3 || (starts_high && !islower(*at)))
            return true;
    }
    for (size_t at = 0; at < COUNT_OF(reserved_patterns); at++)
        if (reserved_patterns[at][0] == name[0] && fnmatch(reserved_patterns[at], name, 0) == 0)
            return true;
    return starts_high && name[1] == '\0';
}

static bool may_be_taken(const Printer *printer, const char *name)
{
    size_t size = strlen(name);
    bool is_type = size > 2 && string_equal(name + size - 2, "_t");
    return is_type || (name[size - 1] != '_' && is_shaped_like_a_macro(name)) ||
           map_get(&printer->reserved, name) != NULL;
}

/* Whether it is among the game's public names, or those of its texts. */
static bool has_prefix(const Printer *printer, const char *name)
{
    return (string_starts_with(name, printer->prefix) && name[strlen(printer->prefix)] == '_') ||
           string_starts_with(name, "literal_");
}

const char *name_in(Printer *printer, const void *scope, const void *thing, const char *use, const char *proposal)
{
    MemoKey key = {scope, thing, use};
    const char *name = memo_get(&printer->names, key);
    if (name != NULL)
        return name;
    name = c_identifier(printer, proposal);
    /* A prefixed name is the user's own to keep apart from the platform's, and may be a macro that hides a member. */
    bool is_prefixed = has_prefix(printer, name);
    if (scope != NULL && is_prefixed)
        name = string_format(printer->arena, "my_%s", name);
    while ((scope == NULL && is_prefixed ? map_get(&printer->reserved, name) != NULL : may_be_taken(printer, name)) ||
           is_taken(printer, scope, name))
        name = string_format(printer->arena, "%s_", name);
    memo_put(printer->arena, &printer->taken, (MemoKey){scope, NULL, name}, name);
    memo_put(printer->arena, &printer->names, key, name);
    return name;
}

const char *unreserved_name(Printer *printer, const char *proposal)
{
    const char *name = c_identifier(printer, proposal);
    if (has_prefix(printer, name))
        name = string_format(printer->arena, "my_%s", name);
    while (may_be_taken(printer, name))
        name = string_format(printer->arena, "%s_", name);
    return name;
}

void keep_in_scope(Printer *printer, const char *name)
{
    Frame *frame = &printer->frame;
    map_put(printer->arena, &frame->places, name, arena_copy(printer->arena, &frame->names.count, sizeof(size_t)));
    PUSH(printer->arena, frame->names, name);
}

static bool is_in_scope(const Frame *frame, const char *name)
{
    const size_t *place = map_get(&frame->places, name);
    return place != NULL && *place < frame->names.count && string_equal(frame->names.items[*place], name);
}

typedef struct Numbered {
    const char *name;
    int number;
} Numbered;

/* While a numbered name is in scope, so are those with lower numbers, and the search can start after it. */
const char *local_name(Printer *printer, const char *proposal)
{
    Frame *frame = &printer->frame;
    const Numbered *last = map_get(&frame->numbered, proposal);
    Numbered next =
        last != NULL && is_in_scope(frame, last->name) ? *last : (Numbered){unreserved_name(printer, proposal), 1};
    while (is_in_scope(frame, next.name) || is_taken(printer, NULL, next.name))
        next.name = unreserved_name(printer, string_format(printer->arena, "%s_%d", proposal, ++next.number));
    if (next.number > 1)
        map_put(printer->arena, &frame->numbered, proposal, arena_copy(printer->arena, &next, sizeof next));
    keep_in_scope(printer, next.name);
    return next.name;
}

const char *layered(Printer *printer, const char *layer, const char *name)
{
    if (layer == NULL || string_equal(layer, printer->program->name))
        return name;
    return string_format(printer->arena, "%s_%s", layer, name);
}
