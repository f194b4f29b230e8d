#include "saving.h"

#include "allocate.h"
#include "asterism_save.h"

ast_buffer ast_work_reserve(const ast_game *game, size_t file_size)
{
    size_t capacity = (size_t)ast_load_room(game, file_size);
    return (ast_buffer){.bytes = ast_reserve_pages(capacity), .capacity = capacity};
}

void ast_work_release(ast_buffer *work)
{
    if (work->bytes != NULL)
        ast_release_pages(work->bytes, work->capacity);
    *work = (ast_buffer){0};
}

bool ast_host_load(const ast_game *game, void *state, const void *bytes, size_t size, ast_report *report)
{
    ast_buffer work = ast_work_reserve(game, size);
    bool is_loaded = ast_load(game, state, bytes, size, &work, report);
    ast_work_release(&work);
    return is_loaded;
}
