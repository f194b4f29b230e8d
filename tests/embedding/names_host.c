/* Finds each of the awkward names of names.ast under the C name that the manual promises. */
#include "names.h"

#include "expect.h"

static names_state game;
static names_input input;
static names_frame frame;

names_new names_printf(void *context, int32_t context_2, int32_t void_, names_new given)
{
    EXPECT(context == &game && context_2 == 1 && void_ == 2);
    return given == names_new_NULL ? names_new_EOF : names_new_default;
}

int main(void)
{
    EXPECT(names_init(&game, 1, &game));
    EXPECT(names_A_b_c(&game, 0) == 1 && names_A_b_c_(&game, 0) == 7);
    EXPECT(names_A_count(&game) == 1 && names_A_count_(&game, 0) == 2 && names_A_count__(&game) == 12);
    EXPECT(names_A_table(&game, 0) == 3 && names_A_pos(&game, 0).x == 4 && names_A_pos_x(&game, 0) == 6);
    EXPECT(names_init_(&game) == 9 && names_hash_(&game) == 10 && names_random(&game) == 11);
    EXPECT(names_ud09fd180d0b8d0b2d0b5d182_ue5908de5898d(&game, 0) == 8);

    input.class_.ERROR_ = true;
    EXPECT(names_step(&game, &input, &game) && names_step(&game, &input, &game));
    EXPECT(names_frame_(&game)->template_.at[1].errno_ == 2 && names_mode(&game) == names_new_default);
    EXPECT(names_ERROR_max(&game, 0) == 2 && names_ERROR_stderr(&game, 0) == 13 && names_raised(&game) == 1);

    const names_new_2 modes = {{names_new_NULL, names_new_default}};
    int32_t sum = 0;
    EXPECT(names_copy_(&game, 1, 2, names_new_EOF, &modes, 3, 4, &sum, &game) && sum == 3);
    EXPECT(names_stdout(&game, 0)->site == 2 && names_stdout(&game, 0)->NULL_ == 7);
    EXPECT(names_draw(&game, &frame, &game) && frame.order_.rows[0].count == 2);
    return 0;
}
