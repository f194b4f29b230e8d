/* A game described as data. The player and the tools see a game only through this table, which NAME_reflect.c defines
 * as PREFIX_reflection. Its names and types are the same under every plan, and it says where this plan keeps each
 * value. asterism_state.h reads and writes by it.
 *
 * A world is the part of a state that a checkpoint holds: the tables, the vars that are not `keep`, and the queues. A
 * state begins with its world, so one offset serves the state and each of its checkpoints. */
#ifndef ASTERISM_REFLECT_H
#define ASTERISM_REFLECT_H

#include "asterism_assets.h"

/* The offset of what this game or plan does not store. */
#define AST_NOWHERE ((size_t)-1)

typedef enum ast_type_kind {
    AST_TYPE_BOOL,   /* bool */
    AST_TYPE_INT,    /* int32_t */
    AST_TYPE_FLOAT,  /* float */
    AST_TYPE_VEC2,   /* ast_vec2 */
    AST_TYPE_VEC3,   /* ast_vec3 */
    AST_TYPE_IVEC2,  /* ast_ivec2 */
    AST_TYPE_COLOR,  /* ast_color */
    AST_TYPE_STRING, /* const char *: a field or var of text, good until the next call on the game */
    AST_TYPE_TEXT,   /* text inside a struct, array or row: open it with ast_game.text_chars */
    AST_TYPE_ENUM,   /* int32_t; `count` and `names`. An enum with no values holds 0 */
    AST_TYPE_STRUCT, /* `count` and `members` */
    AST_TYPE_ARRAY,  /* `count` of `element`; `names` if an enum is its key */
    AST_TYPE_ENTITY  /* ast_entity, of one of `count` `roles`: see ast_game.roles */
} ast_type_kind;

typedef struct ast_type ast_type;

typedef struct ast_member {
    const char *name;
    const ast_type *type;
    size_t offset;
} ast_member;

struct ast_type {
    ast_type_kind kind;
    size_t size;
    int32_t count;
    const char *const *names;
    const ast_member *members;
    const ast_type *element;
    const int32_t *roles;
    bool is_optional; /* an entity that may be AST_NONE */
};

typedef enum ast_column_flag {
    AST_COLUMN_LITERALS =
        1,                  /* each text in it must be one of the game's literals; a lone one is stored as its number */
    AST_COLUMN_FIXED = 2,   /* no code assigns it, so each row holds what the source or its spawn gave it */
    AST_COLUMN_LOCKED = 4,  /* this plan has its values built in, so it cannot be changed */
    AST_COLUMN_READ = 8,    /* only where there are `rules`: a later tick, goal or `always` can read it */
    AST_COLUMN_DEFAULT = 16 /* its first value is the default that its kind declares */
} ast_column_flag;

/* Where one component of a vector lies, or the whole of any other value. A table's bools take four bytes. */
typedef struct ast_column {
    size_t offset; /* of row 0; AST_NOWHERE if it only ever has its first value */
    size_t size;   /* of one row */
    uint32_t flags;
    /* Its first value: a constant default, or else zero, empty or none. A scalar has `bits`. A text has its characters
     * at `initial`, and a struct or an array has its value there, or NULL. */
    uint32_t bits;
    const void *initial;
} ast_column;

/* A field of a kind, or a var. A part's field is named "part.field"; a name that two layers use, "layer.name". */
typedef struct ast_field {
    const char *name, *layer;
    const ast_type *type;
    /* NULL unless it is computed for some entity. It runs the game's code, and may fault. */
    void (*compute)(void *state, int32_t row, void *value);
    bool is_keep;         /* it lies in the state, but not in a world */
    int32_t column_count; /* 0 if it is computed for every entity */
    const ast_column *columns;
} ast_field;

/* If it is never despawned from, its named entities are its first rows. If it is never spawned into, it has no others.
 */
typedef struct ast_table {
    const char *name;
    size_t count_offset;   /* of an int32_t */
    size_t despawn_offset; /* of its record of gaps; AST_NOWHERE if it is never despawned from */
    int32_t capacity;
    bool is_spawned;
    bool can_vanish; /* the game's code allows for a reference to it whose entity is gone */
    int32_t field_count;
    const ast_field *fields;
} ast_table;

/* What an entity's upper bits mean: a table, and one of its parts or (NULL) the whole entity. */
typedef struct ast_role {
    int32_t table;
    const char *part;
} ast_role;

typedef struct ast_named_entity {
    const char *name;
    int32_t table;
    int32_t first_row;
    size_t offset; /* of the ast_entity that follows it; AST_NOWHERE if it never moves */
} ast_named_entity;

/* A rule that reads a queue. Its cursor, an int32_t, is the first row that it has not seen. */
typedef struct ast_reader {
    const char *rule, *layer;
    size_t cursor_offset;
} ast_reader;

/* An event that some rule reads. If no row of it that matters can wait for a later tick, `count_offset` is AST_NOWHERE
 * and it has no readers. An entity in a row may only have a role that some reader could act on. */
