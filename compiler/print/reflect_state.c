/* The reflection table's account of where this plan keeps each part of the state. */
#include "print/reflection.h"

#include <string.h>

static const char *offset_of(Printer *printer, const char *path)
{
    return text_of(printer, "offsetof($_state, %s)", path + strlen("game->"));
}

static const char *layer_string(Printer *printer, const char *layer)
{
    return c_string(printer, layer != NULL ? layer : "");
}

/* NULL if it is not a constant. */
static const Expression *default_value(Program *program, const Field *field, size_t component)
{
    if (field->initial == NULL)
        return NULL;
    Expression *part =
        field->type->kind == TYPE_VECTOR ? make_member(program, field->initial, component) : field->initial;
    return is_constant(part) ? part : NULL;
}

static const Expression *first_value(Program *program, const Field *field, size_t component)
{
    const Expression *folded = field->columns[component]->constant;
    return folded != NULL ? folded : default_value(program, field, component);
}

static uint32_t bits_of(const Program *program, const Expression *value)
{
    if (!is_constant(value))
        return value->roles.items[0] << program->row_bits | (uint32_t)value->operands.items[1]->constant.integer;
    uint32_t bits = (uint32_t)value->constant.integer;
    if (value->type->kind == TYPE_FLOAT)
        memcpy(&bits, &value->constant.real, sizeof bits);
    return bits;
}

/* "BITS, INITIAL" */
static const char *describe_first_value(Printer *printer, const Field *field, size_t component)
{
    const Expression *value = first_value(printer->program, field, component);
    const Type *type = field->type;
    if (value == NULL)
        return type->kind == TYPE_ENTITY ? "0xffffffff, NULL" : "0, NULL";
    if (type->kind == TYPE_TEXT)
        return text_of(printer, "0, %s", c_string(printer, value->constant.text));
    if (type->kind < TYPE_STRUCT)
        return text_of(printer, "%#x, NULL", bits_of(printer->program, value));
    if (value->constant.items.count == 0)
        return "0, NULL";
    const char *initialiser = c_initialiser(printer, value);
    const char *name = file_name(printer, field, "default", "default_of_%s", field->name);
    line(printer, "static const %s %s = %s;", c_type(printer, type), name, initialiser);
    return text_of(printer, "0, &%s", name);
}

static const char *column_flags(Printer *printer, const Field *field, size_t component)
{
    Program *program = printer->program;
    const Column *column = field->columns[component];
    const Expression *declared = field->table != NULL ? default_value(program, field, component) : NULL;
    Strings flags = {0};
    if (declared != NULL && (column->constant == NULL || expression_equal(program, declared, column->constant)))
        PUSH(printer->arena, flags, "AST_COLUMN_DEFAULT");
    if (column->has_only_literals)
        PUSH(printer->arena, flags, "AST_COLUMN_LITERALS");
    if (column->is_fixed)
        PUSH(printer->arena, flags, "AST_COLUMN_FIXED");
    if (column->constant != NULL || column->row_constants.count > 0)
        PUSH(printer->arena, flags, "AST_COLUMN_LOCKED");
    else if (column->is_read)
        PUSH(printer->arena, flags, "AST_COLUMN_READ");
    return flags.count > 0 ? string_join(printer->arena, flags, " | ") : "0";
}

static const char *describe_column(Printer *printer, const Field *field, size_t component)
{
    const Column *column = field->columns[component];
    const char *place = "AST_NOWHERE, 0";
    if (column->constant == NULL)
        place = text_of(printer, "%s, sizeof(%s)", offset_of(printer, column_path(printer, column)),
                        column->table != NULL ? cell_type(printer, column) : c_type(printer, column->type));
    return text_of(printer, "%s, %s, %s", place, column_flags(printer, field, component),
                   describe_first_value(printer, field, component));
}

static const char *describe_getter(Printer *printer, const Field *field)
{
    const Type *type = field->type;
    const char *name = file_name(printer, field, "reader", "compute_%s", accessor_name(printer, field));
    open_function(printer, "static void %s(void *state, int32_t row, void *value)", name);
    line(printer, "*(%s *)value = %s%s(($_state *)state, row);",
         type->kind == TYPE_TEXT ? "const char *" : c_type(printer, type), type->kind >= TYPE_STRUCT ? "*" : "",
         accessor_name(printer, field));
    close_function(printer);
    return name;
}

/* One array holds the columns of all the fields. */
static const char *describe_fields(Printer *printer, Fields fields, const char *owner)
{
    const Program *program = printer->program;
    Strings columns = {0};
    Numbers starts = {0};
    EACH (Field *, field, fields) {
        PUSH(printer->arena, starts, (uint32_t)columns.count);
        for (size_t at = 0; field->computed == NULL && at < type_component_count(field->type); at++)
            PUSH(printer->arena, columns, describe_column(printer, field, at));
    }
    const char *array =
        strchr(describe_array(printer, "ast_column", text_of(printer, "columns_of_%s", owner), columns), ' ') + 1;
    Strings entries = {0};
    EACH (Field *, field, fields) {
        const char *name = field->is_hidden       ? field->name
                           : field->table != NULL ? field_full_name(program, field)
                                                  : variable_full_name(program, field);
        const char *stored =
            field->computed != NULL
                ? "0, NULL"
                : text_of(printer, "%zu, &%s[%u]", type_component_count(field->type), array, starts.items[field_index]);
        const char *type = describe_field_type(printer, field->type);
        const char *getter = field->getter != NULL ? describe_getter(printer, field) : "NULL";
        PUSH(printer->arena, entries,
             text_of(printer, "%s, %s, &%s, %s, %s, %s", c_string(printer, name), layer_string(printer, field->layer),
                     type, getter, c_bool(field->is_keep), stored));
    }
    return describe_array(printer, "ast_field", text_of(printer, "fields_of_%s", owner), entries);
}

