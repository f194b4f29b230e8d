/* Every stated limit on a program. Input past one gets a refusal that names it. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_FILE_BYTES = 16 * 1024 * 1024,
    /* Of all files together, which keeps every offset within a Span. */
    LIMIT_PROGRAM_BYTES = 256 * 1024 * 1024,
    LIMIT_NAME_BYTES = 255,

    /* These bound how deep any pass recurses. */
    LIMIT_EXPRESSION_DEPTH = 256,
    LIMIT_BRACE_DEPTH = 64,
    LIMIT_STATEMENT_DEPTH = 500, /* each `else if` is one level */
    LIMIT_TEXT_DEPTH = 16,       /* of texts inside the `{ }` of texts */
    LIMIT_FILE_DEPTH = 64,       /* of a chain of `use`, base engines and `include` */

    LIMIT_SHOWN_MESSAGES = 50,
};

#endif
