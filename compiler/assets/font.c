/* Glyphs are drawn when a game is compiled, so it holds only those that it needs, and every player shows the same. */
#include "assets/assets.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BITMAP_H

#include <stdlib.h>
#include <unistd.h>
#include <utf8proc.h>

#ifndef DEFAULT_FONT_FOLDER
#define DEFAULT_FONT_FOLDER "/usr/share/fonts/X11/misc"
#endif

enum { MOST_FACES = 2 };

/* The first has the proportions of the player's own letters. The second has Japanese. */
static const char *const default_faces[MOST_FACES] = {DEFAULT_FONT_FOLDER "/6x10.pcf.gz",
                                                      DEFAULT_FONT_FOLDER "/12x13ja.pcf.gz"};

const char player_characters[] =
#define AST_GLYPH(character, dots) character
#include "stage/glyphs.def"
#undef AST_GLYPH
    ;

static void add_code_points(Alphabet *alphabet, const utf8proc_uint8_t *text)
{
    utf8proc_int32_t code = 0;
    for (utf8proc_ssize_t size; text != NULL && *text != 0 && (size = utf8proc_iterate(text, -1, &code)) > 0;) {
        alphabet->bits[code / 8] |= (unsigned char)(1U << code % 8);
        alphabet->highest = code > alphabet->highest ? code : alphabet->highest;
        text += size;
    }
}

/* The player joins a letter and its accent, but `text[i]` can also part them. */
void alphabet_add(Arena *arena, Alphabet *alphabet, const char *text)
{
    if (alphabet->bits == NULL)
        alphabet->bits = arena_allocate(arena, CODE_POINTS / 8);
    utf8proc_uint8_t *joined = utf8proc_NFC((const utf8proc_uint8_t *)text);
    add_code_points(alphabet, (const utf8proc_uint8_t *)text);
    add_code_points(alphabet, joined);
    free(joined);
}

bool alphabet_has(const Alphabet *alphabet, int32_t code)
{
    return alphabet->has_everything || (alphabet->bits[code / 8] >> code % 8 & 1) != 0;
}

/* The first code point from `code` on that it has and that is no control character, or CODE_POINTS. */
static int32_t next_in(const Alphabet *alphabet, int32_t code)
{
    int32_t end = alphabet->has_everything ? CODE_POINTS : alphabet->highest + 1;
    while (code < end && (code < ' ' || !alphabet_has(alphabet, code)))
        code++;
    return code < end ? code : CODE_POINTS;
}

/* A size of 0 takes the one that a bitmap font has. NULL if it cannot be read. */
static FT_Face open_face(FT_Library library, const ast_bytes *file, int32_t size)
{
    FT_Face face = NULL;
    if (FT_New_Memory_Face(library, (const FT_Byte *)file->bytes, (FT_Long)file->size, 0, &face) != 0 ||
        FT_Select_Charmap(face, FT_ENCODING_UNICODE) != 0)
        return NULL;
    return (size > 0 ? FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size) : FT_Select_Size(face, 0)) == 0 ? face : NULL;
}

static bool is_blank(const FT_Bitmap *bitmap, unsigned row)
{
    for (unsigned column = 0; column < bitmap->width; column++)
        if (bitmap->buffer[row * (unsigned)bitmap->pitch + column] != 0)
            return false;
    return true;
}

static void add_coverage(Buffer *coverage, const FT_Bitmap *bitmap, unsigned top, unsigned bottom)
{
    unsigned bits = bitmap->num_grays == 2 ? 1 : 8, brightest = (1U << bits) - 1;
    for (unsigned at = 0; at < (bottom - top) * bitmap->width; at++) {
        unsigned level = bitmap->buffer[(top + at / bitmap->width) * (unsigned)bitmap->pitch + at % bitmap->width];
        if (at * bits % 8 == 0)
            buffer_add_bytes(coverage, "", 1);
        unsigned char *last = (unsigned char *)coverage->bytes + coverage->size - 1;
        *last |= (unsigned char)(level * brightest / (bitmap->num_grays - 1U) << at * bits % 8);
    }
}

/* Without its blank rows, so that the player can tell how tall a line must be. */
static void keep_glyph(Assets *assets, int32_t code, FT_GlyphSlot slot, const FT_Bitmap *bitmap)
{
    unsigned top = 0, bottom = bitmap->rows;
    while (top < bottom && is_blank(bitmap, top))
        top++;
    while (top < bottom && is_blank(bitmap, bottom - 1))
        bottom--;
    PUSH(assets->arena, assets->glyphs,
         (ast_glyph){code,
                     (int32_t)((slot->advance.x + 32) / 64),
                     {slot->bitmap_left, top < bottom ? (int32_t)top - slot->bitmap_top : 0},
                     {(int32_t)bitmap->width, (int32_t)(bottom - top)},
                     (int32_t)assets->coverage.size,
                     bitmap->num_grays == 2});
    add_coverage(&assets->coverage, bitmap, top, bottom);
}

