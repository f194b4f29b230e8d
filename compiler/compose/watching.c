/* Lets tools see which rules fire: each body starts by setting a flag, and for the editor by adding to a log. */
#include "compose/composer.h"

enum { LOGGED_ENTITIES = 3, MOST_FIRINGS = 1 << 16 }; /* the first as in ast_firing */

/* Gathers the entities that are named on the way from `block` to `action`. False if it is not in there. */
static bool find_entities(Program *program, const Block *block, const Block *action, Locals *entities)
{
    if (block == action)
        return true;
    size_t outer = entities->count;
    EACH (Statement *, statement, *block) {
        size_t before = entities->count;
        EACH (Local *, local, statement->locals)
            if (local->type->kind == TYPE_ENTITY && !local->is_temporary)
                PUSH(program->arena, *entities, local);
        if (find_entities(program, &statement->body, action, entities))
            return true;
        entities->count = statement->kind == STATEMENT_LET ? entities->count : before;
    }
    entities->count = outer;
    return false;
}

static List *firing_log(Program *program)
{
    Numbers roles = {0};
    for (uint32_t role = 0; role < program->roles.count; role++)
        PUSH(program->arena, roles, role);
    Shape *anything = NEW(program->arena, Shape);
    *anything = (Shape){.name = "entity", .roles = set_from(roles)};
    const Type *entity = optional_type(program->arena, shape_type(program->arena, anything), true);
    Members members = {0};
    PUSH(program->arena, members, (Member){.name = "rule", .type = &type_int});
    for (int at = 0; at < LOGGED_ENTITIES; at++)
        PUSH(program->arena, members, (Member){.name = string_format(program->arena, "entity%d", at), .type = entity});
    List *log = list_new(program, LIST_LOG, "firing", members);
    log->capacity = MOST_FIRINGS;
    log->has_declared_capacity = log->is_export = true;
    PUSH(program->arena, program->lists, log);
    return log;
}

static void log_firing(Program *program, Block *block, const Function *rule, size_t number)
{
    List *log = program->firings;
    Locals entities = {0};
    find_entities(program, &rule->body, rule->action, &entities);
    Expressions values = {0};
    PUSH(program->arena, values, make_int(program, (int32_t)number));
    for (size_t at = 0; at < LOGGED_ENTITIES; at++)
        PUSH(program->arena, values,
             at < entities.count ? make_local(program, entities.items[at])
                                 : make_zero(program, LAST(log->row->members).type));
    Expression *has_room = make_test(program, OP_LESS, make_count(program, log), make_int(program, MOST_FIRINGS));
    Site site = {rule->span, rule->title, "the editor's log"};
    add_on_list(program, &add_if(program, block, has_room)->body, STATEMENT_EMIT, log, values)->site =
        arena_copy(program->arena, &site, sizeof site);
}

void watch_rules(Program *program, bool with_log)
{
    program->is_watched = true;
    program->firings = with_log ? firing_log(program) : NULL;
    EACH (Turn *, turn, program->tick) {
        Function *rule = turn->function;
        Field *flag = hidden_variable(program, string_format(program->arena, "%s_has_fired", rule->name), &type_bool);
        flag->is_keep = true;
        PUSH(program->arena, program->watched, (WatchedRule){rule, flag});
        Block body = {0};
        Expression *place = make_expression(program, EXPRESSION_VARIABLE, &type_bool, NO_OPERANDS);
        place->variable = flag;
        add_assign(program, &body, place, make_bool(program, true));
        if (with_log)
            log_firing(program, &body, rule, turn_index);
        add_block(program, &body, *rule->action);
        *rule->action = body;
    }
}
