#include "player/controls.h"
#include "stage/cues.h"
#include "suite.h"

#include <stdlib.h>

/* Three seats, of which the first has no use for a gamepad. */
typedef struct sample_input {
    bool fire, up[2], next, back;
    float steer;
    ast_vec2 aim;
} sample_input;

static const ast_binding fire[] = {{"key.w", NULL}, {"key.shift", NULL}, {"mouse.left", NULL}};
static const ast_binding aim[] = {{"mouse.position", NULL}};
static const ast_binding up[] = {{"pad.up", NULL}};
static const ast_binding steer[] = {{"key.d", "key.a"}, {"pad.right", "pad.left"}, {"pad.right_x", NULL}};
static const ast_binding next[] = {{"key.n", NULL}};
static const ast_binding back[] = {{"key.b", NULL}};
static const ast_action actions[] = {
    {"fire", 0, AST_ACTION_BUTTON, offsetof(sample_input, fire), 3, fire, false},
    {"aim", 0, AST_ACTION_POINTER, offsetof(sample_input, aim), 1, aim, false},
    {"up", 1, AST_ACTION_BUTTON, offsetof(sample_input, up[0]), 1, up, false},
    {"steer", 1, AST_ACTION_AXIS, offsetof(sample_input, steer), 3, steer, false},
    {"up", 2, AST_ACTION_BUTTON, offsetof(sample_input, up[1]), 1, up, false},
    {"next", 0, AST_ACTION_BUTTON, offsetof(sample_input, next), 1, next, true},
    {"back", 0, AST_ACTION_BUTTON, offsetof(sample_input, back), 1, back, true},
};
static const ast_game game = {.seat_count = 3, .action_count = 7, .actions = actions};

static ast_controls *controls;

static void set_up(void)
{
    /* A gamepad on the developer's desk must not take a seat. */
    setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", 1);
    controls = ast_controls_create(&game);
}

static void tear_down(void)
{
    ast_controls_destroy(controls);
    SDL_Quit();
}

static void take_events(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        ast_controls_take_event(controls, &event);
}

static sample_input tick(void)
{
    sample_input input;
    take_events();
    ast_controls_fill(controls, (ast_vec2){3, 4}, &input);
    return input;
}

/* The symbol is that of another layout, where the letter at W's place is Z. */
static void send_key(SDL_Scancode key, Uint32 type)
{
    SDL_PushEvent(&(SDL_Event){.key = {.type = type, .keysym = {.scancode = key, .sym = SDLK_z}}});
}

static void tap(SDL_Scancode key)
{
    send_key(key, SDL_KEYDOWN);
    send_key(key, SDL_KEYUP);
}

/* One character for each tick. */
static void expect_fire(const char *expected)
{
    char actual[32] = "";
    for (size_t i = 0; expected[i] != '\0'; i++)
        actual[i] = tick().fire ? '#' : '.';
    ck_assert_str_eq(actual, expected);
}

START_TEST(an_action_is_down_while_any_binding_is)
{
    expect_fire("..");
    send_key(SDL_SCANCODE_W, SDL_KEYDOWN);
    expect_fire("##");
    send_key(SDL_SCANCODE_RSHIFT, SDL_KEYDOWN);
    send_key(SDL_SCANCODE_W, SDL_KEYUP);
    expect_fire("##");
    send_key(SDL_SCANCODE_RSHIFT, SDL_KEYUP);
    tap(SDL_SCANCODE_Z);
    expect_fire("..");
}
END_TEST

START_TEST(taps_and_gaps_shorter_than_a_tick_count)
{
    tap(SDL_SCANCODE_W);
    expect_fire("#..");
    tap(SDL_SCANCODE_W);
    tap(SDL_SCANCODE_LSHIFT);
    send_key(SDL_SCANCODE_W, SDL_KEYDOWN);
    expect_fire("#.#.###");
    send_key(SDL_SCANCODE_W, SDL_KEYUP);
    send_key(SDL_SCANCODE_W, SDL_KEYDOWN);
    expect_fire(".##");
}
END_TEST

