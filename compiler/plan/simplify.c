/* Simplifies statements in one walk forward: simple locals stand replaced by their values, settled branches and empty
 * loops go, and a jump to the end of a block becomes an `else`. */
#include "plan/passes.h"

#include "ir/fields.h"

/* The labelled blocks that end where a statement does. */
typedef struct Ending {
    const Label *label;
    const struct Ending *outer;
    size_t depth; /* of the branches made from jumps, which is limited so that the tree stays shallow */
} Ending;

enum { DEEPEST_BRANCHING = 24 };

static Block simplified(Program *program, Block block, const Ending *ending);

static bool ends_here(const Ending *ending, const Label *label)
{
    for (; ending != NULL; ending = ending->outer)
        if (ending->label == label)
            return true;
    return false;
}

static void simplify_operands(Program *program, Statement *statement, size_t first)
{
    for (size_t at = first; at < statement->operands.count; at++)
        statement->operands.items[at] = simplify_expression(program, statement->operands.items[at]);
}

static void keep_checks(Program *program, Block *output, Expressions values)
{
    EACH (Expression *, value, values)
        if (!is_droppable(program, value))
            add_statement(program, output, STATEMENT_EVALUATE, OPERANDS(value));
}

static void simplify_let(Program *program, Block *output, Statement *statement)
{
    Local *local = statement->locals.items[0];
    Expression *value = statement->operands.count > 0 && !local->is_mutable ? statement->operands.items[0] : NULL;
    if (value != NULL && value->kind == EXPRESSION_MAKE) {
        EACH (Expression *, part, value->operands) {
            const char *name =
                string_format(program->arena, "%s_%s", local->name, value->type->members.items[part_index].name);
            value->operands.items[part_index] = add_temporary(program, output, name, part);
        }
    } else if (value == NULL || !is_simple(value)) {
        PUSH(program->arena, *output, statement);
        return;
    }
    if (value->kind == EXPRESSION_LOCAL && value->local->is_temporary && !local->is_temporary) {
        value->local->name = local->name;
        value->local->is_temporary = false;
    }
    local->value = value;
}

/* Simplifies what finds a place, and leaves it a place. */
static void simplify_place(Program *program, Expression *place)
{
    bool is_path = place->kind == EXPRESSION_MEMBER || place->kind == EXPRESSION_ELEMENT;
    EACH (Expression *, operand, place->operands) {
        if (is_path && operand_index == 0)
            simplify_place(program, operand);
        else
            place->operands.items[operand_index] = simplify_expression(program, operand);
    }
}

static void simplify_assignment(Program *program, Block *output, Statement *statement)
{
    Expression **operands = statement->operands.items;
    simplify_place(program, operands[0]);
    simplify_operands(program, statement, 1);
    const Expression *root = place_root(operands[0]);
    if (root->kind == EXPRESSION_FIELD && root->operands.items[0]->roles.count == 1)
        write_role_field(program, output, operands[0], root->operands.items[0]->roles.items[0], operands[1]);
    else if (root->kind == EXPRESSION_COLUMN && root->column->constant != NULL)
        keep_checks(program, output, root->operands);
    else if (!expression_equal(program, operands[0], operands[1]) || has_checks(operands[1]))
        PUSH(program->arena, *output, statement);
}

