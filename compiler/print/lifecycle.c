/* `init`, `step` and `draw`, and the harness of tests. */
#include "print/printer.h"

bool has_externs(const Program *program)
{
    EACH (Function *, function, program->functions)
        if (function->is_extern)
            return true;
    return false;
}

const char *context_parameter(Printer *printer)
{
    return has_externs(printer->program) ? ", void *context" : "";
}

void print_context_use(Printer *printer)
{
    if (has_externs(printer->program))
        line(printer, "(void)context;");
}

static const char *call_of(Printer *printer, const Function *function, const char *argument)
{
    return c_call(printer, function, (Strings){&argument, argument != NULL, 1});
}

void print_fault_exit(Printer *printer, const char *tick, const char *routine)
{
    open_brace(printer, "if (AST_RARELY(game->fault.size != 0))");
    line(printer, "return ast_fault_place(&game->fault, %s, %s);", tick,
         routine != NULL ? c_string(printer, routine) : "NULL");
    close_brace(printer, "");
}

static void print_reset(Printer *printer)
{
    const Program *program = printer->program;
    open_function(printer, "static void reset($_state *game)");
    size_t start = printer->output->lines.count;
    EACH (Table *, table, program->tables) {
        const char *member = table_member(printer, table);
        if (table->is_despawned)
            line(printer, "game->%s.count = game->%s.gap_count = game->%s.settled = 0;", member, member, member);
        else
            line(printer, "game->%s.count = 0;", member);
    }
    EACH (List *, list, program->lists) {
        if (list->kind == LIST_EVENT)
            line(printer, "%s.count = 0;", list_path(printer, list));
        if (list->carries)
            line(printer, "%s.limit = %d;", list_path(printer, list), list->capacity);
    }
    if (program->can_restart)
        line(printer, "game->restarts = false;");
    if (program->can_checkpoint) {
        line(printer, "game->rewinds = game->has_remembered = false;");
        line(printer, "game->checkpoint_count = game->next_checkpoint = 0;");
    }
    print_stale_indexes(printer, NULL);
    if (printer->output->lines.count == start)
        line(printer, "(void)game;");
    close_function(printer);
}

static void print_zeroing(Printer *printer, const char *place)
{
    line(printer, "ast_memset(&%s, 0, sizeof %s);", place, place);
}

/* Code that runs on after a fault may read row 0 of a table with no rows, so that row is set, and no other. */
static void print_first_rows(Printer *printer, const Table *table)
{
    if (table->is_despawned)
        line(printer, "game->%s.gaps[0] = 0;", table_member(printer, table));
    EACH (Column *, column, table->columns)
        if (column->constant == NULL && table->named.count == 0)
            print_zeroing(printer, text_of(printer, "%s[0]", column_path(printer, column)));
}

static void print_init(Printer *printer)
{
    const Program *program = printer->program;
    open_function(printer, "bool $_init($_state *game, uint64_t seed%s)", context_parameter(printer));
    print_context_use(printer);
    line(printer, "game->ticks = 0;");
    line(printer, "game->random = ast_mix(seed);");
    line(printer, "game->fault.size = game->fault.has_place = 0;");
    line(printer, "ast_check_floats(&game->fault);");
    for (size_t latch = 0; latch < LATCH_COUNT; latch++)
        if (program->input.latches[latch] != NULL)
            print_zeroing(printer, column_path(printer, program->input.latches[latch]->columns[0]));
    if (program->tests.count > 0)
        print_zeroing(printer, "game->test_input");
    EACH (WatchedRule, watched, program->watched)
        line(printer, "%s = false;", column_path(printer, watched.has_fired->columns[0]));
    EACH (Table *, table, program->tables)
        print_first_rows(printer, table);
    EACH (List *, list, program->lists)
        if (list->kind == LIST_LOG)
            line(printer, "%s.count = 0;", list_path(printer, list));
    line(printer, "reset(game);");
    line(printer, "%s;", call_of(printer, program->set_up, "false"));
    print_fault_exit(printer, "0", NULL);
    line(printer, "settle(game);");
    line(printer, "return true;");
    close_function(printer);
}

