/* The tree as source in one layout, with an entry a line. Parsing a dump gives the same tree again. */
#include "parse/parse.h"

#include <string.h>

typedef struct Dumper {
    Buffer *output;
    int depth;
} Dumper;

static void put(Dumper *dumper, const char *text)
{
    buffer_add(dumper->output, text);
}

static void new_line(Dumper *dumper)
{
    buffer_format(dumper->output, "%s%*s", dumper->output->size > 0 ? "\n" : "", 2 * dumper->depth, "");
}

/* These three write `before` and then their subject, unless it is absent. */

static void put_name(Dumper *dumper, const char *before, Name name)
{
    if (name.text != NULL)
        buffer_format(dumper->output, "%s%s", before, name.text);
}

static void put_value(Dumper *dumper, const char *before, const SyntaxExpression *value)
{
    if (value != NULL)
        buffer_format(dumper->output, "%s%s", before, syntax_expression_text(dumper->output->arena, value));
}

static void put_list(Dumper *dumper, const char *before, const SyntaxList *list, const char *after)
{
    if (list != NULL)
        buffer_format(dumper->output, "%s%s%s", before, syntax_list_text(dumper->output->arena, list), after);
}

static void put_values(Dumper *dumper, const char *before, SyntaxExpressions values)
{
    EACH (const SyntaxExpression *, value, values)
        put_value(dumper, value_index == 0 ? before : ", ", value);
}

static void put_names(Dumper *dumper, const char *before, Names names)
{
    EACH (Name, name, names)
        put_name(dumper, name_index == 0 ? before : ", ", name);
}

static void begin_entry(Dumper *dumper, const char *doc)
{
    new_line(dumper);
    while (doc != NULL) {
        int length = (int)strcspn(doc, "\n");
        buffer_format(dumper->output, "///%s%.*s", length > 0 ? " " : "", length, doc);
        new_line(dumper);
        doc = doc[length] == '\n' ? doc + length + 1 : NULL;
    }
}

static void open_braces(Dumper *dumper)
{
    put(dumper, " {");
    dumper->depth++;
}

static void close_braces(Dumper *dumper)
{
    dumper->depth--;
    new_line(dumper);
    put(dumper, "}");
}

static void put_statement(Dumper *dumper, const SyntaxStatement *statement);

static void put_block(Dumper *dumper, const char *before, SyntaxBlock block)
{
    put(dumper, before);
    open_braces(dumper);
    EACH (const SyntaxStatement *, statement, block) {
        new_line(dumper);
        put_statement(dumper, statement);
    }
    close_braces(dumper);
}

static void put_branch(Dumper *dumper, const SyntaxStatement *statement)
{
    SyntaxBlock otherwise = statement->as.branch.otherwise;
    put_name(dumper, " let ", statement->as.branch.binding);
    put_value(dumper, statement->as.branch.binding.text != NULL ? " = " : " ", statement->as.branch.condition);
    put_block(dumper, "", statement->as.branch.then);
    if (otherwise.count == 1 && otherwise.items[0]->kind == SYNTAX_IF) {
        put(dumper, " else ");
        put_statement(dumper, otherwise.items[0]);
    } else if (otherwise.count > 0) {
        put_block(dumper, " else", otherwise);
    }
}

static void put_match(Dumper *dumper, const SyntaxStatement *statement)
{
    put_value(dumper, " ", statement->as.match.subject);
    open_braces(dumper);
    EACH (const SyntaxArm *, arm, statement->as.match.arms) {
        new_line(dumper);
        put_values(dumper, "", arm->values);
        put_block(dumper, "", arm->body);
    }
    close_braces(dumper);
}

