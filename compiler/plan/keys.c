#include "plan/keys.h"

/* Found by search: with the lookup's own multiplier, the cells of square boards 16 to 500 wide rarely share a slot. */
enum { MIXER = 0x2F3FEFC5 };

typedef struct Finder {
    Program *program;
    const Local *own;
    Chain chain;
} Finder;

static bool is_safe_row(const Expression *row, const Local *own, bool allows_locals)
{
    if (is_operation(row, OP_ROW) || is_operation(row, OP_ENTITY))
        return is_safe_row(LAST(row->operands), own, allows_locals);
    if (row->kind == EXPRESSION_LOCAL)
        return row->local == own || (allows_locals && !row->type->is_optional);
    return is_constant(row) && row->type == &type_int;
}

/* Only an assignment or a spawn marks an index as stale, and these change without either. */
static bool changes_unseen(const Expression *node)
{
    if (node->kind == EXPRESSION_COLUMN)
        return node->column->table == NULL && node->column->field->is_hidden;
    return node->kind == EXPRESSION_COUNT || node->kind == EXPRESSION_LIVING || node->kind == EXPRESSION_ROOM ||
           is_operation(node, OP_TICKS) || is_operation(node, OP_ALIVE) || is_operation(node, OP_IN_TABLE);
}

static bool make_safe(Program *program, Expression *node, const Local *own, bool allows_locals)
{
    if (node->kind == EXPRESSION_LOCAL)
        return node->local == own || allows_locals;
    if (node->kind == EXPRESSION_CALL || (!allows_locals && changes_unseen(node)))
        return false;
    if ((node->kind == EXPRESSION_COLUMN || node->kind == EXPRESSION_FIELD || node->kind == EXPRESSION_ITEM) &&
        node->operands.count > 0)
        return is_safe_row(node->operands.items[0], own, allows_locals) && is_cheap(node) &&
               !expression_effects(program, node).can_fault;
    if (node->site == NULL)
        return true;
    Operation operation = node->operation;
    node->site = NULL;
    node->form = FORM_WRAPPED;
    return operation == OP_ADD || operation == OP_SUBTRACT || operation == OP_MULTIPLY || operation == OP_ABS ||
           operation == OP_INDEX || (operation >= OP_FLOOR && operation <= OP_ROUND);
}

Expression *speculative(Program *program, Expression *expression, const Local *own, bool allows_locals)
{
    Expression *copy = expression != NULL ? clone_expression(program, expression) : NULL;
    Expressions nodes = copy != NULL ? expressions_under(program, copy) : NO_OPERANDS;
    EACH (Expression *, node, nodes)
        if (!make_safe(program, node, own, allows_locals))
            return NULL;
    return copy;
}

/* Each of these is NULL unless the expression belongs to that side alone. */
static Expression *as_key(const Finder *finder, Expression *expression)
{
    return speculative(finder->program, expression, finder->own, false);
}

static Expression *as_probe(const Finder *finder, Expression *expression)
{
    return mentions(expression, finder->own) ? NULL : speculative(finder->program, expression, NULL, true);
}

/* Splits the operands of a symmetric test, `width` from each side, into the row's and the outside's. */
static bool split_sides(const Finder *finder, const Expression *test, size_t width, size_t taken, Expression **key,
                        Expression **probe)
{
    for (size_t own = 0; own < 2; own++) {
        bool fits = true;
        bool uses_row = false;
        for (size_t at = 0; fits && at < taken; at++) {
            key[at] = as_key(finder, test->operands.items[own * width + at]);
            probe[at] = as_probe(finder, test->operands.items[(1 - own) * width + at]);
            fits = key[at] != NULL && probe[at] != NULL;
            uses_row |= fits && mentions(key[at], finder->own);
        }
        if (fits && uses_row)
            return true;
    }
    return false;
}

static Expression *float_operation(Program *program, Operation operation, Expression *left, Expression *right)
{
    return make_operation(program, operation, &type_float,
                          OPERANDS(clone_expression(program, left), clone_expression(program, right)));
}

static Expressions box_of(Program *program, Expression *low_x, Expression *low_y, Expression *high_x,
                          Expression *high_y)
{
    Expressions box = {0};
    Expression *edges[] = {low_x, low_y, high_x, high_y};
    for (size_t at = 0; at < COUNT_OF(edges); at++)
        PUSH(program->arena, box, edges[at]);
    return box;
}

static Expressions spanned_box(Program *program, Expression **spans)
{
    return box_of(program, spans[0], spans[2], float_operation(program, OP_ADD, spans[0], spans[1]),
                  float_operation(program, OP_ADD, spans[2], spans[3]));
}

static Expressions reach_box(Program *program, Expression **point, Expression *radius)
{
    return box_of(program, float_operation(program, OP_REACH_LOW, point[0], radius),
                  float_operation(program, OP_REACH_LOW, point[1], radius),
                  float_operation(program, OP_REACH_HIGH, point[0], radius),
                  float_operation(program, OP_REACH_HIGH, point[1], radius));
}

