/* The end of a tick: closing the gaps in tables, and renumbering every reference to the rows that moved.
 *
 * A reference is a plain row, so reading one costs nothing. One whose entity is gone becomes `none` if it is optional.
 * Otherwise it keeps its kind, for patterns to filter by, and takes a row that no table reaches: the top one, or one of
 * those below it for a named entity, so that it still equals that entity and no other. */
#include "print/printer.h"

enum { MANY_REFERENCES = 64 }; /* are renumbered in vectors */

static int32_t gone_row(const Program *program, const NamedEntity *entity)
{
    return (1 << program->row_bits) - 1 - (entity != NULL ? entity->row + 1 : 0);
}

static void print_close_gaps(Printer *printer, const Table *table)
{
    const char *member = table_member(printer, table);
    open_function(printer, "static void %s(%s *table)", table_helper(printer, table, "close_gaps_of"),
                  table_type(printer, table));
    line(printer, "ast_closing closing;");
    line(printer, "ast_closing_begin(&closing, table->count, table->gap_count);");
    open_brace(printer, "while (ast_closing_next(&closing, table->gaps))");
    open_brace(printer, "for (int32_t at = 0; at < closing.count; at++)");
    line(printer, "const int32_t gap = closing.gaps[at], last = ast_closing_take(&closing, table->gaps);");
    size_t start = printer->output->lines.count;
    EACH (Column *, column, table->columns)
        if (column->constant == NULL)
            line(printer, "table->%s[gap] = table->%s[last];", column_member(printer, column),
                 column_member(printer, column));
    if (is_renumbered(printer, table))
        line(printer, "table->moved_to[last] = gap;");
    if (printer->output->lines.count == start)
        line(printer, "(void)(gap + last);");
    close_brace(printer, "");
    close_brace(printer, "");
    close_function(printer);
    if (!is_renumbered(printer, table))
        return;
    open_function(printer, "AST_INLINE ast_entity %s(const $_state *game, ast_entity entity, bool is_optional)",
                  table_helper(printer, table, "renumber"));
    line(printer, "const int32_t row = $_row_of(entity);");
    line(printer, "if (row >= game->%s.count) { return is_optional ? AST_NONE : entity; }", member);
    open_brace(printer, "if (AST_RARELY(ast_is_gap(game->%s.gaps, row)))", member);
    line(printer, "if (is_optional) { return AST_NONE; }");
    EACH (NamedEntity *, entity, table->named)
        line(printer, "if (row == $_row_of(%s)) { return entity - row + %d; }",
             column_path(printer, entity->variable->columns[0]), gone_row(printer->program, entity));
    line(printer, "return entity - row + %d;", gone_row(printer->program, NULL));
    close_brace(printer, "");
    line(printer, "return row < game->%s.count - game->%s.gap_count ? entity : entity - row + game->%s.moved_to[row];",
         member, member, member);
    close_function(printer);
}

static const char *case_renumber(Printer *printer, const Table *table)
{
    return is_renumbered(printer, table)
               ? text_of(printer, "return %s(game, entity, is_optional);", table_helper(printer, table, "renumber"))
               : NULL;
}

static bool refers_to_moving(Printer *printer, const Type *type)
{
    Set roles = type_roles(printer->arena, type);
    EACH (uint32_t, role, roles)
        if (is_renumbered(printer, role_table(printer->program, role)))
            return true;
    return false;
}

static void renumber_leaf(Printer *printer, const Type *type, const char *place)
{
    const Table *table = roles_table(printer->program, type_roles(printer->arena, type));
    if (refers_to_moving(printer, type))
        line(printer, "%s = %s(game, %s, %s);", place,
             table != NULL ? table_helper(printer, table, "renumber") : "renumber", place,
             type->is_optional ? "true" : "false");
}

static void visit_rows(Printer *printer, const Type *type, const char *rows, const char *count, LeafVisitor *visit)
{
    open_brace(printer, "for (int32_t row = 0, end = %s; row < end; row++)", count);
    visit_leaves(printer, type, text_of(printer, "%s[row]", rows), TYPE_ENTITY, visit);
    close_brace(printer, "");
}

static void visit_list(Printer *printer, const List *list, LeafVisitor *visit)
{
    const char *path = list_path(printer, list);
    visit_rows(printer, list->row, text_of(printer, "%s.rows", path), text_of(printer, "%s.count", path), visit);
}

static void renumber_column(Printer *printer, Table *owner, const Column *column, Tables *completed)
{
    Program *program = printer->program;
    const char *living = c_expression(printer, make_of_table(program, EXPRESSION_LIVING, owner));
    Table *target = column->type->is_optional ? roles_table(program, type_roles(printer->arena, column->type)) : NULL;
    if (target == NULL || owner->most_rows < MANY_REFERENCES || target->most_rows < MANY_REFERENCES ||
        target->most_rows > 8 * owner->most_rows) {
        visit_rows(printer, column->type, column_path(printer, column), living, renumber_leaf);
        return;
    }
    const char *member = table_member(printer, target);
    bool is_complete = false;
    EACH (Table *, table, *completed)
        is_complete |= table == target;
    if (!is_complete)
        line(printer, "ast_complete_moves(game->%s.moved_to, game->%s.gaps, game->%s.gap_count, game->%s.count);",
             member, member, member, member);
    PUSH(printer->arena, *completed, target);
    line(printer, "ast_renumber_column(%s, %s, game->%s.moved_to, game->%s.count, 0x%x);", column_path(printer, column),
         living, member, member, (1U << program->row_bits) - 1);
}

