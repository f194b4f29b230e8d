/* The helpers that rules call on tables: spawning, despawning and telling whether an entity lives. */
#include "print/printer.h"

const char *table_helper(Printer *printer, const Table *table, const char *verb)
{
    return file_name(printer, table, verb, "%s_%s", verb, table->name);
}

static void print_room(Printer *printer, const Table *table)
{
    const char *member = table_member(printer, table);
    open_function(printer, "AST_INLINE bool %s(const $_state *game)", table_helper(printer, table, "has_room_for"));
    if (table->is_despawned)
        line(printer, "return game->%s.count - ast_min_int(game->%s.gap_count, game->%s.settled) < %d;", member, member,
             member, table->capacity);
    else
        line(printer, "return game->%s.count < %d;", member, table->capacity);
    close_function(printer);
}

static void print_spawn(Printer *printer, const Table *table)
{
    const char *member = table_member(printer, table);
    Strings parameters = {0};
    Strings values = {0};
    local_name(printer, "row");
    EACH (Column *, column, table->columns) {
        const char *name = column->constant == NULL ? local_name(printer, column->name) : NULL;
        PUSH(printer->arena, values, name);
        if (name != NULL)
            PUSH(printer->arena, parameters, text_of(printer, ", %s", c_parameter(printer, column->type, name)));
    }
    open_function(printer, "%s int32_t %s($_state *game, const char *site%s)",
                  table->is_spawned ? "AST_INLINE" : "static", table_helper(printer, table, "spawn"),
                  string_join(printer->arena, parameters, ""));
    open_brace(printer, "if (AST_RARELY(!%s(game)))", table_helper(printer, table, "has_room_for"));
    line(
        printer, "ast_fail(&game->fault, site, %s);",
        c_string(printer, text_of(printer, "the table is full at %d; raise it with `capacity %s = N`, or add an `else`",
                                  table->capacity, table->name)));
    line(printer, "return 0;");
    close_brace(printer, "");
    line(printer, "const int32_t row = game->%s.count++;", member);
    if (table->is_despawned)
        line(printer, "ast_open_row(game->%s.gaps, row);", member);
    EACH (Column *, column, table->columns)
        if (column->constant == NULL)
            line(printer, "%s[row] = %s%s;", column_path(printer, column), column->type->kind >= TYPE_STRUCT ? "*" : "",
                 values.items[column_index]);
    line(printer, "return row;");
    close_function(printer);
    printer->frame = (Frame){0};
}

static void print_despawn(Printer *printer, const Table *table)
{
    open_function(printer, "AST_INLINE void %s($_state *game, int32_t row)", table_helper(printer, table, "despawn"));
    line(printer, "ast_mark_gap(game->%s.gaps, row);", table_member(printer, table));
    line(printer, "game->%s.gap_count++;", table_member(printer, table));
    close_function(printer);
}

static void print_has(Printer *printer, const Table *table)
{
    const char *member = table_member(printer, table);
    open_function(printer, "AST_INLINE bool %s(const $_state *game, int32_t row)", table_helper(printer, table, "has"));
    if (table->is_despawned)
        line(printer, "return row < game->%s.count && !ast_is_gap(game->%s.gaps, row);", member, member);
    else
        line(printer, "return row < game->%s.count;", member);
    close_function(printer);
}

static void print_live(Printer *printer, const char *name, const char *test)
{
    open_function(printer, "AST_INLINE ast_entity %s($_state *game, ast_entity entity, const char *site)", name);
    open_brace(printer, "if (AST_RARELY(!%s))", test);
    line(printer, "ast_fail(&game->fault, site, AST_GONE);");
    line(printer, "return entity == AST_NONE ? 0 : $_entity($_kind_of(entity), 0);");
    close_brace(printer, "");
    line(printer, "return entity;");
    close_function(printer);
}

void print_kind_switch(Printer *printer, const char *kind, TableCase *action)
{
    open_brace(printer, "switch (%s)", kind);
    printer->output->depth--;
    EACH (Table *, table, printer->program->tables) {
        const char *statement = action(printer, table);
        for (uint32_t part = 0; statement != NULL && part < table->parts.count; part++)
            line(printer, "case %s:%s%s",
                 enum_constant(printer, printer->program->role_type, (int32_t)(table->first_role + part)),
                 part + 1 == table->parts.count ? " " : "", part + 1 == table->parts.count ? statement : "");
    }
    line(printer, "default: break;");
    printer->output->depth++;
    close_brace(printer, "");
}

static const char *case_alive(Printer *printer, const Table *table)
{
    return table->most_rows > 0
               ? text_of(printer, "return %s(game, $_row_of(entity));", table_helper(printer, table, "has"))
               : NULL;
}

static const char *case_despawn(Printer *printer, const Table *table)
{
    return table->is_despawned
               ? text_of(printer, "%s(game, $_row_of(entity)); break;", table_helper(printer, table, "despawn"))
               : NULL;
}

static const char *case_rows(Printer *printer, const Table *table)
{
    return text_of(printer, "return game->%s.count;", table_member(printer, table));
}

static void print_switching(Printer *printer, const char *head, const char *kind, TableCase *action, const char *last)
{
    open_function(printer, "%s", text_of(printer, head, ""));
    line(printer, "(void)game;");
    print_kind_switch(printer, kind, action);
    if (last != NULL)
        line(printer, "%s", last);
    close_function(printer);
}

static void print_general_helpers(Printer *printer, const Map *called)
{
    const char *kind = text_of(printer, "$_kind_of(entity)");
    bool has_live = is_among(called, "live");
    if (has_live || is_among(called, "is_alive"))
        print_switching(printer, "static bool is_alive(const $_state *game, ast_entity entity)", kind, case_alive,
                        "return false;");
    if (has_live)
        print_live(printer, "live", "is_alive(game, entity)");
    if (is_among(called, "despawn"))
        print_switching(printer, "static void despawn($_state *game, ast_entity entity)", kind, case_despawn, NULL);
    if (is_among(called, "role_rows"))
        print_switching(printer, "static int32_t role_rows(const $_state *game, int32_t kind)", "kind", case_rows,
                        "return 0;");
}

void print_table_helpers(Printer *printer, const Map *called)
{
    Output *outer = printer->output;
    Output general = {0};
    printer->output = &general;
    print_general_helpers(printer, called);
    printer->output = outer;
    Map also_called = identifiers_in(printer, &general);
    EACH (Table *, table, printer->program->tables) {
        bool spawns = is_among(called, table_helper(printer, table, "spawn"));
        bool checks = is_among(called, table_helper(printer, table, "live"));
        if (spawns || is_among(called, table_helper(printer, table, "has_room_for")))
            print_room(printer, table);
        if (spawns)
            print_spawn(printer, table);
        const char *despawn = table_helper(printer, table, "despawn");
        const char *has = table_helper(printer, table, "has");
        if (is_among(called, despawn) || is_among(&also_called, despawn))
            print_despawn(printer, table);
        if (checks || is_among(called, has) || is_among(&also_called, has))
            print_has(printer, table);
        if (checks)
            print_live(printer, table_helper(printer, table, "live"),
                       text_of(printer, "%s(game, $_row_of(entity))", has));
    }
    append_output(printer, &general);
}
