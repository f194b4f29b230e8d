#include "senses.h"

#include "asterism_random.h"
#include "host/allocate.h"
#include "index.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROWS = 32, /* of a table that give features. All rows count towards the situation */
    INT_BITS = 7,   /* of precision, so that a timer runs out of new values */
    FLOAT_BITS = 9,
    AGE_TICKS = 32,
    MOST_AGES = 64,
};

typedef struct ast_impression {
    uint64_t exact, coarse; /* of all rows */
    uint64_t rows[MOST_ROWS];
    int32_t row_count;
    uint32_t changed_rows;
    bool has_changed;
    float first; /* of row 0 */
    uint64_t trial[2];
} ast_impression;

static void add_sense(ast_senses *senses, ast_sense sense)
{
    sense.is_slow = !sense.is_float;
    senses->items = ast_grow(senses->items, &senses->capacity, senses->count + 1, sizeof sense);
    senses->items[senses->count++] = sense;
}

static void add_field(ast_senses *senses, const ast_table *table, const ast_field *field)
{
    ast_type_kind kind = field->type->kind;
    ast_sense sense = {.table = table,
                       .is_amount = kind == AST_TYPE_INT || kind == AST_TYPE_IVEC2,
                       .is_float = kind == AST_TYPE_FLOAT || kind == AST_TYPE_VEC2 || kind == AST_TYPE_VEC3};
    for (int32_t at = 0; at < field->column_count; at++) {
        const ast_column *column = &field->columns[at];
        if (!(column->flags & AST_COLUMN_READ) || (column->flags & AST_COLUMN_FIXED))
            continue;
        sense.stride = column->size;
        if (column->size == sizeof(int32_t) && kind != AST_TYPE_STRUCT && kind != AST_TYPE_ARRAY)
            sense.offsets[sense.width++] = column->offset;
        else
            ast_strips_add_column(&sense.strips, field, column);
    }
    if (sense.stride > 0)
        add_sense(senses, sense);
}

ast_senses ast_senses_of(const ast_game *game)
{
    ast_senses senses = {0};
    for (int32_t number = 0; number < game->table_count; number++) {
        const ast_table *table = &game->tables[number];
        if (ast_table_varies(table))
            add_sense(&senses, (ast_sense){.offsets = {table->count_offset}, .width = 1, .is_amount = true});
        for (int32_t at = 0; at < table->field_count; at++)
            add_field(&senses, table, &table->fields[at]);
    }
    for (int32_t at = 0; at < game->var_count; at++)
        add_field(&senses, NULL, &game->vars[at]);
    senses.tallies = ast_allocate(senses.count, sizeof(ast_tally));
    return senses;
}

void ast_senses_free(ast_senses *senses)
{
    for (size_t at = 0; at < senses->count; at++)
        free(senses->items[at].strips.items);
    free(senses->items);
    free(senses->tallies);
}

void ast_senses_gather(ast_senses *senses, ast_observer *observer)
{
    for (size_t at = 0; at < senses->count; at++) {
        ast_tally *all = &senses->tallies[at], *own = &observer->tallies[at];
        *all = (ast_tally){all->looks + own->looks, all->changes + own->changes,     all->bursts + own->bursts,
                           all->moves + own->moves, all->exponents + own->exponents, all->trials + own->trials,
                           all->sways + own->sways};
        *own = (ast_tally){0};
    }
}

bool ast_senses_learn(ast_senses *senses)
{
    bool has_changed = false;
    for (size_t at = 0; at < senses->count; at++) {
        ast_sense *sense = &senses->items[at], before = *sense;
        const ast_tally *tally = &senses->tallies[at];
        bool comes_in_bursts = tally->changes >= 8 && tally->bursts * 3 > tally->changes;
        bool is_place = sense->is_float || sense->width > 1;
        sense->is_slow = !comes_in_bursts && tally->changes * (is_place ? 200 : 25) <= tally->looks;
        sense->is_steered =
            !sense->is_slow && sense->width > 0 && tally->sways >= 2 && tally->sways * 4 > tally->trials;
        double grain = tally->moves > 0 ? (double)tally->exponents / (double)tally->moves + 1 : sense->grain;
        if (fabs(grain - sense->grain) > 0.75)
            sense->grain = (int32_t)lround(grain);
        has_changed |=
            sense->is_slow != before.is_slow || sense->is_steered != before.is_steered || sense->grain != before.grain;
    }
    return has_changed;
}

