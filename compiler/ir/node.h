/* Expressions and statements. `check` and the later passes share these nodes, in two dialects.
 *
 * The typed tree has vectors as values, and effects anywhere in an expression.
 * The core IR has a local or column for each component, and its expressions are pure: a call or operation that changes
 * something is the whole value of a LET or an EVALUATE. No core node but a constant has two parents, so a pass may
 * overwrite one in place. */
#ifndef IR_NODE_H
#define IR_NODE_H

#include "base/source.h"
#include "ir/type.h"

typedef struct Statement Statement;
typedef struct Access Access;
typedef struct Action Action;
typedef struct Column Column;
typedef struct Field Field;
typedef struct Function Function;
typedef struct Index Index;
typedef struct List List;
typedef struct Table Table;
typedef VECTOR(Expression *) Expressions;
typedef VECTOR(Statement *) Block;

enum { MOST_COMPONENTS = 3 };

/* Where a fault would be reported. The text is in the standard layout. */
typedef struct Site {
    Span span;
    const char *routine; /* such as "rule serve" */
    const char *text;
} Site;

typedef struct Interval {
    int64_t low, high; /* both included */
} Interval;

typedef struct Local Local;
struct Local {
    uint32_t id;
    const char *name;
    const Type *type;
    bool is_mutable;
    bool is_temporary; /* the author did not name it */
    bool is_varying;   /* has a value for each lane of a vector loop */

    /* Notes of whichever pass is running. */
    Local *copy;
    Expression *value;
    Expression *parts[MOST_COMPONENTS];
    Set roles;
    Interval range;
    uint32_t reads, writes;
    const char *c_name;
};
typedef VECTOR(Local *) Locals;

/* What a LEAVE names. */
typedef struct Label Label;
struct Label {
    const char *name;
    Label *copy;
    uint32_t uses;
    const char *c_name;
};

typedef enum Operation {
#define OPERATION(name, spelling, can_fault) OP_##name,
#include "ir/operations.def"
#undef OPERATION
} Operation;

/* How an operation that can fault is written. */
typedef enum Form {
    FORM_PLAIN,
    FORM_WRAPPED,     /* had a check, and now gives some harmless value where that would fail */
    FORM_FAILS,       /* whether the plain form would fault */
    FORM_NONNEGATIVE, /* a division whose dividend is known not to be negative */
} Form;

/* A `const` or a parameter, so that the C can use the author's name. */
typedef struct Origin {
    const char *name, *layer;
} Origin;

typedef enum ExpressionKind {
    EXPRESSION_CONSTANT,  /* constant. An aggregate with no items is all zeros */
    EXPRESSION_LOCAL,     /* local */
    EXPRESSION_OPERATION, /* operation, form, site */
    EXPRESSION_CALL,      /* function (arguments) */
    EXPRESSION_MAKE,      /* (members or elements); in the core IR, only of a vector */
    EXPRESSION_MEMBER,    /* number (struct or vector) */
    EXPRESSION_ELEMENT,   /* (array, index in range); in the typed tree also of a vector */
    EXPRESSION_FIELD,     /* access, number of the component (entity) */
    EXPRESSION_IS,        /* wanted (entity) */
    EXPRESSION_ITEM,      /* list (position) */
    EXPRESSION_COUNT,     /* list */

    EXPRESSION_VARIABLE, /* typed tree only: variable */
    EXPRESSION_BLOCK,    /* typed tree only: block (the value after it) */

    EXPRESSION_COLUMN, /* column (row); a var's has no row */
    EXPRESSION_ROWS,   /* table: the rows in use, despawned ones too */
    EXPRESSION_LIVING, /* table: the living rows */
    EXPRESSION_ROOM,   /* table: whether a spawn would succeed */
} ExpressionKind;