static void put_statement(Dumper *dumper, const SyntaxStatement *statement)
{
    static const char *const WORDS[] = {
        [SYNTAX_LET] = "let",           [SYNTAX_VAR] = "var",         [SYNTAX_ASSIGN] = "",
        [SYNTAX_EXPRESSION] = "",       [SYNTAX_IF] = "if",           [SYNTAX_MATCH] = "match",
        [SYNTAX_FOR] = "for",           [SYNTAX_WHILE] = "while",     [SYNTAX_BREAK] = "break",
        [SYNTAX_CONTINUE] = "continue", [SYNTAX_RETURN] = "return",   [SYNTAX_EMIT] = "emit",
        [SYNTAX_SPAWN_ELSE] = "",       [SYNTAX_DESPAWN] = "despawn", [SYNTAX_TICK] = "tick",
        [SYNTAX_HOLD] = "hold",         [SYNTAX_RELEASE] = "release", [SYNTAX_EXPECT] = "expect",
        [SYNTAX_TAP] = "tap",
    };
    put(dumper, WORDS[statement->kind]);
    switch (statement->kind) {
    case SYNTAX_LET:
    case SYNTAX_VAR:
        put_name(dumper, " ", statement->as.local.name);
        put_value(dumper, ": ", statement->as.local.type);
        put_value(dumper, " = ", statement->as.local.value);
        break;
    case SYNTAX_ASSIGN:
        put_value(dumper, "", statement->as.assign.target);
        put(dumper, " ");
        put(dumper, statement->as.assign.is_compound ? syntax_operator_text(statement->as.assign.operation) : "");
        put_value(dumper, "= ", statement->as.assign.value);
        break;
    case SYNTAX_IF:
    case SYNTAX_WHILE:
        put_branch(dumper, statement);
        break;
    case SYNTAX_MATCH:
        put_match(dumper, statement);
        break;
    case SYNTAX_FOR:
        put_list(dumper, statement->as.loop.is_first ? " first " : " ", statement->as.loop.query, "");
        put_block(dumper, "", statement->as.loop.body);
        if (statement->as.loop.has_otherwise)
            put_block(dumper, " else", statement->as.loop.otherwise);
        break;
    case SYNTAX_SPAWN_ELSE:
        put_name(dumper, "let ", statement->as.spawn.binding);
        put_value(dumper, statement->as.spawn.binding.text != NULL ? " = " : "", statement->as.spawn.spawn);
        put_block(dumper, " else", statement->as.spawn.otherwise);
        break;
    case SYNTAX_HOLD:
    case SYNTAX_TAP:
    case SYNTAX_RELEASE:
        put_name(dumper, " ", statement->as.hold.seat);
        put_name(dumper, ".", statement->as.hold.action);
        put_value(dumper, " = ", statement->as.hold.value);
        break;
    default:
        put_value(dumper, statement->kind == SYNTAX_EXPRESSION ? "" : " ", statement->as.value);
    }
}

static void put_parameter(Dumper *dumper, const SyntaxParameter *parameter)
{
    put_name(dumper, "", parameter->name);
    put_value(dumper, ": ", parameter->type);
    put_value(dumper, " = ", parameter->initial);
}

static void put_parameters(Dumper *dumper, SyntaxParameters parameters)
{
    put(dumper, "(");
    dumper->depth++;
    EACH (const SyntaxParameter *, parameter, parameters) {
        put(dumper, parameter_index > 0 ? "," : "");
        if (parameter->doc != NULL)
            begin_entry(dumper, parameter->doc);
        else if (parameter_index > 0)
            put(dumper, " ");
        put_parameter(dumper, parameter);
    }
    dumper->depth--;
    put(dumper, ")");
}

static void put_member(Dumper *dumper, const SyntaxMember *member)
{
    static const char *const WORDS[] = {
        [MEMBER_FIELD] = "", [MEMBER_DEFAULT] = "",     [MEMBER_COMPUTED] = "let ",
        [MEMBER_IS] = "is ", [MEMBER_SHARE] = "share ", [MEMBER_HAS] = "has ",
    };
    begin_entry(dumper, member->doc);
    put(dumper, member->is_private ? "private " : "");
    put(dumper, WORDS[member->kind]);
    put_name(dumper, "", member->name);
    put_value(dumper, ": ", member->type);
    put_list(dumper, "(", member->arguments, ")");
    put_value(dumper, " = ", member->value);
    put_values(dumper, member->kind == MEMBER_SHARE ? " = " : "", member->list);
}

static void put_entries(Dumper *dumper, const SyntaxDeclaration *declaration)
{
    open_braces(dumper);
    if (declaration->kind == DECLARE_STRUCT) {
        EACH (const SyntaxParameter *, field, declaration->as.parameters) {
            begin_entry(dumper, field->doc);
            put_parameter(dumper, field);
        }
    } else if (declaration->kind == DECLARE_ENUM) {
        new_line(dumper);
        put_names(dumper, "", declaration->as.names);
    } else if (declaration->kind == DECLARE_INPUT) {
        new_line(dumper);
        put_list(dumper, "", declaration->as.actions, "");
    } else {
        EACH (const SyntaxMember *, member, declaration->as.members)
            put_member(dumper, member);
    }
    close_braces(dumper);
}

static void put_declaration(Dumper *dumper, const SyntaxDeclaration *declaration);

static void put_declarations(Dumper *dumper, SyntaxDeclarations declarations)
{
    open_braces(dumper);
    EACH (const SyntaxDeclaration *, declaration, declarations)
        put_declaration(dumper, declaration);
    close_braces(dumper);
}

static void put_layer(Dumper *dumper, const SyntaxDeclaration *layer)
{
    if (layer->as.layer.parameters.count > 0)
        put_parameters(dumper, layer->as.layer.parameters);
    if (layer->as.layer.base != NULL) {
        put_name(dumper, ": ", layer->as.layer.base->name);
        put_list(dumper, "(", layer->as.layer.base->arguments, ")");
    }
    put_declarations(dumper, layer->as.layer.declarations);
}

