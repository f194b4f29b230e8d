/* One C function for each routine, with the author's names. */
#include "print/printer.h"

#include <stdlib.h>
#include <string.h>

const char *function_name(Printer *printer, const Function *function)
{
    static const char *const words[] = {
        [FUNCTION_FN] = "fn",           [FUNCTION_REACTION] = "reaction", [FUNCTION_FIELD] = "field",
        [FUNCTION_RULE] = "rule",       [FUNCTION_SHOW] = "show",         [FUNCTION_START] = "run",
        [FUNCTION_CONDITION] = "holds", [FUNCTION_TEST] = "test",         [FUNCTION_ALWAYS] = "always",
        [FUNCTION_GOAL] = "goal"};
    const char *known = memo_get(&printer->names, (MemoKey){NULL, function, "function"});
    if (known != NULL)
        return known;
    if (function->kind == FUNCTION_HELPER)
        return file_name(printer, function, "function", "%s", function->name);
    /* A condition has no name, so its text stands for one. */
    const char *name = function->kind == FUNCTION_CONDITION ? function->header : function->name;
    return file_name(printer, function, "function", "%s_%.80s", words[function->kind],
                     layered(printer, function->kind == FUNCTION_FIELD ? NULL : function->layer, name));
}

/* C compilers do not count `x += 1` as a use of `x`. */
static bool adds_to_itself(const Statement *assignment)
{
    const Expression *place = assignment->operands.items[0], *value = assignment->operands.items[1];
    return place->kind == EXPRESSION_LOCAL && value->kind == EXPRESSION_OPERATION && value->operands.count == 2 &&
           is_local(value->operands.items[0], place->local);
}

static void count_reads(Program *program, const Function *function)
{
    Block statements = statements_in(program, function->body);
    Expressions expressions = expressions_in(program, function->body);
    EACH (Local *, parameter, function->parameters)
        parameter->reads = 0;
    EACH (Statement *, statement, statements)
        EACH (Local *, local, statement->locals)
            local->reads = 0;
    EACH (Expression *, expression, expressions)
        if (expression->kind == EXPRESSION_LOCAL)
            expression->local->reads++;
    EACH (Statement *, statement, statements) {
        Expression *root = statement->kind == STATEMENT_ASSIGN ? place_root(statement->operands.items[0]) : NULL;
        if (root != NULL && root->kind == EXPRESSION_LOCAL)
            root->local->reads -= adds_to_itself(statement) ? 2 : 1;
        /* A folded column takes no argument. */
        EACH (Expression *, value, statement->operands) {
            if (statement->kind != STATEMENT_SPAWN || statement->table->columns.items[value_index]->constant == NULL)
                continue;
            Expressions unprinted = expressions_under(program, value);
            EACH (Expression *, part, unprinted)
                if (part->kind == EXPRESSION_LOCAL)
                    part->local->reads--;
        }
    }
}

static Output print_body(Printer *printer, const Function *function, Strings *parameters)
{
    Output body = {.depth = 1};
    Output *outer = printer->output;
    printer->output = &body;
    count_reads(printer->program, function);
    EACH (Local *, parameter, function->parameters) {
        const char *name = local_name(printer, parameter->name);
        PUSH(printer->arena, *parameters, c_parameter(printer, parameter->type, name));
        parameter->c_name = parameter->type->kind >= TYPE_STRUCT ? text_of(printer, "*%s", name) : name;
        if (parameter->reads == 0 && !function->is_extern)
            line(printer, "(void)%s;", name);
    }
    if (function->is_extern)
        print_extern_body(printer, function);
    print_block(printer, function->body, (Tail){.ends_function = function->result == &type_void});
    printer->output = outer;
    return body;
}

static void print_function(Printer *printer, const Function *function)
{
    static const char *const implicit[][2] = {
        {"game", "$_state *game"}, {"frame", "$_frame *frame"}, {"context", "void *context"}};
    printer->frame = (Frame){.function = function};
    Strings own = {0};
    Strings parameters = {0};
    Output body = print_body(printer, function, &own);
    for (size_t at = 0; at < COUNT_OF(implicit); at++)
        if (uses_name(&body, implicit[at][0])) {
            add_fact(printer, function, implicit[at][0]);
            PUSH(printer->arena, parameters, text_of(printer, implicit[at][1], ""));
        }
    EACH (const char *, parameter, own)
        PUSH(printer->arena, parameters, parameter);
    comment(printer, function->header);
    mark_origin(printer, function->span);
    printer->frame = (Frame){0};
    const char *name = function_name(printer, function);
    open_function(printer, "%s %s(%s)", function->is_inline ? "AST_INLINE" : "static",
                  returns_in_place(printer, function)
                      ? text_of(printer, "const %s *%s", c_type(printer, function->result), name)
                      : text_of(printer, "%s %s", c_type(printer, function->result), name),
                  parameters.count > 0 ? string_join(printer->arena, parameters, ", ") : "void");
    append_output(printer, &body);
    close_function(printer);
}

/* Every extern is declared for the host, but one that the game never calls needs no wrapper. */
void print_functions(Printer *printer)
{
    EACH (Function *, function, printer->program->functions)
        if (!function->is_extern || has_fact(printer, function, "is called"))
            print_function(printer, function);
}

typedef struct Placing {
    Function *function;
    bool is_the_games;
    size_t number;
} Placing;
typedef VECTOR(Placing) Placings;

static int compare_placings(const void *left_placing, const void *right_placing)
{
    const Placing *left = left_placing, *right = right_placing;
    if (left->is_the_games != right->is_the_games)
        return left->is_the_games ? 1 : -1;
    if (left->function->span.start != right->function->span.start)
        return left->function->span.start < right->function->span.start ? -1 : 1;
    int by_name = strcmp(left->function->name, right->function->name);
    return by_name != 0 ? by_name : left->number < right->number ? -1 : 1;
}

/* Adds each in source order, lower layers first, after those that it calls. */
static void place_functions(Printer *printer, Functions functions, Functions *placed)
{
    Placings placings = {0};
    EACH (Function *, function, functions)
        PUSH(printer->arena, placings, (Placing){function, is_the_games(printer->program, function), function_index});
    if (placings.count > 1)
        qsort(placings.items, placings.count, sizeof(Placing), compare_placings);
    EACH (Placing, placing, placings) {
        if (has_fact(printer, placing.function, "is placed"))
            continue;
        add_fact(printer, placing.function, "is placed");
        Functions called = {0};
        Expressions expressions = expressions_in(printer->program, placing.function->body);
        EACH (Expression *, call, expressions)
            if (call->kind == EXPRESSION_CALL) {
                add_fact(printer, call->function, "is called");
                PUSH(printer->arena, called, call->function);
            }
        place_functions(printer, called, placed);
        PUSH(printer->arena, *placed, placing.function);
    }
}

void order_functions(Printer *printer)
{
    Functions placed = {0};
    place_functions(printer, printer->program->functions, &placed);
    printer->program->functions = placed;
}
