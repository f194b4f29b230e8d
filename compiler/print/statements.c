/* Blocks and branches. A block that is left prints as `break`, `continue` or `return` where it can, else as `goto`. */
#include "print/printer.h"

static void print_leave(Printer *printer, Label *label, Tail tail)
{
    Frame *frame = &printer->frame;
    EACH (const Label *, ended, tail.ends_labels)
        if (ended == label)
            return;
    EACH (Exit, way, frame->exits)
        if (way.label == label && (way.loop == NULL || way.loop == frame->loop)) {
            line(printer, "%s;", way.word);
            return;
        }
    for (int number = 1; label->c_name == NULL; number++) {
        const char *name =
            unreserved_name(printer, number == 1 ? label->name : text_of(printer, "%s_%d", label->name, number));
        label->c_name = strings_contain(frame->labels, name) ? NULL : name;
    }
    PUSH(printer->arena, frame->labels, label->c_name);
    line(printer, "goto %s;", label->c_name);
}

/* C++ refuses a jump past a declaration that is still in scope. */
static void enclose_from(Printer *printer, size_t start)
{
    Output *output = printer->output;
    line(printer, "}");
    line(printer, "}");
    for (size_t at = output->lines.count - 2; at > start; at--)
        output->lines.items[at] = (Line){output->lines.items[at - 1].depth + 1, output->lines.items[at - 1].text};
    output->lines.items[start] = (Line){output->depth, "{"};
}

static void print_labelled(Printer *printer, const Statement *statement, Tail tail)
{
    Frame *frame = &printer->frame;
    Label *label = statement->label;
    size_t exits = frame->exits.count;
    size_t names = frame->names.count;
    size_t start = printer->output->lines.count;
    label->c_name = NULL;
    if (tail.ends_function)
        PUSH(printer->arena, frame->exits, (Exit){label, "return", NULL});
    if (tail.ends_loop != NULL)
        PUSH(printer->arena, frame->exits, (Exit){label, "continue", tail.ends_loop});
    tail.ends_labels.capacity = tail.ends_labels.count;
    PUSH(printer->arena, tail.ends_labels, label);
    print_block(printer, statement->body, tail);
    frame->exits.count = exits;
    if (label->c_name == NULL)
        return;
    if (frame->names.count > names)
        enclose_from(printer, start);
    frame->names.count = names;
    line(printer, "%s:;", label->c_name);
}

static void print_if(Printer *printer, const Statement *statement, Tail tail)
{
    open_brace(printer, "if (%s)", c_expression(printer, statement->operands.items[0]));
    print_block(printer, statement->body, tail);
    while (statement->otherwise.count == 1 && statement->otherwise.items[0]->kind == STATEMENT_IF) {
        statement = statement->otherwise.items[0];
        reopen_brace(printer, "else if (%s)", c_expression(printer, statement->operands.items[0]));
        print_block(printer, statement->body, tail);
    }
    if (statement->otherwise.count > 0) {
        reopen_brace(printer, "else");
        print_block(printer, statement->otherwise, tail);
    }
    close_brace(printer, "");
}

static void print_statement(Printer *printer, const Statement *statement, Tail tail)
{
    mark_origin(printer, statement->span);
    if (is_loop(statement))
        print_loop(printer, statement, tail);
    else if (statement->index != NULL)
        print_index_statement(printer, statement);
    else if (statement->kind == STATEMENT_IF)
        print_if(printer, statement, tail);
    else if (statement->kind == STATEMENT_LEAVE)
        print_leave(printer, statement->label, tail);
    else if (statement->kind != STATEMENT_BLOCK)
        print_simple_statement(printer, statement);
    else if (statement->label != NULL)
        print_labelled(printer, statement, tail);
    else
        print_block(printer, statement->body, tail);
}

void print_block(Printer *printer, Block block, Tail tail)
{
    EACH (Statement *, statement, block)
        print_statement(printer, statement, statement_index + 1 == block.count ? tail : (Tail){0});
}
