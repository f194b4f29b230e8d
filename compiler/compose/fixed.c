/* Finds the columns that no code assigns. A save leaves these to the source, in the same way under every plan. */
#include "compose/composer.h"

#include "ir/fields.h"

static void fix_fields(Fields fields)
{
    EACH (Field *, field, fields)
        for (size_t at = 0; field->computed == NULL && at < type_component_count(field->type); at++)
            field->columns[at]->is_fixed = !field->is_hidden;
}

/* `set_up` gives each var its declared value by an assignment. */
static bool is_declaration(const Program *program, const Function *function, const Statement *assignment)
{
    const Expression *place = assignment->operands.items[0];
    const Expression *value = assignment->operands.items[1];
    return function == program->set_up && place->kind == EXPRESSION_COLUMN && place->column->table == NULL &&
           is_lasting_constant(program, value);
}

static void note_assignment(const Expression *root)
{
    if (root->kind == EXPRESSION_COLUMN)
        root->column->is_fixed = false;
    if (root->kind == EXPRESSION_FIELD)
        EACH (uint32_t, role, root->operands.items[0]->roles)
            if (access_field(root->access, role)->computed == NULL)
                access_field(root->access, role)->columns[root->number]->is_fixed = false;
}

/* A reference changes with no assignment, when its entity moves or goes. */
static void unfix_references(const Program *program, Fields fields)
{
    EACH (Field *, field, fields) {
        Set roles = type_roles(program->arena, field->type);
        EACH (uint32_t, role, roles)
            if (field->computed == NULL && role_table(program, role)->is_despawned)
                field->columns[0]->is_fixed = false;
    }
}

void mark_fixed_columns(Program *program)
{
    fix_fields(program->variables);
    unfix_references(program, program->variables);
    EACH (Table *, table, program->tables) {
        fix_fields(table->fields);
        unfix_references(program, table->fields);
    }
    EACH (Function *, function, program->functions) {
        Block statements = statements_in(program, function->body);
        EACH (Statement *, statement, statements)
            if (statement->kind == STATEMENT_ASSIGN && !is_declaration(program, function, statement))
                note_assignment(place_root(statement->operands.items[0]));
    }
}