/* In three dimensions the first two axes find the candidates, and the third stays a test. */
static bool by_overlaps(const Finder *finder, Expressions tests, Search *search)
{
    Program *program = finder->program;
    Expression *key[4];
    Expression *probe[4];
    *search = (Search){.kind = INDEX_SPACE, .by = "overlaps"};
    size_t axes = 0;
    EACH (Expression *, test, tests) {
        if (axes == 2 || !is_operation(test, OP_OVERLAP) ||
            !split_sides(finder, test, 2, 2, key + 2 * axes, probe + 2 * axes))
            continue;
        axes++;
        if (!has_checks(test))
            PUSH(program->arena, search->settled, finder->chain.conjuncts.items[test_index]);
    }
    if (axes < 2)
        return false;
    search->key = spanned_box(program, key);
    search->probe = spanned_box(program, probe);
    return true;
}

/* A little over its size, so that the two sides of a sum cover the sum however that was rounded. */
static Expression *generous(Program *program, Expression *radius)
{
    return float_operation(program, OP_MULTIPLY, make_operation(program, OP_ABS, &type_float, OPERANDS(radius)),
                           make_float(program, 1.001F));
}

/* Shares the radius between the two boxes. An even share lets one set of boxes serve both sides of a self-join. */
static bool split_radius(const Finder *finder, Expression *radius, Expression **key, Expression **probe)
{
    Program *program = finder->program;
    *key = as_key(finder, radius);
    *probe = as_probe(finder, radius);
    if (*key != NULL && *probe != NULL) {
        *key = *probe = float_operation(program, OP_MULTIPLY, *key, make_float(program, 0.5F));
        return true;
    }
    if (*key != NULL || *probe != NULL) {
        *(*key == NULL ? key : probe) = make_float(program, 0);
        return true;
    }
    if (!is_operation(radius, OP_ADD) || !split_sides(finder, radius, 1, 1, key, probe))
        return false;
    *key = generous(program, *key);
    *probe = generous(program, *probe);
    return true;
}

static bool by_within(const Finder *finder, Expressions tests, Search *search)
{
    Expression *key[3];
    Expression *probe[3];
    EACH (Expression *, test, tests) {
        if (!is_operation(test, OP_WITHIN) || !split_sides(finder, test, test->operands.count / 2, 2, key, probe) ||
            !split_radius(finder, LAST(test->operands), &key[2], &probe[2]))
            continue;
        *search = (Search){.kind = INDEX_SPACE, .by = "within"};
        search->key = reach_box(finder->program, key, key[2]);
        search->probe = reach_box(finder->program, probe, probe[2]);
        return true;
    }
    return false;
}

static void mix_in(Program *program, Expressions *hash, Expression *value)
{
    /* A rank is the same for both zeros, which are equal. */
    if (value->type != &type_int)
        value = make_operation(program, value->type == &type_float ? OP_RANK : OP_CAST, &type_int, OPERANDS(value));
    if (hash->count == 0)
        PUSH(program->arena, *hash, value);
    else
        hash->items[0] = make_wrapped(
            program, OP_ADD, make_wrapped(program, OP_MULTIPLY, hash->items[0], make_int(program, MIXER)), value);
}

/* A comparison with a constant, or of a bool, leaves too many rows alike to be worth an index by itself. */
static bool by_equality(const Finder *finder, Expressions tests, Search *search)
{
    *search = (Search){.kind = INDEX_LOOKUP, .by = "=="};
    EACH (Expression *, test, tests) {
        Expression *key = NULL;
        Expression *probe = NULL;
        TypeKind kind = is_operation(test, OP_EQUAL) ? test->operands.items[0]->type->kind : TYPE_VOID;
        bool is_hashable = kind == TYPE_INT || kind == TYPE_FLOAT || kind == TYPE_ENUM || kind == TYPE_ENTITY;
        if (!is_hashable || !split_sides(finder, test, 1, 1, &key, &probe) || is_constant(probe))
            continue;
        mix_in(finder->program, &search->key, key);
        mix_in(finder->program, &search->probe, probe);
    }
    return search->key.count > 0;
}

/* Rows keep their numbers in a table that nothing is despawned from, so a reference to one changes only by a write. */
static bool compares_steady_references(Program *program, const Expression *test)
{
    if (!is_operation(test, OP_EQUAL) || test->operands.items[0]->type->kind != TYPE_ENTITY)
        return false;
    EACH (Expression *, side, test->operands) {
        Set roles = type_roles(program->arena, side->type);
        EACH (uint32_t, role, roles)
            if (role_table(program, role)->is_despawned)
                return false;
    }
    return true;
}

bool find_search(Program *program, const Statement *loop, Search *search)
{
    Finder finder = {program, loop->locals.items[0], chain_of(program, loop->body)};
    Expressions tests = {0};
    EACH (Expression *, conjunct, finder.chain.conjuncts) {
        Expression *test = expand_lets(program, conjunct, finder.chain.lets);
        if (test == NULL)
            break;
        /* Only an event's own arguments may be tested first: a later conjunct could rely on any other test. */
        bool is_last = guards_access(test, finder.own) && !(loop->list != NULL && mentions(test, finder.own));
        if (!is_last || compares_steady_references(program, test))
            PUSH(program->arena, tests, test);
        if (is_last)
            break;
    }
    return by_overlaps(&finder, tests, search) || by_within(&finder, tests, search) ||
           by_equality(&finder, tests, search);
}