static const char *latched_value(Printer *printer, Latch latch, const Action *action)
{
    const char *given = text_of(printer, "input->%s", action_member(printer, action));
    if ((latch == LATCH_POINTER) != (action->kind == ACTION_POINTER))
        return NULL;
    if (latch == LATCH_AXIS)
        return text_of(printer, action->kind == ACTION_AXIS ? "ast_axis_value(%s)" : "%s ? 1.0f : 0.0f", given);
    return action->kind == ACTION_AXIS ? text_of(printer, "ast_abs_float(%s) >= 0.5f", given) : given;
}

static void print_latching(Printer *printer)
{
    const Input *input = &printer->program->input;
    bool is_read = false;
    if (input->latches[LATCH_WAS_DOWN] != NULL)
        line(printer, "%s = %s;", column_path(printer, input->latches[LATCH_WAS_DOWN]->columns[0]),
             column_path(printer, input->latches[LATCH_DOWN]->columns[0]));
    for (Latch latch = LATCH_DOWN; latch < LATCH_COUNT; latch++)
        EACH (Action *, action, input->actions) {
            const char *value =
                input->latches[latch] != NULL && latch != LATCH_WAS_DOWN ? latched_value(printer, latch, action) : NULL;
            is_read |= value != NULL;
            if (value != NULL)
                line(printer, "%s.at[%s].at[%s] = %s;", column_path(printer, input->latches[latch]->columns[0]),
                     enum_constant(printer, input->seat_type, action->seat),
                     enum_constant(printer, input->action_type, action->action), value);
        }
    if (!is_read)
        line(printer, "(void)input;");
}

static void print_condition_values(Printer *printer, Functions conditions, Strings *declared)
{
    EACH (Function *, condition, conditions) {
        const char *name = condition_name(printer, condition);
        if (!strings_contain(*declared, name))
            line(printer, "const bool %s = %s;", name, call_of(printer, condition, NULL));
        PUSH(printer->arena, *declared, name);
    }
}

static void print_conditions(Printer *printer, Turns turns)
{
    Strings declared = {0};
    EACH (Turn *, turn, turns) {
        print_condition_values(printer, turn->pauses, &declared);
        print_condition_values(printer, turn->during, &declared);
    }
}

/* An idle rule misses what it would have seen. */
static void print_missed_events(Printer *printer, const Turn *turn)
{
    bool is_open = false;
    EACH (List *, list, printer->program->lists)
        EACH (Reader, reader, list->readers) {
            if (!list->carries || reader.rule != turn->function)
                continue;
            if (!is_open)
                reopen_brace(printer, "else");
            is_open = true;
            line(printer, "%s = %s.count;", column_path(printer, reader.cursor), list_path(printer, list));
        }
}

static void print_turn(Printer *printer, const Turn *turn, const char *tick)
{
    if (turn->checks_first)
        line(printer, "if (ast_blame(&game->fault, %s, NULL)) { return false; }", tick);
    if (turn->pauses.count > 0)
        open_brace(printer, "if (!%s)", conditions_text(printer, turn->pauses, " && !"));
    if (turn->during.count > 0)
        open_brace(printer, "if (%s)", conditions_text(printer, turn->during, " && "));
    line(printer, "%s;", call_of(printer, turn->function, NULL));
    if (turn->blames)
        line(printer, "if (ast_blame(&game->fault, %s, %s)) { return false; }", tick,
             c_string(printer, turn->function->title));
    if (turn->during.count > 0) {
        print_missed_events(printer, turn);
        close_brace(printer, "");
    }
    if (turn->pauses.count > 0)
        close_brace(printer, "");
}

static void print_turns(Printer *printer, Turns turns, const char *tick)
{
    const char *stage = "";
    EACH (Turn *, turn, turns) {
        if (turn->function->kind == FUNCTION_RULE && turn->stage != stage) {
            blank_line(printer);
            comment(printer, turn->stage != NULL ? turn->stage : "the last stage");
        }
        stage = turn->stage;
        print_turn(printer, turn, tick);
    }
    blank_line(printer);
    print_fault_exit(printer, tick, NULL);
}

