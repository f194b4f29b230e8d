/* Sound effects and music, through SDL_mixer. */
#include "host/allocate.h"
#include "platform.h"
#include "stage/backend.h"

#include <SDL_mixer.h>
#include <math.h>
#include <stdlib.h>

/* A buffer lasts 12 ms, which is less than a tick. */
enum { SAMPLE_RATE = 44100, BUFFER_SAMPLES = 512 };

struct ast_speaker {
    const ast_assets *assets;
    Mix_Chunk **effects; /* each decoded when it is first played */
    Mix_Music *music;    /* decoded as it plays */
};

ast_speaker *ast_speaker_open(const ast_assets *assets)
{
    /* Panning needs two channels, so SDL converts to whatever the device has. */
    if (Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_SAMPLES, NULL, 0) != 0) {
        SDL_LogWarn(SDL_LOG_CATEGORY_APPLICATION, "there will be no sound: %s", SDL_GetError());
        return NULL;
    }
    Mix_AllocateChannels(AST_VOICES);
    ast_speaker *speaker = ast_allocate(1, sizeof *speaker);
    *speaker =
        (ast_speaker){.assets = assets, .effects = ast_allocate((size_t)assets->sound_count, sizeof(Mix_Chunk *))};
    return speaker;
}

void ast_speaker_close(ast_speaker *speaker)
{
    Mix_FreeMusic(speaker->music);
    for (int32_t i = 0; i < speaker->assets->sound_count; i++)
        Mix_FreeChunk(speaker->effects[i]);
    Mix_CloseAudio();
    Mix_Quit();
    free((void *)speaker->effects);
    free(speaker);
}

static SDL_RWops *open_sound(const ast_speaker *speaker, int32_t sound)
{
    return SDL_RWFromConstMem(speaker->assets->sounds[sound].bytes, (int)speaker->assets->sounds[sound].size);
}

static void report_failure(void)
{
    SDL_LogWarn(SDL_LOG_CATEGORY_APPLICATION, "a sound cannot be played: %s", SDL_GetError());
}

static int scaled(float share, int most)
{
    return (int)lroundf(share * (float)most);
}

void ast_speaker_play(ast_speaker *speaker, int32_t sound, float volume, float left, float right)
{
    if (speaker->effects[sound] == NULL)
        speaker->effects[sound] = Mix_LoadWAV_RW(open_sound(speaker, sound), 1);
    int voice = Mix_GroupAvailable(-1);
    voice = voice >= 0 ? voice : SDL_max(0, Mix_GroupOldest(-1));
    /* A voice that ends forgets its panning, so it must end first. */
    Mix_HaltChannel(voice);
    Mix_Volume(voice, scaled(volume, MIX_MAX_VOLUME));
    Mix_SetPanning(voice, (Uint8)scaled(left, UINT8_MAX), (Uint8)scaled(right, UINT8_MAX));
    if (speaker->effects[sound] == NULL || Mix_PlayChannel(voice, speaker->effects[sound], 0) < 0)
        report_failure();
}

void ast_speaker_start_music(ast_speaker *speaker, int32_t sound, bool loops)
{
    Mix_FreeMusic(speaker->music);
    speaker->music = sound != 0 ? Mix_LoadMUS_RW(open_sound(speaker, sound), 1) : NULL;
    if (sound != 0 && Mix_PlayMusic(speaker->music, loops ? -1 : 1) != 0)
        report_failure();
}

void ast_speaker_set_music_volume(ast_speaker *speaker, float volume)
{
    (void)speaker;
    Mix_VolumeMusic(scaled(volume, MIX_MAX_VOLUME));
}

bool ast_speaker_is_playing_music(const ast_speaker *speaker)
{
    return speaker->music != NULL && Mix_PlayingMusic();
}
