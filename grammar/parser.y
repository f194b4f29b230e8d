/* The grammar of `.ast`. Its tokens come from lexer.re by way of compiler/parse/layout.c, which drops the line ends
 * that end nothing and settles the few words whose meaning depends on their neighbours. */

%require "3.8"
%expect 0
%locations
%param {Parser *parser}
%define api.pure full
%define api.location.type {Span}
%define api.value.type union
%define api.token.prefix {TOK_}
%define api.token.raw
%define parse.error custom
%define parse.lac full

%code requires {
#include "parse/build.h"
}

%code provides {
int yylex(YYSTYPE *value, Span *span, Parser *parser);
void yyerror(const Span *span, Parser *parser, const char *message);
}

%code {
#include "parse/tokens.h"

#define YYLLOC_DEFAULT(whole, parts, count)                                                                            \
    ((whole) = (Span){(count) ? YYRHSLOC(parts, 1).start : YYRHSLOC(parts, 0).end, YYRHSLOC(parts, count).end})

#define ADD(vector, item) PUSH(parser->arena, vector, item)
#define NO_NAME ((Name){0})

/* Goes on after the statement, member or declaration that holds the mistake. */
#define RECOVER(span)                                                                                                  \
    do {                                                                                                               \
        if (!skip_mistake(parser, span))                                                                               \
            YYABORT;                                                                                                   \
        yyclearin;                                                                                                     \
        yyerrok;                                                                                                       \
    } while (0)
}

/* Words. The lexer finds them by these aliases, so each group is in alphabetical order. tokens.h relies on its ends. */
%token /* reserved */
    AND "and" BREAK "break" CONTINUE "continue" DESPAWN "despawn" ELSE "else" EMIT "emit" EXPECT "expect"
    FALSE "false" FOR "for" IF "if" IN "in" LET "let" MATCH "match" NONE "none" NOT "not" OR "or" RETURN "return"
    SPAWN "spawn" TRUE "true" VAR "var" WHEN "when" WHERE "where" WHILE "while"
%token /* names too, wherever a name may stand */
    AFTER "after" ALWAYS "always" BEFORE "before" CAPACITY "capacity" CHANNEL "channel" CONST "const" DESC "desc"
    DURING "during" ENGINE "engine" ENTITY "entity" ENUM "enum" EVENT "event" EXPORT "export" EXPOSE "expose"
    EXTERN "extern" FN "fn" GAME "game" GOAL "goal" HAS "has" HOLD "hold" IDENT "ident" INCLUDE "include"
    INPUT "input" IS "is" KEEP "keep" LIMIT "limit" LOGIC "logic" OVERRIDE "override" PAUSE "pause"
    PRIVATE "private" QUERY "query" REACTION "reaction" RELEASE "release" RULE "rule" SHARE "share" SHOW "show"
    START "start" STRUCT "struct" SYNTHESIS "synthesis" TAP "tap" TEST "test" USE "use"
%token /* lexed as names */
    FIRST "first" ORDER_BY "order by" TICK "tick"

%token
    LEFT_PAREN "(" RIGHT_PAREN ")" LEFT_BRACKET "[" RIGHT_BRACKET "]" LEFT_BRACE "{" RIGHT_BRACE "}"
    DOT "." COMMA "," COLON ":" SEMICOLON ";" QUESTION "?"
    ASSIGN "=" PLUS_ASSIGN "+=" MINUS_ASSIGN "-=" STAR_ASSIGN "*=" SLASH_ASSIGN "/="
    EQUAL "==" NOT_EQUAL "!=" LESS "<" LESS_EQUAL "<=" GREATER ">" GREATER_EQUAL ">="
    RANGE ".." BAR "|" PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%"
%token
    LINE_END
    OPTIONAL        /* a `?` before `,` or `)` */
    ONLY_EXPRESSION /* comes first when the source is the value of a `-D` */
%token <const char *> NAME
%token <SyntaxExpression *> NUMBER COLOR
/* A whole text, or the pieces around its `{ }`. The value is what lies between the delimiters. */
%token <Span> TEXT TEXT_OPEN TEXT_MIDDLE TEXT_CLOSE

