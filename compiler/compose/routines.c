/* Translating whole routines, callees first. */
#include "compose/composer.h"

static Local *part_local(Program *program, const Local *local, size_t component)
{
    const char *name = local->name;
    if (local->type->kind == TYPE_VECTOR)
        name = string_format(program->arena, "%s_%s", name, local->type->members.items[component].name);
    Local *part = local_new(program, name, type_component(local->type));
    part->is_mutable = local->is_mutable;
    part->is_temporary = local->is_temporary;
    return part;
}

void declare_parts(Composer *composer, Block *block, Local *local, Parts values)
{
    EACH (Expression *, value, values) {
        Local *part = part_local(composer->program, local, value_index);
        add_let(composer->program, block, part, value);
        local->parts[value_index] = make_local(composer->program, part);
    }
}

Window window_of(Composer *composer, List *list)
{
    Program *program = composer->program;
    Translation *translation = composer->translation;
    if (list->kind != LIST_EVENT)
        return (Window){list, make_int(program, 0), make_count(program, list)};
    EACH (Window, window, translation->windows)
        if (window.list == list)
            return window;
    const char *name = string_format(program->arena, "%s_seen_by_%s", list->name, translation->function->name);
    Column *cursor = hidden_variable(program, name, &type_int)->columns[0];
    PUSH(program->arena, list->readers, (Reader){translation->function, cursor});
    Window window = {.list = list};
    window.first = add_temporary(program, &translation->prologue, "first", make_column(program, cursor, NULL));
    window.end = add_temporary(program, &translation->prologue, "end", make_count(program, list));
    add_assign(program, &translation->prologue, make_column(program, cursor, NULL),
               clone_expression(program, window.end));
    PUSH(program->arena, translation->windows, window);
    return window;
}

static void translate_parameters(Composer *composer, Function *function, Locals typed)
{
    Program *program = composer->program;
    function->parameters = (Locals){0};
    EACH (Local *, parameter, typed) {
        /* The host passes vectors whole. */
        if (function->is_export || function->is_extern) {
            PUSH(program->arena, function->parameters, local_new(program, parameter->name, parameter->type));
            Parts parts = split_vector(program, make_local(program, LAST(function->parameters)));
            EACH (Expression *, part, parts)
                parameter->parts[part_index] = part;
            continue;
        }
        for (size_t at = 0; at < type_component_count(parameter->type); at++) {
            PUSH(program->arena, function->parameters, part_local(program, parameter, at));
            parameter->parts[at] = make_local(program, LAST(function->parameters));
        }
    }
}

static void translate_routine(Composer *composer, Function *function)
{
    Translation translation = {.function = function};
    Translation *outer = composer->translation;
    composer->translation = &translation;
    translate_parameters(composer, function, function->parameters);
    Block body = {0};
    translate_block(composer, &body, function->body);
    function->body = translation.prologue;
    add_block(composer->program, &function->body, body);
    composer->translation = outer;
}

static bool begin(Composer *composer, Function *function, Span use)
{
    use = use.start != 0 ? use : function->span;
    if (function->composing == IN_PROGRESS) {
        report_error(composer->diagnostics, use, "`%s` %s itself, and there is no recursion", function->name,
                     function->kind == FUNCTION_FIELD ? "depends on" : "calls");
        report_hint(composer->diagnostics,
                    function->kind == FUNCTION_FIELD ? "store one of the fields" : "use a `for` or a `while`");
        if (lies_in_library(&composer->diagnostics->sources, use))
            report_note(composer->diagnostics, function->span, "the library calls this");
    } else if (function->composing == NOT_STARTED && composer->call_depth == LIMIT_CHAIN_DEPTH) {
        report_error(composer->diagnostics, use, "calls may nest at most %d deep", LIMIT_CHAIN_DEPTH);
        return false;
    }
    if (function->composing != NOT_STARTED)
        return false;
    function->composing = IN_PROGRESS;
    composer->call_depth++;
    return true;
}

static void end(Composer *composer, Function *function)
{
    function->composing = FINISHED;
    composer->call_depth--;
}

void compose_function(Composer *composer, Function *function, Span use)
{
    if (!begin(composer, function, use))
        return;
    translate_routine(composer, function);
    end(composer, function);
}

/* A function for each component, so that a computed field is read just as a stored one is. */
void compose_computed(Composer *composer, Function *function, Span use)
{
    Program *program = composer->program;
    if (!begin(composer, function, use))
        return;
    Expression *value = function->body.items[0]->operands.items[0];
    for (size_t at = 0; at < type_component_count(function->result); at++) {
        Function *component = arena_copy(program->arena, function, sizeof *function);
        Expression *part = value;
        if (function->result->kind == TYPE_VECTOR) {
            component->name =
                string_format(program->arena, "%s.%s", function->name, function->result->members.items[at].name);
            component->result = function->result->element;
            part = make_member(program, value, at);
        }
        component->body = (Block){0};
        add_statement(program, &component->body, STATEMENT_RETURN, OPERANDS(part));
        translate_routine(composer, component);
        function->components[at] = component;
    }
    end(composer, function);
}
