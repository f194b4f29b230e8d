/* A game described as data. The player and the tools see a game only through this table, which NAME_reflect.c defines
 * as PREFIX_reflection. It is the same under every plan. */
#ifndef ASTERISM_REFLECT_H
#define ASTERISM_REFLECT_H

#include "asterism_assets.h"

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
    AST_TYPE_ENTITY  /* ast_entity: see ast_game.roles */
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
};

/* A field of a kind, or a var. A part's field is named "part.field"; a name that two layers use, "layer.name". */
typedef struct ast_field {
    const char *name;
    const ast_type *type;
    bool is_computed; /* reading it runs the game's code, and may fault */
    /* Writes `type->size` bytes to `value`. A var ignores the row. */
    void (*read)(void *state, int32_t row, void *value);
} ast_field;

typedef struct ast_table {
    const char *name;
    int32_t (*count)(const void *state);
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
    int32_t (*row)(const void *state); /* -1 once it is gone */
} ast_named_entity;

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

    int32_t table_count;
    const ast_table *tables;
    int32_t var_count;
    const ast_field *vars;
    int32_t entity_count;
    const ast_named_entity *entities;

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

    const ast_assets *assets; /* NULL if it has none, or was built with no player */
} ast_game;

#endif