ast_observer ast_observer_open(const ast_senses *senses)
{
    return (ast_observer){
        .senses = senses,
        .impressions = ast_allocate(senses->count, sizeof(ast_impression)),
        .tallies = ast_allocate(senses->count, sizeof(ast_tally)),
        .facts = ast_allocate(senses->count, sizeof(uint64_t)),
        .features = ast_allocate(2 * MOST_ROWS * senses->count + 3, sizeof(ast_feature)),
    };
}

void ast_observer_close(ast_observer *observer)
{
    free(observer->impressions);
    free(observer->tallies);
    free(observer->facts);
    free(observer->features);
}

static int32_t keep_bits(int32_t value, int bits)
{
    int dropped = 0;
    for (uint32_t size = value < 0 ? ~(uint32_t)value : (uint32_t)value; size >> bits != 0; size >>= 1)
        dropped++;
    return (int32_t)((uint32_t)value >> dropped << dropped);
}

static int32_t coarsen_float(int32_t bits, float scale)
{
    float scaled = ast_bits_float((uint32_t)bits) * scale;
    return scaled > -1e9F && scaled < 1e9F ? keep_bits((int32_t)scaled - (scaled < 0), FLOAT_BITS) : INT32_MAX;
}

static uint64_t hash_strips(const ast_strips *strips, const char *state, int32_t row)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < strips->count; at++) {
        const ast_strip *strip = &strips->items[at];
        const char *place = state + strip->offset + (size_t)row * strip->stride;
        size_t size = strip->kind == AST_STRIP_TEXT
                          ? sizeof(ast_text_head) + (size_t)ast_int_at(place, offsetof(ast_text_head, size))
                          : strip->size;
        hash = ast_hash_bits(hash, ast_hash_bytes(place, size));
    }
    return hash;
}

/* Rows that come and go are told apart by their values alone. */
static void take_in(const ast_sense *sense, const void *state, ast_impression *seen)
{
    int32_t rows = sense->table != NULL ? ast_table_count(sense->table, state) : 1;
    bool has_named_rows = sense->table == NULL || !ast_table_varies(sense->table);
    float scale = sense->is_float ? ldexpf(1, -sense->grain) : 1;
    seen->exact = seen->coarse = 0;
    seen->changed_rows = 0;
    for (int32_t row = 0; row < rows; row++) {
        uint64_t coarse = (has_named_rows ? (uint64_t)row << 32 : 0) + AST_GOLDEN_64;
        if (sense->width == 0)
            coarse = ast_hash_bits(coarse, hash_strips(&sense->strips, state, row));
        uint64_t exact = coarse;
        for (int32_t at = 0; at < sense->width; at++) {
            int32_t value = ast_int_at(state, sense->offsets[at] + (size_t)row * sense->stride);
            exact = ast_hash_int(exact, value);
            coarse = ast_hash_int(coarse, sense->is_float    ? coarsen_float(value, scale)
                                          : sense->is_amount ? keep_bits(value, INT_BITS)
                                                             : value);
        }
        seen->exact += exact;
        seen->coarse += coarse;
        if (row < MOST_ROWS) {
            seen->changed_rows |= (uint32_t)(row >= seen->row_count || coarse != seen->rows[row]) << row;
            seen->rows[row] = coarse;
        }
    }
    seen->row_count = ast_min_int(rows, MOST_ROWS);
}

