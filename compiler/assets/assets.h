/* The files that a program names with `image`, `sheet`, `font` and `sound`: read, checked and numbered. */
#ifndef ASSETS_ASSETS_H
#define ASSETS_ASSETS_H

#include "base/diagnostics.h"

#include "asterism_assets.h"

enum {
    LIMIT_ASSET_BYTES = 64 * 1024 * 1024,
    LIMIT_PNG_SIDE = 8192,
    LIMIT_FRAME_SIDE = 4096,
    LIMIT_FRAMES = 16384,   /* of a sheet, and of a sequence */
    LIMIT_SEQUENCES = 2048, /* of an export */
    LIMIT_FRAME_SECONDS = 1000,
    LIMIT_FONT_SIZE = 256,
};

typedef enum AssetKind { ASSET_IMAGE, ASSET_SHEET, ASSET_FONT, ASSET_SOUND, ASSET_KIND_COUNT } AssetKind;

typedef VECTOR(int32_t) Frames; /* places in a sheet */

typedef struct Image {
    ast_image steps;
    ast_ivec2 size;
    int32_t duration;
    bool loops;
} Image;

/* Its frames are consecutive images. */
typedef struct Sheet {
    const char *name;
    int32_t first_image, frame_count;
    VECTOR(double) seconds; /* of each frame */
    Strings names;          /* of its sequences, then of its frames */
    Map images;             /* an int32_t for each name, which is 0 if two sequences have it */
} Sheet;

typedef struct Font {
    const char *path;
    Span span;
    ast_bytes file;
    int32_t size;
    ast_font placed;
} Font;

enum { CODE_POINTS = 0x110000 };

typedef struct Alphabet {
    bool has_everything;
    unsigned char *bits; /* one for each code point */
    int32_t highest;
} Alphabet;

typedef struct Assets {
    Arena *arena;
    Diagnostics *diagnostics;
    Strings names[ASSET_KIND_COUNT]; /* of each value; the first is "none" */
    Map taken_names, files, png_numbers;
    VECTOR(ast_bytes) pngs, sounds;
    VECTOR(ast_ivec2) png_sizes;
    VECTOR(ast_cell) cells;
    VECTOR(ast_step) steps;
    VECTOR(Image) images;
    VECTOR(Sheet *) sheets;
    VECTOR(Font) fonts;
    VECTOR(ast_glyph) glyphs;
    Buffer coverage;
    Alphabet alphabet; /* of the texts that the game can show; it has no bits if there are none */
} Assets;

/* A file, and the place in the source that its faults are reported at. */
typedef struct Request {
    Assets *assets;
    const char *path;
    Span span;
} Request;

typedef struct Grid {
    ast_ivec2 cell;
    int32_t margin, spacing;
} Grid;

/* assets.c */
Assets *assets_new(Arena *arena, Diagnostics *diagnostics);
/* Reports "`PATH` ...", and returns false. */
bool refuse(const Request *request, const char *format, ...) PRINTF_LIKE(2);
/* Also lists the file among the sources. NULL after an error. */
const ast_bytes *read_asset(const Request *request);
/* The file's name without its folder or its ending. */
const char *asset_stem(const Request *request);
/* Numbers the next value of a kind. */
int32_t name_asset(Assets *assets, AssetKind kind, const char *name);

/* Each `load_` returns a new value, or 0 after an error. */

/* png.c: its place in `pngs`, or -1 after an error. */
int32_t add_png(const Request *request);
/* The RGBA rows of one of `pngs`, to be freed. NULL if there is no memory. */
void *png_pixels(const ast_bytes *file);

/* sheet.c */
int32_t load_image(const Request *request);
int32_t load_grid(const Request *request, Grid grid, double seconds);
int32_t begin_sheet(const Request *request);
bool add_frame(const Request *request, Sheet *sheet, ast_cell cell, double seconds);
/* There must be at least one frame, and all in the sheet. */
int32_t add_sequence(Assets *assets, Sheet *sheet, const char *name, Frames frames, bool loops);
void name_in_sheet(Assets *assets, Sheet *sheet, const char *name, int32_t image);
/* A sequence, a frame, or "all". NULL if there is none, and 0 if there are several. */
const int32_t *find_in_sheet(Assets *assets, Sheet *sheet, const char *name);

/* export.c: `seconds` is for frames that have no duration. */
int32_t load_export(const Request *request, double seconds);

/* sound.c */
int32_t load_sound(const Request *request);

/* font.c */
/* Those that the stage has glyphs for. */
extern const char player_characters[];
int32_t load_font(const Request *request, int32_t size);
void alphabet_add(Arena *arena, Alphabet *alphabet, const char *text);
bool alphabet_has(const Alphabet *alphabet, int32_t code);
/* Draws the alphabet in each font. */
bool add_glyphs(Assets *assets, const Alphabet *alphabet);

#endif
