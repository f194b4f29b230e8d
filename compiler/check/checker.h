/* What the files of `check` share. Declarations come in any order, so each is resolved when it is first needed. */
#ifndef CHECK_CHECKER_H
#define CHECK_CHECKER_H

#include "assets/assets.h"
#include "base/editing.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/spelling.h"
#include "ir/build.h"
#include "ir/walk.h"
#include "parse/catalogue.h"
#include "parse/parse.h"

typedef struct Layer Layer;
typedef struct Symbol Symbol;
typedef VECTOR(Layer *) Layers;
typedef VECTOR(Symbol *) Symbols;

/* Names in different spaces do not hide each other: a variable called `count` leaves `count(...)` alone. */
typedef enum Space {
    SPACE_VALUE = 1,
    SPACE_TYPE = 2,
    SPACE_CALLABLE = 4, /* routines, events, channels and named queries */
    SPACE_INSTANCE = 8,
    SPACE_RULE = 16,
    SPACE_SHOW = 32,
    SPACE_CONDITION = 64, /* `always` and `goal` */
} Space;

/* A declaration in one layer, with includes and `during` blocks opened up. */
typedef struct Entry {
    SyntaxDeclaration *syntax;
    Layer *layer;
    Functions during;
} Entry;

struct Symbol {
    Name name;
    Space space;
    Layer *layer;
    Symbol *next; /* with the same name */
    Entry entry;  /* its syntax is NULL for a layer's parameter */
    VECTOR(Entry) overrides;
    bool is_exposed, is_used, is_emitted;
    Progress progress;

    SyntaxParameter *parameter;
    SyntaxExpression *argument; /* for the parameter, in the scope of the layer's user */

    /* What it means, once resolved. */
    Expression *constant;
    Field *variable;
    const Type *type;
    Shape *shape;
    List *list;
    Function *function;
    Layer *instance;
    Members outputs; /* of a named query */
    bool is_expanding;
};

/* A game, an engine, or one instance of a logic. */
struct Layer {
    const char *name;
    SyntaxDeclaration *syntax;
    Layer *base;
    Layer *user; /* the layer that named it, whose scope its arguments are in */
    Span use_span;
    Layers uses;
    Map names;
    Symbols symbols;
    VECTOR(Entry) entries;
    Functions pauses;
    size_t stage;
    bool is_closed;
};

/* One line of an ident or a synthesis that says what a field is. */
typedef struct Definition Definition;
struct Definition {
    Name name;
    const char *doc;
    Layer *layer;
    Shape *owner;
    SyntaxExpression *type_syntax, *value_syntax;
    Definition *replaces;
    bool is_computed, is_private;
    Progress typing, valuing;
    const Type *type;
    Expression *initial;
    Function *computed;
    size_t leads_to_part; /* for the name of a `has` */
};

/* A field of an ident or a synthesis. */
typedef struct Slot {
    const char *name;
    size_t part;
    VECTOR(Definition *) origins; /* several if it is shared */
    Definition *definition;       /* the latest */
    Field *field;
} Slot;

typedef struct Part {
    const char *name;
    Shape *ident;
} Part;

typedef struct Composition {
    Symbol *symbol;
    bool is_ident, is_spawned;
    bool is_broken; /* something that it plays is unknown, so what it seems to lack is no new mistake */
    Progress progress;
    Shape *base;
    size_t bases;          /* the length of the chain of syntheses that it extends */
    VECTOR(Shape *) plays; /* itself, its bases and its idents */
    VECTOR(Part) parts;    /* from part 1 on */
    VECTOR(Slot *) slots;
    Table *table;
} Composition;

typedef struct Variable {
    const char *name;
    Span span;
    Local *local;
    Field *stored; /* instead of a local, in a test */
    bool is_mutable, is_used;
    bool is_alive; /* bound by the query whose header is being checked */
} Variable;

/* An event's argument that names an entity: emitted, or bound by a rule. */
typedef struct Mention {
    List *list;
    size_t position;
    Expression *entity;
    Span span;
    const char *rule;
    size_t depth;    /* of the innermost block still open that holds the emit */
    bool is_certain; /* the emit is not inside a branch or a loop that has ended */
} Mention;
typedef VECTOR(Mention) Mentions;

/* The routine being checked. A constant or an initialiser counts as one. */
typedef struct Routine {
    Layer *layer;
    FunctionKind kind;
    const char *title;
    const char *forbidder; /* what may change nothing here, as in "a `fn`"; or NULL */
    const Type *result;
    Local *self;
    VECTOR(Variable *) variables;
    size_t block_start, depth;
    Label *loop_end, *turn_end, *row_end;
    size_t entity_loops;
    size_t changes; /* counts the expressions with effects, to tell whether a piece had any */
    Layer *latest_logic;
    Span query_use;
    Mentions emitted;
    const SyntaxList *trigger; /* a rule's `when` */
} Routine;

