/* Seats, their actions and their bindings. */
#include "check/checker.h"

#include <string.h>

static const struct {
    const char *name;
    ActionKind kind;
} known_bindings[] = {
#define AST_BINDING(name, kind, source, code) {name, ACTION_##kind},
#include "asterism_bindings.def"
#undef AST_BINDING
};

static int32_t enum_value(Checker *checker, Type *type, const char *name)
{
    EACH (const char *, value, type->values)
        if (string_equal(value, name))
            return (int32_t)value_index;
    PUSH(checker->arena, type->values, name);
    return type->length++;
}

/* The binding that a name is short for, as `key.esc` is for `key.escape` and `key.1` for `key.digit1`; or NULL. */
static const char *longer_binding(const char *name)
{
    const char *part = strchr(name, '.');
    for (size_t at = 0; part != NULL && at < COUNT_OF(known_bindings); at++) {
        const char *known = known_bindings[at].name;
        size_t device = (size_t)(part + 1 - name);
        if (strncmp(known, name, device) == 0 && strstr(known + device, part + 1) != NULL)
            return known;
    }
    return NULL;
}

/* NULL after an error. */
static const char *check_binding_name(Checker *checker, const SyntaxExpression *syntax, ActionKind *kind)
{
    const char *name = source_text(checker, syntax);
    Strings names = {0};
    for (size_t at = 0; at < COUNT_OF(known_bindings); at++) {
        *kind = known_bindings[at].kind;
        if (string_equal(known_bindings[at].name, name))
            return name;
        PUSH(checker->arena, names, known_bindings[at].name);
    }
    report_error(checker->diagnostics, syntax->span, "unknown binding `%s`", name);
    if (longer_binding(name) != NULL)
        report_hint(checker->diagnostics, "did you mean `%s`?", longer_binding(name));
    else if (!report_near_name(checker->diagnostics, name, names))
        report_hint(checker->diagnostics, "bindings look like `key.w`, `pad.a`, `mouse.left` or `axis(key.a, key.d)`");
    return NULL;
}

static bool is_call_of(Checker *checker, const SyntaxExpression *syntax, const char *name)
{
    return syntax->kind == SYNTAX_CALL && string_equal(source_text(checker, syntax->as.call.callee), name);
}

static bool check_binding(Checker *checker, const SyntaxExpression *syntax, Binding *binding, ActionKind *kind)
{
    SyntaxExpressions ends = {0};
    if (is_call_of(checker, syntax, "repeat")) {
        fail(checker, syntax->span, "`repeat` goes around all the bindings, as in `up: [repeat(key.up, pad.up)]`");
        return false;
    }
    if (!is_call_of(checker, syntax, "axis")) {
        binding->name = check_binding_name(checker, syntax, kind);
        return binding->name != NULL;
    }
    if (!plain_items(checker, syntax->as.call.arguments, &ends))
        return false;
    ActionKind kinds[2] = {ACTION_AXIS, ACTION_AXIS};
    if (ends.count == 2) {
        *binding = (Binding){check_binding_name(checker, ends.items[1], &kinds[1]),
                             check_binding_name(checker, ends.items[0], &kinds[0])};
        if (binding->name == NULL || binding->negative == NULL)
            return false;
    }
    *kind = ACTION_AXIS;
    if (kinds[0] == ACTION_BUTTON && kinds[1] == ACTION_BUTTON)
        return true;
    fail(checker, syntax->span, "`axis` takes two buttons, as in `axis(key.a, key.d)`");
    return false;
}

static Action *find_action(const Input *input, int32_t seat, int32_t number)
{
    EACH (Action *, action, input->actions)
        if (action->seat == seat && action->action == number)
            return action;
    return NULL;
}

