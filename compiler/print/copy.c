/* Copying a game, or the part of it that a checkpoint holds. Only rows in use are copied. */
#include "print/printer.h"

static void print_table_copy(Printer *printer, const Table *table)
{
    const char *type = table_type(printer, table);
    open_function(printer, "static void %s(%s *to, const %s *from)", table_helper(printer, table, "copy"), type, type);
    size_t start = printer->output->lines.count;
    /* Row 0 is what code reads after a fault, so it is always set. */
    line(printer, "const size_t rows = (size_t)ast_max_int(from->count, 1);");
    EACH (Column *, column, table->columns) {
        const char *name = column_member(printer, column);
        if (column->constant == NULL)
            line(printer, "ast_memcpy(to->%s, from->%s, rows * sizeof from->%s[0]);", name, name, name);
    }
    if (printer->output->lines.count == start + 1)
        printer->output->lines.count = start;
    line(printer, "to->count = from->count;");
    if (table->is_despawned) {
        line(printer, "ast_memcpy(to->gaps, from->gaps, ast_gap_bytes(from->count));");
        line(printer, "to->gap_count = from->gap_count;");
        line(printer, "to->settled = from->settled;");
    }
    close_function(printer);
}

static void copy_member(Printer *printer, const char *member)
{
    line(printer, "to->%s = from->%s;", member, member);
}

static void copy_list(Printer *printer, const List *list)
{
    const char *member = list_member(printer, list);
    copy_member(printer, text_of(printer, "%s.count", member));
    if (list->carries)
        copy_member(printer, text_of(printer, "%s.limit", member));
    if (is_stored_list(list))
        line(printer, "ast_memcpy(to->%s.rows, from->%s.rows, (size_t)from->%s.count * sizeof from->%s.rows[0]);",
             member, member, member, member);
}

/* An index is not copied, so neither is the mark that it is fresh. */
static bool marks_index(const Program *program, const Column *column)
{
    EACH (Index *, index, program->indexes)
        if (index->fresh == column)
            return true;
    return false;
}

static void copy_variables(Printer *printer, bool kept)
{
    EACH (Field *, variable, printer->program->variables)
        for (size_t at = 0; variable->is_keep == kept && at < type_component_count(variable->type); at++)
            if (variable->columns[at]->constant == NULL && !marks_index(printer->program, variable->columns[at]))
                copy_member(printer, column_member(printer, variable->columns[at]));
}

static void copy_world(Printer *printer)
{
    EACH (Table *, table, printer->program->tables) {
        const char *member = table_member(printer, table);
        if (table->most_rows <= 1 || (!table->is_spawned && !table->is_despawned))
            copy_member(printer, member);
        else
            line(printer, "%s(&to->%s, &from->%s);", table_helper(printer, table, "copy"), member, member);
    }
    copy_variables(printer, false);
    EACH (List *, list, printer->program->lists)
        if (list->carries)
            copy_list(printer, list);
}

const char *world_copy_name(Printer *printer)
{
    return file_name(printer, printer->program, "world copy", "$_copy_snapshot");
}

static void print_world_copy(Printer *printer, const char *head, const char *to, const char *from)
{
    open_function(printer, "%s($_%s *to, const $_%s *from)", head, to, from);
    line(printer, "(void)to, (void)from;");
    copy_world(printer);
    close_function(printer);
}

void print_copying(Printer *printer)
{
    EACH (Table *, table, printer->program->tables)
        if (table->most_rows > 1 && (table->is_spawned || table->is_despawned))
            print_table_copy(printer, table);
    if (!printer->program->can_checkpoint)
        return;
    print_world_copy(printer, "static void save_world", "snapshot", "state");
    print_world_copy(printer, "static void restore_world", "state", "snapshot");
    print_world_copy(printer, text_of(printer, "void %s", world_copy_name(printer)), "snapshot", "snapshot");
}

static void copy_flow(Printer *printer)
{
    const Program *program = printer->program;
    if (program->can_restart)
        copy_member(printer, "restarts");
    if (!program->can_checkpoint)
        return;
    copy_member(printer, "rewinds");
    copy_member(printer, "has_remembered");
    copy_member(printer, "checkpoint_count");
    copy_member(printer, "next_checkpoint");
    int32_t ring = program->checkpoint_capacity + 1;
    open_brace(printer, "for (int32_t age = 1; age <= from->checkpoint_count; age++)");
    line(printer, "const int32_t place = (from->next_checkpoint + %d - age) %% %d;", ring, ring);
    line(printer, "%s(&to->checkpoints[place], &from->checkpoints[place]);", world_copy_name(printer));
    close_brace(printer, "");
}

void print_copy(Printer *printer)
{
    const Program *program = printer->program;
    open_function(printer, "void $_copy($_state *to, const $_state *from)");
    line(printer, "if (to == from) { return; }");
    copy_world(printer);
    copy_variables(printer, true);
    copy_member(printer, "ticks");
    copy_member(printer, "random");
    line(printer, "ast_copy_fault(&to->fault, &from->fault);");
    if (program->tests.count > 0)
        copy_member(printer, "test_input");
    EACH (List *, list, program->lists) {
        if (list->kind == LIST_LOG)
            copy_list(printer, list);
        /* No rule will read these rows, but an exported reaction may add to them. */
        if (list->kind == LIST_EVENT && !list->carries)
            copy_member(printer, text_of(printer, "%s.count", list_member(printer, list)));
    }
    copy_flow(printer);
    EACH (Index *, index, program->indexes)
        if (index->fresh != NULL)
            line(printer, "to->%s = false;", column_member(printer, index->fresh));
    close_function(printer);
}
