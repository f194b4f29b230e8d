/* The lexical rules of `.ast`. compiler/parse/scanning.c has checked that the source is UTF-8, and acts on each match. */
#include "parse/scanning.h"

/*!include:re2c "unicode_categories.re" */

/*!re2c
    re2c:api:style = free-form;
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = "lexer->cursor";
    re2c:define:YYMARKER = "lexer->marker";
    re2c:define:YYCTXMARKER = "lexer->context";
    re2c:define:YYLIMIT = "lexer->limit";
    re2c:yyfill:enable = 0;
    re2c:eof = 0;
    re2c:encoding:utf8 = 1;
    re2c:encoding-policy = substitute;

    line_end = "\r\n" | [\r\n];
    rest_of_line = [^\r\n]*;
    // Persian and the scripts of India need the two joiners inside words.
    word = (L | Nl | "_") (L | Nl | Mn | Mc | Nd | "_" | [\u200c\u200d])*;
    digits = [0-9]+ ("_" [0-9]+)*;
    hex = '0x' [0-9a-fA-F]+ ("_" [0-9a-fA-F]+)*;
    exponent = 'e' [+-]? [0-9]+;
    float = digits "." digits exponent? | digits exponent;
    tail = [0-9a-zA-Z_]*;
    curly_quote = [\u00ab\u00bb\u2018\u2019\u201a\u201c\u201d\u201e];
*/

bool scan_code(Lexer *lexer)
{
    /*!re2c
        $                                { return false; }
        [ \t\f]+                         { return true; }
        line_end                         { return take_line_end(lexer); }
        "///" ([^/\r\n] rest_of_line)?   { return take_comment(lexer, true); }
        "//" rest_of_line                { return take_comment(lexer, false); }

        word                             { return take_word(lexer); }
        digits | hex                     { return take_number(lexer, false); }
        float                            { return take_number(lexer, true); }
        (digits | float) tail            { return take_bad_number(lexer); }
        "#" tail                         { return take_hash(lexer); }
        ["]                              { return take_opening_quote(lexer, false); }
        ["]{3}                           { return take_opening_quote(lexer, true); }

        "{"   { return take_brace(lexer, TOK_LEFT_BRACE); }
        "}"   { return take_brace(lexer, TOK_RIGHT_BRACE); }
        "("   { return take_token(lexer, TOK_LEFT_PAREN); }
        ")"   { return take_token(lexer, TOK_RIGHT_PAREN); }
        "["   { return take_token(lexer, TOK_LEFT_BRACKET); }
        "]"   { return take_token(lexer, TOK_RIGHT_BRACKET); }
        "."   { return take_token(lexer, TOK_DOT); }
        ","   { return take_token(lexer, TOK_COMMA); }
        ":"   { return take_token(lexer, TOK_COLON); }
        ";"   { return take_token(lexer, TOK_SEMICOLON); }
        "?"   { return take_token(lexer, TOK_QUESTION); }
        "="   { return take_token(lexer, TOK_ASSIGN); }
        "+="  { return take_token(lexer, TOK_PLUS_ASSIGN); }
        "-="  { return take_token(lexer, TOK_MINUS_ASSIGN); }
        "*="  { return take_token(lexer, TOK_STAR_ASSIGN); }
        "/="  { return take_token(lexer, TOK_SLASH_ASSIGN); }
        "=="  { return take_token(lexer, TOK_EQUAL); }
        "!="  { return take_token(lexer, TOK_NOT_EQUAL); }
        "<"   { return take_token(lexer, TOK_LESS); }
        "<="  { return take_token(lexer, TOK_LESS_EQUAL); }
        ">"   { return take_token(lexer, TOK_GREATER); }
        ">="  { return take_token(lexer, TOK_GREATER_EQUAL); }
        ".."  { return take_token(lexer, TOK_RANGE); }
        "|"   { return take_token(lexer, TOK_BAR); }
        "+"   { return take_token(lexer, TOK_PLUS); }
        "-"   { return take_token(lexer, TOK_MINUS); }
        "*"   { return take_token(lexer, TOK_STAR); }
        "/"   { return take_token(lexer, TOK_SLASH); }
        "%"   { return take_token(lexer, TOK_PERCENT); }

        // Habits from other languages.
        "&&" | "&"           { return take_habit(lexer, TOK_AND, "write `and`"); }
        "||"                 { return take_habit(lexer, TOK_OR, "write `or`"); }
        "!"                  { return take_habit(lexer, TOK_NOT, "write `not`"); }
        "==="                { return take_habit(lexer, TOK_EQUAL, "write `==`"); }
        "!==" | "<>" | "~="  { return take_habit(lexer, TOK_NOT_EQUAL, "write `!=`"); }
        "++"                 { return take_habit(lexer, TOK_YYerror, "write `+= 1`"); }
        "--" / [ \t]* [\r\n;)}/]  { return take_habit(lexer, TOK_YYerror, "write `-= 1`"); }
        "%="                 { return take_habit(lexer, TOK_ASSIGN, "write `x = x % n`"); }
        "**" | "^"           { return take_habit(lexer, TOK_STAR, "for a power, multiply: `x * x`"); }
        "<<" | ">>"          { return take_habit(lexer, TOK_STAR, "multiply, or use `div`"); }
        ":="                 { return take_habit(lexer, TOK_ASSIGN, "declare with `let x = ...` or `var x = ...`"); }
        "::"                 { return take_habit(lexer, TOK_DOT, "write `.`"); }
        "..=" | "..."        { return take_habit(lexer, TOK_RANGE, "write `a..b`, which leaves out `b`"); }
        "->"                 { return take_habit(lexer, TOK_YYerror, "a result follows `:`, and a field follows `.`"); }
        "=>"                 { return take_arrow(lexer); }
        "??"                 { return take_habit(lexer, TOK_YYerror, "open a reference with `if let x = ... { }`"); }
        "\\"                 { return take_habit(lexer, TOK_YYerror, "a line goes on after an operator or a comma"); }
        "--" [ \t]+ [a-zA-Z] rest_of_line   { return take_dashed_comment(lexer); }
        "```" rest_of_line                  { return take_fence(lexer); }
        "/*" ([^*] | "*"+ [^*/])* "*"+ "/"  { return take_foreign_comment(lexer); }
        "/*"                                { return take_foreign_comment(lexer); }
        "'" [^'\r\n]* "'" | "`" [^`\r\n]* "`" | curly_quote ([^"\r\n] \ curly_quote)* (curly_quote | ["])
                                            { return take_foreign_quotes(lexer); }

        [^]  { return take_stray(lexer); }
        *    { return take_stray(lexer); }
    */
}

bool scan_text(Lexer *lexer)
{
    /*!re2c
        $                 { return false; }
        [^"\\{\r\n]+      { return true; }
        "\\" [nt"\\{}]    { return true; }
        "\\" [ \t]* / [\r\n] { return true; }
        "\\" [^\r\n]?     { return take_bad_escape(lexer); }
        ["] | ["]{3}      { return take_quotes_in_text(lexer); }
        "{"               { return take_brace_in_text(lexer); }
        line_end          { return take_line_end_in_text(lexer); }
        *                 { return take_stray(lexer); }
    */
}
