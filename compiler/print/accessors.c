/* The functions through which a host reads tables and vars. They are the same whatever the plan does to a column. */
#include "print/printer.h"

#include "ir/fields.h"
#include "ir/vectors.h"

const char *accessor_name(Printer *printer, const Field *field)
{
    if (field->table == NULL)
        return file_name(printer, field, "accessor", "$_%s", variable_full_name(printer->program, field));
    return file_name(printer, field, "accessor", "$_%s_%s", field->table->name,
                     field_full_name(printer->program, field));
}

const char *count_name(Printer *printer, const Table *table)
{
    return file_name(printer, table, "count", "$_%s_count", table->name);
}

static const char *accessor_head(Printer *printer, const Field *field)
{
    const char *name = accessor_name(printer, field);
    const char *typed = field->type->kind == TYPE_TEXT ? text_of(printer, "const char *%s", name)
                                                       : c_parameter(printer, field->type, name);
    return text_of(printer, "%s(%s$_state *game%s)", typed, field->getter != NULL ? "" : "const ",
                   field->table != NULL ? ", int32_t row" : "");
}

static const char *accessed_value(Printer *printer, const Field *field)
{
    Program *program = printer->program;
    Local *row = local_new(program, "row", &type_int);
    row->c_name = "row";
    Parts parts = {.count = type_component_count(field->type)};
    for (size_t at = 0; field->getter == NULL && at < parts.count; at++)
        parts.items[at] =
            read_column(program, field->columns[at], field->table != NULL ? make_local(program, row) : NULL);
    const Expression *value = field->getter != NULL
                                  ? make_call(program, field->getter, OPERANDS(make_local(program, row)))
                                  : join_vector(program, field->type, parts);
    if (field->type->kind == TYPE_TEXT && is_constant(value))
        return c_string(printer, value->constant.text);
    if (field->type->kind == TYPE_TEXT)
        return text_of(printer, "%s.bytes", c_view(printer, value));
    return c_argument(printer, value);
}

static void print_accessor_body(Printer *printer, const Field *field)
{
    const char *value = accessed_value(printer, field);
    TypeKind kind = field->type->kind;
    if (field->table != NULL) {
        const char *nothing = kind == TYPE_TEXT     ? "\"\""
                              : kind >= TYPE_STRUCT ? "NULL"
                                                    : c_constant(printer, make_zero(printer->program, field->type));
        line(printer, "return ast_has_row(row, game->%s.count) ? %s : %s;", table_member(printer, field->table), value,
             nothing);
    } else {
        if (field->columns[0]->constant != NULL)
            line(printer, "(void)game;");
        line(printer, "return %s;", value);
    }
    close_function(printer);
}

/* Texts, computed fields and constant structs need what only the source file has. */
static bool is_in_source(const Field *field)
{
    return field->getter != NULL || field->type->kind == TYPE_TEXT ||
           (field->type->kind >= TYPE_STRUCT && field->columns[0]->constant != NULL);
}

static void declare_accessor(Printer *printer, const Field *field)
{
    if (field->is_hidden)
        return;
    comment(printer, field->doc);
    if (is_in_source(field)) {
        line(printer, "AST_API %s;", accessor_head(printer, field));
        blank_line(printer);
        return;
    }
    open_function(printer, "static inline %s", accessor_head(printer, field));
    print_accessor_body(printer, field);
}

static void declare_entity(Printer *printer, const NamedEntity *entity)
{
    Field *variable = entity->variable;
    comment(printer, variable->doc);
    open_function(printer, "static inline int32_t %s(const $_state *game)", accessor_name(printer, variable));
    if (entity->table->is_despawned) {
        line(printer, "const int32_t row = $_row_of(%s);", column_path(printer, variable->columns[0]));
        line(printer, "return row < game->%s.count ? row : -1;", table_member(printer, entity->table));
    } else {
        line(printer, "(void)game;");
        line(printer, "return %d;", entity->row);
    }
    close_function(printer);
}

void print_accessor_declarations(Printer *printer)
{
    const Program *program = printer->program;
    comment(printer,
            "Rows run from 0 to the count, and any other reads as zero. A text, a struct or an array stays good until "
            "the game next changes. A computed field runs the game's code, and so needs a game that it may write to.");
    blank_line(printer);
    EACH (Table *, table, program->tables) {
        open_function(printer, "static inline int32_t %s(const $_state *game)", count_name(printer, table));
        line(printer, "return game->%s.count;", table_member(printer, table));
        close_function(printer);
        EACH (Field *, field, table->fields)
            declare_accessor(printer, field);
    }
    EACH (Field *, variable, program->variables)
        declare_accessor(printer, variable);
    if (program->entities.count > 0) {
        comment(printer, "The row of each named entity, or -1 once it is gone.");
        blank_line(printer);
    }
    EACH (NamedEntity *, entity, program->entities)
        declare_entity(printer, entity);
}

static void define_accessors(Printer *printer, Fields fields)
{
    EACH (Field *, field, fields)
        if (!field->is_hidden && is_in_source(field)) {
            open_function(printer, "%s", accessor_head(printer, field));
            print_accessor_body(printer, field);
        }
}

void print_accessor_definitions(Printer *printer)
{
    EACH (Table *, table, printer->program->tables)
        define_accessors(printer, table->fields);
    define_accessors(printer, printer->program->variables);
}