%right "?" ":"
%left "or"
%left "and"
%precedence "not"
%nonassoc "==" "!=" "<" "<=" ">" ">="
%nonassoc ".."
%left "|"
%left "+" "-"
%left "*" "/" "%"
%precedence NEGATE

%type <Name> name enum_value after before binding
%type <Names> names enum_values enum_body
%type <SyntaxDeclarations> declarations declaration_lines
%type <SyntaxDeclaration *> maybe_declaration declaration layer data behaviour signature target trigger
%type <DeclarationKind> layer_word
%type <Modifier> modifier
%type <SyntaxReference *> reference base
%type <SyntaxParameters> parameters layer_parameters parameter_list struct_fields struct_body
%type <SyntaxParameter *> parameter
%type <SyntaxMembers> members member_body member_list shares
%type <SyntaxMember *> member field share
%type <SyntaxBlock> block statement_lines otherwise
%type <SyntaxStatement *> maybe_statement statement if arms
%type <SyntaxOperator> compound
%type <SyntaxList *> arguments maybe_arguments query items actions action_body
%type <SyntaxItem *> item action
%type <SyntaxExpression *> expression operand array spawn path_call path text type type_operand
%type <SyntaxExpression *> annotation initial maybe_expression where limit
%type <SyntaxExpressions> expressions paths
%type <Ordering> order
%type <TextPieces *> text_pieces
%type <bool> first

%%

source
    : declarations                { parser->file->declarations = $1; }
    | ONLY_EXPRESSION expression  { parser->expression = $2; }
    ;

end: LINE_END | ";" ;
separator: end | "," ;
maybe_comma: %empty | "," ;

name
    : NAME       { $$ = (Name){$1, @$}; }
    | soft_word  { $$ = word_as_name(parser, @$); }
    ;

soft_word
    : "after" | "always" | "before" | "capacity" | "channel" | "const" | "desc" | "during" | "engine" | "entity"
    | "enum" | "event" | "export" | "expose" | "extern" | "fn" | "game" | "goal" | "has" | "hold" | "ident"
    | "include" | "input" | "is" | "keep" | "limit" | "logic" | "override" | "pause" | "private" | "query"
    | "reaction" | "release" | "rule" | "share" | "show" | "start" | "struct" | "synthesis" | "tap" | "test"
    | "use"
    ;

names
    : name            { $$ = (Names){0}; ADD($$, $1); }
    | names "," name  { $$ = $1; ADD($$, $3); }
    ;

path
    : name           { $$ = new_name(parser, SYNTAX_NAME, @$, $1); }
    | path "." name  { $$ = new_member_access(parser, @$, $1, $3); }
    ;

paths
    : path            { $$ = (SyntaxExpressions){0}; ADD($$, $1); }
    | paths "," path  { $$ = $1; ADD($$, $3); }
    ;

/* Declarations */

declarations: declaration_lines maybe_declaration  { $$ = add_declaration(parser, $1, $2, @2); } ;

declaration_lines
    : %empty                                   { $$ = (SyntaxDeclarations){0}; }
    | declaration_lines maybe_declaration end  { $$ = add_declaration(parser, $1, $2, @2); }
    ;

maybe_declaration
    : %empty       { $$ = NULL; }
    | declaration
    | error        { $$ = NULL; RECOVER(@1); }
    ;

declaration
    : layer
    | data
    | behaviour
    | modifier declaration  { $$ = $2; add_modifier(parser, $$, $1, @1); }
    ;

modifier
    : "private"   { $$ = MODIFIER_PRIVATE; }
    | "override"  { $$ = MODIFIER_OVERRIDE; }
    | "export"    { $$ = MODIFIER_EXPORT; }
    | "extern"    { $$ = MODIFIER_EXTERN; }
    | "keep"      { $$ = MODIFIER_KEEP; }
    ;

