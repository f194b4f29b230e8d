/* The structs that hold a game: its tables, lists, state, input and frame. */
#include "print/printer.h"

enum {
    PADDED_FROM = 8, /* rows */

    LINE_WORDS = 16,
};

static const char *const own_members[] = {
    "count",           "gap_count", "settled",    "gaps",    "moved_to",       "padding",     "ticks",
    "random",          "fault",     "restarts",   "rewinds", "has_remembered", "checkpoints", "checkpoint_count",
    "next_checkpoint", "scratch",   "test_input", "order",   "order_count"};

static const char *member_in(Printer *printer, const void *scope, const void *thing, const char *proposal)
{
    if (!has_fact(printer, scope, "has own members")) {
        add_fact(printer, scope, "has own members");
        for (size_t at = 0; at < COUNT_OF(own_members); at++)
            name_in(printer, scope, own_members[at], "member", own_members[at]);
    }
    return name_in(printer, scope, thing, "member", proposal);
}

const char *table_member(Printer *printer, const Table *table)
{
    return member_in(printer, printer->program, table, table->name);
}

const char *column_member(Printer *printer, const Column *column)
{
    if (column->table != NULL)
        return member_in(printer, column->table, column, column->name);
    return member_in(printer, printer->program, column, layered(printer, column->field->layer, column->name));
}

const char *index_path(Printer *printer, const Index *index)
{
    return text_of(printer, "game->%s", member_in(printer, printer->program, index, index->name));
}

const char *column_path(Printer *printer, const Column *column)
{
    const Table *table = column->table;
    if (table == NULL)
        return text_of(printer, "game->%s", column_member(printer, column));
    if (table->index != NULL)
        return text_of(printer, "%s.%s%s%s", index_path(printer, table->index), table->name,
                       column->type->kind == TYPE_ENTITY ? "_" : ".", column->name);
    return text_of(printer, "game->%s.%s", table_member(printer, table), column_member(printer, column));
}

const char *list_member(Printer *printer, const List *list)
{
    if (list->kind == LIST_CHANNEL)
        return member_in(printer, &printer->program->frame, list,
                         list->is_export ? list->name : layered(printer, list->layer, list->name));
    return member_in(printer, printer->program, list,
                     list->kind == LIST_LOG ? text_of(printer, "%s_log", list->name) : list->name);
}

const char *list_path(Printer *printer, const List *list)
{
    if (list->kind == LIST_SCRATCH)
        return map_get(&printer->frame.lists, string_format(printer->arena, "%u", list->id));
    return text_of(printer, list->kind == LIST_CHANNEL ? "frame->%s" : "game->%s", list_member(printer, list));
}

static const char *seat_member(Printer *printer, int32_t seat)
{
    const Input *input = &printer->program->input;
    return name_in(printer, input, &input->seat_type->values.items[seat], "seat", input->seat_type->values.items[seat]);
}

static const char *action_name(Printer *printer, const Action *action)
{
    const Input *input = &printer->program->input;
    return name_in(printer, &input->seat_type->values.items[action->seat], action, "action",
                   input->action_type->values.items[action->action]);
}

const char *action_member(Printer *printer, const Action *action)
{
    return text_of(printer, "%s.%s", seat_member(printer, action->seat), action_name(printer, action));
}

/* One width for all keeps the loops over them in one size of vector. */
const char *cell_type(Printer *printer, const Column *column)
{
    return column->type == &type_bool ? "int32_t" : c_type(printer, column->type);
}

const char *table_type(Printer *printer, const Table *table)
{
    return file_name(printer, table, "type", "$_%s_table", table->name);
}

const char *row_type(Printer *printer, const List *list)
{
    file_name(printer, list->row, "type", "$_%s_row", list->name);
    return c_type(printer, list->row);
}

bool is_stored_list(const List *list)
{
    return !list->only_counts && list->row->members.count > 0;
}

static Set lasting_roles(const Program *program)
{
    Set roles = {0};
    EACH (Table *, table, program->tables)
        EACH (Column *, column, table->columns)
            if (table->most_rows > 0)
                roles = set_union(program->arena, roles, type_roles(program->arena, column->type));
    EACH (Field *, variable, program->variables)
        roles = set_union(program->arena, roles, type_roles(program->arena, variable->type));
    EACH (List *, list, program->lists)
        if (list->carries || list->kind == LIST_LOG)
            roles = set_union(program->arena, roles, type_roles(program->arena, list->row));
    return roles;
}

