/* Fills an index, and marks it stale wherever something changes its keys. */
#include "plan/indexes.h"

#include "ir/bounds.h"
#include "ir/fields.h"

Table *key_table(Program *program, Index *index, const char *name, int32_t rows)
{
    static const char *const edges[] = {"low_x", "low_y", "high_x", "high_y"};
    static const char *const parts[] = {
        [LOOKUP_HASH] = "hash", [LOOKUP_FIRST] = "first", [LOOKUP_MARKS] = "marks", [LOOKUP_SHIFT] = "shift"};
    Table *table = NEW(program->arena, Table);
    *table = (Table){.name = name, .index = index, .capacity = rows, .most_rows = rows};
    for (size_t at = 0; index->kind == INDEX_SPACE && at < COUNT_OF(edges); at++)
        column_new(program, table, edges[at], &type_float);
    for (size_t at = 0; index->kind == INDEX_LOOKUP && at < COUNT_OF(parts); at++)
        column_new(program, table, parts[at], &type_int);
    return table;
}

static int32_t most_rows(Program *program, const Statement *loop)
{
    int64_t rows = loop->table != NULL ? loop->table->most_rows : loop->list != NULL ? loop_turns(program, loop) : 0;
    EACH (uint32_t, role, loop->roles)
        rows += role_table(program, role)->most_rows;
    return (int32_t)rows;
}

Index *index_for_loop(const Planner *planner, const Statement *loop, const Search *search)
{
    Program *program = planner->program;
    Index *index = NEW(program->arena, Index);
    const char *rows = loop->table != NULL  ? loop->table->name
                       : loop->list != NULL ? loop->list->name
                                            : loop->locals.items[0]->name;
    *index = (Index){.kind = search->kind,
                     .name = string_format(program->arena, "index_of_%s_for_%s", rows, planner->function->name)};
    index->keys = key_table(program, index, "keys", most_rows(program, loop));
    PUSH(program->arena, program->indexes, index);
    return index;
}

Expression *add_fill(Program *program, Block *block, const Statement *loop, Table *table, Expressions values)
{
    Statement fill = {.kind = loop->kind, .locals = loop->locals, .roles = loop->roles, .table = table};
    Expression *place = make_local(program, loop->locals.items[0]);
    Expression *count = loop->list != NULL    ? make_count(program, loop->list)
                        : loop->table != NULL ? loop->operands.items[1]
                                              : NULL;
    if (count == NULL) {
        Expression *entity = place;
        count = place = make_local(program, add_variable(program, block, "place", make_int(program, 0)));
        add_assign(program, &fill.body, make_column(program, column_new(program, table, "entity", entity->type), place),
                   entity);
        fill.table = NULL;
    } else {
        PUSH(program->arena, fill.operands, make_int(program, 0));
        PUSH(program->arena, fill.operands, count);
    }
    EACH (Expression *, value, values)
        add_assign(program, &fill.body, make_column(program, table->columns.items[value_index], place), value);
    if (loop->kind == STATEMENT_ENTITIES)
        add_assign(program, &fill.body, place, make_sum(program, place, make_int(program, 1)));
    add_block(program, block, clone_block(program, block_of(program, &fill)));
    return clone_expression(program, count);
}

Statement *add_indexed(Program *program, Block *block, StatementKind kind, Index *index, Expressions operands)
{
    Statement *statement = add_statement(program, block, kind, operands);
    statement->index = index;
    return statement;
}

void add_when_stale(Program *program, Block *block, Index *index, Block fill)
{
    index->depends =
        set_difference(program->arena, block_effects(program, fill).reads, block_effects(program, fill).writes);
    /* A stored reference changes when the table that it refers to closes its gaps. */
    Expressions reads = expressions_in(program, fill);
    EACH (Expression *, read, reads)
        if (read->kind == EXPRESSION_COLUMN || read->kind == EXPRESSION_FIELD)
            EACH (uint32_t, role, read->roles)
                index->depends = set_union(program->arena, index->depends,
                                           set_of(program->arena, role_table(program, role)->rows_id));
    Field *fresh = hidden_variable(program, string_format(program->arena, "%s_is_fresh", index->name), &type_bool);
    fresh->is_keep = true;
    index->fresh = fresh->columns[0];
    add_assign(program, &fill, make_column(program, index->fresh, NULL), make_bool(program, true));
    add_if(program, block, make_not(program, make_column(program, index->fresh, NULL)))->body = fill;
}

void add_refresh(Program *program, Block *block, Index *index, const Statement *loop, const Search *search)
{
    Block fill = {0};
    add_indexed(program, &fill, STATEMENT_BUILD, index,
                OPERANDS(add_fill(program, &fill, loop, index->keys, search->key)));
    if (loop->list != NULL)
        add_block(program, block, fill);
    else
        add_when_stale(program, block, index, fill);
}

/* Whether a write touches the index's keys. A field of an ident does so only for some of the kinds that play it. */
static Expression *touches_keys(Program *program, const Statement *write, const Index *index)
{
    const Expression *field = write->kind == STATEMENT_ASSIGN ? place_root(write->operands.items[0]) : NULL;
    if (field == NULL || field->kind != EXPRESSION_FIELD || field->operands.items[0]->kind != EXPRESSION_LOCAL)
        return make_bool(program, true);
    Expression *owner = field->operands.items[0];
    Set indexed = {0};
    EACH (uint32_t, role, owner->roles) {
        const Field *own = access_field(field->access, role);
        if (own->computed == NULL && set_has(index->depends, own->columns[field->number]->id))
            indexed = set_union(program->arena, indexed, set_of(program->arena, role));
    }
    return make_is(program, clone_expression(program, owner), indexed);
}

static void invalidate_in(Program *program, Block *block)
{
    Block result = {0};
    EACH (Statement *, statement, *block) {
        /* Calls see to their own writes. The store comes last, since a call in the value can fill the index, and a
         * vector loop has no room for it. */
        bool is_write =
            statement->is_vector || statement->kind == STATEMENT_ASSIGN || statement->kind == STATEMENT_SPAWN;
        Set writes = is_write ? statement_effects(program, statement).writes : (Set){0};
        if (!statement->is_vector) {
            invalidate_in(program, &statement->body);
            invalidate_in(program, &statement->otherwise);
        }
        PUSH(program->arena, result, statement);
        EACH (Index *, index, program->indexes)
            if (index->fresh != NULL && set_meets(writes, index->depends))
                add_assign(program, &add_if(program, &result, touches_keys(program, statement, index))->body,
                           make_column(program, index->fresh, NULL), make_bool(program, false));
    }
    *block = result;
}

void invalidate_indexes(Program *program)
{
    for (size_t at = 0; program->indexes.count > 0 && at < program->functions.count; at++)
        invalidate_in(program, &program->functions.items[at]->body);
}