/* The names of entities come last, and all at once, since the others are compared with them as they were. */
static void print_renumbering(Printer *printer)
{
    const Program *program = printer->program;
    Tables completed = {0};
    EACH (Table *, table, program->tables)
        EACH (Column *, column, table->columns)
            if (column->constant == NULL && table->most_rows > 0 && refers_to_moving(printer, column->type))
                renumber_column(printer, table, column, &completed);
    EACH (List *, list, program->lists)
        if ((list->carries || list->kind == LIST_LOG) && is_stored_list(list) && refers_to_moving(printer, list->row))
            visit_list(printer, list, renumber_leaf);
    EACH (Field *, variable, program->variables)
        if (variable->entity == NULL && variable->columns[0]->constant == NULL &&
            refers_to_moving(printer, variable->type))
            visit_leaves(printer, variable->type, column_path(printer, variable->columns[0]), TYPE_ENTITY,
                         renumber_leaf);
    Strings stores = {0};
    EACH (NamedEntity *, entity, program->entities) {
        if (!entity->table->is_despawned)
            continue;
        const char *path = column_path(printer, entity->variable->columns[0]);
        const char *name = local_name(printer, entity->variable->name);
        line(printer, "const ast_entity %s = %s(game, %s, false);", name,
             table_helper(printer, entity->table, "renumber"), path);
        PUSH(printer->arena, stores, text_of(printer, "%s = %s;", path, name));
    }
    EACH (const char *, store, stores)
        line(printer, "%s", store);
}

void print_stale_indexes(Printer *printer, const Table *moved)
{
    EACH (Index *, index, printer->program->indexes)
        if (index->fresh != NULL && (moved == NULL || set_has(index->depends, moved->rows_id)))
            line(printer, "%s = false;", column_path(printer, index->fresh));
}

static void print_closing(Printer *printer, const Table *table, bool moves, bool shrinks)
{
    const char *member = table_member(printer, table);
    open_brace(printer, "if (game->%s.gap_count > 0)", member);
    if (moves)
        line(printer, "%s(&game->%s);", table_helper(printer, table, "close_gaps_of"), member);
    if (shrinks) {
        line(printer, "ast_memset(game->%s.gaps, 0, ast_gap_bytes(game->%s.count));", member, member);
        line(printer, "game->%s.count -= game->%s.gap_count;", member, member);
        line(printer, "game->%s.gap_count = 0;", member);
        print_stale_indexes(printer, table);
    }
    close_brace(printer, "");
    if (shrinks)
        line(printer, "game->%s.settled = game->%s.count;", member, member);
}

void print_settle(Printer *printer)
{
    const Program *program = printer->program;
    Strings moved = {0};
    EACH (Table *, table, program->tables) {
        if (table->is_despawned)
            print_close_gaps(printer, table);
        if (is_renumbered(printer, table))
            PUSH(printer->arena, moved, text_of(printer, "game->%s.gap_count > 0", table_member(printer, table)));
    }
    if (moved.count > 0) {
        open_function(printer,
                      "AST_HELPER ast_entity renumber(const $_state *game, ast_entity entity, bool is_optional)");
        print_kind_switch(printer, text_of(printer, "$_kind_of(entity)"), case_renumber);
        line(printer, "return entity;");
        close_function(printer);
    }
    open_function(printer, "AST_INLINE void settle($_state *game)");
    size_t start = printer->output->lines.count;
    EACH (Table *, table, program->tables)
        if (table->is_despawned && moved.count > 0)
            print_closing(printer, table, true, false);
    if (moved.count > 0) {
        open_brace(printer, "if (%s)", string_join(printer->arena, moved, " || "));
        local_name(printer, "row");
        print_renumbering(printer);
        close_brace(printer, "");
    }
    EACH (Table *, table, program->tables)
        if (table->is_despawned)
            print_closing(printer, table, moved.count == 0, true);
    if (printer->output->lines.count == start)
        line(printer, "(void)game;");
    close_function(printer);
}

/* Only a named entity that is never despawned is the same entity after a restart or a rewind. */
static const char *case_forget(Printer *printer, const Table *table)
{
    if (!table->is_spawned && !table->is_despawned)
        return NULL;
    return text_of(printer, "return $_row_of(entity) < %zu ? entity : gone;",
                   table->is_despawned ? 0 : table->named.count);
}

static void forget_leaf(Printer *printer, const Type *type, const char *place)
{
    line(printer, "%s = forget(%s, %s);", place, place,
         type->is_optional ? "AST_NONE" : text_of(printer, "%s | %d", place, gone_row(printer->program, NULL)));
}

void print_forget_logs(Printer *printer)
{
    open_function(printer, "AST_HELPER ast_entity forget(ast_entity entity, ast_entity gone)");
    line(printer, "(void)gone;");
    print_kind_switch(printer, text_of(printer, "$_kind_of(entity)"), case_forget);
    line(printer, "return entity;");
    close_function(printer);
    open_function(printer, "static void forget_logs($_state *game)");
    line(printer, "(void)game;");
    EACH (List *, list, printer->program->lists)
        if (list->kind == LIST_LOG && type_holds(list->row, TYPE_ENTITY))
            visit_list(printer, list, forget_leaf);
    close_function(printer);
}
