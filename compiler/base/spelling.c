#include "base/spelling.h"

#include "base/buffer.h"

#include <utf8proc.h>

enum { LONGEST_WORD = 64 };

/* In lower case, so that a difference of case alone is the nearest of all. */
typedef struct Word {
    utf8proc_int32_t letters[LONGEST_WORD];
    size_t length;
} Word;

static bool decode(const char *text, Word *word)
{
    for (word->length = 0; *text != '\0'; word->length++) {
        utf8proc_int32_t letter = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &letter);
        if (size <= 0 || word->length == LONGEST_WORD)
            return false;
        word->letters[word->length] = utf8proc_tolower(letter);
        text += size;
    }
    return true;
}

static size_t smaller(size_t left, size_t right)
{
    return left < right ? left : right;
}

/* How many letters must be added, dropped, changed, or swapped with a neighbour. */
static size_t edit_distance(const Word *from, const Word *to)
{
    size_t rows[3][LONGEST_WORD + 1] = {{0}};
    for (size_t column = 0; column <= to->length; column++)
        rows[0][column] = column;
    for (size_t row = 1; row <= from->length; row++) {
        size_t *costs = rows[row % 3];
        const size_t *above = rows[(row - 1) % 3];
        costs[0] = row;
        for (size_t column = 1; column <= to->length; column++) {
            size_t changed = above[column - 1] + (from->letters[row - 1] != to->letters[column - 1]);
            costs[column] = smaller(changed, smaller(above[column], costs[column - 1]) + 1);
            if (row > 1 && column > 1 && from->letters[row - 1] == to->letters[column - 2] &&
                from->letters[row - 2] == to->letters[column - 1])
                costs[column] = smaller(costs[column], rows[(row - 2) % 3][column - 2] + 1);
        }
    }
    return rows[from->length % 3][to->length];
}

/* As `pos` is for `position`. */
static bool is_short_for(const Word *part, const Word *whole)
{
    return part->length >= 3 && part->length < whole->length &&
           memcmp(part->letters, whole->letters, part->length * sizeof *part->letters) == 0;
}

const char *nearest_spelling(const char *name, Strings candidates)
{
    Word wrong;
    if (!decode(name, &wrong))
        return NULL;
    const char *nearest = NULL;
    /* One slip is allowed for every three letters, and none in a name of one letter. */
    size_t too_far = wrong.length < 2 ? 1 : (wrong.length + 1) / 3 + 1;
    EACH (const char *, candidate, candidates) {
        Word word;
        if (string_equal(candidate, name) || !decode(candidate, &word))
            continue;
        size_t distance = edit_distance(&wrong, &word);
        if (nearest == NULL && is_short_for(&word, &wrong) && strchr(name, '_') == NULL)
            nearest = candidate;
        if (distance < too_far) {
            too_far = distance;
            nearest = candidate;
        }
    }
    return nearest;
}
