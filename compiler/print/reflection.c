/* NAME_reflect.c: the game as data, for the player and the tools. It uses only what the header offers. */
#include "print/reflection.h"

/* Wraps one of the header's functions so that it takes untyped pointers. */
static const char *adapt(Printer *printer, const char *result, const char *function, const char *parameters,
                         const char *arguments)
{
    const char *name = file_name(printer, arena_allocate(printer->arena, 1), "adapter", "call_%s", function);
    open_function(printer, "static %s %s(%s)", result, name, parameters);
    line(printer, "%s%s(%s);", string_equal(result, "void") ? "" : "return ", function, arguments);
    close_function(printer);
    return name;
}

static const char *adapt_reader(Printer *printer, const char *result, const char *function)
{
    return adapt(printer, result, function, "const void *state", text_of(printer, "(const $_state *)state"));
}

static void describe_input(Printer *printer, Strings *members)
{
    static const char *const kinds[] = {
        [ACTION_BUTTON] = "BUTTON", [ACTION_AXIS] = "AXIS", [ACTION_POINTER] = "POINTER"};
    const Input *input = &printer->program->input;
    Strings actions = {0};
    EACH (Action *, action, input->actions) {
        Strings bindings = {0};
        EACH (Binding, binding, action->bindings)
            PUSH(printer->arena, bindings,
                 text_of(printer, "\"%s\", %s", binding.name,
                         binding.negative != NULL ? c_string(printer, binding.negative) : "NULL"));
        const char *member = action_member(printer, action);
        PUSH(printer->arena, actions,
             text_of(printer, "%s, %d, AST_ACTION_%s, offsetof($_input, %s), %s, %s",
                     c_string(printer, input->action_type->values.items[action->action]), action->seat,
                     kinds[action->kind], member,
                     describe_array(printer, "ast_binding", text_of(printer, "bindings_of_%s", member), bindings),
                     action->repeats ? "true" : "false"));
    }
    PUSH(printer->arena, *members,
         text_of(printer, "%d, %s", input->seat_type->length, describe_names(printer, input->seat_type)));
    PUSH(printer->arena, *members, describe_array(printer, "ast_action", "actions", actions));
}

static const char *describe_lists(Printer *printer, ListKind kind, const char *holder, const char *name)
{
    Strings lists = {0};
    EACH (List *, list, printer->program->lists) {
        if (list->kind != kind || !list->is_export || list == printer->program->firings)
            continue;
        const char *member = list_member(printer, list);
        PUSH(printer->arena, lists,
             text_of(printer, "%s, &%s, offsetof($_%s, %s.count), offsetof($_%s, %s.rows)",
                     c_string(printer, list->name), describe_type(printer, list->row), holder, member, holder, member));
    }
    return describe_array(printer, "ast_list", name, lists);
}

static const char *describe_literals(Printer *printer)
{
    const char *name = file_name(printer, &printer->literals, "adapter", "literal_chars");
    open_function(printer, "static const char *%s(int32_t number)", name);
    line(printer, "$_text text;");
    line(printer, "text.literal = number;");
    line(printer, "return number != 0 ? $_text_chars(&text) : \"\";");
    close_function(printer);
    return name;
}

static const char *describe_forgetting(Printer *printer)
{
    const char *name = file_name(printer, &printer->program->indexes, "adapter", "forget_indexes");
    open_function(printer, "static void %s(void *state)", name);
    line(printer, "$_state *game = ($_state *)state;");
    line(printer, "(void)game;");
    print_stale_indexes(printer, NULL);
    close_function(printer);
    return name;
}

static const char *describe_conditions(Printer *printer, Functions conditions, const char *name, const char *context)
{
    Strings entries = {0};
    EACH (Function *, condition, conditions)
        PUSH(printer->arena, entries,
             text_of(printer, "%s, %s", c_string(printer, condition->name),
                     adapt(printer, "bool", runner_name(printer, condition), "void *state",
                           text_of(printer, "($_state *)state%s", context))));
    return describe_array(printer, "ast_condition", name, entries);
}

