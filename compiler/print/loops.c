/* Loops, and the statements that build and search indexes. */
#include "print/printer.h"

/* `break` serves only where the body is inside one C loop. */
static void print_body(Printer *printer, const Statement *loop, Tail tail, bool is_single)
{
    Frame *frame = &printer->frame;
    const Statement *outer = frame->loop;
    size_t exits = frame->exits.count;
    EACH (const Label *, label, tail.ends_labels)
        if (is_single)
            PUSH(printer->arena, frame->exits, (Exit){label, "break", loop});
    frame->loop = loop;
    print_block(printer, loop->body, (Tail){.ends_loop = loop});
    frame->loop = outer;
    frame->exits.count = exits;
}

/* A name for the head of a loop, which is free again after `close_loop`. */
static const char *name_local(Printer *printer, Local *local)
{
    local->c_name = local_name(printer, local->name);
    return local->c_name;
}

/* Whether a vector loop over a table tests which of its lanes are in use. */
static bool uses_lane_numbers(Program *program, const Statement *loop)
{
    Expressions expressions = expressions_in(program, loop->body);
    EACH (Expression *, test, expressions)
        if (is_operation(test, OP_LESS) && is_local(test->operands.items[0], loop->locals.items[0]))
            return loop->table != NULL;
    return false;
}

static void print_range(Printer *printer, const Statement *loop, Tail tail)
{
    const char *from = c_expression(printer, loop->operands.items[0]);
    const char *to = c_expression(printer, loop->operands.items[1]);
    const char *at = name_local(printer, loop->locals.items[0]);
    const char *step = text_of(printer, loop->is_vector ? "%s += AST_LANES" : "%s++", at);
    /* Counting in a vector spares each turn a broadcast. */
    if (loop->is_vector && uses_lane_numbers(printer->program, loop)) {
        printer->frame.lane_numbers = local_name(printer, text_of(printer, "%s_lanes", at));
        line(printer, "ast_ints %s = ast_ints_from(%s);", printer->frame.lane_numbers, from);
        step = text_of(printer, "%s, %s += AST_LANES", step, printer->frame.lane_numbers);
    }
    if (is_simple(loop->operands.items[1])) {
        open_brace(printer, "for (int32_t %s = %s; %s < %s; %s)", at, from, at, to, step);
    } else {
        const char *end = local_name(printer, text_of(printer, "%s_end", at));
        open_brace(printer, "for (int32_t %s = %s, %s = %s; %s < %s; %s)", at, from, end, to, at, end, step);
    }
    printer->frame.first_lane = loop->is_vector ? loop->locals.items[0] : NULL;
    print_body(printer, loop, tail, true);
    printer->frame.first_lane = NULL;
    close_brace(printer, "");
    if (loop->is_vector && loop->body.count > 0 && LAST(loop->body)->kind == STATEMENT_DESPAWN) {
        const char *table = table_member(printer, loop->table);
        line(printer, "game->%s.gap_count = ast_count_gaps(game->%s.gaps, game->%s.count);", table, table, table);
    }
}

static void print_cells(Printer *printer, const Statement *loop, Tail tail)
{
    static const char *const values[] = {"%s.x", "%s.y"};
    const char *cells = local_name(printer, "cells");
    open_brace(printer, "for (ast_text_cells %s = ast_text_cells_begin(%s); ast_text_cells_next(&%s);)", cells,
               c_view(printer, loop->operands.items[0]), cells);
    for (size_t at = 0; at < COUNT_OF(values); at++)
        if (loop->locals.items[at]->reads > 0)
            declare_local(printer, loop->locals.items[at], text_of(printer, values[at], cells));
    /* Set in place, since returning a text would copy its whole capacity for each character. */
    Local *character = loop->locals.items[COUNT_OF(values)];
    if (character->reads > 0) {
        declare_local(printer, character, NULL);
        line(printer, "text_set(&%s, %s.character);", character->c_name, cells);
    }
    print_body(printer, loop, tail, true);
    close_brace(printer, "");
}