/* False if the face has no such glyph, or cannot draw it. */
static bool add_glyph(Assets *assets, FT_Face face, int32_t code)
{
    FT_UInt index = FT_Get_Char_Index(face, (FT_ULong)code);
    if (index == 0 || FT_Load_Glyph(face, index, FT_LOAD_RENDER) != 0)
        return false;
    FT_GlyphSlot slot = face->glyph;
    FT_Bitmap bitmap;
    FT_Bitmap_Init(&bitmap);
    bool is_drawn = slot->bitmap.width <= LIMIT_FRAME_SIDE && slot->bitmap.rows <= LIMIT_FRAME_SIDE &&
                    FT_Bitmap_Convert(slot->library, &slot->bitmap, &bitmap, 1) == 0;
    if (is_drawn)
        keep_glyph(assets, code, slot, &bitmap);
    FT_Bitmap_Done(slot->library, &bitmap);
    return is_drawn;
}

int32_t load_font(const Request *request, int32_t size)
{
    const ast_bytes *file = read_asset(request);
    FT_Library library = NULL;
    if (file == NULL)
        return 0;
    FT_Face face = FT_Init_FreeType(&library) == 0 ? open_face(library, file, size) : NULL;
    Font font = {request->path, request->span, *file, size, {0}};
    /* A face that has lost its outlines still opens, as if it had only bitmaps. */
    bool is_read = face != NULL && (FT_IS_SCALABLE(face) || FT_HAS_FIXED_SIZES(face));
    if (is_read)
        font.placed = (ast_font){.ascent = (int32_t)(face->size->metrics.ascender / 64),
                                 .line_height = (int32_t)(face->size->metrics.height / 64)};
    FT_Done_FreeType(library);
    if (!is_read)
        return refuse(request, "is not a TrueType or OpenType font that can be drawn at %d pixels", size);
    PUSH(request->assets->arena, request->assets->fonts, font);
    return name_asset(request->assets, ASSET_FONT, asset_stem(request));
}

static FT_Face open_default_face(Assets *assets, FT_Library library, const char *path)
{
    Request request = {.assets = assets, .path = path};
    const ast_bytes *file = access(path, R_OK) == 0 ? read_asset(&request) : NULL;
    FT_Face face = file != NULL ? open_face(library, file, 0) : NULL;
    if (face == NULL)
        refuse(&request, "cannot be read, and this game's texts need it. Install the package xfonts-base");
    return face;
}

/* A face is opened only when a character needs it. */
static bool add_default_glyphs(Assets *assets, FT_Library library, const Alphabet *alphabet)
{
    Alphabet built_in = {0};
    FT_Face faces[MOST_FACES] = {NULL};
    alphabet_add(assets->arena, &built_in, player_characters);
    for (int32_t code = next_in(alphabet, 0); code < CODE_POINTS; code = next_in(alphabet, code + 1)) {
        bool is_added = alphabet_has(&built_in, code);
        for (size_t at = 0; !is_added && at < MOST_FACES; at++) {
            faces[at] = faces[at] != NULL ? faces[at] : open_default_face(assets, library, default_faces[at]);
            if (faces[at] == NULL)
                return false;
            is_added = add_glyph(assets, faces[at], code);
        }
    }
    return true;
}

static bool add_font_glyphs(Assets *assets, FT_Library library, const Alphabet *alphabet, Font *font)
{
    FT_Face face = open_face(library, &font->file, font->size);
    font->placed.first_glyph = (int32_t)assets->glyphs.count;
    for (int32_t code = next_in(alphabet, 0); code < CODE_POINTS; code = next_in(alphabet, code + 1)) {
        if (add_glyph(assets, face, code))
            font->placed.glyph_count++;
        else if (FT_Get_Char_Index(face, (FT_ULong)code) != 0)
            return refuse(&(Request){assets, font->path, font->span}, "is damaged: its U+%04X cannot be drawn",
                          (unsigned)code);
    }
    return true;
}

bool add_glyphs(Assets *assets, const Alphabet *alphabet)
{
    FT_Library library = NULL;
    bool is_added = FT_Init_FreeType(&library) == 0 && add_default_glyphs(assets, library, alphabet);
    assets->fonts.items[0].placed.glyph_count = (int32_t)assets->glyphs.count;
    for (size_t at = 1; is_added && at < assets->fonts.count; at++)
        is_added = add_font_glyphs(assets, library, alphabet, &assets->fonts.items[at]);
    FT_Done_FreeType(library);
    return is_added;
}
