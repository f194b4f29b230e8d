#include "compose/compose.h"

#include "compose/composer.h"
#include "ir/bounds.h"

static bool is_wanted(FunctionKind kind, Extras extras)
{
    if (kind == FUNCTION_TEST)
        return extras.tests;
    return (kind != FUNCTION_ALWAYS && kind != FUNCTION_GOAL) || extras.tests || extras.goals;
}

static void leave_out_tests(Program *program, Extras extras)
{
    Functions functions = {0};
    Fields variables = {0};
    EACH (Function *, function, program->functions)
        if (is_wanted(function->kind, extras))
            PUSH(program->arena, functions, function);
    EACH (Field *, variable, program->variables)
        if (!variable->is_for_tests)
            PUSH(program->arena, variables, variable);
    program->functions = functions;
    program->variables = variables;
    program->tests = (Functions){0};
    if (extras.goals)
        return;
    program->always = (Functions){0};
    EACH (List *, list, program->lists)
        list->log = NULL;
}

static void add_storage(Program *program)
{
    EACH (Table *, table, program->tables)
        EACH (Field *, field, table->fields)
            if (field->computed == NULL)
                field_add_columns(program, field);
    EACH (Field *, variable, program->variables)
        if (variable->columns[0] == NULL)
            field_add_columns(program, variable);
    Lists lists = {0};
    EACH (List *, list, program->lists) {
        PUSH(program->arena, lists, list);
        if (list->kind != LIST_EVENT)
            continue;
        if (list->is_export || list->log != NULL) {
            List *log = event_log(program, list);
            log->capacity = list->capacity;
            log->has_declared_capacity = list->has_declared_capacity;
            PUSH(program->arena, lists, log);
        }
        list->is_export = false;
        list->carries = true;
    }
    program->lists = lists;
}

/* What an accessor calls: the field, read as the game would read it. */
static void add_getter(Composer *composer, Field *field)
{
    Program *program = composer->program;
    Table *table = field->table;
    uint32_t role = table->first_role + (uint32_t)field->part;
    Access *access = NEW(program->arena, Access);
    *access = (Access){field->name, table->name, set_of(program->arena, role),
                       arena_copy(program->arena, &field, sizeof(Field *))};
    const char *name = string_format(program->arena, "get %s %s", table->name, field_full_name(program, field));
    Function *getter = function_new(program, FUNCTION_HELPER, name, NULL, field->type);
    Local *row = local_new(program, "row", &type_int);
    Expression *read = make_expression(program, EXPRESSION_FIELD, field->type,
                                       OPERANDS(make_entity(program, role, make_local(program, row))));
    read->access = access;
    PUSH(program->arena, getter->parameters, row);
    add_statement(program, &getter->body, STATEMENT_RETURN, OPERANDS(read));
    compose_function(composer, getter, field->span);
    field->getter = getter;
}

static void compose_routines(Composer *composer)
{
    Program *program = composer->program;
    EACH (Function *, function, program->functions) {
        if (function->is_export && type_holds(function->result, TYPE_ENTITY))
            function->held_result =
                hidden_variable(program, string_format(program->arena, "%s_result", function->name), function->result);
        if (function->is_extern)
            composer->uncertain_roles =
                set_union(program->arena, composer->uncertain_roles, type_roles(program->arena, function->result));
        if (function->kind == FUNCTION_FIELD)
            compose_computed(composer, function, function->span);
        else
            compose_function(composer, function, function->span);
    }
    EACH (Table *, table, program->tables)
        EACH (Field *, field, table->fields)
            if (!field->is_hidden && (field->computed != NULL || field->own_lets.count > 0))
                add_getter(composer, field);
}

static void assign_blame(Program *program, Turns turns)
{
    EACH (Turn *, turn, turns) {
        Functions callees = callees_of(program, turn->function->body);
        EACH (Function *, callee, callees)
            turn->blames |= function_effects(program, callee).can_fault;
    }
}

static void note_read_events(Program *program)
{
    EACH (List *, list, program->lists)
        if (list->kind == LIST_EVENT && list->readers.count > 0)
            PUSH(program->arena, program->read_events, list);
}

bool compose_program(Program *program, Extras extras, Diagnostics *diagnostics)
{
    Composer composer = {.program = program, .diagnostics = diagnostics, .with_tests = extras.tests || extras.goals};
    if (!extras.tests)
        leave_out_tests(program, extras);
    if (extras.goals)
        watch_rules(program, extras.firing_log);
    else
        program->goals = (Functions){0};
    add_storage(program);
    compose_routines(&composer);
    if (diagnostics->error_count == 0)
        compose_set_up(&composer);
    if (diagnostics->error_count > 0)
        return false;
    keep_reachable_functions(program);
    size_tables(&composer);
    check_permissions(&composer);
    order_shows(&composer);
    if (diagnostics->error_count > 0)
        return false;
    note_read_events(program);
    mark_fixed_columns(program);
    store_literals_as_numbers(program);
    forget_effects(program);
    assign_blame(program, program->tick);
    assign_blame(program, program->frame);
    size_lists(program);
    size_queries(program);
    check_state_size(&composer);
    return diagnostics->error_count == 0;
}