static void put_use(Dumper *dumper, const SyntaxDeclaration *use)
{
    const SyntaxReference *logic = use->as.use.logic;
    if (logic->name.span.start != use->name.span.start)
        put_name(dumper, " = ", logic->name);
    put_list(dumper, "(", logic->arguments, ")");
    put_name(dumper, " before ", use->as.use.before);
}

static void put_heading(Dumper *dumper, const SyntaxDeclaration *declaration)
{
    begin_entry(dumper, declaration->doc);
    put(dumper, declaration->is_private ? "private " : "");
    put(dumper, declaration->is_override ? "override " : "");
    put(dumper, declaration->is_export ? "export " : "");
    put(dumper, declaration->is_extern ? "extern " : "");
    put(dumper, declaration->is_keep ? "keep " : "");
    put(dumper, syntax_declaration_word(declaration->kind));
    put_name(dumper, " ", declaration->qualifier);
    if (declaration->kind == DECLARE_TEST || declaration->kind == DECLARE_INCLUDE)
        put_value(dumper, " ", &(SyntaxExpression){.kind = SYNTAX_TEXT, .as.text = declaration->name.text});
    else
        put_name(dumper, declaration->qualifier.text != NULL ? "." : " ", declaration->name);
}

static void put_declaration(Dumper *dumper, const SyntaxDeclaration *declaration)
{
    put_heading(dumper, declaration);
    switch (declaration->kind) {
    case DECLARE_LOGIC:
    case DECLARE_ENGINE:
    case DECLARE_GAME:
        put_layer(dumper, declaration);
        break;
    case DECLARE_INCLUDE:
        put(dumper, declaration->as.include.declarations.count > 0 ? " // which holds:" : "");
        dumper->depth++;
        EACH (const SyntaxDeclaration *, included, declaration->as.include.declarations)
            put_declaration(dumper, included);
        dumper->depth--;
        break;
    case DECLARE_CONST:
    case DECLARE_VAR:
    case DECLARE_ENTITY:
        put_value(dumper, ": ", declaration->as.variable.type);
        put_value(dumper, " = ", declaration->as.variable.value);
        break;
    case DECLARE_ENUM:
    case DECLARE_STRUCT:
    case DECLARE_IDENT:
    case DECLARE_SYNTHESIS:
    case DECLARE_INPUT:
        put_entries(dumper, declaration);
        break;
    case DECLARE_USE:
        put_use(dumper, declaration);
        break;
    case DECLARE_CAPACITY:
        put_value(dumper, declaration->as.capacity.is_rule ? " rule " : " ", declaration->as.capacity.subject);
        put_value(dumper, " = ", declaration->as.capacity.value);
        break;
    case DECLARE_START:
    case DECLARE_TEST:
        put_block(dumper, "", declaration->as.body);
        break;
    case DECLARE_EVENT:
    case DECLARE_CHANNEL:
        put_parameters(dumper, declaration->as.parameters);
        break;
    case DECLARE_FN:
    case DECLARE_REACTION:
        put_parameters(dumper, declaration->as.function.parameters);
        put_value(dumper, ": ", declaration->as.function.result);
        if (declaration->as.function.has_body)
            put_block(dumper, "", declaration->as.function.body);
        break;
    case DECLARE_QUERY:
        put_parameters(dumper, declaration->as.query.parameters);
        put_list(dumper, " = ", declaration->as.query.query, "");
        break;
    case DECLARE_RULE:
    case DECLARE_SHOW:
        put_name(dumper, " after ", declaration->as.rule.after);
        put_list(dumper, declaration->as.rule.is_first ? " when first " : " when ", declaration->as.rule.query, "");
        put_value(dumper, " if ", declaration->as.rule.condition);
        put_block(dumper, "", declaration->as.rule.body);
        break;
    case DECLARE_EXPOSE:
        put_values(dumper, " ", declaration->as.exposed);
        break;
    case DECLARE_DURING:
        put_value(dumper, " ", declaration->as.during.condition);
        put_declarations(dumper, declaration->as.during.declarations);
        break;
    case DECLARE_PAUSE:
        put_names(dumper, " ", declaration->as.pause.logics);
        put_value(dumper, " while ", declaration->as.pause.condition);
        break;
    case DECLARE_ALWAYS:
    case DECLARE_GOAL:
        put_value(dumper, ": ", declaration->as.condition);
        break;
    }
}

void syntax_dump(const SyntaxFile *file, Buffer *output)
{
    Dumper dumper = {output, 0};
    EACH (const SyntaxDeclaration *, declaration, file->declarations)
        put_declaration(&dumper, declaration);
    put(&dumper, "\n");
}