/* Tests the block of rows from `block`, and returns a bit for each that passed and is in use. */
static const char *print_block_test(Printer *printer, const Statement *loop, const char *block, const char *end)
{
    const char *passed = local_name(printer, "passed");
    size_t names = printer->frame.names.count;
    const char *lane = local_name(printer, "lane");
    line(printer, "uint64_t %s = 0;", passed);
    line(printer, "AST_UNROLLED");
    open_brace(printer, "for (int32_t %s = 0; %s < %d; %s += AST_LANES)", lane, lane, loop->room, lane);
    declare_local(printer, loop->locals.items[0], text_of(printer, "%s + %s", block, lane));
    printer->frame.first_lane = loop->locals.items[0];
    print_block(printer, loop->otherwise, (Tail){0});
    line(printer, "%s |= (uint64_t)ast_lane_bits(%s) << %s;", passed, c_lanes(printer, loop->operands.items[1]), lane);
    printer->frame.first_lane = NULL;
    close_brace(printer, "");
    printer->frame.names.count = names;
    line(printer, "%s = ast_first_rows(%s, %s - %s);", passed, passed, end, block);
    if (loop->skips_gaps)
        line(printer, "%s &= ~ast_gaps_from(game->%s.gaps, %s);", passed, table_member(printer, loop->table), block);
    return passed;
}

/* Lists the rows that pass, a batch at a time and with few branches that depend on them. Returns the row. */
static const char *open_batches(Printer *printer, const Statement *loop, const char *block, const char *end)
{
    const char *rows = local_name(printer, "rows");
    const char *count = local_name(printer, "count");
    const char *at = local_name(printer, "at");
    line(printer, "int32_t %s[AST_BATCH + 4], %s = 0;", rows, count);
    open_brace(printer, "for (; %s < %s && %s <= AST_BATCH - %d; %s += %d)", block, end, count, loop->room, block,
               loop->room);
    const char *passed = print_block_test(printer, loop, block, end);
    line(printer, "%s += ast_list_bits(%s + %s, %s, %s);", count, rows, count, passed, block);
    close_brace(printer, "");
    open_brace(printer, "for (int32_t %s = 0; %s < %s; %s++)", at, at, count, at);
    return text_of(printer, "%s[%s]", rows, at);
}

/* Goes through the bits of each block as soon as it is tested. Returns the row. */
static const char *open_bits(Printer *printer, const Statement *loop, const char *block, const char *end)
{
    const char *passed = print_block_test(printer, loop, block, end);
    open_brace(printer, "for (; %s != 0; %s &= %s - 1)", passed, passed, passed);
    return text_of(printer, "%s + ast_lowest_bit(%s)", block, passed);
}

static void print_sift(Printer *printer, const Statement *loop, Tail tail)
{
    const char *to = c_expression(printer, loop->operands.items[0]);
    const char *block = local_name(printer, "block");
    const char *end = local_name(printer, "end");
    open_brace(printer, "for (int32_t %s = 0, %s = %s; %s < %s;%s)", block, end, to, block, end,
               loop->is_batched ? "" : text_of(printer, " %s += %d", block, loop->room));
    const char *row = (loop->is_batched ? open_batches : open_bits)(printer, loop, block, end);
    declare_local(printer, loop->locals.items[1], row);
    print_body(printer, loop, tail, false);
    close_brace(printer, "");
    close_brace(printer, "");
}

static const char *searcher_name(Printer *printer, const Index *index)
{
    return file_name(printer, index, "searcher", "near_%s", index->name);
}

static void print_found(Printer *printer, const Statement *loop, Tail tail)
{
    const char *path = index_path(printer, loop->index);
    Strings operands = {0};
    EACH (Expression *, operand, loop->operands)
        PUSH(printer->arena, operands, c_expression(printer, operand));
    const char *key = string_join(printer->arena, operands, ", ");
    if (loop->index->kind == INDEX_LOOKUP) {
        const char *place = name_local(printer, loop->locals.items[0]);
        open_brace(printer, "for (int32_t %s = %s; %s >= 0; %s = %s.keys.next[%s])", place, key, place, place, path,
                   place);
        print_body(printer, loop, tail, true);
        close_brace(printer, "");
        return;
    }
    open_brace(printer, "%s", "");
    const char *count = local_name(printer, "found_count");
    const char *found = local_name(printer, "found");
    const char *at = local_name(printer, "at");
    line(printer, "int32_t %s;", count);
    if (loop->kind == STATEMENT_NEAR)
        line(printer, "const int32_t *%s = ast_near_find(&%s, %s, &%s);", found, searcher_name(printer, loop->index),
             key, count);
    else
        line(printer, "const int32_t *%s = AST_SPACE_FIND(%s.space, %s.keys, ast_make_box(%s), &%s);", found, path,
             path, key, count);
    open_brace(printer, "for (int32_t %s = 0; %s < %s; %s++)", at, at, count, at);
    declare_local(printer, loop->locals.items[0], text_of(printer, "%s[%s]", found, at));
    print_body(printer, loop, tail, true);
    close_brace(printer, "");
    close_brace(printer, "");
}

