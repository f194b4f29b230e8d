/* What the files of `print` share. In every format string here, `$` stands for the game's prefix. */
#ifndef PRINT_PRINTER_H
#define PRINT_PRINTER_H

#include "base/map.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "print/memo.h"
#include "print/print.h"

enum { LINE_WIDTH = 120, INDENT = 4 };

typedef struct Line {
    int depth;
    const char *text;
} Line;

typedef struct Output {
    VECTOR(Line) lines;
    int depth;
} Output;

/* A way to leave a labelled block without a `goto`. */
typedef struct Exit {
    const Label *label;
    const char *word;
    const Statement *loop; /* that must be the innermost; NULL for `return` */
} Exit;

/* The C function being printed. */
typedef struct Frame {
    const Function *function;
    Strings names; /* in scope */
    Map places;    /* where each name was last put in `names` */
    Map numbered;  /* for each proposal, the last name that was made of it by adding a number */
    Strings labels;
    VECTOR(size_t) scopes;
    VECTOR(Exit) exits;
    const Statement *loop;
    const Local *first_lane;  /* the variable of the vector loop being printed, or NULL */
    const char *lane_numbers; /* a vector of that variable in each lane, or NULL */
    Map lists;                /* the C expression for each scratch list */
} Frame;

typedef struct Printer {
    Program *program;
    Arena *arena;
    const PrintOptions *options;
    const char *prefix;
    Output *output;
    Output *types; /* where a type that is first needed now is defined */
    Output constants;
    Frame frame;
    Memo names, taken, facts;
    Map reserved;
    Map identities; /* for what has no address of its own, such as a text */
    Strings literals;
    bool is_in_header, is_in_reflection;
} Printer;

/* lines.c */
const char *text_of(Printer *printer, const char *format, ...) PRINTF_LIKE(2);
void line(Printer *printer, const char *format, ...) PRINTF_LIKE(2);
void blank_line(Printer *printer);
/* Each of these three opens a scope of names, which `close_brace` ends. */
void open_brace(Printer *printer, const char *format, ...) PRINTF_LIKE(2);
void open_function(Printer *printer, const char *format, ...) PRINTF_LIKE(2);
void reopen_brace(Printer *printer, const char *format, ...) PRINTF_LIKE(2);
void close_brace(Printer *printer, const char *after);
void close_function(Printer *printer);
/* Does nothing for NULL. */
void comment(Printer *printer, const char *text);
void append_output(Printer *printer, const Output *more);
/* The names that the code calls or indexes, but for members. */
Map identifiers_in(Printer *printer, const Output *output);
bool uses_name(const Output *output, const char *name);
bool is_among(const Map *identifiers, const char *name);
/* Of the identifier or number that starts there. */
size_t word_size(const char *at);
/* Also true of a directive. */
bool is_comment(const char *text);
/* The closing quote if `at` is on an opening one, and else `at`. */
const char *skip_quoted(const char *at);
/* With line directives, the rest of the function comes from this place in the game. */
void mark_origin(Printer *printer, Span span);
/* A C string literal, or for a very long text the name of an array. */
const char *c_string(Printer *printer, const char *text);

/* layout.c. A line `if (...) { statement; }` is laid out on three. */
const char *render_output(Printer *printer, const Output *output, const char *name);

/* names.c */
const char *c_identifier(Printer *printer, const char *name);
/* An identifier that no keyword or macro takes. It need not be unique. */
const char *unreserved_name(Printer *printer, const char *proposal);
/* The same name each time for one `thing` and `use`; `_` is added until it is unique in the scope. */
const char *name_in(Printer *printer, const void *scope, const void *thing, const char *use, const char *proposal);
const char *file_name(Printer *printer, const void *thing, const char *use, const char *format, ...) PRINTF_LIKE(4);
/* A name that is free in the function being printed, and is taken until its scope ends. */
void keep_in_scope(Printer *printer, const char *name);
const char *local_name(Printer *printer, const char *proposal);
/* The name, after its layer's unless that is the game. */
const char *layered(Printer *printer, const char *layer, const char *name);
void reserve_names(Printer *printer);
/* One address for each key, which is not copied. */
const void *identity_for(Printer *printer, const char *key);
bool has_fact(Printer *printer, const void *thing, const char *fact);
void add_fact(Printer *printer, const void *thing, const char *fact);

/* types.c */
const char *c_type(Printer *printer, const Type *type);
/* As a parameter: structs and arrays go by address. */
const char *c_parameter(Printer *printer, const Type *type, const char *name);
const char *member_name(Printer *printer, const Type *type, size_t number);
void print_members(Printer *printer, const Type *type);
const char *enum_constant(Printer *printer, const Type *type, int32_t value);
/* Calls `visit` on each scalar or text inside a value, with loops for its arrays. `only` may be TYPE_VOID, for all. */
typedef void LeafVisitor(Printer *printer, const Type *type, const char *place);
void visit_leaves(Printer *printer, const Type *type, const char *place, TypeKind only, LeafVisitor *visit);

