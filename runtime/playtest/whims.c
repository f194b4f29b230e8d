#include "whims.h"

#include "asterism_state.h"
#include "chance.h"
#include "choices.h"

#include <string.h>

enum { SPOT_SIZE = 16, FARTHEST_SPOT = 1 << 14 };

/* Once it is full, each new one takes the place of another. */
static void add_spot(ast_spots *spots, ast_vec2 spot, uint64_t *random)
{
    if (!(spot.x >= 0 && spot.x < FARTHEST_SPOT && spot.y >= 0 && spot.y < FARTHEST_SPOT))
        return;
    spots->items[spots->count < AST_MOST_SPOTS ? spots->count++ : ast_chance_below(random, AST_MOST_SPOTS)] = spot;
}

/* The first vec2 of a row is taken for its place. */
void ast_spots_add_frame(ast_spots *spots, const ast_game *game, const void *frame, uint64_t *random)
{
    for (int32_t number = 0; number < game->channel_count; number++) {
        const ast_list *channel = &game->channels[number];
        int32_t member = 0;
        while (member < channel->row->count && channel->row->members[member].type->kind != AST_TYPE_VEC2)
            member++;
        for (int32_t row = 0; member < channel->row->count && row < ast_int_at(frame, channel->count_offset); row++) {
            ast_vec2 spot;
            size_t offset = channel->rows_offset + (size_t)row * channel->row->size;
            memcpy(&spot, (const char *)frame + offset + channel->row->members[member].offset, sizeof spot);
            add_spot(spots, spot, random);
        }
    }
}

ast_whim ast_whim_of(const ast_game *game, const ast_spots *spots, uint64_t seed)
{
    ast_whim whim = {.game = game, .spots = spots, .random = seed};
    whim.style = (ast_style)ast_chance_below(&whim.random, AST_STYLE_COUNT);
    whim.ignored = ast_random_bits(&whim.random);
    whim.ignored &= ast_random_bits(&whim.random);
    whim.habit = ast_random_bits(&whim.random);
    whim.pause = ast_chance_scale(&whim.random, 16);
    whim.longest = 8U << ast_chance_below(&whim.random, 4);
    return whim;
}

/* To something that is drawn, a little way on as in a drag, or anywhere between the origin and something drawn. */
static void move_pointer(ast_whim *whim, void *place)
{
    uint64_t *random = &whim->random;
    ast_vec2 at, spot = {320, 240};
    memcpy(&at, place, sizeof at);
    if (whim->spots->count > 0)
        spot = whim->spots->items[ast_chance_below(random, whim->spots->count)];
    uint32_t way = ast_chance_below(random, 4);
    if (way == 0) {
        float step = SPOT_SIZE * ast_chance_between(random, 0.5F, 2.5F);
        *(ast_one_in(random, 2) ? &at.x : &at.y) += ast_one_in(random, 2) ? step : -step;
    } else {
        bool is_near = way > 1 && whim->spots->count > 0;
        at.x = ast_chance_between(random, is_near ? spot.x : 0, spot.x + SPOT_SIZE);
        at.y = ast_chance_between(random, is_near ? spot.y : 0, spot.y + SPOT_SIZE);
    }
    memcpy(place, &at, sizeof at);
}

static void press(const ast_action *action, void *input, uint64_t *random)
{
    float value = ast_one_in(random, 2) ? 1 : -1;
    if (ast_one_in(random, 3) && ast_is_analog(action))
        value = ast_chance_between(random, -1, 1);
    ast_set_action(action, input, value);
}

static bool is_played(const ast_whim *whim, int32_t action)
{
    return whim->game->actions[action].kind != AST_ACTION_POINTER && !(whim->ignored >> action % 64 & 1);
}

static void press_one_for_each_seat(ast_whim *whim, void *input)
{
    const ast_game *game = whim->game;
    if (ast_one_in(&whim->random, 2))
        whim->habit = ast_random_bits(&whim->random);
    uint64_t dice = whim->habit;
    for (int32_t seat = 0; seat < game->seat_count; seat++) {
        const ast_action *chosen = NULL;
        uint32_t seen = whim->style == AST_STYLE_HOLDS;
        for (int32_t at = 0; at < game->action_count; at++)
            if (game->actions[at].seat == seat && is_played(whim, at) && ast_one_in(&dice, ++seen))
                chosen = &game->actions[at];
        if (chosen != NULL)
            press(chosen, input, &dice);
    }
}

uint32_t ast_whim_next(ast_whim *whim, void *input)
{
    uint64_t *random = &whim->random;
    bool is_chord = whim->style == AST_STYLE_CHORDS;
    whim->is_pressing = whim->style != AST_STYLE_TAPS || !whim->is_pressing;
    for (int32_t at = 0; at < whim->game->action_count; at++) {
        const ast_action *action = &whim->game->actions[at];
        if (action->kind == AST_ACTION_POINTER) {
            if (ast_one_in(random, 2))
                move_pointer(whim, (char *)input + action->offset);
        } else if (!is_chord || !is_played(whim, at) || ast_one_in(random, 2)) {
            ast_set_action(action, input, 0);
            if (is_chord && is_played(whim, at) && ast_one_in(random, 2))
                press(action, input, random);
        }
    }
    if (!is_chord && whim->is_pressing)
        press_one_for_each_seat(whim, input);
    if (whim->style == AST_STYLE_TAPS)
        return whim->is_pressing ? 1 : whim->pause;
    return ast_one_in(random, 2) ? ast_chance_scale(random, whim->longest)
                                 : 1 + ast_chance_below(random, whim->longest);
}