static void print_probe_count(Printer *printer, const Statement *statement)
{
    if (statement->index->probes != NULL)
        line(printer, "%s.probes.count = %s;", index_path(printer, statement->index),
             c_expression(printer, statement->operands.items[0]));
}

static void print_pairs(Printer *printer, const Statement *loop, Tail tail)
{
    const char *path = index_path(printer, loop->index);
    open_brace(printer, "%s", "");
    const char *pairs = local_name(printer, "pairs");
    const char *at = local_name(printer, "at");
    line(printer, "ast_pairs %s;", pairs);
    print_probe_count(printer, loop);
    if (loop->index->probes == NULL)
        line(printer, "AST_PAIRS_AMONG(&%s, %s.space, %s.keys);", pairs, path, path);
    else
        line(printer, "AST_PAIRS_BETWEEN(&%s, %s.join, %s.probes, %s.space, %s.keys);", pairs, path, path, path, path);
    open_brace(printer, "while (ast_pairs_next(&%s))", pairs);
    const char *end = local_name(printer, "end");
    open_brace(printer, "for (int32_t %s = 0, %s = %s.count; %s < %s; %s++)", at, end, pairs, at, end, at);
    declare_local(printer, loop->locals.items[0], text_of(printer, "%s.a[%s]", pairs, at));
    declare_local(printer, loop->locals.items[1], text_of(printer, "%s.b[%s]", pairs, at));
    print_body(printer, loop, tail, false);
    close_brace(printer, "");
    close_brace(printer, "");
    close_brace(printer, "");
}

void print_loop(Printer *printer, const Statement *loop, Tail tail)
{
    size_t names = printer->frame.names.count;
    switch (loop->kind) {
    case STATEMENT_RANGE:
        print_range(printer, loop, tail);
        break;
    case STATEMENT_CELLS:
        print_cells(printer, loop, tail);
        break;
    case STATEMENT_SIFT:
        print_sift(printer, loop, tail);
        break;
    case STATEMENT_PAIRS:
        print_pairs(printer, loop, tail);
        break;
    case STATEMENT_FOREVER:
        open_brace(printer, "for (;;)");
        print_body(printer, loop, tail, true);
        close_brace(printer, "");
        break;
    default:
        print_found(printer, loop, tail);
        break;
    }
    /* The vector of row numbers is declared before its loop, so its name stays taken. */
    const char *numbers = printer->frame.lane_numbers;
    printer->frame.names.count = names;
    printer->frame.lane_numbers = NULL;
    if (numbers != NULL)
        keep_in_scope(printer, numbers);
}

void print_index_statement(Printer *printer, const Statement *statement)
{
    const Index *index = statement->index;
    const char *path = index_path(printer, index);
    if (statement->kind == STATEMENT_BUILD) {
        const char *count = c_expression(printer, statement->operands.items[0]);
        if (index->kind == INDEX_LOOKUP) {
            line(printer, "AST_LOOKUP_BUILD(%s.keys, %s);", path, count);
            return;
        }
        line(printer, "%s.keys.count = %s;", path, count);
        line(printer, "AST_SPACE_BUILD(%s.space, %s.keys);", path, path);
        return;
    }
    const char *searcher = searcher_name(printer, index);
    open_brace(printer, "%s", "");
    line(printer, "ast_near %s;", searcher);
    print_probe_count(printer, statement);
    if (index->probes == NULL)
        line(printer, "AST_NEAR_AMONG(&%s, %s.join, %s.space, %s.keys);", searcher, path, path, path);
    else
        line(printer, "AST_NEAR_BEGIN(&%s, %s.join, %s.probes, %s.space, %s.keys);", searcher, path, path, path, path);
    print_block(printer, statement->body, (Tail){0});
    close_brace(printer, "");
}
