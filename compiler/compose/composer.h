/* What the files of `compose` share. */
#ifndef COMPOSE_COMPOSER_H
#define COMPOSE_COMPOSER_H

#include "base/diagnostics.h"
#include "base/limits.h"
#include "ir/build.h"
#include "ir/effects.h"
#include "ir/vectors.h"
#include "ir/walk.h"

/* The events that one run of a rule sees. */
typedef struct Window {
    List *list;
    Expression *first, *end;
} Window;

/* The routine being translated. */
typedef struct Translation {
    Function *function;
    Block prologue;
    VECTOR(Window) windows;
} Translation;

typedef struct Composer {
    Program *program;
    Diagnostics *diagnostics;
    Translation *translation;
    size_t call_depth;
    bool with_tests;
    Set uncertain_roles; /* of entities that may be left as `none` by a fault */
} Composer;

/* routines.c: each translates on first use, and reports a routine that reaches itself. */
void compose_function(Composer *composer, Function *function, Span use);
void compose_computed(Composer *composer, Function *function, Span use);
Window window_of(Composer *composer, List *list);
/* Gives a typed local its core locals, and declares them with these values. */
void declare_parts(Composer *composer, Block *block, Local *local, Parts values);

/* expressions.c: statements that must run first go into `block`. */
Parts translate(Composer *composer, Block *block, Expression *typed);
/* One expression even for a vector. */
Expression *translate_whole(Composer *composer, Block *block, Expression *typed);
/* Left to right: a value is held in a local if a later one's effects could change it. */
Parts *translate_in_order(Composer *composer, Block *block, Expressions typed);
Expressions translate_wholes(Composer *composer, Block *block, Expressions typed);
/* A FIELD for each component, whoever has a `let` of their own. */
Parts field_parts(Composer *composer, Block *block, const Expression *typed, Expression *entity);
Expression *repeatable(Composer *composer, Block *block, const char *name, Expression *value);

/* equality.c */
Expression *translate_equality(Composer *composer, Block *block, Expression *left, Expression *right);

/* statements.c */
void translate_block(Composer *composer, Block *block, Block typed);

void compose_set_up(Composer *composer);
void size_tables(Composer *composer);
/* Once the lists have their capacities too. */
void check_state_size(Composer *composer);
void store_literals_as_numbers(Program *program);
void order_shows(Composer *composer);
void check_permissions(Composer *composer);
/* watching.c: on the typed tree. */
void watch_rules(Program *program, bool with_log);
/* fixed.c */
void mark_fixed_columns(Program *program);

#endif
