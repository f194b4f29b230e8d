/* Locals, results and stored rows that are too large for the stack live in the state. No routine is recursive, so each
 * needs one place; rules and shows never run at once, so theirs overlap. */
#include "print/printer.h"

enum { LARGEST_ON_STACK = 2048 };

bool is_large(Printer *printer, const Type *type)
{
    return type_bytes(type, printer->program->text_capacity) > LARGEST_ON_STACK && type->kind != TYPE_TEXT;
}

bool returns_in_place(Printer *printer, const Function *function)
{
    TypeKind kind = function->result->kind;
    return is_large(printer, function->result) ||
           ((kind == TYPE_TEXT || kind >= TYPE_STRUCT) && has_fact(printer, function, "is a getter"));
}

static bool takes_turns(const Function *function)
{
    return function->kind == FUNCTION_RULE || function->kind == FUNCTION_SHOW;
}

const char *scratch_path(Printer *printer, const Function *function, const void *thing)
{
    if (!has_fact(printer, thing, function_name(printer, function)))
        return NULL;
    return text_of(printer, "game->scratch.%s%s.%s", takes_turns(function) ? "turn." : "",
                   function_name(printer, function), name_in(printer, function, thing, "scratch", ""));
}

static bool is_sorted(Printer *printer, const Function *function, const List *list)
{
    Block statements = statements_in(printer->program, function->body);
    EACH (Statement *, statement, statements)
        if (statement->kind == STATEMENT_SORT && statement->list == list)
            return true;
    return false;
}

void print_list_members(Printer *printer, const Function *function, const List *list)
{
    int32_t rows = list->capacity > 0 ? list->capacity : 1;
    line(printer, "int32_t count;");
    open_brace(printer, "struct");
    print_members(printer, list->row);
    close_brace(printer, text_of(printer, is_sorted(printer, function, list) ? " rows[%d], spare[%d];" : " rows[%d];",
                                 rows, rows));
}

static const char *claim(Printer *printer, const Function *function, const void *thing, const char *name)
{
    add_fact(printer, thing, function_name(printer, function));
    return name_in(printer, function, thing, "scratch", name);
}

static void print_needs(Printer *printer, const Function *function)
{
    if (returns_in_place(printer, function))
        line(printer, "%s %s;", c_type(printer, function->result), claim(printer, function, function, "result"));
    for (size_t at = 0; function->is_export && at < function->signature.count; at++) {
        const Member *argument = &function->signature.items[at];
        if (is_large(printer, argument->type))
            line(printer, "%s %s;", c_type(printer, argument->type),
                 claim(printer, function, argument, argument->name));
    }
    Block statements = statements_in(printer->program, function->body);
    EACH (Statement *, statement, statements) {
        EACH (Local *, local, statement->locals)
            if (is_large(printer, local->type))
                line(printer, "%s %s;", c_type(printer, local->type), claim(printer, function, local, local->name));
        const List *list = statement->list;
        if (statement->kind != STATEMENT_CLEAR || scratch_path(printer, function, list) != NULL ||
            type_bytes(list->row, printer->program->text_capacity) * list->capacity <= LARGEST_ON_STACK)
            continue;
        open_brace(printer, "struct");
        print_list_members(printer, function, list);
        close_brace(printer, text_of(printer, " %s;", claim(printer, function, list, list->name)));
    }
}

/* Closes a brace that was opened at line `start`, and takes it back if it holds nothing. */
static void close_unless_empty(Printer *printer, size_t start, const char *name)
{
    close_brace(printer, text_of(printer, " %s;", name));
    if (printer->output->lines.count == start + 2)
        printer->output->lines.count = start;
}

static void print_needs_of_each(Printer *printer, bool of_turns)
{
    EACH (Function *, function, printer->program->functions) {
        if (takes_turns(function) != of_turns)
            continue;
        size_t start = printer->output->lines.count;
        open_brace(printer, "struct");
        print_needs(printer, function);
        close_unless_empty(printer, start, function_name(printer, function));
    }
}

void print_scratch(Printer *printer)
{
    size_t start = printer->output->lines.count;
    open_brace(printer, "struct");
    print_needs_of_each(printer, false);
    size_t turns = printer->output->lines.count;
    open_brace(printer, "union");
    print_needs_of_each(printer, true);
    close_unless_empty(printer, turns, "turn");
    close_unless_empty(printer, start, "scratch");
}
