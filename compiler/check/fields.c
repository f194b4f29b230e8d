/* The types, defaults and computed values of fields, and reading one through an entity. */
#include "check/checker.h"

static Function *begin_computed(Checker *checker, Shape *owner, Name name)
{
    const char *full_name = string_format(checker->arena, "%s.%s", owner->name, name.text);
    Function *function =
        function_new(checker->program, FUNCTION_FIELD, full_name, checker->routine->layer->name, &type_error);
    function->span = name.span;
    PUSH(checker->arena, function->parameters, local_new(checker->program, "self", owner->composition->symbol->type));
    PUSH(checker->arena, checker->program->functions, function);
    return function;
}

Function *check_computed(Checker *checker, Shape *owner, Name name, const SyntaxExpression *value, const Type *type)
{
    Function *function = begin_computed(checker, owner, name);
    Routine *outer = enter_routine(checker, checker->routine->layer, FUNCTION_FIELD, function->title);
    checker->routine->self = function->parameters.items[0];
    Expression *result = type != NULL ? check_value(checker, value, type) : check_expression(checker, value, NULL);
    function->result = type != NULL ? type : result->type;
    function->header = string_format(checker->arena, "let %s = %s", function->name, source_text(checker, value));
    add_statement(checker->program, &function->body, STATEMENT_RETURN, OPERANDS(result));
    checker->routine = outer;
    return function;
}

/* A part is the same row under a later role. */
static Function *part_function(Checker *checker, const Definition *definition)
{
    Program *program = checker->program;
    Function *function = begin_computed(checker, definition->owner, definition->name);
    Expression *self = make_local(program, function->parameters.items[0]);
    Expression *distance = make_int(program, (int32_t)definition->leads_to_part);
    function->result = definition->type;
    add_statement(program, &function->body, STATEMENT_RETURN,
                  OPERANDS(make_operation(program, OP_PART, definition->type, OPERANDS(self, distance))));
    return function;
}

/* `type` is NULL if only the value can tell. */
static void resolve_value(Checker *checker, Definition *definition, const Type *type)
{
    if (!begin_resolving(checker, &definition->valuing, definition->name))
        return;
    const char *title = string_format(checker->arena, "field %s.%s", definition->owner->name, definition->name.text);
    Routine *outer = enter_routine(checker, definition->layer, FUNCTION_HELPER, title);
    if (definition->leads_to_part != 0)
        definition->computed = part_function(checker, definition);
    else if (definition->is_computed)
        definition->computed =
            check_computed(checker, definition->owner, definition->name, definition->value_syntax, type);
    else if (definition->value_syntax != NULL)
        definition->initial = check_value(checker, definition->value_syntax, type);
    else
        definition->initial = zero_value(checker, definition->name.span, type);
    checker->routine = outer;
    end_resolving(checker, &definition->valuing);
}

const Type *definition_type(Checker *checker, Definition *definition)
{
    if (!begin_resolving(checker, &definition->typing, definition->name))
        return definition->type != NULL ? definition->type : &type_error;
    Routine *outer = enter_routine(checker, definition->layer, FUNCTION_HELPER, definition->name.text);
    const Type *type = definition->type_syntax != NULL ? check_type(checker, definition->type_syntax) : NULL;
    if (definition->replaces != NULL) {
        const Type *inherited = definition_type(checker, definition->replaces);
        if (type != NULL && !(type_accepts(type, inherited) && type_accepts(inherited, type)))
            fail(checker, definition->type_syntax->span, "`%s` is inherited as %s", definition->name.text,
                 a_type(checker, inherited));
        type = inherited;
    } else if (type == NULL) {
        resolve_value(checker, definition, NULL);
        type = definition->computed != NULL ? definition->computed->result : &type_error;
    }
    definition->type = type;
    record_name(checker->diagnostics, FOUND_TYPE, definition->name.span, type->name);
    checker->routine = outer;
    end_resolving(checker, &definition->typing);
    return type;
}

Expression *definition_initial(Checker *checker, Definition *definition)
{
    resolve_value(checker, definition, definition_type(checker, definition));
    return definition->valuing == FINISHED ? definition->initial : error_value(checker);
}

bool has_field(Checker *checker, const Type *type, const char *name)
{
    return find_slot(type->shapes.items[0], 0, name, checker->routine->layer) != NULL;
}

