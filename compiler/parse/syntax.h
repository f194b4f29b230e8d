/* The syntax tree: what the author wrote, with spans and comments, and no meaning attached.
 *
 * Three things share one shape here, because only `check` can tell them apart:
 * - a type is a SyntaxExpression (`int[8]` is an index, `A | B` a binary, `a.B` a member, `A?` an optional);
 * - a call's arguments, a pattern's arguments and a query's sources are all a SyntaxList;
 * - `any(...)`, `sum(x for ...)`, `zip(...)`, `cells(...)` and `Ball(...)` are all calls. */
#ifndef PARSE_SYNTAX_H
#define PARSE_SYNTAX_H

#include "base/source.h"

#include <stdbool.h>

typedef struct SyntaxExpression SyntaxExpression;
typedef struct SyntaxStatement SyntaxStatement;
typedef struct SyntaxDeclaration SyntaxDeclaration;
typedef VECTOR(SyntaxExpression *) SyntaxExpressions;
typedef VECTOR(SyntaxStatement *) SyntaxBlock;
typedef VECTOR(SyntaxDeclaration *) SyntaxDeclarations;

/* `text` is NULL where an optional name is absent. */
typedef struct Name {
    const char *text;
    Span span;
} Name;
typedef VECTOR(Name) Names;

typedef enum SyntaxOperator {
    SYNTAX_OR,
    SYNTAX_AND,
    SYNTAX_NOT,
    SYNTAX_EQUAL,
    SYNTAX_NOT_EQUAL,
    SYNTAX_LESS,
    SYNTAX_LESS_EQUAL,
    SYNTAX_GREATER,
    SYNTAX_GREATER_EQUAL,
    SYNTAX_RANGE,
    SYNTAX_UNION,
    SYNTAX_ADD,
    SYNTAX_SUBTRACT,
    SYNTAX_MULTIPLY,
    SYNTAX_DIVIDE,
    SYNTAX_MODULO,
    SYNTAX_NEGATE,
} SyntaxOperator;

typedef enum ItemKind {
    ITEM_PLAIN,    /* value */
    ITEM_LABELLED, /* name: value. A dotted label, `health.max: 3`, has the text "health.max" */
    ITEM_IN,       /* name in value */
    ITEM_LET,      /* let name = value */
} ItemKind;

typedef struct SyntaxItem {
    ItemKind kind;
    Span span;
    Name name;
    SyntaxExpression *value;
} SyntaxItem;

/* `[element for] item, item [where ...] [order by ... [desc]] [limit ...]`. Absent clauses are NULL. */
typedef struct SyntaxList {
    Span span;
    SyntaxExpression *element;
    VECTOR(SyntaxItem *) items;
    SyntaxExpression *where, *order, *limit;
    bool descending;
} SyntaxList;

typedef enum SyntaxExpressionKind {
    SYNTAX_INT,      /* as.integer. `-2147483648` is one literal; anything else out of range is the parser's error */
    SYNTAX_FLOAT,    /* as.real */
    SYNTAX_BOOL,     /* as.boolean */
    SYNTAX_COLOR,    /* as.color, 0xRRGGBBAA, from #rgb, #rrggbb or #rrggbbaa */
    SYNTAX_TEXT,     /* as.text, with escapes, indentation and line ends resolved */
    SYNTAX_TEMPLATE, /* as.parts: a text with interpolation, as SYNTAX_TEXT pieces and other expressions in order */
    SYNTAX_NONE,
    SYNTAX_NAME,     /* as.name; `_` and `self` are names too */
    SYNTAX_DOT_NAME, /* as.name, for `.up` */
    SYNTAX_MEMBER,   /* as.member */
    SYNTAX_INDEX,    /* as.index */
    SYNTAX_CALL,     /* as.call */
    SYNTAX_VECTOR,   /* as.parts, two or more. Plain brackets leave no node */
    SYNTAX_ARRAY,    /* as.array, with plain or labelled items */
    SYNTAX_UNARY,    /* as.unary */
    SYNTAX_BINARY,   /* as.binary */
    SYNTAX_CHOICE,   /* as.choice, for `c ? a : b` */
    SYNTAX_OPTIONAL, /* as.optional, for the type `T?` */
    SYNTAX_SPAWN,    /* as.call, for `spawn Kind(...)` */
} SyntaxExpressionKind;