/* What must exist for a rule to run: a row of an event or a channel, or else an entity of a type. */
typedef struct Need {
    const Symbol *list;
    const Type *type;
    Span span;
    const char *rule;
} Need;

typedef enum AssetFact {
    FACT_SIZE,
    FACT_DURATION,
    FACT_LOOPS,
    FACT_FIRST_IMAGE,
    FACT_FRAME_COUNT,
    FACT_COUNT
} AssetFact;

typedef struct Checker {
    Arena *arena;
    Program *program;
    Diagnostics *diagnostics;
    Layer *top;
    Layers instances; /* in the order of the tick */
    Layers layers;    /* lowest first */
    Map defines, accesses, enum_values;
    Routine *routine;
    size_t chain_depth;
    size_t size; /* in values and operations */
    bool is_incomplete;
    bool has_given_up; /* past a limit, after which every expression is an error with no message */
    Mentions despawned, bound;
    Type *asset_types[ASSET_KIND_COUNT];
    Function *asset_facts[FACT_COUNT]; /* made when first called, and given bodies when all assets are known */
    Map known_assets;

    /* For hints and warnings. */
    const SyntaxFile *file;
    Offers catalogue;
    bool has_catalogue, has_shapes;
    Map missing;
    VECTOR(Variable *) locals; /* from each `let` and `var` */
    VECTOR(Need) needs;
} Checker;

/* errors.c: each returns an expression of the error type. */
Expression *error_value(Checker *checker);
Expression *fail(Checker *checker, Span span, const char *format, ...) PRINTF_LIKE(3);
Expression *fail_hinting(Checker *checker, Span span, const char *hint, const char *format, ...) PRINTF_LIKE(4);
bool is_error(const Expression *expression);
/* "an `int`", "a `Ball`" */
const char *a_type(Checker *checker, const Type *type);
const char *source_text(Checker *checker, const SyntaxExpression *syntax);
const Site *site_of(Checker *checker, const SyntaxExpression *syntax);
const Site *site_named(Checker *checker, Span span, const char *text);
/* Starts resolving something, unless that is done, or is a cycle, which it reports. */
bool begin_resolving(Checker *checker, Progress *progress, Name name);
void end_resolving(Checker *checker, Progress *progress);

/* layers.c */
void declare_layers(Checker *checker, SyntaxDeclaration *top);
bool is_logic(const Layer *layer);
/* 0 for a declaration that has no name. */
Space space_of(DeclarationKind kind);

/* lookup.c */
Symbol *own_symbol(const Layer *layer, const char *name, unsigned spaces);
/* These two return NULL, with no report, if nothing is found. `find_lower` skips the layer itself. */
Symbol *find_symbol(Checker *checker, Layer *layer, Name name, unsigned spaces);
Symbol *find_lower(Checker *checker, Layer *layer, Name name, unsigned spaces);
/* A name, or `layer.name`. Sets `failed` if it reported an error. */
Symbol *find_path(Checker *checker, const SyntaxExpression *path, unsigned spaces, bool *failed);
Symbol *find_inside(Checker *checker, Name layer, Name name, unsigned spaces);
/* Reports a failure. `what` is a noun, such as "event". */
Symbol *require_path(Checker *checker, const SyntaxExpression *path, unsigned spaces, const char *what);
void report_unknown(Checker *checker, Name name, unsigned spaces, const char *what);
Strings names_in_sight(Checker *checker, unsigned spaces);
Layer *require_instance(Checker *checker, Layer *layer, Name name);
bool is_declared_as(const Symbol *symbol, DeclarationKind kind);
const char *describe_symbol(const Symbol *symbol);
bool is_enclosed(const Layer *layer);
/* What a game on a closed engine can see: all of it as a hint, or the events alone. */
const char *describe_offer(Checker *checker, Layer *game);
Strings events_offered(Checker *checker, Layer *game);

/* unknown.c */
/* For a name that no layer in sight has, not even hidden. */
void report_missing(Checker *checker, Name name, unsigned spaces, const char *what);
/* NULL unless another language has the name. */
const char *foreign_name_cure(const char *name, unsigned spaces);
/* NULL unless the name is a seat's. */
const char *seat_cure(Checker *checker, const char *name);

/* cures.c: a cure is a hint, or NULL. */
const char *conversion_cure(Checker *checker, const Expression *value, const Type *wanted);
const char *entity_cure(Checker *checker, const Expression *entity, const Type *wanted);
/* Hints at the nearest of the names, or else lists them. */
void hint_choices(Checker *checker, const char *name, Strings names);
void hint_field(Checker *checker, const Shape *shape, size_t part, const char *name);