bool is_renumbered(Printer *printer, const Table *table)
{
    if (!has_fact(printer, printer, "knows lasting roles")) {
        add_fact(printer, printer, "knows lasting roles");
        Set roles = lasting_roles(printer->program);
        EACH (uint32_t, role, roles)
            add_fact(printer, role_table(printer->program, role), "is referred to");
    }
    return table->is_despawned && has_fact(printer, table, "is referred to");
}

static bool is_padded(const Table *table)
{
    return table->most_rows >= PADDED_FROM;
}

/* Loops read whole vectors past the last row. Columns whose sizes are a power of two would also share cache sets. */
static int32_t padded_rows(const Table *table)
{
    if (!is_padded(table))
        return table->most_rows > 0 ? table->most_rows : 1;
    int32_t block = table->most_rows > 64 ? 64 : 32;
    int32_t rows = (table->most_rows + block - 1) / block * block;
    return rows % 256 == 0 ? rows + LINE_WORDS : rows;
}

/* They are read two at a time. */
static int32_t gap_words(const Table *table)
{
    return (padded_rows(table) + 63) / 64 * 2;
}

static void print_columns(Printer *printer, const Table *table, bool scalars)
{
    EACH (Column *, column, table->columns) {
        if (column->constant != NULL || type_is_scalar(column->type) != scalars)
            continue;
        line(printer, "%s %s[%d];", cell_type(printer, column), column_member(printer, column),
             scalars || table->most_rows == 0 ? padded_rows(table) : table->most_rows);
    }
}

/* The bytes after the scalar columns. The next table's columns start on a cache line if these are padded. */
static int64_t trailing_bytes(const Program *program, const Table *table)
{
    int64_t bytes = table->is_despawned ? 4 * (3 + gap_words(table)) : 4;
    EACH (Column *, column, table->columns)
        bytes += type_is_scalar(column->type) ? 0 : type_bytes(column->type, program->text_capacity) * table->most_rows;
    return bytes;
}

static void print_table(Printer *printer, const Table *table)
{
    comment(printer, table->doc);
    open_brace(printer, "typedef struct %s", table_type(printer, table));
    print_columns(printer, table, true);
    if (is_renumbered(printer, table))
        line(printer, "int32_t moved_to[%d];", padded_rows(table));
    print_columns(printer, table, false);
    line(printer, "int32_t count;");
    if (table->is_despawned) {
        line(printer, "int32_t gap_count, settled; /* despawned in this tick; in use when it began */");
        line(printer, "uint32_t gaps[%d];", gap_words(table));
    }
    if (is_padded(table))
        line(printer, "char padding[%d];", (int)(64 - trailing_bytes(printer->program, table) % 64));
    close_brace(printer, text_of(printer, " %s;", table_type(printer, table)));
    blank_line(printer);
}

static void print_list(Printer *printer, const List *list)
{
    comment(printer, list->is_export ? list->doc : NULL);
    open_brace(printer, "struct");
    line(printer, list->carries ? "int32_t count, limit;" : "int32_t count;");
    int32_t rows = list->capacity * (list->carries ? 2 : 1);
    if (is_stored_list(list) || list->is_export)
        line(printer, "%s rows[%d];", row_type(printer, list), is_stored_list(list) && rows > 0 ? rows : 1);
    close_brace(printer, text_of(printer, " %s;", list_member(printer, list)));
}

static void print_variables(Printer *printer, bool kept)
{
    EACH (Field *, variable, printer->program->variables)
        for (size_t at = 0; variable->is_keep == kept && at < type_component_count(variable->type); at++)
            if (variable->columns[at]->constant == NULL)
                line(printer, "%s %s;", c_type(printer, variable->columns[at]->type),
                     column_member(printer, variable->columns[at]));
}

/* What a checkpoint holds. */
static void print_world(Printer *printer)
{
    const Program *program = printer->program;
    for (int padded = 1; padded >= 0; padded--)
        EACH (Table *, table, program->tables)
            if (is_padded(table) == padded)
                line(printer, "%s %s;", table_type(printer, table), table_member(printer, table));
    print_variables(printer, false);
    EACH (List *, list, program->lists)
        if (list->carries)
            print_list(printer, list);
}

