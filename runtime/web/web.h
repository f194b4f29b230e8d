/* What joins the web player to a game and to its page. */
#ifndef ASTERISM_WEB_H
#define ASTERISM_WEB_H

#include "asterism_reflect.h"
#include "unicode_table.h"

/* `asterismc build --web` defines these two. */
extern const ast_game *const ast_web_game;
extern const ast_unicode ast_web_unicode;

/* A function that the page calls, and one that it defines. module.js lists both kinds. */
#ifdef __wasm__
#define AST_EXPORT(name) __attribute__((export_name(#name)))
#define AST_IMPORT(name) __attribute__((import_module("page"), import_name(#name)))
#else
#define AST_EXPORT(name)
#define AST_IMPORT(name)
#endif

#endif
