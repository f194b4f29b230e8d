/* A sound is checked without being decoded, which for minutes of music would take longer than the rest of a build. */
#include "assets/assets.h"

#include <ogg/ogg.h>
#include <sndfile.h>
#include <string.h>

/* Each page has a checksum, and the last says that it is the last. */
static bool is_whole_ogg(const ast_bytes *file)
{
    ogg_sync_state reader;
    ogg_page page;
    bool has_ended = false;
    ogg_sync_init(&reader);
    char *room = ogg_sync_buffer(&reader, (long)file->size);
    if (room != NULL) {
        memcpy(room, file->bytes, file->size);
        ogg_sync_wrote(&reader, (long)file->size);
        while (ogg_sync_pageout(&reader, &page) > 0)
            has_ended = ogg_page_eos(&page) != 0;
    }
    ogg_sync_clear(&reader);
    return has_ended;
}

/* libsndfile shortens a sound to fit its file. One written to a pipe claims gigabytes, and has lost nothing. */
static bool is_whole_wav(SNDFILE *sound, const SF_INFO *info)
{
    SF_CHUNK_INFO chunk = {.id = "data", .id_size = 4};
    SF_CHUNK_ITERATOR *data = sf_get_chunk_iterator(sound, &chunk);
    sf_count_t frame_bytes = sf_current_byterate(sound) / info->samplerate;
    return data != NULL && sf_get_chunk_size(data, &chunk) == SF_ERR_NO_ERROR &&
           (chunk.datalen < (info->frames + 1) * frame_bytes || chunk.datalen >= 0x7FFF0000U);
}

/* What SDL_mixer and web browsers both play. */
static bool is_playable(int format)
{
    int container = format & SF_FORMAT_TYPEMASK, coding = format & SF_FORMAT_SUBMASK;
    if (container == SF_FORMAT_OGG)
        return coding == SF_FORMAT_VORBIS;
    return (container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX) && (format & SF_FORMAT_ENDMASK) == 0 &&
           coding >= SF_FORMAT_PCM_16 && coding <= SF_FORMAT_FLOAT;
}

static bool check_sound(const Request *request, const ast_bytes *file)
{
    SF_INFO info = {0};
    SNDFILE *sound = sf_open(request->path, SFM_READ, &info);
    if (sound == NULL)
        return refuse(request, "is not a WAV or Ogg Vorbis file that can be read: %s", sf_strerror(NULL));
    bool is_whole =
        (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG ? is_whole_ogg(file) : is_whole_wav(sound, &info);
    sf_close(sound);
    if (!is_playable(info.format) || info.channels > 2)
        return refuse(request, "must be mono or stereo, and Ogg Vorbis or a WAV of PCM or 32-bit floats");
    if (!is_whole)
        return refuse(request, "is damaged or cut short");
    return info.frames > 0 || refuse(request, "holds no sound");
}

int32_t load_sound(const Request *request)
{
    const ast_bytes *file = read_asset(request);
    if (file == NULL || !check_sound(request, file))
        return 0;
    PUSH(request->assets->arena, request->assets->sounds, *file);
    return name_asset(request->assets, ASSET_SOUND, asset_stem(request));
}