struct SyntaxExpression {
    SyntaxExpressionKind kind;
    Span span;
    uint32_t depth; /* of the tree below, which the parser limits so that every pass may recurse */
    union {
        int32_t integer;
        float real;
        bool boolean;
        uint32_t color;
        const char *text;
        SyntaxExpressions parts;
        Name name;
        SyntaxList *array;
        SyntaxExpression *optional;
        struct {
            SyntaxExpression *owner;
            Name name;
        } member;
        struct {
            SyntaxExpression *owner, *index;
        } index;
        struct {
            SyntaxExpression *callee;
            SyntaxList *arguments; /* never NULL */
        } call;
        struct {
            SyntaxOperator operation;
            SyntaxExpression *operand;
        } unary;
        struct {
            SyntaxOperator operation;
            SyntaxExpression *left, *right;
        } binary;
        struct {
            SyntaxExpression *condition, *then, *otherwise;
        } choice;
    } as;
};

typedef struct SyntaxArm {
    Span span;
    SyntaxExpressions values; /* `_` is a SYNTAX_NAME */
    SyntaxBlock body;
} SyntaxArm;

typedef enum SyntaxStatementKind {
    SYNTAX_LET,        /* as.local */
    SYNTAX_VAR,        /* as.local */
    SYNTAX_ASSIGN,     /* as.assign */
    SYNTAX_EXPRESSION, /* as.value: any expression; `check` wants a call */
    SYNTAX_IF,         /* as.branch; `else if` is an `otherwise` of one statement */
    SYNTAX_MATCH,      /* as.match */
    SYNTAX_FOR,        /* as.loop */
    SYNTAX_WHILE,      /* as.branch, with no binding or otherwise */
    SYNTAX_BREAK,
    SYNTAX_CONTINUE,
    SYNTAX_RETURN,     /* as.value, or NULL */
    SYNTAX_EMIT,       /* as.value, a SYNTAX_CALL */
    SYNTAX_SPAWN_ELSE, /* as.spawn, for `spawn Kind(...) else { }`; a bare spawn is a SYNTAX_EXPRESSION */
    SYNTAX_DESPAWN,    /* as.value */
    SYNTAX_TICK,       /* as.value, or NULL */
    SYNTAX_HOLD,       /* as.hold */
    SYNTAX_TAP,        /* as.hold */
    SYNTAX_RELEASE,    /* as.hold, with no value */
    SYNTAX_EXPECT,     /* as.value */
} SyntaxStatementKind;

struct SyntaxStatement {
    SyntaxStatementKind kind;
    Span span;
    uint32_t depth; /* of the statements below, limited as an expression's is */
    union {
        SyntaxExpression *value;
        struct {
            Name name;
            SyntaxExpression *type, *value; /* either may be NULL */
        } local;
        struct {
            SyntaxExpression *target, *value;
            bool is_compound;
            SyntaxOperator operation; /* of `+=` and the like */
        } assign;
        struct {
            Name binding; /* of `if let binding = condition` */
            SyntaxExpression *condition;
            SyntaxBlock then, otherwise;
        } branch;
        struct {
            SyntaxExpression *subject;
            VECTOR(SyntaxArm *) arms;
        } match;
        struct {
            SyntaxList *query;
            bool is_first, has_otherwise;
            SyntaxBlock body, otherwise;
        } loop;
        struct {
            Name binding;            /* of `let binding = spawn ... else { }` */
            SyntaxExpression *spawn; /* a SYNTAX_SPAWN */
            SyntaxBlock otherwise;
        } spawn;
        struct {
            Name seat, action;
            SyntaxExpression *value; /* may be NULL */
        } hold;
    } as;
};

/* `name: type [= initial]`: a parameter, or a struct's field. In `Space: type` the type is the name `type`. */
typedef struct SyntaxParameter {
    Name name;
    const char *doc;
    SyntaxExpression *type, *initial;
} SyntaxParameter;
typedef VECTOR(SyntaxParameter *) SyntaxParameters;

typedef enum SyntaxMemberKind {
    MEMBER_FIELD,    /* name: type [= value] */
    MEMBER_DEFAULT,  /* name = value */
    MEMBER_COMPUTED, /* let name [: type] = value */
    MEMBER_IS,       /* is list */
    MEMBER_SHARE,    /* share name [= list[0]]: one member for each entry of `share a, b = X.c` */
    MEMBER_HAS,      /* has name: type[(arguments)] */
} SyntaxMemberKind;

/* One entry of an `ident` or a `synthesis`. */
typedef struct SyntaxMember {
    SyntaxMemberKind kind;
    Span span;
    Name name;
    const char *doc;
    bool is_private;
    SyntaxExpression *type, *value;
    SyntaxExpressions list;
    SyntaxList *arguments; /* may be NULL */
} SyntaxMember;

