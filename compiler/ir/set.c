#include "ir/set.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_INSERTED = 4096, RECENT = 64 };

static int compare_numbers(const void *left, const void *right)
{
    uint32_t first = *(const uint32_t *)left;
    uint32_t second = *(const uint32_t *)right;
    return (first > second) - (first < second);
}

/* Most lists repeat a few numbers many times, so inserting each is far quicker than sorting them all. */
Set set_from(Numbers numbers)
{
    if (numbers.count > MOST_INSERTED)
        qsort(numbers.items, numbers.count, sizeof(uint32_t), compare_numbers);
    uint32_t recent[RECENT];
    uint64_t is_recent = 0;
    size_t kept = 0;
    for (size_t at = 0; at < numbers.count; at++) {
        uint32_t number = numbers.items[at];
        if ((is_recent >> number % RECENT & 1) != 0 && recent[number % RECENT] == number)
            continue;
        is_recent |= (uint64_t)1 << number % RECENT;
        recent[number % RECENT] = number;
        size_t place =
            kept == 0 || numbers.items[kept - 1] < number ? kept : set_below((Set){numbers.items, kept}, number).count;
        if (place < kept && numbers.items[place] == number)
            continue;
        if (place < kept)
            memmove(numbers.items + place + 1, numbers.items + place, (kept - place) * sizeof(uint32_t));
        numbers.items[place] = number;
        kept++;
    }
    return (Set){numbers.items, kept};
}

Set set_of(Arena *arena, uint32_t number)
{
    return (Set){arena_copy(arena, &number, sizeof number), 1};
}

Set set_union(Arena *arena, Set left, Set right)
{
    if (set_covers(left, right))
        return left;
    if (left.count == 0)
        return right;
    uint32_t *items = NEW_ARRAY(arena, uint32_t, left.count + right.count);
    size_t count = 0;
    size_t from_right = 0;
    EACH (uint32_t, number, left) {
        for (; from_right < right.count && right.items[from_right] <= number; from_right++)
            if (right.items[from_right] < number)
                items[count++] = right.items[from_right];
        items[count++] = number;
    }
    while (from_right < right.count)
        items[count++] = right.items[from_right++];
    return (Set){items, count};
}

static Set filter(Arena *arena, Set left, Set right, bool keep_shared)
{
    Numbers kept = {0};
    EACH (uint32_t, number, left)
        if (set_has(right, number) == keep_shared)
            PUSH(arena, kept, number);
    return (Set){kept.items, kept.count};
}

Set set_intersection(Arena *arena, Set left, Set right)
{
    if (set_covers(right, left))
        return left;
    return set_covers(left, right) ? right : filter(arena, left, right, true);
}

Set set_difference(Arena *arena, Set left, Set right)
{
    return set_meets(left, right) ? filter(arena, left, right, false) : left;
}

Set set_below(Set set, uint32_t limit)
{
    size_t low = 0;
    size_t high = set.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (set.items[middle] < limit)
            low = middle + 1;
        else
            high = middle;
    }
    return (Set){set.items, low};
}

bool set_has(Set set, uint32_t number)
{
    size_t at = set_below(set, number).count;
    return at < set.count && set.items[at] == number;
}

bool set_meets(Set left, Set right)
{
    if (left.count > right.count)
        return set_meets(right, left);
    EACH (uint32_t, number, left)
        if (set_has(right, number))
            return true;
    return false;
}

bool set_covers(Set whole, Set part)
{
    if (part.count > whole.count || (part.items == whole.items && part.count <= whole.count))
        return part.count <= whole.count;
    if (part.count == whole.count)
        return part.count == 0 || memcmp(part.items, whole.items, part.count * sizeof *part.items) == 0;
    EACH (uint32_t, number, part)
        if (!set_has(whole, number))
            return false;
    return true;
}