static void expect_typed(const char *expected)
{
    char actual[64] = "";
    for (size_t i = 0; expected[i] != '\0'; i++) {
        sample_input input = tick();
        actual[i] = ".nb!"[input.next + 2 * input.back];
    }
    ck_assert_str_eq(actual, expected);
}

START_TEST(repeating_actions_come_in_order_and_only_the_latest_repeats)
{
    tap(SDL_SCANCODE_B);
    tap(SDL_SCANCODE_N);
    tap(SDL_SCANCODE_N);
    expect_typed("bnn.................");
    send_key(SDL_SCANCODE_N, SDL_KEYDOWN);
    expect_typed("n.............n.....n..");
    send_key(SDL_SCANCODE_B, SDL_KEYDOWN);
    expect_typed("b.............b.....b");
    send_key(SDL_SCANCODE_B, SDL_KEYUP);
    expect_typed("....................");
}
END_TEST

START_TEST(taps_in_a_stall_do_not_play_on_for_long)
{
    for (int i = 0; i < 100; i++)
        tap(SDL_SCANCODE_W);
    expect_fire("#.#.#.#.....");
}
END_TEST

START_TEST(nothing_sticks_when_focus_is_lost)
{
    send_key(SDL_SCANCODE_W, SDL_KEYDOWN);
    expect_fire("#");
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}});
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_FOCUS_LOST}});
    expect_fire("..");
}
END_TEST

START_TEST(the_mouse_clicks_and_points)
{
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}});
    SDL_PushEvent(&(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 30, .y = 40}});
    sample_input input = tick();
    ck_assert(input.fire && input.aim.x == 3 && input.aim.y == 4);
    ck_assert(ast_controls_mouse(controls).x == 30 && ast_controls_mouse(controls).y == 40);
}
END_TEST

START_TEST(two_keys_make_an_axis)
{
    tap(SDL_SCANCODE_A);
    ck_assert(tick().steer == -1);
    ck_assert(tick().steer == 0);
    send_key(SDL_SCANCODE_D, SDL_KEYDOWN);
    ck_assert(tick().steer == 1);
    send_key(SDL_SCANCODE_A, SDL_KEYDOWN);
    ck_assert(tick().steer == 0);
}
END_TEST

static SDL_Joystick *plug_in(void)
{
    int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                          SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *joystick = SDL_JoystickOpen(index);
    ck_assert_ptr_nonnull(joystick);
    take_events();
    return joystick;
}

static void unplug(SDL_Joystick *joystick)
{
    for (int index = 0; index < SDL_NumJoysticks(); index++) {
        if (SDL_JoystickGetDeviceInstanceID(index) == SDL_JoystickInstanceID(joystick))
            SDL_JoystickDetachVirtual(index);
    }
    take_events();
}

static void expect_up(bool second_seat, bool third_seat)
{
    sample_input input = tick();
    ck_assert_msg(input.up[0] == second_seat && input.up[1] == third_seat, "%d %d", input.up[0], input.up[1]);
}

