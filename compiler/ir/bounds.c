#include "ir/bounds.h"

#include "base/limits.h"
#include "ir/build.h"
#include "ir/effects.h"
#include "ir/rows.h"
#include "ir/walk.h"

#include <string.h>

enum {
    AFFORDABLE_EVENT_BYTES = 1 << 20,
    AFFORDABLE_QUERY_BYTES = 8 << 20,
    LARGEST_SOURCE_FACTOR = 16,
    /* For when a `while`, a range or the host decides how many rows there are. */
    GUESSED_EVENTS = 4096,
    GUESSED_ROWS = 65536,
};

typedef struct Bound {
    int64_t worst;
    int64_t largest_source;
    bool has_slack; /* one of its sources has */
} Bound;

/* Counts the emits to a list, or the runs of a ROW. */
typedef struct Counting {
    Program *program;
    const List *list;
    const Statement *row;
    struct Known *known;
} Counting;

struct Known {
    const Function *function;
    Bound bound;
    struct Known *next;
};

static void size_list(Program *program, List *list);

static int64_t larger(int64_t left, int64_t right)
{
    return left > right ? left : right;
}

static int64_t smaller(int64_t left, int64_t right)
{
    return left < right ? left : right;
}

int64_t bounded_product(int64_t left, int64_t right)
{
    return right != 0 && left > UNBOUNDED / right ? UNBOUNDED : left * right;
}

static int64_t list_turns(Program *program, List *list)
{
    if (list->kind == LIST_SCRATCH)
        return list->capacity > 0 ? list->capacity : UNBOUNDED;
    size_list(program, list);
    if (list->sizing != FINISHED)
        return UNBOUNDED;
    return (int64_t)list->capacity * (list->carries ? 2 : 1);
}

int64_t loop_turns(Program *program, const Statement *loop)
{
    Expression **operands = loop->operands.items;
    int64_t rows = 0;
    if (loop->table != NULL)
        return loop->table->capacity;
    if (loop->list != NULL)
        return list_turns(program, loop->list);
    switch (loop->kind) {
    case STATEMENT_RANGE:
        if (!is_constant(operands[0]) || !is_constant(operands[1]))
            return UNBOUNDED;
        return larger((int64_t)operands[1]->constant.integer - operands[0]->constant.integer, 0);
    case STATEMENT_ENTITIES:
        EACH (uint32_t, role, loop->roles)
            rows += role_table(program, role)->capacity;
        return rows;
    case STATEMENT_CELLS:
        return is_constant(operands[0]) ? (int64_t)strlen(operands[0]->constant.text) : UNBOUNDED;
    default:
        return UNBOUNDED;
    }
}

static Bound either_bound(Bound left, Bound right)
{
    return (Bound){larger(left.worst, right.worst), larger(left.largest_source, right.largest_source),
                   left.has_slack || right.has_slack};
}

static Bound add_bounds(Bound left, Bound right)
{
    Bound sum = either_bound(left, right);
    sum.worst = smaller(left.worst + right.worst, UNBOUNDED);
    return sum;
}

/* A source with slack counts for less, or the factor would compound along a chain of events. */
static Bound repeat_bound(Program *program, Bound body, const Statement *loop)
{
    int64_t turns = loop_turns(program, loop);
    bool has_slack = loop->list != NULL && loop->list->has_slack;
    int64_t source = has_slack ? (turns + LARGEST_SOURCE_FACTOR - 1) / LARGEST_SOURCE_FACTOR : turns;
    body.worst = bounded_product(body.worst, turns);
    return either_bound(body, (Bound){0, turns < UNBOUNDED ? source : 0, has_slack});
}

static Bound count_block(Counting *counting, Block block);

static Bound count_function(Counting *counting, Function *function)
{
    if (counting->list == NULL || !set_has(function_effects(counting->program, function).writes, counting->list->id))
        return (Bound){0};
    for (const struct Known *known = counting->known; known != NULL; known = known->next)
        if (known->function == function)
            return known->bound;
    struct Known *known = NEW(counting->program->arena, struct Known);
    known->function = function;
    known->bound = count_block(counting, function->body);
    known->next = counting->known;
    counting->known = known;
    return known->bound;
}

static Bound count_statement(Counting *counting, const Statement *statement)
{
    if (statement == counting->row || (statement->kind == STATEMENT_EMIT && statement->list == counting->list))
        return (Bound){.worst = 1};
    Bound body = count_block(counting, statement->body);
    Bound otherwise = count_block(counting, statement->otherwise);
    Bound bound = statement->kind == STATEMENT_IF ? either_bound(body, otherwise) : add_bounds(body, otherwise);
    if (is_loop(statement) && bound.worst > 0)
        bound = repeat_bound(counting->program, bound, statement);
    EACH (Expression *, operand, statement->operands)
        if (operand->kind == EXPRESSION_CALL)
            bound = add_bounds(bound, count_function(counting, operand->function));
    return bound;
}

