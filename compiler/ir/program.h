/* A whole program: its state, its routines and their order. */
#ifndef IR_PROGRAM_H
#define IR_PROGRAM_H

#include "ir/node.h"

typedef struct NamedEntity NamedEntity;
typedef VECTOR(Column *) Columns;
typedef VECTOR(Field *) Fields;
typedef VECTOR(Function *) Functions;
typedef VECTOR(List *) Lists;
typedef VECTOR(Table *) Tables;

/* Everything that code can read or write has an id. These four are not declared by the program. */
enum { ID_RANDOM, ID_FLOW, ID_HOST, ID_DRAWING, ID_FIRST_FREE };
#define ID_FIRST_LOCAL 0x80000000U

typedef enum Progress { NOT_STARTED, IN_PROGRESS, FINISHED } Progress;

typedef struct Effects {
    Set reads, writes;
    bool can_fault;
    bool can_tick; /* and so can change anything */
} Effects;

/* One array of a table, or one member of the state for a var. */
struct Column {
    uint32_t id;
    const char *name;
    const Type *type;
    Table *table; /* NULL for a var */
    Field *field;
    Expression *constant;      /* set if the planner folded it away */
    Expressions row_constants; /* set if the rows are fixed and never change */
    bool has_only_literals;    /* no built text reaches it */
    bool is_fixed;             /* only a spawn, or a var's declaration, gives it a value */
    bool is_read;              /* see `mark_lasting_reads` */
};

/* `entity sign = Sign(let says = ...)` */
typedef struct OwnLet {
    NamedEntity *entity;
    Function *function;
} OwnLet;

/* A field of one table, or a var. */
struct Field {
    const char *name, *layer, *doc;
    Span span;
    const Type *type;
    Table *table;        /* NULL for a var */
    size_t part;         /* 0 for the whole entity */
    Expression *initial; /* typed; NULL if a spawn must give it */
    Function *computed;  /* of `self`; then there are no columns */
    VECTOR(OwnLet) own_lets;
    Function *getter; /* of a row, for accessors, if it is computed for any entity */
    Column *columns[MOST_COMPONENTS];
    NamedEntity *entity; /* for the var that finds a named entity */
    bool is_keep;
    bool is_for_tests; /* a test's local that holds entities, which must follow their rows across ticks */
    bool is_hidden;    /* the compiler's own: not hashed, dumped or given an accessor */
};

struct NamedEntity {
    Field *variable;
    Table *table;
    int32_t row;
    Expression **values; /* typed, for each field of the table; NULL where the default holds */
    Numbers written;     /* the fields that have values, in source order */
};

struct Table {
    const char *name, *layer, *doc;
    Span span;
    uint32_t rows_id, life_id; /* written by spawning, and by despawning */
    uint32_t first_role;
    Strings parts; /* parts.items[0] is "" */
    const Type *type;
    Fields fields;
    Columns columns;
    VECTOR(NamedEntity *) named;
    int32_t declared_capacity; /* -1 if there is none */
    Span capacity_span;
    int32_t capacity;  /* living at once */
    int32_t most_rows; /* in use at once, gaps included */
    bool is_spawned, is_despawned;
    bool can_vanish; /* a reference to one of its rows can outlive the row */
    Index *index;    /* for the keys of an index, which are not entities */
};

typedef struct Role {
    Table *table;
    size_t part;
} Role;

/* What one field name means for each role that an entity may have. */
struct Access {
    const char *name, *owner;
    Set roles;
    Field **fields; /* in the order of `roles` */
};

typedef enum ListKind {
    LIST_EVENT,   /* what rules read */
    LIST_LOG,     /* an event's rows since the tick began: what tests and the host read */
    LIST_CHANNEL, /* lives in the frame */
    LIST_SCRATCH, /* stored rows of one query */
} ListKind;

typedef struct Reader {
    Function *rule;
    Column *cursor; /* the first row that it has not seen */
} Reader;

struct List {
    uint32_t id;
    ListKind kind;
    const char *name, *layer, *doc;
    Span span;
    const Type *row; /* a struct */
    int32_t capacity;
    bool has_declared_capacity, is_sized, is_export;
    List *log;
    VECTOR(Reader) readers;
    bool has_slack;         /* its capacity is a generous guess, or follows from one */
    bool carries;           /* rows can wait for the next tick */
    bool only_counts;       /* its readers run inside its emitters; the count is kept for the capacity check */
    bool is_fused;          /* some reader runs inside its emitter */
    bool has_only_literals; /* no built text reaches it */
    bool cannot_fill;       /* its capacity is its worst case */
    int32_t keep_best;      /* if above 0, an emit puts the row in order and drops any past this many */

    /* Notes of whichever pass is running. */
    Set *member_roles;
    Progress sizing;
    Numbers emitters;        /* positions in the tick, or in the frame for a channel */
    bool has_other_emitters; /* `start`, a test or an exported reaction */
};

typedef enum FunctionKind {
    FUNCTION_FN,
    FUNCTION_REACTION,
    FUNCTION_FIELD,
    FUNCTION_RULE,
    FUNCTION_SHOW,
    FUNCTION_START,
    FUNCTION_CONDITION, /* of `during` or `pause` */
    FUNCTION_TEST,
    FUNCTION_ALWAYS,
    FUNCTION_GOAL,
    FUNCTION_HELPER, /* made by the compiler */
} FunctionKind;

