/* Times each stage of a frame of parade.ast. SDL only queues what it is sent, and draws when it is flushed. */
#include "parade.h"

#include "host/run.h"
#include "player/render.h"
#include "stage/scene.h"

#include <stdio.h>

enum { WARM_FRAMES = 10, FRAMES = 60 };
enum { STAGE_TICK, STAGE_LIST, STAGE_BATCH, STAGE_RENDER, STAGE_COUNT };

static void lap(uint64_t *total, uint64_t *then)
{
    uint64_t now = ast_nanoseconds();
    *total += now - *then;
    *then = now;
}

static bool time_frames(ast_run *run, SDL_Renderer *renderer)
{
    ast_scene *scene = ast_scene_create(run->game);
    ast_picture picture = {0};
    ast_atlas atlas = {0};
    uint64_t times[STAGE_COUNT] = {0};
    bool is_well = true;
    for (int frame = -WARM_FRAMES; is_well && frame < FRAMES; frame++) {
        if (frame == 0)
            SDL_zeroa(times);
        uint64_t then = ast_nanoseconds();
        ast_run_step(run, 1);
        lap(&times[STAGE_TICK], &then);
        is_well = ast_scene_paint(scene, run->state, &picture) == NULL;
        lap(&times[STAGE_LIST], &then);
        is_well = is_well && ast_render(renderer, &atlas, &picture);
        lap(&times[STAGE_BATCH], &then);
        /* Reading a pixel waits until all are drawn. */
        Uint32 pixel = 0;
        is_well =
            is_well && SDL_RenderReadPixels(renderer, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_RGBA32, &pixel, 4) == 0;
        lap(&times[STAGE_RENDER], &then);
    }
    SDL_RendererInfo info;
    SDL_GetRendererInfo(renderer, &info);
    printf("renderer=%s quads=%zu pages=%zu", info.name, picture.count, atlas.count);
    static const char *const names[STAGE_COUNT] = {"tick", "list", "batch", "render"};
    for (int stage = 0; stage < STAGE_COUNT; stage++)
        printf(" %s=%f", names[stage], (double)times[stage] / FRAMES / 1e6);
    ast_atlas_clear(&atlas);
    ast_picture_free(&picture);
    ast_scene_destroy(scene);
    return is_well;
}

int main(void)
{
    ast_options options = {.seed = 1};
    ast_run run = ast_run_begin(&parade_reflection, &options);
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_Window *window = SDL_CreateWindow("parade", 0, 0, 1280, 720, 0);
    SDL_Renderer *renderer = window != NULL ? SDL_CreateRenderer(window, -1, 0) : NULL;
    bool is_well = renderer != NULL && time_frames(&run, renderer);
    if (!is_well)
        (void)fprintf(stderr, "%s\n", run.game->fault(run.state) != NULL ? run.game->fault(run.state) : SDL_GetError());
    SDL_Quit();
    ast_run_end(&run);
    return is_well ? 0 : 1;
}
