/* Times natively what a web page does for a frame: the draw list, and the raster. REFLECTION names the game. */
#include "host/allocate.h"
#include "stage/raster.h"
#include "stage/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

extern const ast_game REFLECTION;

enum { TICKS = 10, FRAMES = 100 };

int main(void)
{
    const ast_game *game = &REFLECTION;
    void *state = ast_reserve_pages(game->state_size), *input = ast_allocate(1, game->input_size);
    ast_pixel *pixels = ast_reserve_pages(sizeof *pixels * AST_PICTURE_LIMIT * AST_PICTURE_LIMIT);
    ast_scene *scene = ast_scene_create(game);
    ast_picture picture = {0};
    game->init(state, 1);
    for (int tick = 0; tick < TICKS; tick++)
        game->step(state, input);
    free(input);
    clock_t start = clock();
    for (int frame = 0; frame < FRAMES; frame++) {
        if (ast_scene_paint(scene, state, &picture) != NULL)
            return 1;
        ast_raster(&picture, pixels);
    }
    printf("ms=%f\n", (double)(clock() - start) * 1000 / CLOCKS_PER_SEC / FRAMES);
    return 0;
}