struct Function {
    FunctionKind kind;
    const char *name, *layer, *doc;
    const char *title;  /* such as "rule serve" */
    const char *header; /* as written, in the standard layout */
    Span span;
    Members signature;
    const Type *result;
    Locals parameters;
    Block body;
    Block *action; /* of a rule in the typed tree: what the author wrote between its braces */
    bool is_export, is_extern, is_inline;
    bool is_fused;                         /* some of its body runs inside another rule */
    int32_t declared_room;                 /* from `capacity rule`; 0 if there is none */
    Function *components[MOST_COMPONENTS]; /* of a computed field, in the core IR */
    Field *held_result;                    /* where an export's result waits while its entities are renumbered */
    Progress composing;
    Strings notes; /* what the planner chose, for `explain` */

    /* Notes of whichever pass is running. */
    Effects *summary;
    Effects **summaries_beyond; /* for each parameter */
    Set result_roles;
    void *pass_notes;
    bool is_marked;
};

/* A rule's or a show's place in the tick or the frame. */
typedef struct Turn {
    Function *function;
    const char *stage; /* the logic's name, or NULL for the last stage */
    Functions during;  /* all must hold */
    Functions pauses;  /* none may hold */
    bool blames;       /* a fault in a routine that it calls should name it too */
    bool checks_first; /* an earlier turn may have left a fault, which this one must not be blamed for */
} Turn;
typedef VECTOR(Turn *) Turns;

typedef enum ActionKind { ACTION_BUTTON, ACTION_AXIS, ACTION_POINTER } ActionKind;

typedef struct Binding {
    const char *name, *negative;
} Binding;

/* One action of one seat. */
struct Action {
    int32_t seat, action;
    ActionKind kind;
    VECTOR(Binding) bindings;
    bool repeats;
};

/* The latched input is hidden vars, each an array by seat and action, made when first read. */
typedef enum Latch { LATCH_DOWN, LATCH_WAS_DOWN, LATCH_AXIS, LATCH_POINTER, LATCH_COUNT } Latch;

typedef struct Input {
    Type *seat_type, *action_type;
    VECTOR(Action *) actions;
    Field *latches[LATCH_COUNT];
} Input;

/* Bounds are only the one box around all the rows, kept in hidden vars. */
typedef enum IndexKind { INDEX_SPACE, INDEX_LOOKUP, INDEX_BOUNDS } IndexKind;

/* Finds rows by box or by key. Code fills in `keys`, and then a BUILD makes them searchable. */
struct Index {
    IndexKind kind;
    const char *name;
    Table *keys;    /* four edges or one hash, then the entity if there are several roles */
    Table *probes;  /* for PAIRS and APPROACH; NULL if the keys are their own probes */
    bool is_joined; /* searched by PAIRS between two sets, or by APPROACH */
    Column *fresh;  /* whether it still matches the state; NULL if it is rebuilt before each use */
    Set depends;    /* the ids that the keys were computed from */
};

typedef struct WatchedRule {
    const Function *rule;
    Field *has_fired;
} WatchedRule;

typedef struct Program {
    Arena *arena;
    const char *name, *doc;
    Types types; /* enums and structs, each after those that it holds */
    Tables tables;
    VECTOR(Role) roles;
    Type *role_type;
    Fields variables;
    VECTOR(NamedEntity *) entities;
    Lists lists;
    VECTOR(Index *) indexes;
    Input input;
    struct Assets *assets;

    Functions functions; /* from `compose` on, those in use, each after those that it calls */
    Functions starts, tests, always, goals;
    Function *set_up; /* makes the named entities, sets the vars and runs each `start`; (is_restart) */
    Turns tick, frame;

    /* For the reflection table. */
    Lists read_events; /* that some rule is written to read, whatever the planner has left of them */
    VECTOR(WatchedRule) watched;
    List *firings;
    bool is_watched, reads_ticks, reads_random;

    int32_t text_capacity, checkpoint_capacity, row_bits;
    bool can_restart, can_checkpoint;
    Strings notes; /* what the planner pruned or folded, for `explain` */
    uint32_t id_count, local_count;
} Program;

Program *program_new(Arena *arena);
uint32_t program_new_id(Program *program);
Function *function_new(Program *program, FunctionKind kind, const char *name, const char *layer, const Type *result);
List *list_new(Program *program, ListKind kind, const char *name, Members members);
/* Made when first asked for. */
List *event_log(Program *program, List *event);
Column *column_new(Program *program, Table *table, const char *name, const Type *type);
/* Gives a stored field or a var a column for each component. */
void field_add_columns(Program *program, Field *field);
/* A var of the compiler's own, with its columns. */
Field *hidden_variable(Program *program, const char *name, const Type *type);

/* The count of turns if the function is not a rule. */
size_t tick_position(const Program *program, const Function *rule);
/* NULL if the function is not a rule. */
Turn *turn_of(const Program *program, const Function *rule);
/* Whether other code calls it, as against the tick, the frame or a test running it. */
bool is_routine(const Function *function);
/* Whether the game itself declares it, and not an engine or a logic. */
bool is_the_games(const Program *program, const Function *function);
Table *role_table(const Program *program, uint32_t role);
/* The table of a set of roles, or NULL if there is not exactly one. */
Table *roles_table(const Program *program, Set roles);
Field *access_field(const Access *access, uint32_t role);
/* With its layer before it if another var, or another list, has the same name. */
const char *variable_full_name(const Program *program, const Field *variable);
const char *field_full_name(const Program *program, const Field *field);

#endif