/* `if a { x = b } else { x = false }` and its like, as `compose` makes of `and` and `?:` with statements inside. */
static bool joins_as_choice(Program *program, Block *output, const Statement *branch)
{
    if (output->count == 0 || branch->body.count != 1 || branch->otherwise.count != 1)
        return false;
    Statement *declaration = LAST(*output);
    if (declaration->kind != STATEMENT_LET || declaration->operands.count > 0 ||
        !type_is_scalar(declaration->locals.items[0]->type))
        return false;
    const Statement *sides[2] = {branch->body.items[0], branch->otherwise.items[0]};
    for (size_t side = 0; side < 2; side++)
        if (sides[side]->kind != STATEMENT_ASSIGN ||
            !effects_are_pure(expression_effects(program, sides[side]->operands.items[1])) ||
            !is_local(sides[side]->operands.items[0], declaration->locals.items[0]))
            return false;
    Expression *condition = branch->operands.items[0];
    Expression *then = sides[0]->operands.items[1];
    Expression *otherwise = sides[1]->operands.items[1];
    bool is_logic = then->type == &type_bool;
    PUSH(program->arena, declaration->operands,
         is_logic && is_whole(otherwise, false) ? make_test(program, OP_AND, condition, then)
         : is_logic && is_whole(then, true)     ? make_test(program, OP_OR, condition, otherwise)
                                                : make_select(program, condition, then, otherwise));
    return true;
}

/* `var found = false; if a { found = true }`, as `any` comes to where it needs no loop. */
static bool joins_as_condition(Block *output, const Statement *branch)
{
    Statement *declaration = output->count > 0 ? LAST(*output) : NULL;
    const Statement *only = branch->body.count == 1 && branch->otherwise.count == 0 ? branch->body.items[0] : NULL;
    if (declaration == NULL || only == NULL || declaration->kind != STATEMENT_LET || declaration->operands.count == 0 ||
        only->kind != STATEMENT_ASSIGN)
        return false;
    const Local *local = declaration->locals.items[0];
    if (local->type != &type_bool || !is_whole(declaration->operands.items[0], false) ||
        !is_local(only->operands.items[0], local) || !is_whole(only->operands.items[1], true) ||
        mentions(branch->operands.items[0], local))
        return false;
    declaration->operands.items[0] = branch->operands.items[0];
    return true;
}

static bool is_unchanging(const Expression *expression)
{
    EACH (Expression *, operand, expression->operands)
        if (!is_unchanging(operand))
            return false;
    return is_simple(expression) || is_operation(expression, OP_EQUAL);
}

/* Fused rules often test again what the branch around them has settled. */
static void settle_repeated_tests(Program *program, const Expression *condition, Block body)
{
    for (; is_operation(condition, OP_AND); condition = condition->operands.items[0])
        settle_repeated_tests(program, condition->operands.items[1], body);
    if (!is_unchanging(condition))
        return;
    EACH (Statement *, inner, body)
        if (inner->kind == STATEMENT_IF && expression_equal(program, inner->operands.items[0], condition))
            inner->operands.items[0] = make_bool(program, true);
}

static void simplify_if(Program *program, Block *output, Statement *branch, const Ending *ending)
{
    Expression **condition = branch->operands.items;
    if (is_constant(*condition)) {
        add_block(program, output,
                  simplified(program, is_whole(*condition, true) ? branch->body : branch->otherwise, ending));
        return;
    }
    settle_repeated_tests(program, *condition, branch->body);
    branch->body = simplified(program, branch->body, ending);
    branch->otherwise = simplified(program, branch->otherwise, ending);
    if (branch->body.count == 0) {
        *condition = make_not(program, *condition);
        branch->body = branch->otherwise;
        branch->otherwise = (Block){0};
    }
    const Statement *inner = branch->body.count == 1 && branch->otherwise.count == 0 ? branch->body.items[0] : NULL;
    if (inner != NULL && inner->kind == STATEMENT_IF && inner->otherwise.count == 0 && !branch->is_tightening &&
        !inner->is_tightening) {
        Expressions conjuncts = conjuncts_of(program, inner->operands.items[0]);
        EACH (Expression *, conjunct, conjuncts)
            *condition = make_test(program, OP_AND, *condition, conjunct);
        branch->body = inner->body;
    }
    if (branch->body.count == 0)
        keep_checks(program, output, branch->operands);
    else if (!joins_as_choice(program, output, branch) && !joins_as_condition(output, branch))
        PUSH(program->arena, *output, branch);
}

