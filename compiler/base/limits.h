/* The limits on a program, which docs/limits.md states. Input past one gets a refusal that names it. */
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
    LIMIT_CHAIN_DEPTH = 100,     /* of calls, named queries, syntheses, or declarations that each need the next */
    LIMIT_TYPE_DEPTH = 32,
    LIMIT_ROUTINE_DEPTH = 3000, /* of the typed tree, in which all of the above add up */
    LIMIT_QUERY_SOURCES = 32,
    LIMIT_MATCH_VALUES = 1000,

    /* These bound the compiler's memory. */
    LIMIT_PROGRAM_VALUES = 1000000,
    LIMIT_TYPE_FIELDS = 10000,
    LIMIT_ROLES = 2000, /* kinds and their parts */
    LIMIT_INSTANCES = 1000,
    LIMIT_GENERATED_BYTES = 64 * 1024 * 1024,

    /* These bound the game's. */
    LIMIT_CAPACITY = 8000000,
    LIMIT_LIST_CAPACITY = 200000000,
    LIMIT_VALUE_BYTES = 256 * 1024 * 1024,
    LIMIT_LOCAL_BYTES = 1024 * 1024,
    LIMIT_TEXT_CAPACITY = 128 * 1024,
    LIMIT_CHECKPOINTS = 100000,
    LIMIT_STATE_MEGABYTES = 16 * 1024,

    LIMIT_SHOWN_MESSAGES = 50,
};

#endif
