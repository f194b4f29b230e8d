/* The limits on a program's size that the passes after `parse` enforce. */
#ifndef IR_LIMITS_H
#define IR_LIMITS_H

enum {
    LIMIT_ROLES = 2000, /* kinds and their parts */
    LIMIT_INSTANCES = 1000,
    LIMIT_CAPACITY = 8000000,
    LIMIT_LIST_CAPACITY = 200000000,
    LIMIT_VALUE_BYTES = 256 * 1024 * 1024,
    LIMIT_TEXT_CAPACITY = 128 * 1024,
    LIMIT_CHECKPOINTS = 100000,
    LIMIT_QUERY_SOURCES = 32,
    /* Of a chain of calls, or of declarations that each need the next. */
    LIMIT_CHAIN_DEPTH = 100,
    LIMIT_STATE_MEGABYTES = 16 * 1024,
};

#endif
