/* play TICKS [BYTE]: plays each of `games` with seeded input, and prints a hash of every state and frame on the way.
 * All memory starts as that byte, or else as malloc left it, and now and then play goes on from a copy. */
#include "asterism_reflect.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const ast_game *const games[]; /* ends with NULL */

enum { TICKS_BETWEEN_COPIES = 13 };

static void *allocate(size_t size, const char *byte)
{
    void *memory = malloc(size);
    if (memory == NULL)
        abort();
    return byte != NULL ? memset(memory, (int)strtol(byte, NULL, 0), size) : memory;
}

static int32_t roll(uint32_t *dice, uint32_t sides)
{
    *dice = *dice * 1664525U + 1013904223U;
    return (int32_t)((*dice >> 16) % sides);
}

static void change_input(const ast_game *game, char *input, uint32_t *dice)
{
    for (int32_t at = 0; at < game->action_count; at++) {
        const ast_action *action = &game->actions[at];
        float place[2];
        place[0] = (float)(roll(dice, 33) - 16) / 16;
        place[1] = (float)roll(dice, 256);
        if (roll(dice, 12) != 0)
            continue;
        if (action->kind == AST_ACTION_BUTTON)
            input[action->offset] ^= 1;
        else
            memcpy(input + action->offset, place, action->kind == AST_ACTION_AXIS ? sizeof place[0] : sizeof place);
    }
}

static uint64_t mix(uint64_t hash, const void *bytes, size_t size)
{
    for (size_t at = 0; at < size; at++)
        hash = (hash ^ ((const unsigned char *)bytes)[at]) * 0x100000001B3U;
    return hash;
}

static uint64_t mix_value(const ast_game *game, uint64_t hash, const ast_type *type, const char *value)
{
    if (type->kind == AST_TYPE_TEXT)
        return mix(hash, game->text_chars(value), strlen(game->text_chars(value)));
    if (type->kind != AST_TYPE_STRUCT)
        return type->kind == AST_TYPE_ARRAY ? hash : mix(hash, value, type->size);
    for (int32_t at = 0; at < type->count; at++)
        hash = mix_value(game, hash, type->members[at].type, value + type->members[at].offset);
    return hash;
}

static uint64_t mix_frame(const ast_game *game, uint64_t hash, const char *frame)
{
    for (int32_t at = 0; at < game->channel_count; at++) {
        const ast_list *channel = &game->channels[at];
        int32_t count;
        memcpy(&count, frame + channel->count_offset, sizeof count);
        for (size_t row = 0; row < (size_t)count; row++)
            hash = mix_value(game, hash, channel->row, frame + channel->rows_offset + row * channel->row->size);
    }
    return hash;
}

static void play(const ast_game *game, long ticks, const char *byte)
{
    void *state = allocate(game->state_size, byte);
    char *frame = allocate(game->frame_size, byte);
    char *input = allocate(game->input_size, "0");
    uint32_t dice = 1;
    uint64_t hash = 0;
    game->init(state, 1);
    for (long tick = 1; tick <= ticks && game->step(state, input) && game->draw(state, frame); tick++) {
        uint64_t now = game->hash(state);
        hash = mix_frame(game, mix(hash, &now, sizeof now), frame);
        change_input(game, input, &dice);
        if (tick % TICKS_BETWEEN_COPIES == 0) {
            void *copy = allocate(game->state_size, byte);
            game->copy(copy, state);
            free(state);
            state = copy;
        }
    }
    const char *fault = game->fault(state);
    printf("%s %016" PRIx64 " %s\n", game->name, hash, fault != NULL ? fault : "ok");
    free(state);
    free(frame);
    free(input);
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return 2;
    for (size_t at = 0; games[at] != NULL; at++)
        play(games[at], strtol(argv[1], NULL, 10), argv[2]);
    return 0;
}
