/* Events and channels: adding a row, and dropping old ones as a tick begins. */
#include "print/printer.h"

const char *emitter_name(Printer *printer, const List *list)
{
    return file_name(printer, list, "emitter", "%s_%s", list->kind == LIST_LOG ? "log" : "emit", list->name);
}

static void print_full_check(Printer *printer, const List *list)
{
    const char *path = list_path(printer, list);
    open_brace(printer, "if (AST_RARELY(%s.count >= %s))", path,
               list->carries ? text_of(printer, "%s.limit", path) : text_of(printer, "%d", list->capacity));
    line(printer, "ast_fail(&game->fault, site, %s);",
         c_string(printer, text_of(printer, "the %s is full at %d; raise it with `capacity %s = N`",
                                   list->kind == LIST_CHANNEL ? "channel" : "event", list->capacity, list->name)));
    line(printer, "return;");
    close_brace(printer, "");
}

static void print_emitter(Printer *printer, const List *list)
{
    const char *path = list_path(printer, list);
    Strings parameters = {0};
    Strings names = {0};
    if (list->kind == LIST_CHANNEL)
        PUSH(printer->arena, parameters, text_of(printer, "$_frame *frame"));
    if (list->kind != LIST_CHANNEL || !list->cannot_fill)
        PUSH(printer->arena, parameters,
             text_of(printer, list->cannot_fill ? "$_state *game" : "$_state *game, const char *site"));
    local_name(printer, "row");
    for (size_t at = 0; is_stored_list(list) && at < list->row->members.count; at++) {
        PUSH(printer->arena, names, local_name(printer, list->row->members.items[at].name));
        PUSH(printer->arena, parameters, c_parameter(printer, list->row->members.items[at].type, LAST(names)));
    }
    open_function(printer, "%s void %s(%s)", list->kind == LIST_CHANNEL ? "AST_OUTLINE" : "AST_INLINE",
                  emitter_name(printer, list), string_join(printer->arena, parameters, ", "));
    if (!list->cannot_fill)
        print_full_check(printer, list);
    if (is_stored_list(list))
        line(printer, "%s *row = &%s.rows[%s.count++];", row_type(printer, list), path, path);
    else
        line(printer, "%s.count++;", path);
    EACH (const char *, name, names)
        line(printer, "row->%s = %s%s;", member_name(printer, list->row, name_index),
             list->row->members.items[name_index].type->kind >= TYPE_STRUCT ? "*" : "", name);
    if (list->kind == LIST_CHANNEL && list->is_export)
        line(printer, "frame->order[frame->order_count++] = %s;", file_name(printer, list, "channel", "%s", ""));
    close_function(printer);
    printer->frame = (Frame){0};
}

void print_emitters(Printer *printer, const Map *called)
{
    EACH (List *, list, printer->program->lists)
        if (is_among(called, emitter_name(printer, list)))
            print_emitter(printer, list);
}

const char *condition_name(Printer *printer, const Function *condition)
{
    return file_name(printer, condition, "condition", "%.80s", condition->header);
}

const char *conditions_text(Printer *printer, Functions conditions, const char *separator)
{
    Strings names = {0};
    EACH (Function *, condition, conditions)
        PUSH(printer->arena, names, condition_name(printer, condition));
    return string_join(printer->arena, names, separator);
}

/* Rows that an earlier rule has yet to see leave this tick its whole capacity. Those that wait for a pause do not. */
static void print_turnover(Printer *printer, const List *list)
{
    const char *path = list_path(printer, list);
    open_brace(printer, "%s", "");
    line(printer, "int32_t seen = %s.count, waiting = 0;", path);
    EACH (Reader, reader, list->readers) {
        const char *cursor = column_path(printer, reader.cursor);
        Functions pauses = turn_of(printer->program, reader.rule)->pauses;
        line(printer, "seen = ast_min_int(seen, %s);", cursor);
        if (pauses.count > 0)
            line(printer, "waiting = %s ? ast_max_int(waiting, %s.count - %s) : waiting;",
                 conditions_text(printer, pauses, " || "), path, cursor);
    }
    EACH (Reader, reader, list->readers)
        line(printer, "%s -= seen;", column_path(printer, reader.cursor));
    if (is_stored_list(list))
        line(printer, "ast_drop_rows(%s.rows, &%s.count, seen, sizeof %s.rows[0]);", path, path, path);
    else
        line(printer, "%s.count -= seen;", path);
    line(printer, "%s.limit = %d + ast_min_int(%s.count - waiting, %d);", path, list->capacity, path, list->capacity);
    close_brace(printer, "");
}

void print_event_turnover(Printer *printer)
{
    EACH (List *, list, printer->program->lists) {
        if (list->carries)
            print_turnover(printer, list);
        else if (list->kind != LIST_CHANNEL)
            line(printer, "%s.count = 0;", list_path(printer, list));
    }
}