/* warnings.c */
void report_warnings(Checker *checker);

/* sizes.c */
/* Reports a limit, which `format` has a `%d` for, and checks no more expressions. */
Expression *give_up(Checker *checker, Span span, const char *hint, const char *format, int limit);
/* These count toward the program's size, and return false past the limit. */
bool may_grow(Checker *checker, Span span, size_t values);
bool may_repeat(Checker *checker, Span span, const Expression *value, size_t times);
/* The struct or array, or the error type if it is past a limit. */
const Type *checked_type(Checker *checker, Span span, const Type *type);
void check_depths(Checker *checker);

/* scope.c */
Routine *enter_routine(Checker *checker, Layer *layer, FunctionKind kind, const char *title);
Variable *find_variable(Checker *checker, const char *name);
Variable *declare_variable(Checker *checker, Name name, const Type *type, bool is_mutable);
/* Declares it and gives it a value, as a statement. */
void define_variable(Checker *checker, Block *block, Name name, const Type *type, Expression *value, bool is_mutable);
Expression *read_variable(Checker *checker, const Variable *variable);
Expression *read_state(Checker *checker, Field *variable);
typedef struct Scope {
    size_t variable_count, block_start;
} Scope;
Scope open_scope(Checker *checker);
void close_scope(Checker *checker, Scope scope);
/* Reports if the routine may not do this, as in "spawn". */
bool may_change(Checker *checker, Span span, const char *deed);
Expression *with_block(Checker *checker, Block block, Expression *value);

/* types.c */
const Type *builtin_type(Checker *checker, const char *name);
Strings builtin_type_names(Checker *checker);
const Type *check_type(Checker *checker, const SyntaxExpression *syntax);
/* NULL, with no report, if the expression names no type. */
const Type *named_type(Checker *checker, const SyntaxExpression *syntax);
const Type *checked_array_type(Checker *checker, Span span, const Type *element, int32_t length, const Type *key);
bool type_accepts(const Type *wanted, const Type *given);
Expression *convert(Checker *checker, Expression *value, const Type *wanted);
/* What both widen to, or NULL. */
const Type *common_type(Checker *checker, const Type *left, const Type *right);
/* NULL if the type has no zero. */
Expression *zero_value(Checker *checker, Span span, const Type *type);
bool is_printable(const Type *type);

/* symbols.c */
void resolve_symbol(Checker *checker, Symbol *symbol);
Members check_parameters(Checker *checker, SyntaxParameters parameters);
Expression *check_constant(Checker *checker, const SyntaxExpression *syntax, const Type *wanted);
/* -1 after an error. */
int32_t check_size(Checker *checker, const SyntaxExpression *syntax, int32_t least, int32_t most, const char *what);

/* shapes.c */
void compose_shapes(Checker *checker);
bool shape_plays(const Shape *shape, const Shape *other);
Slot *find_slot(const Shape *shape, size_t part, const char *name, const Layer *from);
/* Reports a failure, calling the shape `owner`. */
Slot *require_slot(Checker *checker, const Shape *shape, size_t part, Name name, const char *owner);
/* Tells an editor that the name at `span` means this field, which may be NULL. */
void record_slot(Checker *checker, Span span, const Slot *slot);
/* The part that `Kind.part` names, or 0. */
size_t find_part(const Shape *shape, const char *name);
Strings slot_names(Checker *checker, const Shape *shape, size_t part);

/* fields.c */
const Type *definition_type(Checker *checker, Definition *definition);
Expression *definition_initial(Checker *checker, Definition *definition);
Function *check_computed(Checker *checker, Shape *owner, Name name, const SyntaxExpression *value, const Type *type);
bool has_field(Checker *checker, const Type *type, const char *name);
Expression *read_field(Checker *checker, Expression *entity, Name name, const Site *site);
bool is_always_computed(Checker *checker, const Expression *field);
void finish_fields(Checker *checker);

/* entities.c */
Shape *require_kind(Checker *checker, const SyntaxExpression *syntax);
void check_entity(Checker *checker, Symbol *symbol);
/* `otherwise` runs if the table is full; NULL makes that a fault. */
Expression *check_spawn(Checker *checker, Block *block, const SyntaxExpression *syntax, const Block *otherwise);

/* expression.c. `hint` is the type that is wanted, if known; `check_value` also converts to it. */
Expression *check_expression(Checker *checker, const SyntaxExpression *syntax, const Type *hint);
Expression *check_value(Checker *checker, const SyntaxExpression *syntax, const Type *wanted);
/* Also accepts a call that gives nothing. */
Expression *check_effect(Checker *checker, const SyntaxExpression *syntax, const Type *hint);
bool needs_hint(const SyntaxExpression *syntax);