START_TEST(a_gamepad_takes_the_first_free_seat_that_wants_one)
{
    SDL_Joystick *first = plug_in(), *second = plug_in(), *spare = plug_in();
    SDL_JoystickSetVirtualButton(spare, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    expect_up(false, false);
    SDL_JoystickSetVirtualButton(spare, SDL_CONTROLLER_BUTTON_DPAD_UP, 0);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    expect_up(true, false);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    expect_up(true, true);
    unplug(first);
    expect_up(false, true);
    SDL_JoystickSetVirtualButton(spare, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    expect_up(true, true);
}
END_TEST

static sample_input push(SDL_Joystick *joystick, SDL_GameControllerAxis axis, double share)
{
    SDL_JoystickSetVirtualAxis(joystick, axis, (Sint16)(share * SDL_JOYSTICK_AXIS_MAX));
    return tick();
}

START_TEST(the_left_stick_presses_directions_without_trembling)
{
    SDL_Joystick *joystick = plug_in();
    const double shares[] = {-0.45, -0.55, -0.45, -0.3, 1};
    const bool expected[] = {false, true, true, false, false};
    for (int i = 0; i < 5; i++)
        ck_assert(push(joystick, SDL_CONTROLLER_AXIS_LEFTY, shares[i]).up[0] == expected[i]);
}
END_TEST

START_TEST(sticks_move_an_axis_by_degrees_past_a_dead_zone)
{
    SDL_Joystick *joystick = plug_in();
    SDL_GameControllerAxis axis = _i == 0 ? SDL_CONTROLLER_AXIS_LEFTX : SDL_CONTROLLER_AXIS_RIGHTX;
    ck_assert(push(joystick, axis, 0.15).steer == 0);
    ck_assert_float_eq_tol(push(joystick, axis, -0.6).steer, -0.5F, 0.001F);
    ck_assert(push(joystick, axis, 1).steer == 1);
    unplug(joystick);
    ck_assert(tick().steer == 0);
}
END_TEST

static const char *no_fault(const void *state)
{
    (void)state;
    return NULL;
}

static int note_rumble(void *power, Uint16 low, Uint16 high)
{
    *(int *)power = low == high ? low : -1;
    return 0;
}

START_TEST(a_rumble_event_shakes_its_seats_gamepad)
{
    typedef struct rumble {
        int32_t seat;
        float strength;
        int32_t ticks;
    } rumble;
    struct rumbles {
        int32_t count;
        rumble rows[3];
    } state = {3, {{0, 1, 600}, {2, 0.5F, 600}, {7, 1, 600}}};
    const ast_type seat = {.kind = AST_TYPE_ENUM, .size = 4}, real = {.kind = AST_TYPE_FLOAT, .size = 4};
    const ast_type whole = {.kind = AST_TYPE_INT, .size = 4};
    const ast_member members[] = {{"seat", &seat, offsetof(rumble, seat)},
                                  {"strength", &real, offsetof(rumble, strength)},
                                  {"ticks", &whole, offsetof(rumble, ticks)}};
    const ast_type row = {.kind = AST_TYPE_STRUCT, .size = sizeof(rumble), .count = 3, .members = members};
    const ast_list event = {"rumble", &row, offsetof(struct rumbles, count), offsetof(struct rumbles, rows)};
    const ast_game shaking = {.fault = no_fault, .event_count = 1, .events = &event};
    int powers[2] = {0, 0};
    for (int i = 0; i < 2; i++)
        SDL_JoystickAttachVirtualEx(&(SDL_VirtualJoystickDesc){.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                                               .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                                               .naxes = SDL_CONTROLLER_AXIS_MAX,
                                                               .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                                               .userdata = &powers[i],
                                                               .Rumble = note_rumble});
    take_events();
    ast_cues *cues = ast_cues_create(&shaking, controls);
    ast_cues_perform(cues, &state);
    ck_assert_int_eq(powers[0], 0);
    ck_assert_int_eq(powers[1], UINT16_MAX / 2);
    state.rows[1].ticks = 0;
    ast_cues_perform(cues, &state);
    ck_assert_int_eq(powers[1], 0);
    ast_cues_destroy(cues);
}
END_TEST

Suite *make_suite(void)
{
    TCase *cases = tcase_create("controls");
    tcase_add_checked_fixture(cases, set_up, tear_down);
    tcase_add_test(cases, an_action_is_down_while_any_binding_is);
    tcase_add_test(cases, taps_and_gaps_shorter_than_a_tick_count);
    tcase_add_test(cases, taps_in_a_stall_do_not_play_on_for_long);
    tcase_add_test(cases, repeating_actions_come_in_order_and_only_the_latest_repeats);
    tcase_add_test(cases, nothing_sticks_when_focus_is_lost);
    tcase_add_test(cases, the_mouse_clicks_and_points);
    tcase_add_test(cases, two_keys_make_an_axis);
    tcase_add_test(cases, a_gamepad_takes_the_first_free_seat_that_wants_one);
    tcase_add_test(cases, the_left_stick_presses_directions_without_trembling);
    tcase_add_loop_test(cases, sticks_move_an_axis_by_degrees_past_a_dead_zone, 0, 2);
    tcase_add_test(cases, a_rumble_event_shakes_its_seats_gamepad);
    Suite *suite = suite_create("controls");
    suite_add_tcase(suite, cases);
    return suite;
}
