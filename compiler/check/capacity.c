/* `capacity` declarations. They are checked from the lowest layer up, so the highest wins. */
#include "check/checker.h"

static bool is_word(Checker *checker, const SyntaxExpression *subject, const char *word)
{
    return subject->kind == SYNTAX_NAME && string_equal(subject->as.name.text, word) &&
           find_symbol(checker, checker->routine->layer, subject->as.name, SPACE_TYPE | SPACE_CALLABLE) == NULL;
}

static void set_size(Checker *checker, int32_t *size, const SyntaxExpression *value, int32_t least, int32_t most)
{
    int32_t checked = check_size(checker, value, least, most, "this `capacity`");
    *size = checked >= 0 ? checked : *size;
}

/* The event or channel that `INSTANCE.NAME` means, or NULL. It may be private, since only a logic's user knows how busy
 * it will be. */
static const Symbol *find_list_of_logic(Checker *checker, const SyntaxExpression *path)
{
    if (path->kind != SYNTAX_MEMBER || path->as.member.owner->kind != SYNTAX_NAME)
        return NULL;
    const Symbol *use = find_symbol(checker, checker->routine->layer, path->as.member.owner->as.name, SPACE_INSTANCE);
    if (use == NULL || use->instance == NULL)
        return NULL;
    Symbol *symbol = own_symbol(use->instance, path->as.member.name.text, SPACE_CALLABLE);
    if (symbol != NULL)
        resolve_symbol(checker, symbol);
    return symbol != NULL && symbol->list != NULL ? symbol : NULL;
}

void check_capacity(Checker *checker, const SyntaxDeclaration *syntax)
{
    Program *program = checker->program;
    const SyntaxExpression *subject = syntax->as.capacity.subject;
    const SyntaxExpression *value = syntax->as.capacity.value;
    if (syntax->as.capacity.is_rule) {
        const Symbol *rule = require_path(checker, subject, SPACE_RULE | SPACE_SHOW | SPACE_CALLABLE, "rule");
        if (rule != NULL && rule->function == NULL)
            fail(checker, subject->span, "`%s` is %s, not a rule", rule->name.text, describe_symbol(rule));
        else if (rule != NULL)
            set_size(checker, &rule->function->declared_room, value, 1, LIMIT_LIST_CAPACITY);
        return;
    }
    if (is_word(checker, subject, "text")) {
        set_size(checker, &program->text_capacity, value, 1, LIMIT_TEXT_CAPACITY);
        return;
    }
    if (is_word(checker, subject, "checkpoint")) {
        set_size(checker, &program->checkpoint_capacity, value, 1, LIMIT_CHECKPOINTS);
        return;
    }
    const Symbol *symbol = find_list_of_logic(checker, subject);
    if (symbol == NULL)
        symbol = require_path(checker, subject, SPACE_TYPE | SPACE_CALLABLE, "kind or event");
    Table *table = symbol != NULL && symbol->shape != NULL ? symbol->shape->composition->table : NULL;
    if (table != NULL) {
        set_size(checker, &table->declared_capacity, value, 0, LIMIT_CAPACITY);
        table->capacity_span = value->span;
    } else if (symbol != NULL && symbol->list != NULL) {
        set_size(checker, &symbol->list->capacity, value, 0, LIMIT_LIST_CAPACITY);
        symbol->list->has_declared_capacity = true;
    } else if (symbol != NULL) {
        fail(checker, subject->span, "`%s` is %s, but only kinds, events and channels have a capacity",
             symbol->name.text, describe_symbol(symbol));
    }
}
