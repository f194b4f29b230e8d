/* What the stage asks of a player, passed on to the page. */
#include "stage/backend.h"

#include "host/allocate.h"
#include "web.h"

AST_IMPORT(pictureSide) int32_t ast_page_picture_side(int32_t png, bool is_height);
AST_IMPORT(takePicture) void ast_page_take_picture(int32_t png, ast_pixel *pixels);
AST_IMPORT(composeText) size_t ast_page_compose_text(const char *text, int32_t *code_points, size_t room);
AST_IMPORT(playSound) void ast_page_play_sound(int32_t sound, float left, float right);
AST_IMPORT(startMusic) void ast_page_start_music(int32_t sound, bool loops);
AST_IMPORT(setMusicVolume) void ast_page_set_music_volume(float volume);
AST_IMPORT(isPlayingMusic) bool ast_page_is_playing_music(void);
AST_IMPORT(openSpeaker) void ast_page_open_speaker(int32_t voices);
AST_IMPORT(rumble) void ast_page_rumble(int32_t seat, float strength, int32_t milliseconds);

void ast_decode_png(const ast_assets *assets, int32_t png, ast_bitmap *bitmap)
{
    (void)assets;
    bitmap->size = (ast_ivec2){ast_page_picture_side(png, false), ast_page_picture_side(png, true)};
    bitmap->pixels = ast_allocate((size_t)bitmap->size.x * (size_t)bitmap->size.y, sizeof *bitmap->pixels);
    ast_page_take_picture(png, bitmap->pixels);
}

/* Most text is ASCII, which needs no trip to the page. */
size_t ast_compose_text(const char *text, int32_t *code_points, size_t room)
{
    size_t count = 0;
    for (; text[count] != '\0'; count++) {
        unsigned char byte = (unsigned char)text[count];
        if (byte >= 0x80)
            return ast_page_compose_text(text, code_points, room);
        if (count < room)
            code_points[count] = byte;
    }
    return count;
}

void ast_find_breaks(const int32_t *code_points, size_t count, char *breaks)
{
    ast_unicode_break(&ast_web_unicode, code_points, count, breaks);
}

ast_ink ast_ink_of(int32_t code_point)
{
    return (ast_ink)ast_unicode_find(&ast_web_unicode, code_point)->ink;
}

/* The page has the one speaker, and knows all about it. */
struct ast_speaker {
    char unused;
};

ast_speaker *ast_speaker_open(const ast_assets *assets)
{
    static ast_speaker speaker;
    (void)assets;
    ast_page_open_speaker(AST_VOICES);
    return &speaker;
}

void ast_speaker_close(ast_speaker *speaker)
{
    ast_speaker_start_music(speaker, 0, false);
}

void ast_speaker_play(ast_speaker *speaker, int32_t sound, float volume, float left, float right)
{
    (void)speaker;
    ast_page_play_sound(sound, volume * left, volume * right);
}

void ast_speaker_start_music(ast_speaker *speaker, int32_t sound, bool loops)
{
    (void)speaker;
    ast_page_start_music(sound, loops);
}

void ast_speaker_set_music_volume(ast_speaker *speaker, float volume)
{
    (void)speaker;
    ast_page_set_music_volume(volume);
}

bool ast_speaker_is_playing_music(const ast_speaker *speaker)
{
    (void)speaker;
    return ast_page_is_playing_music();
}

void ast_controls_rumble(ast_controls *controls, int32_t seat, float strength, int32_t milliseconds)
{
    (void)controls;
    ast_page_rumble(seat, strength, milliseconds);
}
