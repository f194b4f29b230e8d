/* Unicode's rules for the characters of one game, as the compiler tabulates them. */
#ifndef ASTERISM_WEB_UNICODE_TABLE_H
#define ASTERISM_WEB_UNICODE_TABLE_H

#include "stage/unicode.h"

/* It lasts until the next one. */
typedef struct ast_unicode_range {
    int32_t first;
    uint8_t break_class, ink;
} ast_unicode_range;

/* What a character of some class does in some state. A text begins in state 0. */
typedef struct ast_unicode_step {
    uint8_t state;
    uint8_t before; /* an ast_break */
} ast_unicode_step;

typedef struct ast_unicode {
    size_t range_count, class_count, state_count;
    const ast_unicode_range *ranges;
    const ast_unicode_step *steps; /* a row for each state */
} ast_unicode;

static inline const ast_unicode_range *ast_unicode_find(const ast_unicode *table, int32_t code_point)
{
    size_t low = 0;
    for (size_t high = table->range_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(code_point < table->ranges[middle].first ? &high : &low) = middle;
    }
    return &table->ranges[low];
}

/* As ast_find_breaks. */
static inline void ast_unicode_break(const ast_unicode *table, const int32_t *code_points, size_t count, char *breaks)
{
    ast_unicode_step step = {0, 0};
    for (size_t i = 0; i < count; i++) {
        step = table->steps[step.state * table->class_count + ast_unicode_find(table, code_points[i])->break_class];
        if (i > 0)
            breaks[i - 1] = (char)step.before;
        breaks[i] = AST_BREAK_ALWAYS;
    }
}

#endif