static Fields declared(Printer *printer, Fields fields)
{
    Fields shown = {0};
    EACH (Field *, field, fields)
        if (!field->is_hidden)
            PUSH(printer->arena, shown, field);
    return shown;
}

static const char *describe_tables(Printer *printer)
{
    Strings tables = {0};
    EACH (Table *, table, printer->program->tables) {
        const char *member = table_member(printer, table);
        const char *gaps =
            table->is_despawned ? text_of(printer, "offsetof($_state, %s.gap_count)", member) : "AST_NOWHERE";
        const char *fields = describe_fields(printer, declared(printer, table->fields), table->name);
        PUSH(printer->arena, tables,
             text_of(printer, "%s, offsetof($_state, %s.count), %s, %d, %s, %s, %s", c_string(printer, table->name),
                     member, gaps, table->capacity, c_bool(table->is_spawned), c_bool(table->can_vanish), fields));
    }
    return describe_array(printer, "ast_table", "tables", tables);
}

static size_t table_number(const Program *program, const Table *wanted)
{
    size_t number = 0;
    while (program->tables.items[number] != wanted)
        number++;
    return number;
}

static const char *describe_entities(Printer *printer)
{
    Strings entities = {0};
    EACH (NamedEntity *, entity, printer->program->entities)
        PUSH(printer->arena, entities,
             text_of(printer, "%s, %zu, %d, %s", c_string(printer, entity->variable->name),
                     table_number(printer->program, entity->table), entity->row,
                     entity->table->is_despawned
                         ? offset_of(printer, column_path(printer, entity->variable->columns[0]))
                         : "AST_NOWHERE"));
    return describe_array(printer, "ast_named_entity", "entities", entities);
}

static const char *describe_latches(Printer *printer)
{
    Fields latches = {0};
    for (Latch latch = LATCH_DOWN; latch < LATCH_COUNT; latch++)
        if (printer->program->input.latches[latch] != NULL)
            PUSH(printer->arena, latches, printer->program->input.latches[latch]);
    return describe_fields(printer, latches, "latches");
}

static const char *describe_queue(Printer *printer, const List *event)
{
    if (!event->carries)
        return "NULL, AST_NOWHERE, AST_NOWHERE, 0, false, 0, NULL";
    Strings readers = {0};
    EACH (Reader, reader, event->readers)
        PUSH(printer->arena, readers,
             text_of(printer, "%s, %s, %s", c_string(printer, reader.rule->name),
                     layer_string(printer, reader.rule->layer),
                     offset_of(printer, column_path(printer, reader.cursor))));
    const char *path = list_path(printer, event);
    bool has_rows = is_stored_list(event);
    const char *row = has_rows ? text_of(printer, "&%s", describe_waiting_row(printer, event)) : "NULL";
    return text_of(printer, "%s, %s, %s, %d, %s, %s", row, offset_of(printer, text_of(printer, "%s.count", path)),
                   has_rows ? offset_of(printer, text_of(printer, "%s.rows", path)) : "AST_NOWHERE", event->capacity,
                   c_bool(event->has_only_literals),
                   describe_array(printer, "ast_reader", text_of(printer, "readers_of_%s", event->name), readers));
}

static const char *describe_queues(Printer *printer)
{
    Strings queues = {0};
    EACH (List *, event, printer->program->read_events)
        PUSH(printer->arena, queues,
             text_of(printer, "%s, %s, %s", c_string(printer, event->name), layer_string(printer, event->layer),
                     describe_queue(printer, event)));
    return describe_array(printer, "ast_queue", "queues", queues);
}

static const char *describe_roles(Printer *printer)
{
    Strings roles = {0};
    EACH (Table *, table, printer->program->tables)
        EACH (const char *, part, table->parts)
            PUSH(printer->arena, roles,
                 text_of(printer, "%zu, %s", table_index, part_index > 0 ? c_string(printer, part) : "NULL"));
    return text_of(printer, "%d, %s", printer->program->row_bits, describe_array(printer, "ast_role", "roles", roles));
}

static const char *describe_checkpoints(Printer *printer)
{
    if (!printer->program->can_checkpoint)
        return "{0, AST_NOWHERE, AST_NOWHERE, 0}";
    return text_of(printer,
                   "{%d, offsetof($_state, checkpoint_count), offsetof($_state, checkpoints), sizeof($_snapshot)}",
                   printer->program->checkpoint_capacity);
}

void describe_state(Printer *printer, Strings *members)
{
    const Program *program = printer->program;
    PUSH(printer->arena, *members, text_of(printer, "%zu, %d", printer->literals.count + 1, program->text_capacity));
    PUSH(printer->arena, *members,
         text_of(printer, "offsetof($_state, ticks), offsetof($_state, random), %s, %s", c_bool(program->reads_ticks),
                 c_bool(program->reads_random)));
    PUSH(printer->arena, *members, describe_checkpoints(printer));
    PUSH(printer->arena, *members, describe_tables(printer));
    PUSH(printer->arena, *members, describe_fields(printer, declared(printer, program->variables), "vars"));
    PUSH(printer->arena, *members, describe_entities(printer));
    PUSH(printer->arena, *members, describe_latches(printer));
    PUSH(printer->arena, *members, describe_queues(printer));
    PUSH(printer->arena, *members, describe_roles(printer));
}