struct Expression {
    ExpressionKind kind;
    Form form;
    const Type *type;
    Set roles; /* in the core IR, those that an entity can have here */
    Span span;
    const Site *site;
    Expressions operands;
    size_t number;
    union {
        struct {
            int32_t integer; /* also a bool, an enum, a color's bits, and -1 for `none` */
            float real;
            const char *text;
            Expressions items;
            const Origin *origin;
        } constant;
        Operation operation;
        Local *local;
        Function *function;
        const Access *access;
        Set wanted;
        List *list;
        Field *variable;
        Block block;
        Column *column;
        Table *table;
    };
};

typedef enum StatementKind {
    STATEMENT_LET,      /* local (value); with no value, it is assigned before it is read */
    STATEMENT_ASSIGN,   /* (place, value) */
    STATEMENT_EVALUATE, /* (value) */
    STATEMENT_FORMAT,   /* declares local, a text, from (parts) */
    STATEMENT_IF,       /* (condition) body, otherwise. It has a QUERY's label if it tests that a named row lives */
    STATEMENT_BLOCK,    /* body, and a label if anything leaves it. `break` and `continue` are blocks that are left */
    STATEMENT_LEAVE,    /* label */
    STATEMENT_RETURN,   /* (value, if any) */
    STATEMENT_FAIL,     /* site (parts of the message) */

    /* One query, for a rule, a `for` or an aggregate: (limit, if any). Its body chooses the rows, by a nest of loops
     * and tests around the one ROW that has its label. */
    STATEMENT_QUERY,
    /* A chosen row: (rank to order by, if any). `otherwise` is the second check, and `body` what is done with it. */
    STATEMENT_ROW,

    STATEMENT_FOREVER,  /* body */
    STATEMENT_RANGE,    /* local (from, to), each evaluated once; over a table's or list's rows if it has one */
    STATEMENT_ENTITIES, /* local, over the rows of `roles`, despawned ones too */
    STATEMENT_CELLS,    /* locals x, y and character, over (text) */

    STATEMENT_SPAWN,   /* table, declares local, the row (a value for each field; in the core IR, each column) */
    STATEMENT_DESPAWN, /* (entity, and as the last of a vector loop the lanes in which) */
    STATEMENT_EMIT,    /* list (a value for each member) */
    STATEMENT_CLEAR,   /* list: starts a scratch list */
    STATEMENT_SORT,    /* list, stably, by its first member */
    STATEMENT_HOLD,    /* action (value), in a test */

    /* The planner's. */
    /* Over a table's rows up to (end). For many rows at once, as the first local, it runs `otherwise` and tests
     * (condition); then it runs `body` for those that passed, as the second. */
    STATEMENT_SIFT,
    STATEMENT_COMMENT,  /* text: says whose body follows, where rules were fused */
    STATEMENT_BUILD,    /* index: (this many) keys have been filled in */
    STATEMENT_FIND,     /* index, local: loops in order over the places that meet (a box), or on from (the first) */
    STATEMENT_PAIRS,    /* index, two locals: loops over the pairs of places that match, in any order (probes) */
    STATEMENT_APPROACH, /* index: starts a search for all (probes) at once, which the NEAR in `body` reads */
    STATEMENT_NEAR,     /* index, local: loops over the places that match (a probe's place), in order */
} StatementKind;

struct Statement {
    StatementKind kind;
    Span span;
    const Site *site;
    Expressions operands;
    Locals locals; /* that it declares */
    Block body, otherwise;
    Label *label;
    Table *table;
    List *list;
    Index *index;
    const Action *action;
    Set roles;
    int32_t room;     /* the rows that a QUERY may store, or that a SIFT tests at once */
    const char *text; /* of a QUERY, as written; its loops inherit it */

    bool is_tightening; /* an IF whose body can only make its condition hold for fewer rows */
    bool is_stored;     /* a QUERY that even the plain plan must store the rows of */
    bool is_vector;     /* a RANGE that takes a vector of turns at once, and so has no branch inside */
    bool skips_gaps;    /* a SIFT that passes over despawned rows by itself */
    bool is_batched;    /* a SIFT that tests many blocks before it runs its body */
    bool is_planned;    /* a loop for which a scan or an index has been chosen */
};

#endif