static void print_flow(Printer *printer)
{
    const Program *program = printer->program;
    if (program->can_restart) {
        open_brace(printer, "if (game->restarts)");
        line(printer, "forget_logs(game);");
        line(printer, "reset(game);");
        line(printer, "%s;", call_of(printer, program->set_up, "true"));
        print_fault_exit(printer, "game->ticks + 1", NULL);
        close_brace(printer, "");
    }
    if (!program->can_checkpoint)
        return;
    open_brace(printer, "if (game->rewinds)");
    line(printer, "forget_logs(game);");
    line(printer, "game->next_checkpoint = (game->next_checkpoint + %d) %% %d;", program->checkpoint_capacity,
         program->checkpoint_capacity + 1);
    line(printer, "game->checkpoint_count--;");
    line(printer, "restore_world(game, &game->checkpoints[game->next_checkpoint]);");
    print_stale_indexes(printer, NULL);
    close_brace(printer, "");
    line(printer, "game->checkpoint_count = ast_min_int(game->checkpoint_count, %d);", program->checkpoint_capacity);
    line(printer, "game->rewinds = game->has_remembered = false;");
}

static void print_step(Printer *printer)
{
    const Program *program = printer->program;
    open_function(printer, "bool $_step($_state *game, const $_input *input%s)", context_parameter(printer));
    print_context_use(printer);
    line(printer, "if (AST_RARELY(game->fault.size != 0)) { return false; }");
    print_latching(printer);
    print_conditions(printer, program->tick);
    if (program->can_checkpoint)
        line(printer, "save_world(&game->checkpoints[game->next_checkpoint], game);");
    print_event_turnover(printer);
    print_turns(printer, program->tick, "game->ticks + 1");
    print_flow(printer);
    line(printer, "settle(game);");
    line(printer, "game->ticks++;");
    line(printer, "return true;");
    close_function(printer);
}

static void print_draw(Printer *printer)
{
    const Program *program = printer->program;
    open_function(printer, "bool $_draw($_state *game, $_frame *frame%s)", context_parameter(printer));
    print_context_use(printer);
    line(printer, "frame->order_count = 0;");
    EACH (List *, list, program->lists)
        if (list->kind == LIST_CHANNEL)
            line(printer, "%s.count = 0;", list_path(printer, list));
    line(printer, "if (game->fault.size != 0) { return false; }");
    print_conditions(printer, program->frame);
    print_turns(printer, program->frame, "game->ticks");
    line(printer, "return true;");
    close_function(printer);
}

const char *runner_name(Printer *printer, const Function *function)
{
    return file_name(printer, function, "runner", "$_%s", function_name(printer, function));
}

Functions offered_always(const Program *program)
{
    return program->tests.count > 0 ? (Functions){0} : program->always;
}

static void print_conditions_for_tools(Printer *printer, Functions conditions)
{
    EACH (Function *, condition, conditions) {
        open_function(printer, "bool %s($_state *game%s)", runner_name(printer, condition), context_parameter(printer));
        print_context_use(printer);
        line(printer, condition->kind == FUNCTION_GOAL ? "const bool holds = %s;" : "%s;",
             call_of(printer, condition, NULL));
        line(printer, "(void)game;");
        print_fault_exit(printer, "game->ticks", NULL);
        line(printer, "return %s;", condition->kind == FUNCTION_GOAL ? "holds" : "true");
        close_function(printer);
    }
}

static void declare_runners(Printer *printer, const char *result, Functions functions)
{
    EACH (Function *, function, functions)
        line(printer, "AST_API %s %s($_state *game%s);", result, runner_name(printer, function),
             context_parameter(printer));
}