static Field *role_field(const Checker *checker, uint32_t number, const Definition *wanted)
{
    Role role = checker->program->roles.items[number];
    EACH (Slot *, slot, role.table->type->shapes.items[0]->composition->slots)
        if (slot->part == role.part)
            EACH (Definition *, origin, slot->origins)
                if (origin == wanted)
                    return slot->field;
    return NULL;
}

static const Access *access_for(Checker *checker, const Type *type, const char *name, Slot *const *slots)
{
    Buffer key = {.arena = checker->arena};
    Strings owners = {0};
    EACH (Shape *, shape, type->shapes) {
        buffer_format(&key, "%p ", (const void *)slots[shape_index]);
        PUSH(checker->arena, owners, shape->name);
    }
    Access *access = map_get(&checker->accesses, buffer_text(&key));
    if (access != NULL)
        return access;
    access = NEW(checker->arena, Access);
    *access = (Access){name, string_join(checker->arena, owners, "_or_"), type_roles(checker->arena, type), NULL};
    access->fields = NEW_ARRAY(checker->arena, Field *, access->roles.count);
    EACH (Shape *, shape, type->shapes)
        EACH (uint32_t, role, shape->roles)
            access->fields[set_below(access->roles, role).count] =
                role_field(checker, role, slots[shape_index]->origins.items[0]);
    map_put(checker->arena, &checker->accesses, buffer_text(&key), access);
    return access;
}

Expression *read_field(Checker *checker, Expression *entity, Name name, const Site *site)
{
    const Type *owner = entity->type;
    if (owner->is_optional)
        return fail_hinting(checker, entity->span, "open it first, with `if let`",
                            "this may be `none`, which has no `%s`", name.text);
    Slot **slots = NEW_ARRAY(checker->arena, Slot *, owner->shapes.count);
    const Type *type = NULL;
    EACH (Shape *, shape, owner->shapes) {
        slots[shape_index] = require_slot(checker, shape, 0, name, shape->name);
        if (slots[shape_index] == NULL)
            return error_value(checker);
        const Type *own = definition_type(checker, slots[shape_index]->definition);
        if (own->kind == TYPE_ERROR)
            return error_value(checker);
        if (type != NULL && !type_equal(type, own))
            return fail(checker, name.span, "`%s` is %s in `%s`, but %s in `%s`", name.text, a_type(checker, type),
                        owner->shapes.items[0]->name, a_type(checker, own), shape->name);
        type = own;
    }
    if (type == NULL)
        return error_value(checker);
    if (site != NULL)
        entity = make_checked(checker->program, OP_LIVE, owner, OPERANDS(entity), site);
    Expression *field = make_expression(checker->program, EXPRESSION_FIELD, type, OPERANDS(entity));
    field->access = access_for(checker, owner, name.text, slots);
    return field;
}

bool is_always_computed(Checker *checker, const Expression *field)
{
    EACH (Shape *, shape, field->operands.items[0]->type->shapes)
        if (!find_slot(shape, 0, field->access->name, checker->routine->layer)->definition->is_computed)
            return false;
    return true;
}

static void check_shared_types(Checker *checker, const Shape *shape, const Slot *slot, const Type *type)
{
    EACH (Definition *, origin, slot->origins) {
        const Type *other = definition_type(checker, origin);
        if (type_equal(type, other) || type->kind == TYPE_ERROR || other->kind == TYPE_ERROR)
            continue;
        Span span = shape->composition->symbol->name.span;
        EACH (SyntaxMember *, member, shape->composition->symbol->entry.syntax->as.members)
            if (member->kind == MEMBER_SHARE && string_equal(member->name.text, slot->name))
                span = member->name.span;
        fail(checker, span, "`%s` cannot be shared: it is %s in one ident, and %s in another", slot->name,
             a_type(checker, type), a_type(checker, other));
    }
}

void finish_fields(Checker *checker)
{
    EACH (Layer *, layer, checker->layers)
        EACH (Symbol *, symbol, layer->symbols) {
            if (symbol->shape == NULL)
                continue;
            EACH (Slot *, slot, symbol->shape->composition->slots) {
                const Type *type = definition_type(checker, slot->definition);
                definition_initial(checker, slot->definition);
                for (Definition *earlier = slot->definition->replaces; earlier != NULL; earlier = earlier->replaces)
                    definition_initial(checker, earlier);
                check_shared_types(checker, symbol->shape, slot, type);
                if (slot->field == NULL)
                    continue;
                slot->field->type = type;
                slot->field->initial = slot->definition->initial;
                slot->field->computed = slot->definition->computed;
            }
        }
}