layer
    : layer_word name layer_parameters base "{" declarations "}"  { $$ = new_layer(parser, $1, $2, $3, $4, $6); }
    | "use" reference before           { $$ = new_use(parser, $2->name, $2, $3); }
    | "use" name "=" reference before  { $$ = new_use(parser, $2, $4, $5); }
    | "include" text                   { $$ = new_declaration(parser, DECLARE_INCLUDE, text_as_name(parser, $2)); }
    | "expose" paths                   { $$ = new_declaration(parser, DECLARE_EXPOSE, NO_NAME); $$->as.exposed = $2; }
    ;

layer_word
    : "logic"   { $$ = DECLARE_LOGIC; }
    | "engine"  { $$ = DECLARE_ENGINE; }
    | "game"    { $$ = DECLARE_GAME; }
    ;

layer_parameters: %empty { $$ = (SyntaxParameters){0}; } | parameters ;
base: %empty { $$ = NULL; } | ":" reference { $$ = $2; } ;
before: %empty { $$ = NO_NAME; } | "before" name { $$ = $2; } ;
reference: name maybe_arguments  { $$ = new_reference(parser, $1, $2); } ;

data
    : "const" name annotation "=" expression  { $$ = new_variable(parser, DECLARE_CONST, $2, $3, $5); }
    | "var" name ":" type initial             { $$ = new_variable(parser, DECLARE_VAR, $2, $4, $5); }
    | "var" name "=" expression               { $$ = new_variable(parser, DECLARE_VAR, $2, NULL, $4); }
    | "entity" name "=" path_call             { $$ = new_variable(parser, DECLARE_ENTITY, $2, NULL, $4); }
    | "enum" name "{" enum_body "}"           { $$ = new_enum(parser, $2, $4); }
    | "struct" name "{" struct_body "}"       { $$ = new_record(parser, DECLARE_STRUCT, $2, $4); }
    | "event" name parameters                 { $$ = new_record(parser, DECLARE_EVENT, $2, $3); }
    | "channel" name parameters               { $$ = new_record(parser, DECLARE_CHANNEL, $2, $3); }
    | "ident" name "{" member_body "}"        { $$ = new_kind(parser, DECLARE_IDENT, $2, $4); }
    | "synthesis" name "{" member_body "}"    { $$ = new_kind(parser, DECLARE_SYNTHESIS, $2, $4); }
    | "capacity" path "=" expression          { $$ = new_capacity(parser, false, $2, $4); }
    | "capacity" "rule" path "=" expression   { $$ = new_capacity(parser, true, $3, $5); }
    | "input" name "{" action_body "}"
        { $$ = new_declaration(parser, DECLARE_INPUT, $2); $$->as.actions = $4; $4->span = @4; }
    ;

behaviour
    : "fn" signature                     { $$ = finish_function(DECLARE_FN, $2, NULL); }
    | "fn" signature block               { $$ = finish_function(DECLARE_FN, $2, &$3); }
    | "reaction" signature block         { $$ = finish_function(DECLARE_REACTION, $2, &$3); }
    | "rule" target after trigger block  { $$ = finish_rule(DECLARE_RULE, $2, $3, $4, $5); }
    | "show" target trigger block        { $$ = finish_rule(DECLARE_SHOW, $2, NO_NAME, $3, $4); }
    | "query" name parameters "=" query
        { $$ = new_declaration(parser, DECLARE_QUERY, $2); $$->as.query.parameters = $3; $$->as.query.query = $5; }
    | "start" block      { $$ = new_declaration(parser, DECLARE_START, NO_NAME); $$->as.body = $2; }
    | "test" text block  { $$ = new_declaration(parser, DECLARE_TEST, text_as_name(parser, $2)); $$->as.body = $3; }
    | "always" name ":" expression  { $$ = new_declaration(parser, DECLARE_ALWAYS, $2); $$->as.condition = $4; }
    | "goal" name ":" expression    { $$ = new_declaration(parser, DECLARE_GOAL, $2); $$->as.condition = $4; }
    | "during" expression "{" declarations "}"  { $$ = new_during(parser, $2, $4); }
    | "pause" names "while" expression
        { $$ = new_declaration(parser, DECLARE_PAUSE, NO_NAME); $$->as.pause.logics = $2; $$->as.pause.condition = $4; }
    ;

