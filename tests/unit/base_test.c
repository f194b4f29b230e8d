#include "base/map.h"
#include "base/spelling.h"
#include "parsed.h"

#include <stdalign.h>
#include <string.h>

START_TEST(allocations_are_zeroed_aligned_and_apart)
{
    static const size_t SIZES[] = {1, 7, 64, 100000, 3, 5000000, 9};
    unsigned char *blocks[COUNT_OF(SIZES)];
    for (size_t index = 0; index < COUNT_OF(SIZES); index++) {
        blocks[index] = arena_allocate(test_arena(), SIZES[index]);
        ck_assert((uintptr_t)blocks[index] % alignof(max_align_t) == 0);
        ck_assert(blocks[index][0] == 0 && blocks[index][SIZES[index] - 1] == 0);
        memset(blocks[index], (int)index + 1, SIZES[index]);
    }
    for (size_t index = 0; index < COUNT_OF(SIZES); index++)
        ck_assert(blocks[index][0] == index + 1 && blocks[index][SIZES[index] - 1] == index + 1);
}
END_TEST

START_TEST(each_obeys_break_and_continue_and_sees_new_items)
{
    VECTOR(int) numbers = {0};
    PUSH(test_arena(), numbers, 1);
    int total = 0;
    EACH (int, number, numbers) {
        PUSH(test_arena(), numbers, number + 1);
        if (number == 2)
            continue;
        if (number > 100)
            break;
        total += number;
    }
    ck_assert_int_eq(total, 5050 - 2);
    ck_assert_int_eq(LAST(numbers), 102);
}
END_TEST

START_TEST(a_buffer_formats_pieces_of_any_length)
{
    Buffer buffer = {.arena = test_arena()};
    ck_assert_str_eq(buffer_text(&buffer), "");
    for (size_t length = 250; length < 260; length++)
        buffer_format(&buffer, "%s", repeated("x", length));
    ck_assert_str_eq(buffer_text(&buffer), repeated("x", 2545));
}
END_TEST

START_TEST(a_map_keeps_the_latest_value_of_each_key)
{
    static int values[1001];
    Map map = {0};
    ck_assert_ptr_null(map_get(&map, "absent"));
    for (int index = 0; index < 1000; index++)
        map_put(test_arena(), &map, string_format(test_arena(), "key%d", index), &values[index]);
    map_put(test_arena(), &map, "key7", &values[1000]);
    ck_assert_uint_eq(map.count, 1000);
    for (int index = 0; index < 1000; index++)
        ck_assert(map_get(&map, string_format(test_arena(), "key%d", index)) == &values[index == 7 ? 1000 : index]);
    ck_assert_ptr_null(map_get(&map, "key1000"));
}
END_TEST

static const char *place_of(const Sources *sources, uint32_t offset)
{
    Location location = source_locate(sources, offset);
    if (location.source == NULL)
        return "nowhere";
    return string_format(test_arena(), "%s:%u:%u", location.source->path, location.line, location.column);
}

START_TEST(an_offset_gives_its_file_line_and_column)
{
    Sources sources = {0};
    const char *text = "\xEF\xBB\xBF"
                       "a\r\n≈é b\rc\n";
    const Source *first = source_add(test_arena(), &sources, "first", text, strlen(text));
    const Source *empty = source_add(test_arena(), &sources, "empty", "", 0);
    const Source *last = source_add(test_arena(), &sources, "last", "z", 1);
    ck_assert_str_eq(first->text, text + 3);
    ck_assert_str_eq(place_of(&sources, 0), "nowhere");
    ck_assert_str_eq(place_of(&sources, first->base), "first:1:1");
    ck_assert_str_eq(place_of(&sources, first->base + 9), "first:2:4");
    ck_assert_str_eq(place_of(&sources, first->base + 11), "first:3:1");
    ck_assert_str_eq(place_of(&sources, first->base + first->size), "first:4:1");
    ck_assert_str_eq(place_of(&sources, empty->base), "empty:1:1");
    ck_assert_str_eq(place_of(&sources, last->base), "last:1:1");
    ck_assert_str_eq(place_of(&sources, last->base + 2), "nowhere");
}
END_TEST

static const struct {
    const char *written, *meant;
} SPELLINGS[] = {
    {"sheild", "shield"}, {"shiel", "shield"},     {"BALL", "Ball"}, {"psition", "position"}, {"X", "x"},
    {"жизн", "жизнь"},    {"velocity", "nothing"}, {"y", "nothing"}, {"shield", "nothing"},
};

START_TEST(only_a_near_name_is_suggested)
{
    const char *names[] = {"x", "position", "shield", "Ball", "жизнь"};
    const char *nearest = nearest_spelling(SPELLINGS[_i].written, (Strings){names, COUNT_OF(names), 0});
    ck_assert_str_eq(nearest != NULL ? nearest : "nothing", SPELLINGS[_i].meant);
}
END_TEST

Suite *make_suite(void)
{
    TCase *tests = NULL;
    Suite *suite = suite_with_arena("base", &tests);
    tcase_add_test(tests, allocations_are_zeroed_aligned_and_apart);
    tcase_add_test(tests, each_obeys_break_and_continue_and_sees_new_items);
    tcase_add_test(tests, a_buffer_formats_pieces_of_any_length);
    tcase_add_test(tests, a_map_keeps_the_latest_value_of_each_key);
    tcase_add_test(tests, an_offset_gives_its_file_line_and_column);
    tcase_add_loop_test(tests, only_a_near_name_is_suggested, 0, (int)COUNT_OF(SPELLINGS));
    return suite;
}
