/* What the hosts of these tests share. They compile as C and as C++. */
#ifndef EMBEDDING_EXPECT_H
#define EMBEDDING_EXPECT_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) expect_at(condition, #condition, __LINE__)

static inline void expect_at(bool holds, const char *condition, int line)
{
    if (holds)
        return;
    (void)fprintf(stderr, "line %d: expected %s\n", line, condition);
    exit(1);
}

static inline bool same_text(const char *left, const char *right)
{
    return left != NULL && strcmp(left, right) == 0;
}

static inline bool holds_text(const char *whole, const char *part)
{
    return whole != NULL && strstr(whole, part) != NULL;
}

#endif