/* The name of something that may be overridden. The rule that uses it sets its kind. */
target
    : name           { $$ = new_declaration(parser, DECLARE_RULE, $1); }
    | name "." name  { $$ = new_declaration(parser, DECLARE_RULE, $3); $$->qualifier = $1; }
    ;

signature: target parameters annotation  { $$ = $1; $$->as.function.parameters = $2; $$->as.function.result = $3; } ;

after: %empty { $$ = NO_NAME; } | "after" name { $$ = $2; } ;
first: %empty { $$ = false; } | "first" { $$ = true; } ;

trigger
    : %empty              { $$ = new_trigger(parser, NULL, false, NULL); }
    | "when" first query  { $$ = new_trigger(parser, $3, $2, NULL); }
    | "if" expression     { $$ = new_trigger(parser, NULL, false, $2); }
    ;

parameters
    : "(" ")"                             { $$ = (SyntaxParameters){0}; }
    | "(" parameter_list maybe_comma ")"  { $$ = $2; }
    ;

parameter_list
    : parameter                     { $$ = (SyntaxParameters){0}; ADD($$, $1); }
    | parameter_list "," parameter  { $$ = $1; ADD($$, $3); }
    ;

parameter: name ":" type initial  { $$ = new_parameter(parser, $1, $3, $4); } ;
annotation: %empty { $$ = NULL; } | ":" type { $$ = $2; } ;
initial: %empty { $$ = NULL; } | "=" expression { $$ = $2; } ;

/* Lists in braces, where the last entry needs no separator */

enum_body: enum_values | enum_values enum_value { $$ = $1; ADD($$, $2); } ;
enum_value: name | "none" { $$ = word_as_name(parser, @$); } ;

enum_values
    : %empty                            { $$ = (Names){0}; }
    | enum_values end                   { $$ = $1; }
    | enum_values enum_value separator  { $$ = $1; ADD($$, $2); }
    ;

struct_body: struct_fields | struct_fields parameter { $$ = $1; ADD($$, $2); } ;

struct_fields
    : %empty                             { $$ = (SyntaxParameters){0}; }
    | struct_fields end                  { $$ = $1; }
    | struct_fields parameter separator  { $$ = $1; ADD($$, $2); }
    ;

action_body: actions | actions action { $$ = $1; ADD($$->items, $2); } ;
action: name ":" array  { $$ = new_item(parser, ITEM_LABELLED, @$, $1, $3); } ;

actions
    : %empty                    { $$ = NEW(parser->arena, SyntaxList); }
    | actions end               { $$ = $1; }
    | actions action separator  { $$ = $1; ADD($$->items, $2); }
    ;

member_body
    : members
    | members member       { $$ = add_member(parser, $1, $2, @2); }
    | members member_list  { $$ = add_members(parser, $1, $2); }
    ;

members
    : %empty                    { $$ = (SyntaxMembers){0}; }
    | members end               { $$ = $1; }
    | members member separator  { $$ = add_member(parser, $1, $2, @2); }
    | members member_list end   { $$ = add_members(parser, $1, $2); }
    ;

member
    : field
    | "private" field  { $$ = $2; $$->is_private = true; }
    | error            { $$ = NULL; RECOVER(@1); }
    ;

field
    : name ":" type initial                 { $$ = new_member(parser, MEMBER_FIELD, $1, $3, $4); }
    | name "=" expression                   { $$ = new_member(parser, MEMBER_DEFAULT, $1, NULL, $3); }
    | "let" name annotation "=" expression  { $$ = new_member(parser, MEMBER_COMPUTED, $2, $3, $5); }
    | "has" name ":" path maybe_arguments   { $$ = new_member(parser, MEMBER_HAS, $2, $4, NULL); $$->arguments = $5; }
    ;

