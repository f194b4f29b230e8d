/* Folds away each column and var that only ever gets one value. In a table of named entities alone, a column that
 * nothing assigns is also known row by row. */
#include "plan/passes.h"

#include "ir/fields.h"

typedef struct Writes {
    Expression *only;
    bool varies, is_assigned;
    Expressions spawned;
} Writes;

static void note_write(Program *program, Writes *writes, Expression *value)
{
    writes->varies |= value == NULL || !is_lasting_constant(program, value) ||
                      (writes->only != NULL && !expression_equal(program, writes->only, value));
    writes->only = value;
}

static void note_assignment(Program *program, Writes *by_id, Column *column, Expression *value)
{
    by_id[column->id].is_assigned = true;
    if (value != NULL && column->type == &type_literal && value->type == &type_text)
        value = make_operation(program, OP_TO_LITERAL, &type_literal, OPERANDS(value));
    note_write(program, &by_id[column->id], value);
}

static void note_statement(Program *program, Writes *by_id, const Statement *statement)
{
    for (size_t at = 0; statement->kind == STATEMENT_SPAWN && at < statement->operands.count; at++) {
        Writes *writes = &by_id[statement->table->columns.items[at]->id];
        note_write(program, writes, statement->operands.items[at]);
        PUSH(program->arena, writes->spawned, statement->operands.items[at]);
    }
    if (statement->kind != STATEMENT_ASSIGN)
        return;
    const Expression *root = place_root(statement->operands.items[0]);
    Expression *value = root == statement->operands.items[0] ? statement->operands.items[1] : NULL;
    if (root->kind == EXPRESSION_COLUMN)
        note_assignment(program, by_id, root->column, value);
    if (root->kind == EXPRESSION_FIELD)
        EACH (uint32_t, role, root->operands.items[0]->roles)
            if (access_field(root->access, role)->computed == NULL)
                note_assignment(program, by_id, access_field(root->access, role)->columns[root->number], value);
}

static void fold_column(Program *program, Column *column, const Writes *writes)
{
    if (column->constant != NULL || writes->only == NULL || !type_is_scalar(column->type))
        return;
    if (!writes->varies) {
        column->constant = clone_expression(program, writes->only);
        return;
    }
    bool is_fixed =
        column->table != NULL && !column->table->is_spawned && !column->table->is_despawned && !writes->is_assigned;
    EACH (Expression *, value, writes->spawned)
        is_fixed &= is_lasting_constant(program, value);
    column->row_constants = is_fixed ? writes->spawned : NO_OPERANDS;
}

void fold_constant_fields(Program *program)
{
    Writes *by_id = NEW_ARRAY(program->arena, Writes, program->id_count);
    EACH (Function *, function, program->functions) {
        Block statements = statements_in(program, function->body);
        EACH (Statement *, statement, statements)
            note_statement(program, by_id, statement);
    }
    EACH (Table *, table, program->tables)
        EACH (Column *, column, table->columns)
            fold_column(program, column, &by_id[column->id]);
    /* The compiler's own vars are also written by the code around the rules. */
    EACH (Field *, variable, program->variables)
        for (size_t at = 0;
             (!variable->is_hidden || variable->entity != NULL) && at < type_component_count(variable->type); at++)
            fold_column(program, variable->columns[at], &by_id[variable->columns[at]->id]);
}