typedef struct ast_queue {
    const char *name, *layer;
    const ast_type *row; /* a struct of its parameters; NULL, and its rows nowhere, if it has none */
    size_t count_offset, rows_offset;
    int32_t capacity; /* for one tick; it has room for twice that */
    bool has_only_literals;
    int32_t reader_count;
    const ast_reader *readers;
} ast_queue;

/* An exported channel, whose rows lie in the frame, or an exported event, whose rows lie in the state. */
typedef struct ast_list {
    const char *name;    /* as declared, with no layer before it */
    const ast_type *row; /* a struct of its parameters */
    size_t count_offset; /* of an int32_t */
    size_t rows_offset;
} ast_list;

typedef enum ast_action_kind {
    AST_ACTION_BUTTON, /* bool */
    AST_ACTION_AXIS,   /* float, from -1 to 1 */
    AST_ACTION_POINTER /* ast_vec2 */
} ast_action_kind;

/* Names from asterism_bindings.def, such as "key.w". `axis(key.a, key.d)` has "key.a" as its `negative`. */
typedef struct ast_binding {
    const char *name;
    const char *negative; /* or NULL */
} ast_binding;

typedef struct ast_action {
    const char *name;
    int32_t seat;
    ast_action_kind kind;
    size_t offset; /* in the game's input */
    int32_t binding_count;
    const ast_binding *bindings;
    bool repeats; /* a button that is down for one tick at each press, and again as a held key repeats */
} ast_action;

typedef struct ast_test {
    const char *name;
    void (*run)(void *state); /* after `init`. A failed `expect` or `always` is a fault */
} ast_test;

/* A `goal`, or an `always`. A broken `always` leaves a fault that says how it failed. */
typedef struct ast_condition {
    const char *name;
    bool (*holds)(void *state);
} ast_condition;

typedef struct ast_rule {
    const char *name, *layer;
    const char *header; /* as written */
    const char *file;
    int32_t line;
    bool is_own;         /* the game declares it, and not an engine or a logic */
    size_t fired_offset; /* of a bool in the state, which its body sets and only `init` and tools clear */
} ast_rule;

/* One run of a rule's body, with the first entities that its query names. The rest are AST_NONE. */
typedef struct ast_firing {
    int32_t rule;
    ast_entity entities[3];
} ast_firing;

/* A ring of `capacity + 1` worlds. */
typedef struct ast_checkpoints {
    int32_t capacity;    /* 0 if the game takes none */
    size_t count_offset; /* of two int32_t: how many there are, and the place of the next */
    size_t offset, size;
} ast_checkpoints;

typedef struct ast_game {
    const char *name;
    size_t state_size, input_size, frame_size;

    void (*init)(void *state, uint64_t seed);
    bool (*step)(void *state, const void *input);
    bool (*draw)(void *state, void *frame);
    const char *(*fault)(const void *state); /* NULL while there is none */
    uint64_t (*hash)(const void *state);
    void (*copy)(void *to, const void *from);
    int64_t (*ticks)(const void *state);
    const char *(*text_chars)(const void *text);
    const char *(*literal)(int32_t number);         /* in the order of strcmp, from "" */
    void (*copy_world)(void *to, const void *from); /* rows in use only; NULL if there are no checkpoints */
    void (*forget_indexes)(void *state);            /* to call after writing to a state's tables or vars */

    int32_t literal_count, text_capacity;
    size_t ticks_offset, random_offset; /* of an int64_t and a uint64_t */
    bool reads_ticks, reads_random;     /* as AST_COLUMN_READ */
    ast_checkpoints checkpoints;

    int32_t table_count;
    const ast_table *tables;
    int32_t var_count;
    const ast_field *vars;
    int32_t entity_count;
    const ast_named_entity *entities;
    int32_t latch_count; /* the last tick's input, as `keep` arrays by seat and action */
    const ast_field *latches;
    int32_t queue_count;
    const ast_queue *queues;

    /* An entity is `role << row_bits | row`. It is gone if it is AST_NONE or its row is past its table's count. */
    int32_t row_bits;
    int32_t role_count;
    const ast_role *roles;

    int32_t seat_count;
    const char *const *seats;
    int32_t action_count;
    const ast_action *actions;

    int32_t event_count;
    const ast_list *events;
    int32_t channel_count;
    const ast_list *channels;
    /* In the frame: an int32_t, and that many uint16_t. Each is the place in `channels` of the next row emitted, so
     * walking them with a cursor for each channel gives every row in the order of drawing. */
    size_t order_count_offset, order_offset;

    int32_t test_count;
    const ast_test *tests;

    /* Only in a build for the playtester or the editor. */
    int32_t goal_count;
    const ast_condition *goals;
    int32_t always_count;
    const ast_condition *always;
    int32_t rule_count;
    const ast_rule *rules;
    /* Only for the editor, or else AST_NOWHERE: an int32_t, and the last tick's first so many ast_firing. */
    size_t firing_count_offset, firings_offset;

    const ast_assets *assets; /* NULL if it has none, or was built with no player */
} ast_game;

#endif