/* literals.c */
Expression *check_enum_value(Checker *checker, const Type *type, Name name);
Expression *check_vector(Checker *checker, Span span, SyntaxExpressions parts, const Type *type);
Expression *check_array(Checker *checker, const SyntaxExpression *syntax, const Type *hint);
Expression *check_template(Checker *checker, SyntaxExpressions parts, const Site *site);

/* operators.c */
Expression *check_unary(Checker *checker, const SyntaxExpression *syntax);
Expression *check_binary(Checker *checker, const SyntaxExpression *syntax);
Expression *check_choice(Checker *checker, const SyntaxExpression *syntax, const Type *hint);
Expression *apply_operator(Checker *checker, SyntaxOperator operation, Expression *left, Expression *right,
                           const Site *site);
/* Widens numbers and vectors to one type, repeating scalars. NULL after an error. */
const Type *unify_numbers(Checker *checker, Expressions values, bool as_floats, const char *user, Span span);

/* call.c */
Expression *check_call(Checker *checker, const SyntaxExpression *syntax);
/* A value for each member, in order. `block` gets what must be computed first. False after an error. */
bool check_arguments(Checker *checker, Block *block, const SyntaxExpression *call, Members members,
                     Expressions *values);
bool require_plain_list(Checker *checker, const SyntaxList *list);
/* The values of a list that may hold nothing else. False after an error. */
bool plain_items(Checker *checker, const SyntaxList *list, SyntaxExpressions *values);

/* builtins.c: NULL if there is none of that name. */
Expression *check_builtin(Checker *checker, const char *name, const SyntaxExpression *call);
Strings builtin_function_names(Checker *checker);

/* assets.c */
void declare_assets(Checker *checker);
bool is_asset_type(const Checker *checker, const Type *type);
/* Also gives each type the values that it has gained. */
Expression *asset_value(Checker *checker, AssetKind kind, int32_t number);
Expression *check_asset(Checker *checker, const Type *type, const SyntaxExpression *syntax);
/* sheets.c */
Expression *asset_fact(Checker *checker, AssetFact fact, Expression *asset);
Expression *check_asset_member(Checker *checker, Expression *owner, Name name);
Expression *check_sheet_index(Checker *checker, Expression *sheet, const SyntaxExpression *syntax);
void finish_assets(Checker *checker);

typedef struct Query {
    Statement *statement, *row;
    Block *inner; /* where the next source goes */
    VECTOR(Variable *) bindings;
    bool is_fixed; /* no body can change its rows */
    bool holds_entities, is_trigger;
    bool follows_list; /* a source is an event or a channel, so it has no rows unless that has */
} Query;
/* warnings.c: the query has no rows unless the need is met. */
void note_need(Checker *checker, const Query *query, Need need);
/* query.c. Declares its names in the current scope. The caller fills in `row->body`. */
Query check_query(Checker *checker, Block *block, const SyntaxList *syntax, bool is_first);
/* `which` is "any", "count", "sum", "min" or "max". */
Expression *check_aggregate(Checker *checker, const char *which, const SyntaxExpression *call);

/* sources.c */
void check_source(Checker *checker, Query *query, const SyntaxItem *item);
/* Checks a named query alone, for its own mistakes. */
void check_named_query(Checker *checker, Symbol *symbol);

/* statement.c */
void check_block(Checker *checker, Block *block, SyntaxBlock syntax);
/* control.c */
void check_if(Checker *checker, Block *block, const SyntaxStatement *syntax);
void check_match(Checker *checker, Block *block, const SyntaxStatement *syntax);
void check_for(Checker *checker, Block *block, const SyntaxStatement *syntax);
void check_while(Checker *checker, Block *block, const SyntaxStatement *syntax);
void check_jump(Checker *checker, Block *block, const SyntaxStatement *syntax);
/* events.c */
void check_emit(Checker *checker, Block *block, const SyntaxExpression *call);
void check_despawn(Checker *checker, Block *block, const SyntaxStatement *syntax);
/* The list that this routine reads for an event or a channel, or NULL after an error. */
List *readable_list(Checker *checker, Symbol *symbol, Span span);
void report_unseen_events(Checker *checker);
/* testing.c */
void check_test_statement(Checker *checker, Block *block, const SyntaxStatement *syntax);
/* Fails and returns unless the condition holds. */
void check_expectation(Checker *checker, Block *block, const SyntaxExpression *syntax);

/* input.c */
void declare_input(Checker *checker);
Action *require_action(Checker *checker, Name seat, Name action);
Expression *read_input(Checker *checker, Latch latch, Expression *seat, Expression *action);

/* routines.c */
void check_routines(Checker *checker);
/* capacity.c */
void check_capacity(Checker *checker, const SyntaxDeclaration *syntax);

#endif