/* These take every comma up to the end of their line. */
member_list
    : "is" paths maybe_comma      { $$ = add_member(parser, (SyntaxMembers){0}, new_is(parser, $2), @$); }
    | "share" shares maybe_comma  { $$ = $2; }
    ;

shares
    : share             { $$ = add_member(parser, (SyntaxMembers){0}, $1, @1); }
    | shares "," share  { $$ = add_member(parser, $1, $3, @3); }
    ;

share
    : name           { $$ = new_member(parser, MEMBER_SHARE, $1, NULL, NULL); }
    | name "=" path  { $$ = new_member(parser, MEMBER_SHARE, $1, NULL, NULL); ADD($$->list, $3); }
    ;

/* Types */

type
    : type_operand
    | type "|" type_operand  { $$ = new_union_type(parser, @$, $1, $3); }
    ;

type_operand
    : path
    | type_operand "[" expression "]"  { $$ = new_index(parser, @$, $1, $3); }
    | type_operand "?"                 { $$ = new_optional(parser, @$, $1); }
    | type_operand OPTIONAL            { $$ = new_optional(parser, @$, $1); }
    | "(" type ")"                     { $$ = $2; }
    ;

/* Statements */

block: "{" statement_lines maybe_statement "}"  { $$ = append_statement(parser, $2, $3, @3); } ;

statement_lines
    : %empty                               { $$ = (SyntaxBlock){0}; }
    | statement_lines maybe_statement end  { $$ = append_statement(parser, $1, $2, @2); }
    ;

maybe_statement
    : %empty     { $$ = NULL; }
    | statement
    | error      { $$ = NULL; RECOVER(@1); }
    ;

statement
    : "let" name "=" expression           { $$ = new_local(parser, SYNTAX_LET, $2, NULL, $4); }
    | "let" name ":" type "=" expression  { $$ = new_local(parser, SYNTAX_LET, $2, $4, $6); }
    | "var" name "=" expression           { $$ = new_local(parser, SYNTAX_VAR, $2, NULL, $4); }
    | "var" name ":" type initial         { $$ = new_local(parser, SYNTAX_VAR, $2, $4, $5); }
    | "let" name "=" spawn "else" block   { $$ = new_spawn_else(parser, $2, $4, $6); }
    | spawn "else" block                  { $$ = new_spawn_else(parser, NO_NAME, $1, $3); }
    | expression "=" expression           { $$ = new_assignment(parser, $1, $3); }
    | expression compound expression
        { $$ = new_assignment(parser, $1, $3); $$->as.assign.is_compound = true; $$->as.assign.operation = $2; }
    | expression                          { $$ = new_statement(parser, SYNTAX_EXPRESSION, $1); }
    | if
    | "match" expression "{" arms "}"     { $$ = $4; $$->as.match.subject = $2; }
    | "for" first query block             { $$ = new_loop(parser, $2, $3, $4, NULL); }
    | "for" first query block "else" block  { $$ = new_loop(parser, $2, $3, $4, &$6); }
    | "while" expression block            { $$ = new_branch(parser, SYNTAX_WHILE, NO_NAME, $2, $3, (SyntaxBlock){0}); }
    | "break"                             { $$ = new_statement(parser, SYNTAX_BREAK, NULL); }
    | "continue"                          { $$ = new_statement(parser, SYNTAX_CONTINUE, NULL); }
    | "return" maybe_expression           { $$ = new_statement(parser, SYNTAX_RETURN, $2); }
    | "emit" path_call                    { $$ = new_statement(parser, SYNTAX_EMIT, $2); }
    | "despawn" expression                { $$ = new_statement(parser, SYNTAX_DESPAWN, $2); }
    | "tick" maybe_expression             { $$ = new_statement(parser, SYNTAX_TICK, $2); }
    | "expect" expression                 { $$ = new_statement(parser, SYNTAX_EXPECT, $2); }
    | "hold" name "." name initial        { $$ = new_hold(parser, SYNTAX_HOLD, $2, $4, $5); }
    | "tap" name "." name initial         { $$ = new_hold(parser, SYNTAX_TAP, $2, $4, $5); }
    | "release" name "." name             { $$ = new_hold(parser, SYNTAX_RELEASE, $2, $4, NULL); }
    ;