static Bound count_block(Counting *counting, Block block)
{
    Bound total = {0};
    EACH (Statement *, statement, block)
        total = add_bounds(total, count_statement(counting, statement));
    return total;
}

static int32_t room_for(Bound bound, int64_t affordable, int64_t guess)
{
    int64_t enough = larger(LARGEST_SOURCE_FACTOR * bound.largest_source, guess);
    return (int32_t)smaller(bound.worst <= affordable ? bound.worst : smaller(bound.worst, enough),
                            LIMIT_LIST_CAPACITY);
}

static Bound count_emits(Program *program, const List *list)
{
    Counting counting = {.program = program, .list = list};
    Bound bound = count_function(&counting, program->set_up);
    Bound by_tests = {0};
    Turns turns = list->kind == LIST_CHANNEL ? program->frame : program->tick;
    EACH (uint32_t, position, list->emitters)
        bound = add_bounds(bound, count_function(&counting, turns.items[position]->function));
    if (!list->has_other_emitters)
        return bound;
    EACH (Function *, test, program->tests)
        by_tests = either_bound(by_tests, count_function(&counting, test));
    EACH (Function *, function, program->functions)
        if (function->is_export && count_function(&counting, function).worst > 0)
            bound = add_bounds(bound, either_bound((Bound){.worst = UNBOUNDED}, count_function(&counting, function)));
    return add_bounds(bound, by_tests);
}

static bool has_paused_reader(const Program *program, const List *list)
{
    EACH (Reader, reader, list->readers)
        if (turn_of(program, reader.rule)->pauses.count > 0)
            return true;
    return false;
}

static void size_list(Program *program, List *list)
{
    if (list->sizing != NOT_STARTED)
        return;
    list->sizing = IN_PROGRESS;
    Bound bound = count_emits(program, list);
    if (list->has_declared_capacity || list->is_sized)
        list->capacity = list->carries ? list->capacity : (int32_t)smaller(list->capacity, bound.worst);
    else
        list->capacity =
            room_for(bound, AFFORDABLE_EVENT_BYTES / type_bytes(list->row, program->text_capacity), GUESSED_EVENTS);
    /* Events that wait for a paused logic pile up over any number of ticks. */
    if (!list->has_declared_capacity && !list->is_sized && bound.worst > 0 && has_paused_reader(program, list))
        list->capacity = (int32_t)larger(list->capacity, GUESSED_EVENTS);
    if (!list->has_declared_capacity && !list->is_sized)
        list->has_slack = bound.has_slack || (bound.worst > list->capacity && bound.largest_source > 0);
    list->is_sized = true;
    list->cannot_fill = bound.worst <= list->capacity && !list->carries;
    list->sizing = FINISHED;
}

static int32_t scratch_room(const Function *function, Bound bound, int64_t row_bytes)
{
    if (function->declared_room > 0)
        return (int32_t)smaller(function->declared_room, bound.worst);
    return room_for(bound, AFFORDABLE_QUERY_BYTES / row_bytes, bound.worst == UNBOUNDED ? GUESSED_ROWS : 0);
}

static void size_query(Program *program, const Function *function, Statement *query)
{
    Statement *row = query_row(query);
    Counting counting = {.program = program, .row = row};
    Bound bound = count_block(&counting, query->body);
    if (query->operands.count > 0 && row->operands.count == 0 && is_constant(query->operands.items[0]))
        bound.worst = smaller(bound.worst, larger(query->operands.items[0]->constant.integer, 0));
    int64_t row_bytes = 4;
    Locals captured = captured_locals(program, query);
    EACH (Local *, local, captured)
        row_bytes += type_bytes(local->type, program->text_capacity);
    query->room = scratch_room(function, bound, row_bytes);
}

static void size_scratch(Program *program, const Function *function, Block block)
{
    EACH (Statement *, statement, block) {
        if (statement->kind == STATEMENT_CLEAR) {
            List *list = statement->list;
            Counting counting = {.program = program, .list = list};
            Bound bound = count_block(&counting, block);
            int64_t row_bytes = type_bytes(list->row, program->text_capacity);
            list->capacity = scratch_room(function, bound, row_bytes);
        }
        size_scratch(program, function, statement->body);
        size_scratch(program, function, statement->otherwise);
        if (statement->kind == STATEMENT_QUERY)
            size_query(program, function, statement);
    }
}

void size_lists(Program *program)
{
    const Numbers *in_tick = writers_among(program, program->tick), *in_frame = writers_among(program, program->frame);
    Set elsewhere = writes_between_ticks(program);
    EACH (List *, list, program->lists) {
        list->sizing = NOT_STARTED;
        list->emitters = (list->kind == LIST_CHANNEL ? in_frame : in_tick)[list->id];
        list->has_other_emitters = set_has(elsewhere, list->id);
    }
    EACH (List *, list, program->lists)
        size_list(program, list);
}

void size_queries(Program *program)
{
    EACH (Function *, function, program->functions)
        size_scratch(program, function, function->body);
}
