/* The grammar's actions: each makes one node, and reports what the grammar lets through for the sake of a better
 * message. Declarations, members and statements get their span and doc comment when they are added to their list. */
#ifndef PARSE_BUILD_H
#define PARSE_BUILD_H

#include "parse/parsing.h"

typedef VECTOR(SyntaxMember *) SyntaxMembers;

typedef enum Modifier { MODIFIER_PRIVATE, MODIFIER_OVERRIDE, MODIFIER_EXPORT, MODIFIER_EXTERN, MODIFIER_KEEP } Modifier;

typedef struct Ordering {
    SyntaxExpression *key;
    bool descending;
} Ordering;

/* A text as it was written: one more body than values. */
typedef struct TextPieces {
    VECTOR(Span) bodies;
    SyntaxExpressions values;
} TextPieces;

/* build_expression.c */
Name word_as_name(Parser *parser, Span span);
SyntaxExpression *new_expression(Parser *parser, SyntaxExpressionKind kind, Span span);
/* Sets the depth from that of the deepest child. Past the limit it reports, and returns a leaf in the node's place. */
SyntaxExpression *with_depth(Parser *parser, SyntaxExpression *expression, uint32_t below);
uint32_t deepest_of(SyntaxExpressions expressions);
SyntaxExpression *new_name(Parser *parser, SyntaxExpressionKind kind, Span span, Name name);
SyntaxExpression *new_member_access(Parser *parser, Span span, SyntaxExpression *owner, Name name);
SyntaxExpression *new_index(Parser *parser, Span span, SyntaxExpression *owner, SyntaxExpression *index);
SyntaxExpression *new_call(Parser *parser, Span span, SyntaxExpression *callee, SyntaxList *arguments);
SyntaxExpression *new_vector(Parser *parser, Span span, SyntaxExpression *first, SyntaxExpressions rest);
SyntaxExpression *new_array(Parser *parser, Span span, SyntaxList *list);
SyntaxExpression *new_unary(Parser *parser, Span span, SyntaxOperator operation, SyntaxExpression *operand);
SyntaxExpression *new_binary(Parser *parser, Span span, SyntaxOperator operation, SyntaxExpression *left,
                             SyntaxExpression *right);
SyntaxExpression *new_choice(Parser *parser, Span span, SyntaxExpression *condition, SyntaxExpression *then,
                             SyntaxExpression *otherwise);
SyntaxExpression *new_optional(Parser *parser, Span span, SyntaxExpression *type);
SyntaxExpression *new_union_type(Parser *parser, Span span, SyntaxExpression *left, SyntaxExpression *right);
SyntaxItem *new_item(Parser *parser, ItemKind kind, Span span, Name name, SyntaxExpression *value);
SyntaxItem *new_labelled_item(Parser *parser, Span span, const SyntaxExpression *label, SyntaxExpression *value);
SyntaxList *add_clauses(SyntaxList *list, Span span, SyntaxExpression *where, Ordering order, SyntaxExpression *limit);

/* build_text.c. The first piece has no `pieces` or `value` before it. */
TextPieces *add_text_piece(Parser *parser, TextPieces *pieces, SyntaxExpression *value, Span body);
SyntaxExpression *new_text(Parser *parser, Span span, const TextPieces *pieces);
Name text_as_name(Parser *parser, const SyntaxExpression *text);

/* build_statement.c. `append_statement`, like `add_member` and `add_declaration`, skips NULL. */
SyntaxBlock append_statement(Parser *parser, SyntaxBlock block, SyntaxStatement *statement, Span span);
SyntaxStatement *new_statement(Parser *parser, SyntaxStatementKind kind, SyntaxExpression *value);
SyntaxStatement *new_local(Parser *parser, SyntaxStatementKind kind, Name name, SyntaxExpression *type,
                           SyntaxExpression *value);
SyntaxStatement *new_assignment(Parser *parser, SyntaxExpression *target, SyntaxExpression *value);
SyntaxStatement *new_branch(Parser *parser, SyntaxStatementKind kind, Name binding, SyntaxExpression *condition,
                            SyntaxBlock then, SyntaxBlock otherwise);
SyntaxStatement *new_loop(Parser *parser, bool is_first, SyntaxList *query, SyntaxBlock body,
                          const SyntaxBlock *otherwise);
SyntaxStatement *new_spawn_else(Parser *parser, Name binding, SyntaxExpression *spawn, SyntaxBlock otherwise);
SyntaxStatement *new_hold(Parser *parser, SyntaxStatementKind kind, Name seat, Name action, SyntaxExpression *value);
void add_arm(Parser *parser, SyntaxStatement *match, Span span, SyntaxExpressions values, SyntaxBlock body);

/* build_declaration.c */
SyntaxDeclarations add_declaration(Parser *parser, SyntaxDeclarations list, SyntaxDeclaration *declaration, Span span);
SyntaxDeclaration *new_declaration(Parser *parser, DeclarationKind kind, Name name);
void add_modifier(Parser *parser, SyntaxDeclaration *declaration, Modifier modifier, Span span);
SyntaxDeclaration *new_layer(Parser *parser, DeclarationKind kind, Name name, SyntaxParameters parameters,
                             SyntaxReference *base, SyntaxDeclarations declarations);
SyntaxReference *new_reference(Parser *parser, Name name, SyntaxList *arguments);
SyntaxDeclaration *new_use(Parser *parser, Name name, SyntaxReference *logic, Name before);
SyntaxDeclaration *new_variable(Parser *parser, DeclarationKind kind, Name name, SyntaxExpression *type,
                                SyntaxExpression *value);
SyntaxDeclaration *new_enum(Parser *parser, Name name, Names values);
SyntaxDeclaration *new_record(Parser *parser, DeclarationKind kind, Name name, SyntaxParameters parameters);
SyntaxDeclaration *new_kind(Parser *parser, DeclarationKind kind, Name name, SyntaxMembers members);
SyntaxDeclaration *new_capacity(Parser *parser, bool is_rule, SyntaxExpression *subject, SyntaxExpression *value);
SyntaxDeclaration *new_during(Parser *parser, SyntaxExpression *condition, SyntaxDeclarations declarations);
/* Holds the `when` or `if` of a rule until `finish_rule` has the rest. */
SyntaxDeclaration *new_trigger(Parser *parser, SyntaxList *query, bool is_first, SyntaxExpression *condition);
SyntaxDeclaration *finish_rule(DeclarationKind kind, SyntaxDeclaration *rule, Name after,
                               const SyntaxDeclaration *trigger, SyntaxBlock body);
SyntaxDeclaration *finish_function(DeclarationKind kind, SyntaxDeclaration *function, const SyntaxBlock *body);
SyntaxParameter *new_parameter(Parser *parser, Name name, SyntaxExpression *type, SyntaxExpression *initial);
SyntaxMember *new_member(Parser *parser, SyntaxMemberKind kind, Name name, SyntaxExpression *type,
                         SyntaxExpression *value);
SyntaxMember *new_is(Parser *parser, SyntaxExpressions list);
SyntaxMembers add_member(Parser *parser, SyntaxMembers list, SyntaxMember *member, Span span);
SyntaxMembers add_members(Parser *parser, SyntaxMembers list, SyntaxMembers more);

#endif