compound
    : "+="  { $$ = SYNTAX_ADD; }
    | "-="  { $$ = SYNTAX_SUBTRACT; }
    | "*="  { $$ = SYNTAX_MULTIPLY; }
    | "/="  { $$ = SYNTAX_DIVIDE; }
    ;

if: "if" binding expression block otherwise  { $$ = new_branch(parser, SYNTAX_IF, $2, $3, $4, $5); } ;
binding: %empty { $$ = NO_NAME; } | "let" name "=" { $$ = $2; } ;

otherwise
    : %empty        { $$ = (SyntaxBlock){0}; }
    | "else" block  { $$ = $2; }
    | "else" if     { $$ = append_statement(parser, (SyntaxBlock){0}, $2, @2); }
    ;

arms
    : %empty                              { $$ = new_statement(parser, SYNTAX_MATCH, NULL); }
    | arms separator                      { $$ = $1; }
    | arms expressions maybe_comma block  { $$ = $1; add_arm(parser, $$, (Span){@2.start, @4.end}, $2, $4); }
    ;

/* Arguments, patterns and queries share one grammar, since only their names tell them apart. */

maybe_arguments: %empty { $$ = NULL; } | arguments ;

arguments
    : "(" ")"                         { $$ = NEW(parser->arena, SyntaxList); $$->span = @$; }
    | "(" query ")"                   { $$ = $2; }
    | "(" items "," ")"               { $$ = $2; }
    | "(" expression "for" query ")"  { $$ = $4; $$->element = $2; $$->span.start = @2.start; }
    ;

query: items where order limit  { $$ = add_clauses($1, @$, $2, $3, $4); } ;
where: %empty { $$ = NULL; } | "where" expression { $$ = $2; } ;
limit: %empty { $$ = NULL; } | "limit" expression { $$ = $2; } ;

order
    : %empty                        { $$ = (Ordering){NULL, false}; }
    | "order by" expression         { $$ = (Ordering){$2, false}; }
    | "order by" expression "desc"  { $$ = (Ordering){$2, true}; }
    ;

items
    : item            { $$ = NEW(parser->arena, SyntaxList); $$->span = @$; ADD($$->items, $1); }
    | items "," item  { $$ = $1; $$->span = @$; ADD($$->items, $3); }
    ;

item
    : expression                          { $$ = new_item(parser, ITEM_PLAIN, @$, NO_NAME, $1); }
    | expression ":" expression           { $$ = new_labelled_item(parser, @$, $1, $3); }
    | expression ":" expression OPTIONAL
        { $$ = new_labelled_item(parser, @$, $1, new_optional(parser, (Span){@3.start, @4.end}, $3)); }
    | name "in" expression                { $$ = new_item(parser, ITEM_IN, @$, $1, $3); }
    | "let" name "=" expression           { $$ = new_item(parser, ITEM_LET, @$, $2, $4); }
    ;

/* Expressions */

maybe_expression: %empty { $$ = NULL; } | expression ;

expressions
    : expression                  { $$ = (SyntaxExpressions){0}; ADD($$, $1); }
    | expressions "," expression  { $$ = $1; ADD($$, $3); }
    ;