/* The `name(arguments)` after `use`, or after the colon of an engine or a game. */
typedef struct SyntaxReference {
    Name name;
    SyntaxList *arguments;    /* may be NULL */
    SyntaxDeclaration *layer; /* what the name means; set by the loader */
} SyntaxReference;

typedef enum DeclarationKind {
    DECLARE_LOGIC,     /* as.layer */
    DECLARE_ENGINE,    /* as.layer */
    DECLARE_GAME,      /* as.layer */
    DECLARE_INCLUDE,   /* as.include; `name` is the path as written */
    DECLARE_CONST,     /* as.variable */
    DECLARE_VAR,       /* as.variable */
    DECLARE_ENUM,      /* as.names */
    DECLARE_STRUCT,    /* as.parameters */
    DECLARE_USE,       /* as.use; `name` is the instance's, which is the logic's unless `use name = ...` */
    DECLARE_IDENT,     /* as.members */
    DECLARE_SYNTHESIS, /* as.members */
    DECLARE_CAPACITY,  /* as.capacity; no name */
    DECLARE_ENTITY,    /* as.variable, whose value is a SYNTAX_CALL */
    DECLARE_START,     /* as.body; no name */
    DECLARE_EVENT,     /* as.parameters */
    DECLARE_CHANNEL,   /* as.parameters */
    DECLARE_FN,        /* as.function */
    DECLARE_REACTION,  /* as.function */
    DECLARE_QUERY,     /* as.query */
    DECLARE_RULE,      /* as.rule */
    DECLARE_SHOW,      /* as.rule */
    DECLARE_INPUT,     /* as.actions: labelled items, each value a SYNTAX_ARRAY of bindings */
    DECLARE_EXPOSE,    /* as.exposed: names, or members such as `rooms.entered`; no name */
    DECLARE_DURING,    /* as.during; no name */
    DECLARE_PAUSE,     /* as.pause; no name */
    DECLARE_TEST,      /* as.body; `name` is the quoted title */
    DECLARE_ALWAYS,    /* as.condition */
    DECLARE_GOAL,      /* as.condition */
} DeclarationKind;

struct SyntaxDeclaration {
    DeclarationKind kind;
    Span span;
    Name name;
    Name qualifier;  /* the `water` of `override rule water.cool`, also for a fn, reaction or show */
    const char *doc; /* the `///` lines before it, without their slashes and joined by line ends; or NULL */
    bool is_private, is_override, is_export, is_extern, is_keep;
    union {
        SyntaxBlock body;
        Names names;
        SyntaxParameters parameters;
        VECTOR(SyntaxMember *) members;
        SyntaxList *actions;
        SyntaxExpressions exposed;
        SyntaxExpression *condition;
        struct {
            SyntaxParameters parameters;
            SyntaxReference *base; /* may be NULL */
            SyntaxDeclarations declarations;
        } layer;
        struct {
            SyntaxDeclarations declarations; /* of the included file; set by the loader */
        } include;
        struct {
            SyntaxExpression *type, *value; /* either may be NULL */
        } variable;
        struct {
            SyntaxReference *logic;
            Name before;
        } use;
        struct {
            bool is_rule;              /* `capacity rule NAME = N` */
            SyntaxExpression *subject; /* a name or a member; `text` and `checkpoint` are plain names */
            SyntaxExpression *value;
        } capacity;
        struct {
            SyntaxParameters parameters;
            SyntaxExpression *result; /* may be NULL */
            SyntaxBlock body;         /* empty for an `extern fn` */
            bool has_body;
        } function;
        struct {
            SyntaxParameters parameters;
            SyntaxList *query;
        } query;
        struct {
            Name after;
            SyntaxList *query;           /* of `when`; may be NULL */
            SyntaxExpression *condition; /* of `if`; may be NULL */
            bool is_first;
            SyntaxBlock body;
        } rule;
        struct {
            SyntaxExpression *condition;
            SyntaxDeclarations declarations;
        } during;
        struct {
            Names logics;
            SyntaxExpression *condition;
        } pause;
    } as;
};

typedef struct SyntaxFile {
    const Source *source;
    SyntaxDeclarations declarations; /* layers; or, in an included file, what a layer holds */
    VECTOR(Span) comments;
    Strings folders; /* where the library is; set by the loader, in the main file */
} SyntaxFile;

#endif
