/* The hash of what a game means: the same whichever columns the plan folded or stores otherwise. */
#include "print/printer.h"

#include "ir/fields.h"

static void hash_leaf(Printer *printer, const Type *type, const char *value)
{
    if (type->kind == TYPE_TEXT)
        line(printer, "hash = ast_hash_view(hash, text_view(&%s));", value);
    else
        line(printer, "hash = ast_hash_%s(hash, %s);",
             type->kind == TYPE_FLOAT   ? "float"
             : type->kind == TYPE_COLOR ? "bits"
                                        : "int",
             value);
}

static void hash_column(Printer *printer, Column *column, Expression *row)
{
    const Expression *value = read_column(printer->program, column, row);
    if (value->type->kind == TYPE_TEXT)
        line(printer, "hash = ast_hash_view(hash, %s);", c_view(printer, value));
    else
        visit_leaves(printer, value->type, c_expression(printer, value), TYPE_VOID, hash_leaf);
    /* A bare constant does not tell which column it stands for. */
    if (is_constant(value) && value->type->kind < TYPE_STRUCT) {
        Line *last = &LAST(printer->output->lines);
        last->text = text_of(printer, "%s /* %s */", last->text, column->name);
    }
}

static void hash_table(Printer *printer, Table *table)
{
    Program *program = printer->program;
    const char *member = table_member(printer, table);
    line(printer, "hash = ast_hash_int(hash, %s);",
         c_expression(printer, make_of_table(program, EXPRESSION_LIVING, table)));
    if (table->columns.count == 0 || table->most_rows == 0)
        return;
    Local *row = local_new(program, "row", &type_int);
    row->c_name = "row";
    open_brace(printer, "for (int32_t row = 0; row < game->%s.count; row++)", member);
    /* Only a test can stop between ticks with gaps open. */
    if (table->is_despawned && program->tests.count > 0)
        line(printer, "if (ast_is_gap(game->%s.gaps, row)) { continue; }", member);
    EACH (Column *, column, table->columns)
        hash_column(printer, column, make_local(program, row));
    close_brace(printer, "");
}

void print_hash(Printer *printer)
{
    const Program *program = printer->program;
    open_function(printer, "uint64_t $_hash(const $_state *game)");
    line(printer, "uint64_t hash = ast_hash_bits(ast_hash_bits(0, (uint64_t)game->ticks), game->random);");
    EACH (Field *, variable, program->variables)
        for (size_t at = 0;
             (!variable->is_hidden || variable->entity != NULL) && at < type_component_count(variable->type); at++)
            hash_column(printer, variable->columns[at], NULL);
    EACH (Table *, table, program->tables)
        hash_table(printer, table);
    line(printer, "return ast_mix(hash);");
    close_function(printer);
}
