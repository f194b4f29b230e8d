/* Sokoban by breadth-first search, as one would write it in C for that game alone. It reads a level of at most 256
 * cells and 7 crates from a file, and prints the fewest moves, or -1, and what it took to search every state. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 16, CELLS = 256, MOST_CRATES = 7 };

/* The crates are in order, and the cell 0 is none. */
typedef struct State {
    uint8_t keeper, crates[MOST_CRATES];
} State;

typedef struct Search {
    bool is_wall[CELLS], is_mark[CELLS];
    int crate_count;
    State *queue;
    uint64_t *seen;
    size_t count, capacity;
} Search;

static void *require(void *pointer, const char *what)
{
    if (pointer == NULL) {
        perror(what);
        exit(EXIT_FAILURE);
    }
    return pointer;
}

static bool remember(Search *search, State state)
{
    uint64_t bits;
    memcpy(&bits, &state, sizeof bits);
    size_t mask = 2 * search->capacity - 1, at = (size_t)(bits * 0x9E3779B97F4A7C15U >> 32) & mask;
    while (search->seen[at] != 0 && search->seen[at] != bits)
        at = (at + 1) & mask;
    bool is_new = search->seen[at] == 0;
    search->seen[at] = bits;
    return is_new;
}

static void visit(Search *search, State state)
{
    if (search->count == search->capacity) {
        search->capacity = search->capacity > 0 ? 2 * search->capacity : 1024;
        search->queue = require(realloc(search->queue, search->capacity * sizeof state), "memory");
        free(search->seen);
        search->seen = require(calloc(2 * search->capacity, sizeof(uint64_t)), "memory");
        for (size_t at = 0; at < search->count; at++)
            remember(search, search->queue[at]);
    }
    if (remember(search, state))
        search->queue[search->count++] = state;
}

static State read_level(Search *search, const char *path)
{
    FILE *file = require(fopen(path, "r"), path);
    State start = {0};
    for (int cell = 0, glyph; (glyph = getc(file)) != EOF && cell < CELLS; cell++) {
        search->is_wall[cell] = glyph == '#';
        search->is_mark[cell] = strchr(".+*", glyph) != NULL;
        if (strchr("@+", glyph) != NULL)
            start.keeper = (uint8_t)cell;
        if (strchr("$*", glyph) != NULL && search->crate_count < MOST_CRATES)
            start.crates[search->crate_count++] = (uint8_t)cell;
        if (glyph == '\n')
            cell |= WIDTH - 1;
    }
    (void)fclose(file);
    return start;
}

static int crate_at(const Search *search, const State *state, uint8_t cell)
{
    for (int at = 0; at < search->crate_count; at++)
        if (state->crates[at] == cell)
            return at;
    return -1;
}

static void move(Search *search, State state, int step)
{
    state.keeper = (uint8_t)(state.keeper + step);
    uint8_t beyond = (uint8_t)(state.keeper + step);
    int at = crate_at(search, &state, state.keeper);
    if (search->is_wall[state.keeper] ||
        (at >= 0 && (search->is_wall[beyond] || crate_at(search, &state, beyond) >= 0)))
        return;
    for (; at > 0 && state.crates[at - 1] > beyond; at--)
        state.crates[at] = state.crates[at - 1];
    for (; at >= 0 && at + 1 < search->crate_count && state.crates[at + 1] < beyond; at++)
        state.crates[at] = state.crates[at + 1];
    if (at >= 0)
        state.crates[at] = beyond;
    visit(search, state);
}

static bool is_solved(const Search *search, const State *state)
{
    for (int at = 0; at < search->crate_count; at++)
        if (!search->is_mark[state->crates[at]])
            return false;
    return true;
}

int main(int argc, char **argv)
{
    static const int steps[] = {-WIDTH, 1, WIDTH, -1};
    Search search = {0};
    State start = read_level(&search, argc == 2 ? argv[1] : "");
    clock_t began = clock();
    visit(&search, start);
    int fewest = -1, moves = 0;
    for (size_t at = 0, layer_end = 1; at < search.count; at++) {
        if (at == layer_end) {
            moves++;
            layer_end = search.count;
        }
        if (fewest < 0 && is_solved(&search, &search.queue[at]))
            fewest = moves;
        for (int way = 0; way < 4; way++)
            move(&search, search.queue[at], steps[way]);
    }
    printf("moves=%d states=%zu ticks=%zu nanoseconds=%.0f\n", fewest, search.count, 4 * search.count,
           (double)(clock() - began) * 1e9 / CLOCKS_PER_SEC);
    free(search.queue);
    free(search.seen);
    return 0;
}