static void describe_watching(Printer *printer, Strings *members)
{
    const Program *program = printer->program;
    Strings rules = {0};
    EACH (WatchedRule, watched, program->watched) {
        const Function *rule = watched.rule;
        Location place = source_locate(printer->options->sources, rule->span.start);
        PUSH(printer->arena, rules,
             text_of(printer, "%s, %s, %s, %s, %u, %s, offsetof($_state, %s)", c_string(printer, rule->name),
                     c_string(printer, rule->layer), c_string(printer, rule->header),
                     c_string(printer, place.source->path), place.line, c_bool(is_the_games(program, rule)),
                     column_member(printer, watched.has_fired->columns[0])));
    }
    PUSH(printer->arena, *members, describe_array(printer, "ast_rule", "rules", rules));
    const char *log = program->firings != NULL ? list_member(printer, program->firings) : NULL;
    PUSH(printer->arena, *members,
         log != NULL ? text_of(printer, "offsetof($_state, %s.count), offsetof($_state, %s.rows)", log, log)
                     : "AST_NOWHERE, AST_NOWHERE");
}

/* The table has no context to give, so a host's `extern fn` gets NULL. */
static void describe_functions(Printer *printer, Strings *members, const char *context)
{
    const char *const adapters[] = {
        adapt(printer, "void", text_of(printer, "$_init"), "void *state, uint64_t seed",
              text_of(printer, "($_state *)state, seed%s", context)),
        adapt(printer, "bool", text_of(printer, "$_step"), "void *state, const void *input",
              text_of(printer, "($_state *)state, (const $_input *)input%s", context)),
        adapt(printer, "bool", text_of(printer, "$_draw"), "void *state, void *frame",
              text_of(printer, "($_state *)state, ($_frame *)frame%s", context)),
        adapt_reader(printer, "const char *", text_of(printer, "$_fault")),
        adapt_reader(printer, "uint64_t", text_of(printer, "$_hash")),
        adapt(printer, "void", text_of(printer, "$_copy"), "void *to, const void *from",
              text_of(printer, "($_state *)to, (const $_state *)from")),
        adapt_reader(printer, "int64_t", text_of(printer, "$_ticks")),
        adapt(printer, "const char *", text_of(printer, "$_text_chars"), "const void *text",
              text_of(printer, "(const $_text *)text")),
    };
    for (size_t at = 0; at < COUNT_OF(adapters); at++)
        PUSH(printer->arena, *members, adapters[at]);
    PUSH(printer->arena, *members, describe_literals(printer));
    PUSH(printer->arena, *members,
         printer->program->can_checkpoint
             ? adapt(printer, "void", world_copy_name(printer), "void *to, const void *from",
                     text_of(printer, "($_snapshot *)to, (const $_snapshot *)from"))
             : "NULL");
    PUSH(printer->arena, *members, describe_forgetting(printer));
}

void print_reflection(Printer *printer)
{
    const Program *program = printer->program;
    const char *context = has_externs(program) ? ", NULL" : "";
    Strings members = {0};
    Strings tests = {0};
    PUSH(printer->arena, members,
         text_of(printer, "%s, sizeof($_state), sizeof($_input), sizeof($_frame)", c_string(printer, program->name)));
    describe_functions(printer, &members, context);
    describe_state(printer, &members);
    describe_input(printer, &members);
    PUSH(printer->arena, members, describe_lists(printer, LIST_LOG, "state", "events"));
    PUSH(printer->arena, members, describe_lists(printer, LIST_CHANNEL, "frame", "channels"));
    PUSH(printer->arena, members, text_of(printer, "offsetof($_frame, order_count), offsetof($_frame, order)"));
    EACH (Function *, test, program->tests)
        PUSH(printer->arena, tests,
             text_of(printer, "%s, %s", c_string(printer, text_of(printer, "%.1000s", test->name)),
                     adapt(printer, "void", runner_name(printer, test), "void *state",
                           text_of(printer, "($_state *)state%s", context))));
    PUSH(printer->arena, members, describe_array(printer, "ast_test", "tests", tests));
    PUSH(printer->arena, members, describe_conditions(printer, program->goals, "goals", context));
    PUSH(printer->arena, members, describe_conditions(printer, offered_always(program), "always", context));
    describe_watching(printer, &members);
    PUSH(printer->arena, members, prints_assets(printer) ? "&ast_own_assets" : "NULL");
    open_brace(printer, "const ast_game $_reflection =");
    EACH (const char *, member, members)
        line(printer, "%s,", member);
    close_brace(printer, ";");
}
