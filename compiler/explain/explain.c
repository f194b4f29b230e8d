#include "explain/explain.h"

#include "ir/walk.h"

static const char *size_text(Arena *arena, int64_t bytes)
{
    if (bytes < 10000)
        return string_format(arena, "%lld bytes", (long long)bytes);
    return bytes < 10000000 ? string_format(arena, "%lld kB", (long long)(bytes / 1000))
                            : string_format(arena, "%lld MB", (long long)(bytes / 1000000));
}

static void explain_notes(Strings notes, const char *indent, Buffer *output)
{
    EACH (const char *, note, notes)
        buffer_format(output, "%s%s\n", indent, note);
}

static void explain_conditions(Functions conditions, Buffer *output)
{
    EACH (Function *, condition, conditions)
        buffer_format(output, "      under: %s\n", condition->header);
}

static void explain_turns(const char *title, Turns turns, Buffer *output)
{
    const char *stage = "";
    buffer_format(output, "%s\n%s", title, turns.count == 0 ? "  nothing runs\n" : "");
    EACH (Turn *, turn, turns) {
        if (turn->function->kind == FUNCTION_RULE && turn->stage != stage)
            buffer_format(output, "  %s%s\n", turn->stage != NULL ? "stage " : "last stage",
                          turn->stage != NULL ? turn->stage : "");
        stage = turn->stage;
        buffer_format(output, "    %s\n", turn->function->header);
        explain_conditions(turn->during, output);
        explain_conditions(turn->pauses, output);
        explain_notes(turn->function->notes, "      ", output);
    }
    buffer_add(output, "\n");
}

static void explain_routines(const Program *program, Buffer *output)
{
    const char *title = "Other routines\n";
    EACH (Function *, function, program->functions) {
        if (function->kind == FUNCTION_RULE || function->kind == FUNCTION_SHOW || function->notes.count == 0)
            continue;
        buffer_format(output, "%s    %s\n", title, function->header != NULL ? function->header : function->title);
        explain_notes(function->notes, "      ", output);
        title = "";
    }
    buffer_add(output, title[0] == '\0' ? "\n" : "");
}

static void explain_table(const Program *program, const Table *table, Buffer *output)
{
    Arena *arena = program->arena;
    Strings stored = {0};
    Strings folded = {0};
    Strings computed = {0};
    int64_t row = 0;
    EACH (Column *, column, table->columns) {
        PUSH(arena, *(column->constant != NULL ? &folded : &stored), column->name);
        if (column->constant == NULL)
            row += type_is_scalar(column->type) ? 4 : type_bytes(column->type, program->text_capacity);
    }
    EACH (Field *, field, table->fields)
        if (field->computed != NULL && !field->is_hidden)
            PUSH(arena, computed, field->name);
    buffer_format(output, "  %s: up to %d, %s a row, %s in all\n", table->name, table->capacity, size_text(arena, row),
                  size_text(arena, row * table->most_rows));
    if (table->most_rows > table->capacity)
        buffer_format(output, "    room for %d rows, since a despawned one stays until its tick ends\n",
                      table->most_rows);
    const Strings *groups[] = {&stored, &folded, &computed};
    const char *titles[] = {"columns", "folded, being constant", "computed"};
    for (size_t at = 0; at < COUNT_OF(groups); at++)
        if (groups[at]->count > 0)
            buffer_format(output, "    %s: %s\n", titles[at], string_join(arena, *groups[at], ", "));
}

static void explain_list(const Program *program, const List *list, Buffer *output)
{
    static const char *const words[] = {
        [LIST_EVENT] = "event", [LIST_LOG] = "exported event", [LIST_CHANNEL] = "channel"};
    int64_t bytes = list->only_counts
                        ? 0
                        : type_bytes(list->row, program->text_capacity) * list->capacity * (list->carries ? 2 : 1);
    buffer_format(output, "  %s %s: up to %d%s, %s%s\n", words[list->kind], list->name, list->capacity,
                  list->cannot_fill ? " (it cannot fill)" : "", size_text(program->arena, bytes),
                  list->carries ? "; rows can wait for the next tick" : "");
}

void explain_plan(Program *program, Buffer *output)
{
    explain_turns("The tick", program->tick, output);
    explain_turns("The frame", program->frame, output);
    explain_routines(program, output);
    buffer_add(output, "Tables\n");
    EACH (Table *, table, program->tables)
        if (table->capacity > 0)
            explain_table(program, table, output);
    EACH (List *, list, program->lists)
        if (list->capacity > 0)
            explain_list(program, list, output);
    buffer_add(output, program->notes.count > 0 ? "\nPruned and fused\n" : "");
    explain_notes(program->notes, "  ", output);
}