static void simplify_labelled(Program *program, Block *output, Statement *statement, const Ending *ending)
{
    Ending own = {statement->label, ending, ending != NULL ? ending->depth : 0};
    statement->body = simplified(program, statement->body, statement->label != NULL ? &own : ending);
    if (statement->label != NULL && block_leaves(statement->body, statement->label))
        PUSH(program->arena, *output, statement);
    else
        add_block(program, output, statement->body);
}

static bool never_turns(const Statement *loop)
{
    Expression **bounds = loop->operands.items;
    if (loop->kind == STATEMENT_ENTITIES)
        return loop->roles.count == 0;
    return loop->kind == STATEMENT_RANGE && is_constant(bounds[0]) && is_constant(bounds[1]) &&
           bounds[0]->constant.integer >= bounds[1]->constant.integer;
}

static void simplify_other(Program *program, Block *output, Statement *statement)
{
    if (never_turns(statement))
        return;
    statement->body = simplified(program, statement->body, NULL);
    if (is_loop(statement) && statement->body.count == 0 && statement->kind != STATEMENT_FOREVER)
        keep_checks(program, output, statement->kind == STATEMENT_RANGE ? statement->operands : NO_OPERANDS);
    else
        PUSH(program->arena, *output, statement);
}

static void simplify_statement(Program *program, Block *output, Statement *statement, const Ending *ending)
{
    if (statement->kind == STATEMENT_SIFT)
        statement->otherwise = simplified(program, statement->otherwise, NULL);
    if (statement->kind != STATEMENT_ASSIGN)
        simplify_operands(program, statement, 0);
    switch (statement->kind) {
    case STATEMENT_LET:
        simplify_let(program, output, statement);
        break;
    case STATEMENT_ASSIGN:
        simplify_assignment(program, output, statement);
        break;
    case STATEMENT_EVALUATE:
        if (!is_droppable(program, statement->operands.items[0]))
            PUSH(program->arena, *output, statement);
        break;
    case STATEMENT_IF:
        simplify_if(program, output, statement, ending);
        break;
    case STATEMENT_BLOCK:
        simplify_labelled(program, output, statement, ending);
        break;
    case STATEMENT_LEAVE:
        if (!ends_here(ending, statement->label))
            PUSH(program->arena, *output, statement);
        break;
    default:
        simplify_other(program, output, statement);
        break;
    }
}

static bool jumps_to_ending(Block block, const Ending *ending)
{
    return block.count > 0 && LAST(block)->kind == STATEMENT_LEAVE && ends_here(ending, LAST(block)->label);
}

/* A comment names the rule whose body follows, so it goes when that body comes to nothing. */
static void drop_last_comment(Block *output)
{
    size_t at = output->count;
    while (at > 0 && output->items[at - 1]->kind == STATEMENT_LET)
        at--;
    if (at == 0 || output->items[at - 1]->kind != STATEMENT_COMMENT)
        return;
    for (; at < output->count; at++)
        output->items[at - 1] = output->items[at];
    output->count--;
}

static Block simplified(Program *program, Block block, const Ending *ending)
{
    Block output = {0};
    EACH (Statement *, statement, block) {
        Block rest = block_from(block, statement_index + 1, block.count);
        if (ending != NULL && statement->kind == STATEMENT_IF && jumps_to_ending(statement->body, ending) &&
            ending->depth < DEEPEST_BRANCHING) {
            add_block(program, &statement->otherwise, rest);
            simplify_statement(program, &output, statement, &(Ending){ending->label, ending->outer, ending->depth + 1});
            break;
        }
        bool is_last = rest.count == 0 || statement->kind == STATEMENT_LEAVE;
        size_t start = output.count;
        simplify_statement(program, &output, statement, is_last ? ending : NULL);
        if (output.count == start && statement->kind != STATEMENT_LET)
            drop_last_comment(&output);
        if (is_last || block_ends(block_from(output, start, output.count)))
            break;
    }
    return output.count == 1 && output.items[0]->kind == STATEMENT_COMMENT ? (Block){0} : output;
}

void simplify_block(Program *program, Block *block)
{
    *block = simplified(program, *block, NULL);
}
