#include "ir/dump.h"

#include "ir/build.h"
#include "ir/evaluate.h"

typedef struct Dump {
    Program *program;
    Buffer *output;
    int depth;
} Dump;

static void dump_block(Dump *dump, Block block);
static void dump_expression(Dump *dump, const Expression *expression);

static void dump_operands(Dump *dump, Expressions operands)
{
    EACH (Expression *, operand, operands) {
        buffer_add(dump->output, operand_index == 0 ? "(" : ", ");
        dump_expression(dump, operand);
    }
    buffer_add(dump->output, operands.count > 0 ? ")" : "");
}

static void dump_roles(Dump *dump, Set roles)
{
    EACH (uint32_t, role, roles)
        buffer_format(dump->output, "%s%s", role_index == 0 ? " " : "|", dump->program->role_type->values.items[role]);
}

static void dump_local(Dump *dump, const Local *local)
{
    buffer_format(dump->output, "%s#%u", local->name, local->id - ID_FIRST_LOCAL);
}

static void dump_constant(Dump *dump, const Expression *constant)
{
    TypeKind kind = constant->type->kind;
    if (kind == TYPE_ENTITY)
        buffer_add(dump->output, "none");
    else if (kind == TYPE_STRUCT || kind == TYPE_ARRAY)
        buffer_format(dump->output, "%s{%s}", constant->type->name, constant->constant.items.count > 0 ? "..." : "0");
    else
        buffer_format(dump->output, kind == TYPE_TEXT || kind == TYPE_LITERAL ? "\"%.40s\"" : "%s",
                      constant_text(dump->program, constant));
}

static void dump_expression(Dump *dump, const Expression *expression)
{
    static const char *const forms[] = {"", ".wrapped", ".fails", ".nonnegative"};
    Buffer *output = dump->output;
    switch (expression->kind) {
    case EXPRESSION_CONSTANT:
        dump_constant(dump, expression);
        break;
    case EXPRESSION_LOCAL:
        dump_local(dump, expression->local);
        break;
    case EXPRESSION_OPERATION:
        buffer_format(output, "%s%s%s", operation_spelling(expression->operation), forms[expression->form],
                      expression->site != NULL ? "!" : "");
        break;
    case EXPRESSION_CALL:
        buffer_format(output, "call %s", expression->function->name);
        break;
    case EXPRESSION_MAKE:
        buffer_add(output, expression->type->name);
        break;
    case EXPRESSION_MEMBER:
        buffer_format(output, "member %zu", expression->number);
        break;
    case EXPRESSION_ELEMENT:
        buffer_add(output, "element");
        break;
    case EXPRESSION_FIELD:
        buffer_format(output, "%s.%s.%zu", expression->access->owner, expression->access->name, expression->number);
        break;
    case EXPRESSION_IS:
        buffer_add(output, "is");
        dump_roles(dump, expression->wanted);
        break;
    case EXPRESSION_ITEM:
        buffer_format(output, "item %s", expression->list->name);
        break;
    case EXPRESSION_COUNT:
        buffer_format(output, "count %s", expression->list->name);
        break;
    case EXPRESSION_VARIABLE:
        buffer_add(output, expression->variable->name);
        break;
    case EXPRESSION_BLOCK:
        buffer_add(output, "after\n");
        dump_block(dump, expression->block);
        buffer_format(output, "%*s", 2 * dump->depth, "");
        break;
    case EXPRESSION_COLUMN:
        buffer_format(output, "%s.%s", expression->column->table != NULL ? expression->column->table->name : "",
                      expression->column->name);
        break;
    case EXPRESSION_ROWS:
        buffer_format(output, "rows %s", expression->table->name);
        break;
    case EXPRESSION_LIVING:
        buffer_format(output, "living %s", expression->table->name);
        break;
    case EXPRESSION_ROOM:
        buffer_format(output, "room %s", expression->table->name);
        break;
    }
    dump_operands(dump, expression->operands);
}

static void dump_statement(Dump *dump, const Statement *statement)
{
    static const char *const words[] = {"let",    "assign",  "evaluate", "format", "if",      "block",    "leave",
                                        "return", "fail",    "query",    "row",    "forever", "range",    "entities",
                                        "cells",  "spawn",   "despawn",  "emit",   "clear",   "sort",     "hold",
                                        "sift",   "comment", "build",    "find",   "pairs",   "approach", "near"};
    _Static_assert(COUNT_OF(words) == STATEMENT_NEAR + 1, "a word for each kind of statement");
    Buffer *output = dump->output;
    buffer_format(output, "%*s%s%s", 2 * dump->depth, "", statement->is_vector ? "vector " : "",
                  words[statement->kind]);
    EACH (Local *, local, statement->locals) {
        buffer_add(output, " ");
        dump_local(dump, local);
        buffer_format(output, ": %s", local->type->name);
    }
    const char *subjects[] = {statement->label != NULL ? statement->label->name : NULL,
                              statement->table != NULL ? statement->table->name : NULL,
                              statement->list != NULL ? statement->list->name : NULL,
                              statement->index != NULL ? statement->index->name : NULL};
    for (size_t at = 0; at < COUNT_OF(subjects); at++)
        if (subjects[at] != NULL)
            buffer_format(output, " %s", subjects[at]);
    dump_roles(dump, statement->roles);
    buffer_add(output, statement->operands.count > 0 ? " " : "");
    dump_operands(dump, statement->operands);
    buffer_add(output, "\n");
    dump_block(dump, statement->body);
    if (statement->otherwise.count > 0)
        buffer_format(output, "%*sotherwise\n", 2 * dump->depth, "");
    dump_block(dump, statement->otherwise);
}

static void dump_block(Dump *dump, Block block)
{
    dump->depth++;
    EACH (Statement *, statement, block)
        dump_statement(dump, statement);
    dump->depth--;
}

void program_dump(Program *program, Buffer *output)
{
    Dump dump = {.program = program, .output = output};
    EACH (Table *, table, program->tables) {
        buffer_format(output, "table %s\n", table->name);
        EACH (Field *, field, table->fields)
            buffer_format(output, "  %s %s: %s\n", field->computed != NULL ? "let" : "field",
                          field_full_name(program, field), field->type->name);
    }
    EACH (Field *, variable, program->variables)
        buffer_format(output, "var %s: %s\n", variable->name, variable->type->name);
    EACH (Function *, function, program->functions) {
        buffer_format(output, "\n%s of %s", function->title, function->layer != NULL ? function->layer : program->name);
        EACH (Local *, parameter, function->parameters) {
            buffer_add(output, " ");
            dump_local(&dump, parameter);
        }
        buffer_add(output, "\n");
        dump_block(&dump, function->body);
    }
}
