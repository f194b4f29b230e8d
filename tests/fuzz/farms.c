#include "farms.h"

#include "asterism_save.h"
#include "fuzzer.h"

#include <stdlib.h>
#include <string.h>

extern const ast_game plain_reflection, planned_reflection, later_reflection;

const ast_game *farm_for(size_t size)
{
    static const ast_game *const farms[] = {&plain_reflection, &planned_reflection, &later_reflection};
    return farms[size % 3];
}

static void seal(unsigned char *file, size_t size)
{
    if (size >= AST_FILE_SIZE_OFFSET + sizeof(uint64_t) + AST_CHECKSUM_SIZE)
        (void)ast_envelope_end(&(ast_buffer){NULL, file, size - AST_CHECKSUM_SIZE, size});
}

unsigned char *with_right_checksums(const uint8_t *bytes, size_t size)
{
    unsigned char *file = malloc(size > 0 ? size : 1);
    if (file == NULL)
        abort();
    memcpy(file, bytes, size);
    for (size_t at = 1; ast_is_replay(file, size) && at + AST_FILE_SIZE_OFFSET + sizeof(uint64_t) < size; at++)
        if (ast_is_save(file + at, size - at) && ast_32_at(file + at + AST_FILE_SIZE_OFFSET) <= size - at)
            seal(file + at, ast_32_at(file + at + AST_FILE_SIZE_OFFSET));
    seal(file, size);
    return file;
}

static void require_in_range(const ast_game *game, const void *world, const ast_type *type, const void *value)
{
    for (int32_t at = 0; ast_has_parts(type) && at < type->count; at++)
        require_in_range(game, world, ast_part_type(type, at), (const char *)value + ast_part_offset(type, at));
    if (type->kind == AST_TYPE_ENUM)
        require(ast_has_row(ast_int_at(value, 0), type->count), "an enum is in range");
    if (type->kind == AST_TYPE_ENTITY)
        require(ast_entity_fits(game, type, world, ast_int_at(value, 0)), "a reference is in range");
}

static void require_sound_fields(const ast_game *game, const void *world, const ast_field *fields, int32_t count,
                                 int32_t rows)
{
    uint64_t value[64];
    for (const ast_field *field = fields; field < fields + count; field++) {
        require(field->type->size <= sizeof value, "a value fits");
        for (int32_t row = 0; row < rows && !field->is_keep; row++) {
            ast_field_stored(game, field, world, row, value);
            require_in_range(game, world, field->type, value);
        }
    }
}

static void require_sound_queue(const ast_game *game, const void *world, const ast_queue *queue)
{
    int32_t count = ast_int_at(world, queue->count_offset);
    require(count >= 0 && count <= 2 * queue->capacity, "a queue is within its room");
    for (int32_t at = 0; at < queue->reader_count; at++)
        require(ast_has_row(ast_int_at(world, queue->readers[at].cursor_offset), count + 1), "a cursor is in range");
    for (int32_t row = 0; queue->row != NULL && row < count; row++)
        require_in_range(game, world, queue->row,
                         (const char *)world + queue->rows_offset + (size_t)row * queue->row->size);
}

static void require_sound_world(const ast_game *game, const void *world)
{
    for (const ast_table *table = game->tables; table < game->tables + game->table_count; table++) {
        require(ast_has_row(ast_table_count(table, world), table->capacity + 1), "a table is within its capacity");
        require_sound_fields(game, world, table->fields, table->field_count, ast_table_count(table, world));
    }
    for (const ast_named_entity *named = game->entities; named < game->entities + game->entity_count; named++)
        require(named->offset != AST_NOWHERE || ast_named_row(game, named, world) >= 0, "a fixed entity is there");
    require_sound_fields(game, world, game->vars, game->var_count, 1);
    for (const ast_queue *queue = game->queues; queue < game->queues + game->queue_count; queue++)
        if (queue->count_offset != AST_NOWHERE)
            require_sound_queue(game, world, queue);
}

void require_playable(const ast_game *game, void *state)
{
    if (game->fault(state) != NULL)
        return;
    require_sound_world(game, state);
    for (int32_t age = 0; age < ast_checkpoint_count(game, state); age++)
        require_sound_world(game, (const char *)state + ast_checkpoint_offset(game, state, age));
    void *frame = malloc(game->frame_size), *input = calloc(1, game->input_size);
    for (int tick = 0; tick < 4 && game->draw(state, frame); tick++)
        (void)game->step(state, input);
    free(frame);
    free(input);
}
