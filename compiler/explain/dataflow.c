/* Names are identifiers, so they need no escaping inside Graphviz's quotes. */
#include "explain/explain.h"

#include "ir/effects.h"

static bool touches_table(Set ids, const Table *table)
{
    EACH (Column *, column, table->columns)
        if (set_has(ids, column->id))
            return true;
    return set_has(ids, table->rows_id) || set_has(ids, table->life_id);
}

static bool touches_variable(Set ids, const Field *variable)
{
    for (size_t at = 0; !variable->is_hidden && at < type_component_count(variable->type); at++)
        if (set_has(ids, variable->columns[at]->id))
            return true;
    return false;
}

static void draw_edges(Buffer *output, const char *turn, uint32_t id, const char *label, const char *shape, bool reads,
                       bool writes)
{
    if (reads || writes)
        buffer_format(output, "  data%u [label=\"%s\", shape=%s];\n", id, label, shape);
    if (reads)
        buffer_format(output, "  data%u -> %s;\n", id, turn);
    if (writes)
        buffer_format(output, "  %s -> data%u;\n", turn, id);
}

static void draw_turns(Program *program, Turns turns, const char *stem, Buffer *output)
{
    EACH (Turn *, turn, turns) {
        const char *node = string_format(program->arena, "%s%zu", stem, turn_index);
        Effects effects = function_effects(program, turn->function);
        buffer_format(output, "  %s [label=\"%zu. %s\", shape=ellipse];\n", node, turn_index + 1,
                      turn->function->title);
        EACH (Table *, table, program->tables)
            draw_edges(output, node, table->rows_id, table->name, "box", touches_table(effects.reads, table),
                       touches_table(effects.writes, table));
        EACH (Field *, variable, program->variables)
            draw_edges(output, node, variable->columns[0]->id, variable->name, "plaintext",
                       touches_variable(effects.reads, variable), touches_variable(effects.writes, variable));
        EACH (List *, list, program->lists)
            draw_edges(output, node, list->id, list->name, "cds", set_has(effects.reads, list->id),
                       set_has(effects.writes, list->id));
    }
}

void explain_dataflow(Program *program, Buffer *output)
{
    buffer_format(output, "strict digraph \"%s\" {\n  rankdir=LR;\n", program->name);
    draw_turns(program, program->tick, "rule", output);
    draw_turns(program, program->frame, "show", output);
    buffer_add(output, "}\n");
}
