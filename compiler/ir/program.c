#include "ir/program.h"

enum { DEFAULT_TEXT_CAPACITY = 256, DEFAULT_CHECKPOINTS = 64 };

Program *program_new(Arena *arena)
{
    Program *program = NEW(arena, Program);
    *program = (Program){.arena = arena,
                         .text_capacity = DEFAULT_TEXT_CAPACITY,
                         .checkpoint_capacity = DEFAULT_CHECKPOINTS,
                         .id_count = ID_FIRST_FREE};
    program->role_type = NEW(arena, Type);
    *program->role_type = (Type){.kind = TYPE_ENUM, .name = "kind"};
    return program;
}

uint32_t program_new_id(Program *program)
{
    return program->id_count++;
}

Function *function_new(Program *program, FunctionKind kind, const char *name, const char *layer, const Type *result)
{
    static const char *const words[] = {
        [FUNCTION_FN] = "fn",         [FUNCTION_REACTION] = "reaction", [FUNCTION_FIELD] = "field",
        [FUNCTION_RULE] = "rule",     [FUNCTION_SHOW] = "show",         [FUNCTION_TEST] = "test",
        [FUNCTION_ALWAYS] = "always", [FUNCTION_GOAL] = "goal",         [FUNCTION_HELPER] = NULL,
    };
    Function *function = NEW(program->arena, Function);
    *function = (Function){.kind = kind, .name = name, .layer = layer, .result = result, .title = name};
    if (words[kind] != NULL)
        function->title = kind == FUNCTION_TEST ? "test" : string_format(program->arena, "%s %s", words[kind], name);
    return function;
}

List *list_new(Program *program, ListKind kind, const char *name, Members members)
{
    Type *row = NEW(program->arena, Type);
    *row = (Type){.kind = TYPE_STRUCT, .name = name, .members = members};
    List *list = NEW(program->arena, List);
    *list = (List){.id = program_new_id(program), .kind = kind, .name = name, .row = row};
    return list;
}

List *event_log(Program *program, List *event)
{
    if (event->log == NULL) {
        List *log = arena_copy(program->arena, event, sizeof *event);
        log->id = program_new_id(program);
        log->kind = LIST_LOG;
        event->log = log;
    }
    return event->log;
}

Column *column_new(Program *program, Table *table, const char *name, const Type *type)
{
    Column *column = NEW(program->arena, Column);
    *column = (Column){.id = program_new_id(program), .name = name, .type = type, .table = table};
    if (table != NULL)
        PUSH(program->arena, table->columns, column);
    return column;
}

void field_add_columns(Program *program, Field *field)
{
    const char *stem = field->name;
    if (field->part > 0)
        stem = string_format(program->arena, "%s_%s", field->table->parts.items[field->part], stem);
    for (size_t at = 0; at < type_component_count(field->type); at++) {
        const char *name = stem;
        if (field->type->kind == TYPE_VECTOR)
            name = string_format(program->arena, "%s_%s", stem, field->type->members.items[at].name);
        field->columns[at] = column_new(program, field->table, name, type_component(field->type));
        field->columns[at]->field = field;
    }
}

Field *hidden_variable(Program *program, const char *name, const Type *type)
{
    Field *variable = NEW(program->arena, Field);
    *variable = (Field){.name = name, .type = type, .is_hidden = true};
    field_add_columns(program, variable);
    PUSH(program->arena, program->variables, variable);
    return variable;
}

size_t tick_position(const Program *program, const Function *rule)
{
    size_t position = 0;
    while (position < program->tick.count && program->tick.items[position]->function != rule)
        position++;
    return position;
}

Turn *turn_of(const Program *program, const Function *rule)
{
    size_t position = tick_position(program, rule);
    return position < program->tick.count ? program->tick.items[position] : NULL;
}

bool is_the_games(const Program *program, const Function *function)
{
    return function->layer != NULL && string_equal(function->layer, program->name);
}

Table *role_table(const Program *program, uint32_t role)
{
    return program->roles.items[role].table;
}

Table *roles_table(const Program *program, Set roles)
{
    if (roles.count == 0)
        return NULL;
    Table *table = role_table(program, roles.items[0]);
    return role_table(program, LAST(roles)) == table ? table : NULL;
}

Field *access_field(const Access *access, uint32_t role)
{
    return access->fields[set_below(access->roles, role).count];
}

/* Later layers come later, and the last to use a name keeps it plain. */
static const char *qualified_name(const Program *program, Fields fields, const Field *field)
{
    for (size_t at = fields.count; at-- > 0 && fields.items[at] != field;) {
        const Field *other = fields.items[at];
        if (!other->is_hidden && other->part == field->part && string_equal(other->name, field->name))
            return string_format(program->arena, "%s.%s", field->layer, field->name);
    }
    return field->name;
}

const char *variable_full_name(const Program *program, const Field *variable)
{
    return qualified_name(program, program->variables, variable);
}

const char *field_full_name(const Program *program, const Field *field)
{
    const char *name = qualified_name(program, field->table->fields, field);
    return field->part == 0 ? name
                            : string_format(program->arena, "%s.%s", field->table->parts.items[field->part], name);
}

bool is_routine(const Function *function)
{
    return function->kind == FUNCTION_FN || function->kind == FUNCTION_REACTION || function->kind == FUNCTION_FIELD;
}