static void print_tests(Printer *printer)
{
    const Program *program = printer->program;
    const char *context = has_externs(program) ? ", context" : "";
    open_function(printer, "static void pass_time($_state *game%s, int32_t count)", context_parameter(printer));
    open_brace(printer, "for (; count > 0 && $_step(game, &game->test_input%s); count--)", context);
    EACH (Function *, always, program->always)
        line(printer, "%s;", call_of(printer, always, NULL));
    line(printer, "ast_blame(&game->fault, game->ticks, NULL);");
    close_brace(printer, "");
    close_function(printer);
    EACH (Function *, test, program->tests) {
        open_function(printer, "void %s($_state *game%s)", runner_name(printer, test), context_parameter(printer));
        print_context_use(printer);
        line(printer, "if (game->fault.size == 0) { %s; }", call_of(printer, test, NULL));
        line(printer, "pass_time(game%s, 0);", context);
        line(printer, "ast_blame(&game->fault, game->ticks, NULL);");
        close_function(printer);
    }
}

void print_flow_helpers(Printer *printer)
{
    const Program *program = printer->program;
    if (program->tests.count > 0) {
        line(printer, "static void pass_time($_state *game%s, int32_t count);", context_parameter(printer));
        blank_line(printer);
    }
    if (!program->can_checkpoint)
        return;
    open_function(printer, "AST_HELPER void remember($_state *game)");
    line(printer, "if (game->has_remembered) { return; }");
    line(printer, "game->has_remembered = true;");
    line(printer, "game->next_checkpoint = (game->next_checkpoint + 1) %% %d;", program->checkpoint_capacity + 1);
    line(printer, "game->checkpoint_count++;");
    close_function(printer);
    open_function(printer, "AST_HELPER bool ask_rewind($_state *game)");
    line(printer, "game->rewinds = game->checkpoint_count > 0;");
    line(printer, "return game->rewinds;");
    close_function(printer);
}

void print_lifecycle(Printer *printer)
{
    const Program *program = printer->program;
    print_settle(printer);
    if (program->can_restart || program->can_checkpoint)
        print_forget_logs(printer);
    print_copying(printer);
    print_reset(printer);
    print_init(printer);
    print_step(printer);
    print_draw(printer);
    print_hash(printer);
    print_copy(printer);
    if (program->tests.count > 0)
        print_tests(printer);
    print_conditions_for_tools(printer, program->goals);
    print_conditions_for_tools(printer, offered_always(program));
}

void print_lifecycle_declarations(Printer *printer)
{
    const char *context = context_parameter(printer);
    comment(printer,
            "Starts a game in memory that may hold anything. This, `step` and `draw` return false after a fault.");
    line(printer, "AST_API bool $_init($_state *game, uint64_t seed%s);", context);
    comment(printer, "Runs one tick, a sixtieth of a second. After a fault it does nothing.");
    line(printer, "AST_API bool $_step($_state *game, const $_input *input%s);", context);
    comment(printer, "Runs the shows. It changes nothing that a tick or the hash can see.");
    line(printer, "AST_API bool $_draw($_state *game, $_frame *frame%s);", context);
    comment(printer, "The same on every machine and under every plan.");
    line(printer, "AST_API uint64_t $_hash(const $_state *game);");
    comment(printer, "Copies only the rows in use. `to` may hold anything. Assigning the struct works too.");
    line(printer, "AST_API void $_copy($_state *to, const $_state *from);");
    line(printer, "AST_API const char *$_text_chars(const %s *text);", c_type(printer, &type_text));
    if (printer->program->can_checkpoint)
        line(printer, "AST_API void %s($_snapshot *to, const $_snapshot *from);", world_copy_name(printer));
    declare_runners(printer, "void", printer->program->tests);
    declare_runners(printer, "bool", printer->program->goals);
    declare_runners(printer, "bool", offered_always(printer->program));
    blank_line(printer);
    comment(printer, "The message, or NULL while there is no fault.");
    open_function(printer, "static inline const char *$_fault(const $_state *game)");
    line(printer, "return game->fault.size != 0 ? game->fault.message : NULL;");
    close_function(printer);
    open_function(printer, "static inline int64_t $_ticks(const $_state *game)");
    line(printer, "return game->ticks;");
    close_function(printer);
}