static void print_seat(Printer *printer, int32_t seat)
{
    static const char *const types[] = {
        [ACTION_BUTTON] = "bool", [ACTION_AXIS] = "float", [ACTION_POINTER] = "ast_vec2"};
    bool is_empty = true;
    open_brace(printer, "struct");
    EACH (Action *, action, printer->program->input.actions)
        if (action->seat == seat) {
            line(printer, "%s %s;", types[action->kind], action_name(printer, action));
            is_empty = false;
        }
    if (is_empty)
        line(printer, "char nothing;");
    close_brace(printer, text_of(printer, " %s;", seat_member(printer, seat)));
}

static void print_input(Printer *printer)
{
    int32_t seats = printer->program->input.seat_type->length;
    comment(printer, "What each seat holds during one tick. An axis runs from -1 to 1.");
    open_brace(printer, "typedef struct $_input");
    for (int32_t seat = 0; seat < seats; seat++)
        print_seat(printer, seat);
    if (seats == 0)
        line(printer, "char nothing;");
    close_brace(printer, text_of(printer, " $_input;"));
    blank_line(printer);
}

static void print_frame(Printer *printer)
{
    int64_t drawn = 1;
    comment(printer, text_of(printer, "What $_draw fills: the rows of each channel."));
    open_brace(printer, "typedef struct $_frame");
    Strings exported = {0};
    EACH (List *, list, printer->program->lists) {
        if (list->kind != LIST_CHANNEL)
            continue;
        print_list(printer, list);
        drawn += list->is_export ? list->capacity : 0;
        if (list->is_export)
            PUSH(printer->arena, exported, file_name(printer, list, "channel", "$_channel_%s", list->name));
    }
    comment(printer, "The exported channel of each row, in the order emitted.");
    line(printer, "int32_t order_count;");
    line(printer, "uint16_t order[%lld];", (long long)drawn);
    close_brace(printer, text_of(printer, " $_frame;"));
    if (exported.count > 0)
        line(printer, "enum { %s };", string_join(printer->arena, exported, ", "));
    blank_line(printer);
}

static void print_index(Printer *printer, const Index *index)
{
    int32_t keys = index->keys->most_rows;
    int32_t probes = index->probes != NULL ? index->probes->most_rows : keys;
    open_brace(printer, "struct");
    line(printer, index->kind == INDEX_LOOKUP ? "AST_LOOKUP(%d) keys;" : "AST_BOXES(%d) keys;", keys);
    if (index->kind == INDEX_SPACE)
        line(printer, "AST_SPACE(%d) space;", keys);
    if (index->probes != NULL)
        line(printer, "AST_BOXES(%d) probes;", probes);
    if (index->is_joined)
        line(printer, "AST_JOIN(%d, %d) join;", probes, keys);
    if (LAST(index->keys->columns)->type->kind == TYPE_ENTITY)
        line(printer, "ast_entity keys_entity[%d];", keys);
    close_brace(printer, text_of(printer, " %s;", member_in(printer, printer->program, index, index->name)));
}

static void print_flow(Printer *printer)
{
    const Program *program = printer->program;
    if (program->can_restart)
        line(printer, "bool restarts;");
    if (!program->can_checkpoint)
        return;
    line(printer, "bool rewinds, has_remembered;");
    comment(printer, "A ring. The next place holds the state in which this tick began.");
    line(printer, "int32_t checkpoint_count, next_checkpoint;");
    line(printer, "$_snapshot checkpoints[%d];", program->checkpoint_capacity + 1);
}

void print_state(Printer *printer)
{
    const Program *program = printer->program;
    print_input(printer);
    print_frame(printer);
    EACH (Table *, table, program->tables)
        print_table(printer, table);
    if (program->can_checkpoint) {
        open_brace(printer, "typedef struct $_snapshot");
        print_world(printer);
        line(printer, "char padding;");
        close_brace(printer, text_of(printer, " $_snapshot;"));
        blank_line(printer);
    }
    comment(
        printer,
        "One game: plain data, with no pointers. Read it through the accessors, since its members follow the plan.");
    open_brace(printer, "typedef struct $_state");
    print_world(printer);
    print_variables(printer, true);
    line(printer, "int64_t ticks;");
    line(printer, "uint64_t random;");
    line(printer, "ast_fault fault;");
    if (program->tests.count > 0)
        line(printer, "$_input test_input;");
    EACH (List *, list, program->lists)
        if (list->kind != LIST_CHANNEL && !list->carries)
            print_list(printer, list);
    print_flow(printer);
    EACH (Index *, index, program->indexes)
        if (index->kind != INDEX_BOUNDS)
            print_index(printer, index);
    print_scratch(printer);
    close_brace(printer, text_of(printer, " $_state;"));
    blank_line(printer);
}