expression
    : operand
    | expression "?" expression ":" expression           { $$ = new_choice(parser, @$, $1, $3, $5); }
    /* A line end after `?` is kept for the sake of types. */
    | expression "?" LINE_END expression ":" expression  { $$ = new_choice(parser, @$, $1, $4, $6); }
    | expression "or" expression   { $$ = new_binary(parser, @$, SYNTAX_OR, $1, $3); }
    | expression "and" expression  { $$ = new_binary(parser, @$, SYNTAX_AND, $1, $3); }
    | "not" expression             { $$ = new_unary(parser, @$, SYNTAX_NOT, $2); }
    | expression "==" expression   { $$ = new_binary(parser, @$, SYNTAX_EQUAL, $1, $3); }
    | expression "!=" expression   { $$ = new_binary(parser, @$, SYNTAX_NOT_EQUAL, $1, $3); }
    | expression "<" expression    { $$ = new_binary(parser, @$, SYNTAX_LESS, $1, $3); }
    | expression "<=" expression   { $$ = new_binary(parser, @$, SYNTAX_LESS_EQUAL, $1, $3); }
    | expression ">" expression    { $$ = new_binary(parser, @$, SYNTAX_GREATER, $1, $3); }
    | expression ">=" expression   { $$ = new_binary(parser, @$, SYNTAX_GREATER_EQUAL, $1, $3); }
    | expression ".." expression   { $$ = new_binary(parser, @$, SYNTAX_RANGE, $1, $3); }
    | expression "|" expression    { $$ = new_binary(parser, @$, SYNTAX_UNION, $1, $3); }
    | expression "+" expression    { $$ = new_binary(parser, @$, SYNTAX_ADD, $1, $3); }
    | expression "-" expression    { $$ = new_binary(parser, @$, SYNTAX_SUBTRACT, $1, $3); }
    | expression "*" expression    { $$ = new_binary(parser, @$, SYNTAX_MULTIPLY, $1, $3); }
    | expression "/" expression    { $$ = new_binary(parser, @$, SYNTAX_DIVIDE, $1, $3); }
    | expression "%" expression    { $$ = new_binary(parser, @$, SYNTAX_MODULO, $1, $3); }
    | "-" expression %prec NEGATE  { $$ = new_unary(parser, @$, SYNTAX_NEGATE, $2); }
    ;

operand
    : NUMBER
    | COLOR
    | text
    | array
    | spawn
    | "true"                      { $$ = new_expression(parser, SYNTAX_BOOL, @$); $$->as.boolean = true; }
    | "false"                     { $$ = new_expression(parser, SYNTAX_BOOL, @$); }
    | "none"                      { $$ = new_expression(parser, SYNTAX_NONE, @$); }
    | name                        { $$ = new_name(parser, SYNTAX_NAME, @$, $1); }
    | "." name                    { $$ = new_name(parser, SYNTAX_DOT_NAME, @$, $2); }
    | operand "." name            { $$ = new_member_access(parser, @$, $1, $3); }
    | operand "[" expression "]"  { $$ = new_index(parser, @$, $1, $3); }
    | operand arguments           { $$ = new_call(parser, @$, $1, $2); }
    | "(" expression ")"          { $$ = $2; }
    | "(" expression "," expressions maybe_comma ")"  { $$ = new_vector(parser, @$, $2, $4); }
    ;

array
    : "[" "]"                    { $$ = new_array(parser, @$, NEW(parser->arena, SyntaxList)); }
    | "[" items maybe_comma "]"  { $$ = new_array(parser, @$, $2); }
    ;

path_call: path arguments  { $$ = new_call(parser, @$, $1, $2); } ;
spawn: "spawn" path_call  { $$ = $2; $$->kind = SYNTAX_SPAWN; $$->span = @$; } ;

text
    : TEXT                               { $$ = new_text(parser, @$, add_text_piece(parser, NULL, NULL, $1)); }
    | text_pieces expression TEXT_CLOSE  { $$ = new_text(parser, @$, add_text_piece(parser, $1, $2, $3)); }
    ;

text_pieces
    : TEXT_OPEN                           { $$ = add_text_piece(parser, NULL, NULL, $1); }
    | text_pieces expression TEXT_MIDDLE  { $$ = add_text_piece(parser, $1, $2, $3); }
    ;

%%

const char *token_spelling(TokenKind kind)
{
    return yysymbol_name((yysymbol_kind_t)kind);
}

static int yyreport_syntax_error(const yypcontext_t *context, Parser *parser)
{
    yysymbol_kind_t kinds[YYNTOKENS];
    bool expected[YYNTOKENS] = {false};
    int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
    for (int index = 0; index < count; index++)
        expected[kinds[index]] = true;
    report_unexpected_token(parser, expected);
    return 0;
}
