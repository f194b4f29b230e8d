#include "ir/fields.h"

#include "ir/build.h"
#include "ir/walk.h"

bool is_lasting_constant(const Program *program, const Expression *value)
{
    return is_constant(value) || (is_fixed_entity(value) && !role_table(program, value->roles.items[0])->is_despawned);
}

Expression *folded_value(Program *program, const Column *column, Expression *row)
{
    Expression *value = column->constant;
    if (value == NULL && row != NULL && is_constant(row) && (size_t)row->constant.integer < column->row_constants.count)
        value = column->row_constants.items[row->constant.integer];
    if (value == NULL)
        return NULL;
    value = clone_expression(program, value);
    if (row == NULL || !has_checks(row))
        return value;
    Expression *checked = make_operation(program, OP_AFTER, value->type, OPERANDS(row, value));
    checked->roles = value->roles;
    return checked;
}

Expression *read_column(Program *program, Column *column, Expression *row)
{
    Expression *value = folded_value(program, column, row);
    value = value != NULL ? value : make_column(program, column, row);
    return column->type == &type_literal ? make_operation(program, OP_FROM_LITERAL, &type_text, OPERANDS(value))
                                         : value;
}

Expression *stored_form(Program *program, const Column *column, Expression *value)
{
    return column->type == &type_literal ? make_operation(program, OP_TO_LITERAL, &type_literal, OPERANDS(value))
                                         : value;
}

Expression *row_of(Program *program, Expression *entity)
{
    return make_operation(program, OP_ROW, &type_int, OPERANDS(entity));
}

static Expression *with_role(Program *program, Expression *entity, uint32_t role)
{
    entity = clone_expression(program, entity);
    entity->roles = set_of(program->arena, role);
    return entity;
}

Expression *read_role_field(Program *program, const Expression *field, uint32_t role, Expression *entity)
{
    const Field *own = access_field(field->access, role);
    entity = with_role(program, entity, role);
    Expression *value = own->computed != NULL
                            ? make_call(program, own->computed->components[field->number], OPERANDS(entity))
                            : read_column(program, own->columns[field->number], row_of(program, entity));
    if (!is_constant(value))
        value->roles = set_intersection(program->arena, value->roles, field->roles);
    return value;
}

void write_role_field(Program *program, Block *block, Expression *place, uint32_t role, Expression *value)
{
    place = clone_expression(program, place);
    Expression *root = place_root(place);
    const Field *own = access_field(root->access, role);
    /* `compose` has shown that no write reaches a computed field. A folded one only ever gets the value that it has. */
    if (own->computed != NULL || own->columns[root->number]->constant != NULL) {
        if (has_checks(root))
            add_statement(program, block, STATEMENT_EVALUATE, root->operands);
        return;
    }
    Column *column = own->columns[root->number];
    *root = *make_column(program, column, row_of(program, with_role(program, root->operands.items[0], role)));
    add_assign(program, block, place, stored_form(program, column, clone_expression(program, value)));
}

void add_role_loop(Program *program, Block *block, const Statement *entities, uint32_t role)
{
    Table *table = role_table(program, role);
    Local *entity = entities->locals.items[0];
    Local *row = local_new(program, entity->name, &type_int);
    Statement *loop =
        add_range(program, block, row, make_int(program, 0), make_of_table(program, EXPRESSION_ROWS, table));
    loop->table = table;
    loop->text = entities->text;
    Block body = {0};
    add_let(program, &body, entity, make_entity(program, role, make_local(program, row)));
    add_block(program, &body, entities->body);
    loop->body = clone_block(program, body);
}
