#include "dump.h"

#include "allocate.h"
#include "asterism_state.h"
#include "json.h"

#include <stdlib.h>
#include <string.h>

/* A field's place in the object for a row. */
typedef struct column {
    const ast_field *field;
    const char *key;
    char *part; /* the object that it is nested in, or NULL */
    bool opens_part, closes_part;
} column;

typedef struct dumper {
    ast_json json;
    void *value; /* room for the largest field read so far */
    size_t value_capacity;
} dumper;

static const void *read_field(dumper *dump, const ast_field *field, int32_t row)
{
    dump->value = ast_grow(dump->value, &dump->value_capacity, field->type->size, 1);
    ast_field_read(dump->json.game, field, dump->json.state, row, dump->value);
    return dump->value;
}

static void compute_fields(dumper *dump, const ast_field *fields, int32_t field_count, int32_t row_count)
{
    for (int32_t i = 0; i < field_count; i++) {
        for (int32_t row = 0; fields[i].compute != NULL && row < row_count; row++)
            read_field(dump, &fields[i], row);
    }
}

/* Tries every computed field first, so that a fault leaves no half-true output behind. */
static bool can_read_all(dumper *dump)
{
    const ast_game *game = dump->json.game;
    void *state = dump->json.state;
    if (game->fault(state) != NULL)
        return false;
    compute_fields(dump, game->vars, game->var_count, 1);
    for (int32_t i = 0; i < game->table_count; i++)
        compute_fields(dump, game->tables[i].fields, game->tables[i].field_count,
                       ast_table_count(&game->tables[i], state));
    return game->fault(state) == NULL;
}

/* The size of "part" in "part.field". It is 0 if there is no dot, or if nesting would repeat another field's key. */
static size_t part_size(const ast_table *table, const char *name)
{
    size_t size = strcspn(name, ".");
    for (int32_t i = 0; i < table->field_count; i++) {
        if (strncmp(table->fields[i].name, name, size) == 0 && table->fields[i].name[size] == '\0')
            return 0;
    }
    return size;
}

/* Whether two names start with the same part and dot. */
static bool share_part(const char *left, const char *right, size_t size)
{
    return size > 0 && strncmp(left, right, size + 1) == 0;
}

static void add_column(column *columns, int32_t count, const ast_field *field, size_t size)
{
    column added = {field, field->name, NULL, size > 0, size > 0};
    int32_t place = count;
    if (size > 0) {
        added.key += size + 1;
        added.part = memcpy(ast_allocate(size + 1, 1), field->name, size);
    }
    for (int32_t i = 0; i < count; i++) {
        if (share_part(columns[i].field->name, field->name, size)) {
            columns[i].closes_part = added.opens_part = false;
            place = i + 1;
        }
    }
    memmove(columns + place + 1, columns + place, (size_t)(count - place) * sizeof *columns);
    columns[place] = added;
}

static void write_row(dumper *dump, const column *columns, int32_t count, int32_t row)
{
    ast_json *json = &dump->json;
    ast_json_open(json, '{');
    for (int32_t i = 0; i < count; i++) {
        if (columns[i].opens_part) {
            ast_json_key(json, columns[i].part);
            ast_json_open(json, '{');
        }
        ast_json_key(json, columns[i].key);
        ast_json_value(json, columns[i].field->type, read_field(dump, columns[i].field, row));
        if (columns[i].closes_part)
            ast_json_close(json, '}');
    }
    ast_json_close(json, '}');
}

static void write_rows(dumper *dump, const ast_table *table, int32_t first, int32_t end)
{
    int32_t count = table->field_count;
    column *columns = ast_allocate((size_t)count, sizeof *columns);
    for (int32_t i = 0; i < count; i++)
        add_column(columns, i, &table->fields[i], part_size(table, table->fields[i].name));
    for (int32_t row = first; row < end; row++)
        write_row(dump, columns, count, row);
    for (int32_t i = 0; i < count; i++)
        free(columns[i].part);
    free(columns);
}

static void write_vars(dumper *dump, const ast_game *game)
{
    for (int32_t i = 0; i < game->var_count; i++) {
        ast_json_key(&dump->json, game->vars[i].name);
        ast_json_value(&dump->json, game->vars[i].type, read_field(dump, &game->vars[i], 0));
    }
}

static void write_entities(dumper *dump, const ast_game *game)
{
    for (int32_t i = 0; i < game->entity_count; i++) {
        const ast_named_entity *entity = &game->entities[i];
        int32_t row = ast_named_row(game, entity, dump->json.state);
        ast_json_key(&dump->json, entity->name);
        if (row < 0)
            ast_json_null(&dump->json);
        else
            write_rows(dump, &game->tables[entity->table], row, row + 1);
    }
}

static void write_tables(dumper *dump, const ast_game *game)
{
    for (int32_t i = 0; i < game->table_count; i++) {
        ast_json_key(&dump->json, game->tables[i].name);
        ast_json_open(&dump->json, '[');
        write_rows(dump, &game->tables[i], 0, ast_table_count(&game->tables[i], dump->json.state));
        ast_json_close(&dump->json, ']');
    }
}

static void write_section(dumper *dump, const char *name, void (*write_members)(dumper *, const ast_game *))
{
    ast_json_key(&dump->json, name);
    ast_json_open(&dump->json, '{');
    write_members(dump, dump->json.game);
    ast_json_close(&dump->json, '}');
}

void ast_dump(FILE *stream, const ast_game *game, void *state)
{
    dumper dump = {.json = {.stream = stream, .game = game, .state = state}};
    if (can_read_all(&dump)) {
        ast_json_open(&dump.json, '{');
        ast_json_key(&dump.json, "tick");
        ast_json_int(&dump.json, game->ticks(state));
        write_section(&dump, "vars", write_vars);
        write_section(&dump, "entities", write_entities);
        write_section(&dump, "tables", write_tables);
        ast_json_close(&dump.json, '}');
        (void)putc('\n', stream);
    }
    free(dump.value);
}