/* A higher layer may bind an action anew. */
static void declare_action(Checker *checker, int32_t seat, const SyntaxItem *item)
{
    Input *input = &checker->program->input;
    int32_t number = enum_value(checker, input->action_type, item->name.text);
    record_name(checker->diagnostics, FOUND_MEANING, item->name.span, input->action_type->values.items[number]);
    Action *action = find_action(input, seat, number);
    if (action == NULL) {
        action = NEW(checker->arena, Action);
        PUSH(checker->arena, input->actions, action);
    }
    *action = (Action){.seat = seat, .action = number};
    SyntaxExpressions bindings = {0};
    if (item->value->kind == SYNTAX_ARRAY)
        plain_items(checker, item->value->as.array, &bindings);
    else
        PUSH(checker->arena, bindings, item->value);
    action->repeats = bindings.count == 1 && is_call_of(checker, bindings.items[0], "repeat");
    if (action->repeats) {
        const SyntaxExpression *call = bindings.items[0];
        bindings = (SyntaxExpressions){0};
        plain_items(checker, call->as.call.arguments, &bindings);
    }
    EACH (SyntaxExpression *, syntax, bindings) {
        Binding binding = {0};
        ActionKind kind = ACTION_BUTTON;
        if (!check_binding(checker, syntax, &binding, &kind))
            continue;
        if (action->repeats && kind != ACTION_BUTTON)
            fail(checker, syntax->span, "only buttons can `repeat`");
        else if (action->bindings.count > 0 && (kind == ACTION_POINTER) != (action->kind == ACTION_POINTER))
            fail(checker, syntax->span, "`%s` cannot be both a pointer and a button or an axis", item->name.text);
        action->kind = kind > action->kind ? kind : action->kind;
        PUSH(checker->arena, action->bindings, binding);
    }
}

static void declare_seat(Checker *checker, const SyntaxDeclaration *syntax, Strings *seats)
{
    if (strings_contain(*seats, syntax->name.text))
        fail(checker, syntax->name.span, "`%s` is declared twice", syntax->name.text);
    PUSH(checker->arena, *seats, syntax->name.text);
    int32_t seat = enum_value(checker, checker->program->input.seat_type, syntax->name.text);
    record_name(checker->diagnostics, FOUND_MEANING, syntax->name.span,
                checker->program->input.seat_type->values.items[seat]);
    Strings names = {0};
    EACH (SyntaxItem *, item, syntax->as.actions->items) {
        if (strings_contain(names, item->name.text))
            fail(checker, item->name.span, "`%s` is declared twice", item->name.text);
        PUSH(checker->arena, names, item->name.text);
        declare_action(checker, seat, item);
    }
}

static Type *new_enum(Checker *checker, const char *name)
{
    Type *type = NEW(checker->arena, Type);
    *type = (Type){.kind = TYPE_ENUM, .name = name};
    PUSH(checker->arena, checker->program->types, type);
    return type;
}

void declare_input(Checker *checker)
{
    checker->program->input.seat_type = new_enum(checker, "Seat");
    checker->program->input.action_type = new_enum(checker, "Action");
    EACH (Layer *, layer, checker->layers) {
        Strings seats = {0};
        enter_routine(checker, layer, FUNCTION_HELPER, layer->name);
        EACH (Entry, entry, layer->entries)
            if (entry.syntax->kind == DECLARE_INPUT)
                declare_seat(checker, entry.syntax, &seats);
    }
}

Action *require_action(Checker *checker, Name seat_name, Name action_name)
{
    const Input *input = &checker->program->input;
    const Expression *seat = check_enum_value(checker, input->seat_type, seat_name);
    const Expression *number = is_error(seat) ? seat : check_enum_value(checker, input->action_type, action_name);
    if (is_error(number))
        return NULL;
    Action *action = find_action(input, seat->constant.integer, number->constant.integer);
    if (action == NULL)
        fail(checker, action_name.span, "`%s` has no action `%s`", seat_name.text, action_name.text);
    return action;
}

Expression *read_input(Checker *checker, Latch latch, Expression *seat, Expression *action)
{
    static const char *const names[] = {"is_down", "was_down", "axis", "pointer"};
    static const Type *const types[] = {&type_bool, &type_bool, &type_float, &type_vec2};
    Program *program = checker->program;
    Input *input = &program->input;
    if (input->actions.count == 0)
        return make_zero(program, types[latch]);
    if (latch == LATCH_WAS_DOWN)
        read_input(checker, LATCH_DOWN, seat, action);
    if (input->latches[latch] == NULL) {
        const Type *row = array_type(checker->arena, types[latch], input->action_type->length, input->action_type);
        input->latches[latch] = hidden_variable(
            program, names[latch], array_type(checker->arena, row, input->seat_type->length, input->seat_type));
        input->latches[latch]->is_keep = true;
    }
    return make_element(program, make_element(program, read_state(checker, input->latches[latch]), seat), action);
}