/* constants.c */
const char *c_constant(Printer *printer, const Expression *constant);
/* For the reflection table, which is printed once the literals have their numbers. */
const char *c_initialiser(Printer *printer, const Expression *constant);
const char *literal_name(Printer *printer, const char *text);
/* An ast_view of a constant text. */
const char *literal_view(Printer *printer, const char *text);
/* The byte that fills a constant, or -1. */
int filling_byte(const Expression *constant);
void print_constants(Printer *printer, const Map *called);
void print_text_checks(Printer *printer, const Map *called);

/* expressions.c */
const char *c_expression(Printer *printer, const Expression *expression);
const char *c_argument(Printer *printer, const Expression *expression);
const char *c_view(Printer *printer, const Expression *text);
/* Bracketed, unless it can stand beside any comparison or arithmetic. */
const char *c_operand(Printer *printer, const Expression *expression);
const char *c_site(Printer *printer, const Site *site);
const char *c_call(Printer *printer, const Function *function, Strings arguments);

/* lanes.c */
const char *lanes_family(const Type *type);
const char *c_lanes(Printer *printer, const Expression *expression);
void print_lanes_store(Printer *printer, const Expression *place, const Expression *value);

/* state.c: where things lie */
const char *table_member(Printer *printer, const Table *table);
const char *column_member(Printer *printer, const Column *column);
const char *column_path(Printer *printer, const Column *column);
const char *list_member(Printer *printer, const List *list);
const char *list_path(Printer *printer, const List *list);
const char *index_path(Printer *printer, const Index *index);
const char *action_member(Printer *printer, const Action *action);
/* Of a table's column. */
const char *cell_type(Printer *printer, const Column *column);
const char *table_type(Printer *printer, const Table *table);
const char *row_type(Printer *printer, const List *list);
bool is_stored_list(const List *list);
/* Whether a reference to one of its rows can last until the tick ends, and so needs renumbering. */
bool is_renumbered(Printer *printer, const Table *table);
void print_state(Printer *printer);

/* scratch.c: what is too large for the stack */
bool is_large(Printer *printer, const Type *type);
bool returns_in_place(Printer *printer, const Function *function);
/* NULL if it lives on the stack. `thing` is a local, a list, or the function itself for its result. */
const char *scratch_path(Printer *printer, const Function *function, const void *thing);
void print_list_members(Printer *printer, const Function *function, const List *list);
void print_scratch(Printer *printer);

/* statements.c, actions.c and loops.c */
typedef struct Tail {
    bool ends_function;
    const Statement *ends_loop;
    VECTOR(const Label *) ends_labels;
} Tail;
void print_block(Printer *printer, Block block, Tail tail);
void print_loop(Printer *printer, const Statement *loop, Tail tail);
void print_index_statement(Printer *printer, const Statement *statement);
void declare_local(Printer *printer, Local *local, const char *value);
void print_simple_statement(Printer *printer, const Statement *statement);

/* functions.c */
const char *function_name(Printer *printer, const Function *function);
/* So that the order of the calls inside a body does not move any function. */
void order_functions(Printer *printer);
void print_functions(Printer *printer);

/* tables.c and lists.c */
const char *table_helper(Printer *printer, const Table *table, const char *verb);
/* Helpers are printed after the code that calls them, and only those that it does. */
void print_table_helpers(Printer *printer, const Map *called);
/* The statement for one table's case, or NULL. */
typedef const char *TableCase(Printer *printer, const Table *table);
void print_kind_switch(Printer *printer, const char *kind, TableCase *action);
const char *emitter_name(Printer *printer, const List *list);
void print_emitters(Printer *printer, const Map *called);
void print_event_turnover(Printer *printer);
/* The local that holds a `during` or `pause` condition in the step. */
const char *condition_name(Printer *printer, const Function *condition);
const char *conditions_text(Printer *printer, Functions conditions, const char *separator);

/* settle.c */
/* Of every index that depends on the rows of `moved`, or of all if that is NULL. */
void print_stale_indexes(Printer *printer, const Table *moved);
void print_settle(Printer *printer);
void print_forget_logs(Printer *printer);
/* copy.c */
const char *world_copy_name(Printer *printer);
void print_copying(Printer *printer);
void print_copy(Printer *printer);
/* hash.c */
void print_hash(Printer *printer);
/* lifecycle.c */
bool has_externs(const Program *program);
const char *context_parameter(Printer *printer);
void print_context_use(Printer *printer);
void print_fault_exit(Printer *printer, const char *tick, const char *routine);
void print_flow_helpers(Printer *printer);
void print_lifecycle(Printer *printer);
void print_lifecycle_declarations(Printer *printer);
/* Of the public function that runs a test, a goal or an `always`. */
const char *runner_name(Printer *printer, const Function *function);
/* None in a test build, whose harness runs them itself. */
Functions offered_always(const Program *program);

/* accessors.c */
const char *accessor_name(Printer *printer, const Field *field);
const char *count_name(Printer *printer, const Table *table);
void print_accessor_declarations(Printer *printer);
void print_accessor_definitions(Printer *printer);
/* exports.c */
void name_exports(Printer *printer);
void print_export_declarations(Printer *printer);
void print_export_definitions(Printer *printer);
void print_extern_body(Printer *printer, const Function *function);
/* assets.c: the text that defines `ast_own_assets`, if there is any. */
bool prints_assets(const Printer *printer);
const char *print_assets(Printer *printer);
/* reflection.c */
void print_reflection(Printer *printer);

#endif
