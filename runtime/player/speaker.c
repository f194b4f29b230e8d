#include "speaker.h"

#include "host/allocate.h"
#include "platform.h"

#include <SDL_mixer.h>
#include <math.h>
#include <stdlib.h>

/* A buffer lasts 12 ms, which is less than a tick. */
enum { SAMPLE_RATE = 44100, BUFFER_SAMPLES = 512, VOICES = 32 };

struct ast_speaker {
    const ast_assets *assets;
    Mix_Chunk **effects; /* each decoded when it is first played */
    Mix_Music *music;    /* decoded as it plays */
    int32_t music_sound;
    int64_t music_tick; /* when it was last asked for */
};

ast_speaker *ast_speaker_open(const ast_assets *assets)
{
    if (assets == NULL || assets->sound_count <= 1)
        return NULL;
    /* Panning needs two channels, so SDL converts to whatever the device has. */
    if (Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_SAMPLES, NULL, 0) != 0) {
        SDL_LogWarn(SDL_LOG_CATEGORY_APPLICATION, "there will be no sound: %s", SDL_GetError());
        return NULL;
    }
    Mix_AllocateChannels(VOICES);
    ast_speaker *speaker = ast_allocate(1, sizeof *speaker);
    *speaker =
        (ast_speaker){.assets = assets, .effects = ast_allocate((size_t)assets->sound_count, sizeof(Mix_Chunk *))};
    return speaker;
}

void ast_speaker_close(ast_speaker *speaker)
{
    if (speaker == NULL)
        return;
    Mix_FreeMusic(speaker->music);
    for (int32_t i = 0; i < speaker->assets->sound_count; i++)
        Mix_FreeChunk(speaker->effects[i]);
    Mix_CloseAudio();
    Mix_Quit();
    free((void *)speaker->effects);
    free(speaker);
}

static bool has_sound(const ast_speaker *speaker, int32_t sound)
{
    return speaker != NULL && sound > 0 && sound < speaker->assets->sound_count;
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
    return (int)lroundf(fminf(fmaxf(share, 0), 1) * (float)most);
}

void ast_speaker_play(ast_speaker *speaker, int32_t sound, float volume, float pan)
{
    if (!has_sound(speaker, sound))
        return;
    if (speaker->effects[sound] == NULL)
        speaker->effects[sound] = Mix_LoadWAV_RW(open_sound(speaker, sound), 1);
    int voice = Mix_GroupAvailable(-1);
    voice = voice >= 0 ? voice : SDL_max(0, Mix_GroupOldest(-1));
    /* A voice that ends forgets its panning, so it must end first. */
    Mix_HaltChannel(voice);
    Mix_Volume(voice, scaled(volume, MIX_MAX_VOLUME));
    Mix_SetPanning(voice, (Uint8)scaled(1 - pan, UINT8_MAX), (Uint8)scaled(1 + pan, UINT8_MAX));
    if (speaker->effects[sound] == NULL || Mix_PlayChannel(voice, speaker->effects[sound], 0) < 0)
        report_failure();
}

void ast_speaker_set_music(ast_speaker *speaker, int32_t sound, float volume, bool loops, int64_t tick)
{
    if (speaker == NULL)
        return;
    Mix_VolumeMusic(scaled(volume, MIX_MAX_VOLUME));
    bool is_still_wanted = tick - speaker->music_tick <= 1;
    speaker->music_tick = tick;
    if (sound == speaker->music_sound && (is_still_wanted || Mix_PlayingMusic()))
        return;
    Mix_FreeMusic(speaker->music);
    speaker->music_sound = sound;
    speaker->music = has_sound(speaker, sound) ? Mix_LoadMUS_RW(open_sound(speaker, sound), 1) : NULL;
    if (has_sound(speaker, sound) && Mix_PlayMusic(speaker->music, loops ? -1 : 1) != 0)
        report_failure();
}