static void tally_move(const ast_sense *sense, const void *state, ast_impression *seen, ast_tally *tally)
{
    float first = 0;
    for (int32_t at = 0; at < sense->width; at++)
        first += ast_bits_float((uint32_t)ast_int_at(state, sense->offsets[at]));
    float move = first - seen->first;
    seen->first = first;
    if (tally == NULL || !isnormal(move))
        return;
    int exponent;
    (void)frexpf(move, &exponent);
    tally->moves++;
    tally->exponents += exponent;
}

static void look(const ast_sense *sense, const void *state, ast_impression *seen, ast_tally *tally)
{
    uint64_t before = seen->exact;
    int32_t rows_before = seen->row_count;
    if (tally == NULL)
        seen->row_count = 0;
    take_in(sense, state, seen);
    bool has_changed = tally != NULL && seen->exact != before;
    if (sense->is_float && seen->row_count > 0)
        tally_move(sense, state, seen, rows_before > 0 ? tally : NULL);
    if (tally != NULL) {
        tally->looks++;
        tally->changes += has_changed;
        tally->bursts += has_changed && seen->has_changed;
    }
    seen->has_changed = has_changed;
}

static void gain(ast_observer *observer, uint64_t kind, uint64_t value, uint32_t group)
{
    observer->features[observer->feature_count++] = (ast_feature){ast_mix(ast_mix(kind) + value), group};
}

static void gain_rows(ast_observer *observer, size_t number, bool is_new_situation)
{
    const ast_impression *seen = &observer->impressions[number];
    bool is_steered = observer->senses->items[number].is_steered;
    for (int32_t row = 0; (seen->changed_rows != 0 || is_new_situation) && row < seen->row_count; row++) {
        bool has_changed = (seen->changed_rows >> row & 1) != 0;
        if (has_changed)
            gain(observer, number, seen->rows[row], (uint32_t)number);
        if (is_steered && (has_changed || is_new_situation))
            gain(observer, observer->situation + number, seen->rows[row], AST_OF_SITUATION);
    }
}

void ast_observe(ast_observer *observer, const void *state, bool is_sequel)
{
    const ast_senses *senses = observer->senses;
    uint64_t situation = AST_GOLDEN_64, arrangement = 0;
    for (size_t at = 0; at < senses->count; at++) {
        const ast_sense *sense = &senses->items[at];
        ast_impression *seen = &observer->impressions[at];
        look(sense, state, seen, is_sequel ? &observer->tallies[at] : NULL);
        observer->facts[at] = sense->is_slow ? seen->coarse : 0;
        if (sense->is_slow)
            situation = ast_hash_bits(situation, seen->coarse);
        else if (sense->width > 1 && !sense->is_float)
            arrangement = ast_hash_bits(arrangement, seen->coarse);
    }
    bool is_new_situation = !is_sequel || situation != observer->situation;
    observer->situation = situation;
    observer->feature_count = 0;
    for (size_t at = 0; at < senses->count; at++)
        gain_rows(observer, at, is_new_situation);
    if (arrangement != 0)
        gain(observer, ~situation, arrangement, (uint32_t)senses->count);
}

void ast_observe_age(ast_observer *observer, uint32_t ticks)
{
    gain(observer, observer->situation - 1, ticks / AGE_TICKS < MOST_AGES ? ticks / AGE_TICKS : MOST_AGES,
         AST_OF_SITUATION);
}

void ast_observe_sway(ast_observer *observer, const void *state, int step)
{
    for (size_t at = 0; at < observer->senses->count; at++) {
        ast_impression *seen = &observer->impressions[at];
        take_in(&observer->senses->items[at], state, seen);
        if (step < 2) {
            seen->trial[step] = seen->exact;
            continue;
        }
        observer->tallies[at].trials += seen->trial[1] != seen->trial[0] || seen->exact != seen->trial[0];
        observer->tallies[at].sways += seen->exact != seen->trial[1];
    }
}
