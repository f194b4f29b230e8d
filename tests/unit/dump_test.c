#include "host/dump.h"
#include "suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const ast_type INT = {.kind = AST_TYPE_INT, .size = sizeof(int32_t)};
static const ast_type ENTITY = {.kind = AST_TYPE_ENTITY, .size = sizeof(ast_entity)};
static const char *const DIRECTIONS[] = {"up", "down"};

static const char *fault;
static int32_t faulting_row = -1;
static const ast_type *var_type;
static const void *var_value;

static const char *get_fault(const void *state)
{
    (void)state;
    return fault;
}

static int64_t get_ticks(const void *state)
{
    (void)state;
    return 5000000000;
}

static const char *get_chars(const void *text)
{
    return text;
}

static void read_row(void *state, int32_t row, void *value)
{
    (void)state;
    if (row == faulting_row)
        fault = "division by zero";
    memcpy(value, &row, sizeof row);
}

static void read_var(void *state, int32_t row, void *value)
{
    (void)state;
    (void)row;
    memcpy(value, var_value, var_type->size);
}

#define COMPUTED(NAME, TYPE, READ)                                                                                     \
    {                                                                                                                  \
        .name = (NAME), .type = (TYPE), .compute = (READ)                                                              \
    }

/* A count of rows, and a named entity that is gone. */
static int32_t state[] = {2, 15};
static const ast_field fields[] = {
    COMPUTED("health.value", &INT, read_row), COMPUTED("heal", &INT, read_row),
    COMPUTED("mana.value", &INT, read_row),   COMPUTED("health.max", &INT, read_row),
    COMPUTED("heal.rate", &INT, read_row),
};
static const ast_table table = {.name = "Hero", .field_count = 5, .fields = fields};
static const ast_named_entity entities[] = {{"hero", 0, 1, AST_NOWHERE}, {"ghost", 0, 0, sizeof state[0]}};
static const ast_role roles[] = {{0, NULL}, {0, "health"}};
static const ast_game sample = {.fault = get_fault,
                                .ticks = get_ticks,
                                .text_chars = get_chars,
                                .table_count = 1,
                                .tables = &table,
                                .entity_count = 2,
                                .entities = entities,
                                .row_bits = 4,
                                .role_count = 2,
                                .roles = roles};

static char *dump(const ast_game *game)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    ast_dump(stream, game, state);
    ck_assert_int_eq(fclose(stream), 0);
    return text;
}

static void expect_value(ast_type type, const void *value, const char *json)
{
    const ast_field var = COMPUTED("v", &type, read_var);
    ast_game game = sample;
    game.table_count = game.entity_count = 0;
    game.var_count = 1;
    game.vars = &var;
    var_type = &type;
    var_value = value;
    char expected[256], *text = dump(&game);
    var_type = NULL;
    (void)snprintf(expected, sizeof expected,
                   "{\"tick\": 5000000000, \"vars\": {\"v\": %s}, \"entities\": {}, \"tables\": {}}\n", json);
    ck_assert_str_eq(text, expected);
    free(text);
}

static ast_type plain(ast_type_kind kind, size_t size)
{
    return (ast_type){.kind = kind, .size = size};
}

#define ROW(n)                                                                                                         \
    "{\"health\": {\"value\": " n ", \"max\": " n "}, \"heal\": " n ", \"mana\": {\"value\": " n                       \
    "}, \"heal.rate\": " n "}"

START_TEST(parts_are_nested_and_no_key_repeats)
{
    char *text = dump(&sample);
    ck_assert_str_eq(text, "{\"tick\": 5000000000, \"vars\": {}, \"entities\": {\"hero\": " ROW(
                               "1") ", \"ghost\": null}, "
                                    "\"tables\": {\"Hero\": [" ROW("0") ", " ROW("1") "]}}\n");
    free(text);
}
END_TEST

START_TEST(a_fault_in_a_computed_field_leaves_no_output)
{
    faulting_row = 1;
    char *text = dump(&sample);
    ck_assert_str_eq(text, "");
    free(text);
    faulting_row = -1;
    fault = NULL;
}
END_TEST

START_TEST(any_number_or_text_is_valid_json)
{
    expect_value(plain(AST_TYPE_BOOL, 1), &(bool){true}, "true");
    expect_value(plain(AST_TYPE_VEC2, 8), &(ast_vec2){0.1F, -1e30F}, "[0.1, -1e30]");
    expect_value(plain(AST_TYPE_VEC3, 12), &(ast_vec3){NAN, -INFINITY, 2}, "[\"nan\", \"-inf\", 2]");
    expect_value(plain(AST_TYPE_IVEC2, 8), &(ast_ivec2){INT32_MIN, 7}, "[-2147483648, 7]");
    expect_value(plain(AST_TYPE_COLOR, 4), &(ast_color){0xFF8800FF}, "\"#ff8800\"");
    const char *text = "\"猫\\\n\t\x1b";
    expect_value(plain(AST_TYPE_STRING, sizeof text), &text, "\"\\\"猫\\\\\\n\\u0009\\u001b\"");
}
END_TEST

START_TEST(enums_structs_and_arrays_use_their_names)
{
    const ast_type direction = {.kind = AST_TYPE_ENUM, .size = 4, .count = 2, .names = DIRECTIONS};
    const ast_type text = plain(AST_TYPE_TEXT, 4);
    const ast_member members[] = {{"way", &direction, 0}, {"word", &text, 4}};
    const ast_type sign = {.kind = AST_TYPE_STRUCT, .size = 8, .count = 2, .members = members};
    const struct {
        int32_t way;
        char word[4];
    } signs[] = {{1, "no"}, {0, "yes"}};
    expect_value((ast_type){.kind = AST_TYPE_ARRAY, .size = 16, .count = 2, .element = &sign}, signs,
                 "[{\"way\": \"down\", \"word\": \"no\"}, {\"way\": \"up\", \"word\": \"yes\"}]");
    expect_value((ast_type){.kind = AST_TYPE_ARRAY, .size = 8, .count = 2, .names = DIRECTIONS, .element = &INT},
                 (int32_t[]){3, 4}, "{\"up\": 3, \"down\": 4}");
    expect_value(plain(AST_TYPE_ENUM, 4), &(int32_t){0}, "null");
}
END_TEST

START_TEST(an_entity_is_its_kind_and_row_or_null)
{
    expect_value(ENTITY, &(ast_entity){1}, "{\"kind\": \"Hero\", \"row\": 1}");
    expect_value(ENTITY, &(ast_entity){1 << 4}, "{\"kind\": \"Hero\", \"row\": 0, \"part\": \"health\"}");
    expect_value(ENTITY, &(ast_entity){2}, "null");
    expect_value(ENTITY, &(ast_entity){AST_NONE}, "null");
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("dump");
    tcase_add_test(cases, parts_are_nested_and_no_key_repeats);
    tcase_add_test(cases, a_fault_in_a_computed_field_leaves_no_output);
    tcase_add_test(cases, any_number_or_text_is_valid_json);
    tcase_add_test(cases, enums_structs_and_arrays_use_their_names);
    tcase_add_test(cases, an_entity_is_its_kind_and_row_or_null);
    Suite *suite = suite_create("dump");
    suite_add_tcase(suite, cases);
    return suite;
}
