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

/* Platforms define macros without end, but nearly all have one of these shapes. */
static const char *const reserved_patterns[] = {
    "[[:upper:]]",
    "[[:upper:]]*[[:upper:][:digit:]_]*",
    "*[[:upper:]][[:upper:]][[:upper:]]*",
    "*_t",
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
    "game",          "frame",    "context",     "site",          "literals",         "text_view",     "text_of_literal",
    "text_of_view",  "is_alive", "live",        "despawn",       "role_rows",        "renumber",      "forget",
    "settle",        "reset",    "forget_logs", "take_snapshot", "restore_snapshot", "copy_snapshot", "run_ticks",
    "text_is_valid", "is_valid", "remember",    "ask_rewind",    "text_fitting",     "text_finish",   "main",
    "no_literal",    "input",    "seen",        "waiting"};

static const char *const api_names[] = {"state",  "input",   "frame",  "text",       "snapshot",   "init",
                                        "step",   "draw",    "fault",  "hash",       "copy",       "ticks",
                                        "entity", "kind_of", "row_of", "text_chars", "reflection", "H"};

static const char *key_for(Printer *printer, const void *thing, const char *use)
{
    static const char digits[] = "0123456789abcdef";
    size_t size = strlen(use);
    char *key = arena_allocate(printer->arena, 2 * sizeof(uintptr_t) + size + 1);
    for (size_t at = 0; at < 2 * sizeof(uintptr_t); at++)
        key[at] = digits[(uintptr_t)thing >> (4 * at) & 0xFU];
    memcpy(key + 2 * sizeof(uintptr_t), use, size + 1);
    return key;
}

bool has_fact(Printer *printer, const void *thing, const char *fact)
{
    return map_get(&printer->facts, key_for(printer, thing, fact)) != NULL;
}

void add_fact(Printer *printer, const void *thing, const char *fact)
{
    map_put(printer->arena, &printer->facts, key_for(printer, thing, fact), printer);
}

void reserve_names(Printer *printer)
{
    for (size_t at = 0; at < COUNT_OF(reserved); at++)
        map_put(printer->arena, &printer->taken, reserved[at], printer);
    for (size_t at = 0; at < COUNT_OF(own_names); at++)
        name_in(printer, NULL, own_names[at], "own", own_names[at]);
    for (size_t at = 0; at < COUNT_OF(api_names); at++)
        file_name(printer, api_names[at], "api", "$_%s", api_names[at]);
}

/* Other scripts become the hexadecimal of their bytes, and punctuation one `_`. */
const char *c_identifier(Printer *printer, const char *name)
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
    const char *text = buffer_text(&spelt);
    bool needs_start = text[0] == '\0' || text[0] == '_' || isdigit((unsigned char)text[0]) ||
                       string_starts_with(text, "ast_") || string_starts_with(text, "AST_");
    return needs_start ? string_format(printer->arena, "my%s%s", text[0] == '_' ? "" : "_", text) : text;
}

static bool may_be_taken(const Printer *printer, const char *name)
{
    if (name[strlen(name) - 1] == '_')
        return false;
    for (size_t at = 0; at < COUNT_OF(reserved_patterns); at++)
        if (fnmatch(reserved_patterns[at], name, 0) == 0)
            return true;
    return map_get(&printer->taken, name) != NULL;
}

/* Whether it is among the game's public names, or those of its texts. */
static bool has_prefix(const Printer *printer, const char *name)
{
    return (string_starts_with(name, printer->prefix) && name[strlen(printer->prefix)] == '_') ||
           string_starts_with(name, "literal_");
}

const char *name_in(Printer *printer, const void *scope, const void *thing, const char *use, const char *proposal)
{
    const char *key = key_for(printer, scope, key_for(printer, thing, use));
    const char *name = map_get(&printer->names, key);
    if (name != NULL)
        return name;
    name = c_identifier(printer, proposal);
    /* A prefixed name is the user's own to keep apart from the platform's, and may be a macro that hides a member. */
    bool is_prefixed = has_prefix(printer, name);
    if (scope != NULL && is_prefixed)
        name = string_format(printer->arena, "my_%s", name);
    bool is_taken = scope == NULL && is_prefixed ? map_get(&printer->taken, name) != NULL : may_be_taken(printer, name);
    for (; is_taken || map_get(&printer->taken, key_for(printer, scope, name)) != NULL; is_taken = false)
        name = string_format(printer->arena, "%s_", name);
    map_put(printer->arena, &printer->taken, key_for(printer, scope, name), printer);
    map_put(printer->arena, &printer->names, key, arena_copy(printer->arena, name, strlen(name) + 1));
    return name;
}

const char *unreserved_name(Printer *printer, const char *proposal)
{
    const char *name = c_identifier(printer, proposal);
    if (has_prefix(printer, name))
        name = string_format(printer->arena, "my_%s", name);
    return may_be_taken(printer, name) ? string_format(printer->arena, "%s_", name) : name;
}

const char *local_name(Printer *printer, const char *proposal)
{
    const char *name = unreserved_name(printer, proposal);
    for (int number = 2;
         strings_contain(printer->frame.names, name) || map_get(&printer->taken, key_for(printer, NULL, name)) != NULL;
         number++)
        name = unreserved_name(printer, string_format(printer->arena, "%s_%d", proposal, number));
    PUSH(printer->arena, printer->frame.names, name);
    return name;
}

const char *layered(Printer *printer, const char *layer, const char *name)
{
    if (layer == NULL || string_equal(layer, printer->program->name))
        return name;
    return string_format(printer->arena, "%s_%s", layer, name);
}
