/* The JSON that Aseprite and TexturePacker export, with its frames as a hash or as an array. */
#include "assets/assets.h"

#include "base/path.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

typedef struct Export {
    const Request *request;
    Assets *assets;
    Sheet *sheet;
    int32_t png;
    Strings frame_names;
    Map frames; /* an int32_t for each name */
} Export;

static const cJSON *child(const cJSON *owner, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(owner, name);
}

/* -1 unless it is a whole number from 0 to `most`. Aseprite writes some as strings. */
static int32_t whole(const cJSON *owner, const char *name, int32_t most)
{
    const cJSON *item = child(owner, name);
    char *end = NULL;
    double value = cJSON_IsString(item) ? strtod(item->valuestring, &end) : cJSON_GetNumberValue(item);
    bool is_whole = (end == NULL || *end == '\0') && value >= 0 && value <= most && value == (int32_t)value;
    return is_whole ? (int32_t)value : -1;
}

static bool read_pair(const cJSON *owner, const char *x, const char *y, ast_ivec2 *pair)
{
    *pair = (ast_ivec2){whole(owner, x, INT16_MAX), whole(owner, y, INT16_MAX)};
    return pair->x >= 0 && pair->y >= 0;
}

/* In the form that names have in a source. NULL if it is missing or is not UTF-8. */
static const char *normal_name(const Export *export, const char *name)
{
    char *normal = name != NULL ? (char *)utf8proc_NFC((const utf8proc_uint8_t *)name) : NULL;
    name = normal != NULL ? string_format(export->assets->arena, "%s", normal) : NULL;
    free(normal);
    return name;
}

/* `meta.image` may name a folder on the artist's machine, or be missing. */
static const char *picture_path(const Request *request, const char *named)
{
    Arena *arena = request->assets->arena;
    const char *folder = path_folder(arena, request->path);
    const char *namesake = string_format(arena, "%s%s.png", folder, asset_stem(request));
    if (named == NULL || *named == '\0')
        return namesake;
    char *slashed = arena_copy(arena, named, strlen(named) + 1);
    for (char *at = strchr(slashed, '\\'); at != NULL; at = strchr(at, '\\'))
        *at = '/';
    const char *beside = path_in(arena, folder, slashed + strlen(path_folder(arena, slashed)));
    const char *paths[] = {*slashed == '/' ? beside : path_in(arena, folder, slashed), beside, namesake};
    for (size_t at = 0; at < COUNT_OF(paths); at++)
        if (access(paths[at], F_OK) == 0)
            return paths[at];
    return beside;
}

static bool read_cell(const Export *export, const cJSON *frame, const char *name, ast_cell *cell)
{
    const cJSON *box = child(frame, "frame"), *trimmed = child(frame, "spriteSourceSize");
    const cJSON *source = child(frame, "sourceSize");
    *cell = (ast_cell){.png = export->png, .is_turned = cJSON_IsTrue(child(frame, "rotated"))};
    bool is_read = read_pair(box, "x", "y", &cell->corner) && read_pair(box, "w", "h", &cell->size);
    cell->whole_size = cell->size;
    if (!is_read || (trimmed != NULL && !read_pair(trimmed, "x", "y", &cell->offset)) ||
        (source != NULL && !read_pair(source, "w", "h", &cell->whole_size)))
        return refuse(export->request, "does not give the place and size of its frame `%s` in whole numbers", name);
    ast_ivec2 picture = export->assets->png_sizes.items[export->png];
    ast_ivec2 lying = cell->is_turned ? (ast_ivec2){cell->size.y, cell->size.x} : cell->size;
    if (cell->corner.x + lying.x > picture.x || cell->corner.y + lying.y > picture.y)
        return refuse(export->request, "puts its frame `%s` outside the picture, which is %d by %d", name, picture.x,
                      picture.y);
    return (cell->size.x <= LIMIT_FRAME_SIDE && cell->size.y <= LIMIT_FRAME_SIDE) ||
           refuse(export->request, "has a frame `%s` with a side of more than %d", name, LIMIT_FRAME_SIDE);
}

static bool read_frame(Export *export, const cJSON *frame, double seconds)
{
    Arena *arena = export->assets->arena;
    int32_t number = export->sheet->frame_count;
    const char *name =
        normal_name(export, frame->string != NULL ? frame->string : cJSON_GetStringValue(child(frame, "filename")));
    name = name != NULL ? name : string_format(arena, "%d", number);
    if (child(frame, "duration") != NULL)
        seconds = whole(frame, "duration", LIMIT_FRAME_SECONDS * 1000) / 1000.0;
    if (seconds < 0)
        return refuse(export->request, "gives its frame `%s` a duration that is not from 0 to %d ms", name,
                      LIMIT_FRAME_SECONDS * 1000);
    PUSH(arena, export->frame_names, name);
    if (map_get(&export->frames, name) == NULL)
        map_put(arena, &export->frames, name, arena_copy(arena, &number, sizeof number));
    ast_cell cell;
    return read_cell(export, frame, name, &cell) && add_frame(export->request, export->sheet, cell, seconds);
}

/* Sequences that share a name are each known by it and a number, as in "walk 2". */
static bool keep_sequence(Export *export, const char *name, Frames frames, bool loops)
{
    Assets *assets = export->assets;
    Sheet *sheet = export->sheet;
    if (frames.count == 0 || frames.count > LIMIT_FRAMES)
        return refuse(export->request, "must give its sequence `%s` from 1 to %d frames", name, LIMIT_FRAMES);
    if (sheet->names.count >= LIMIT_SEQUENCES)
        return refuse(export->request, "has more than %d sequences, the limit for one sheet", LIMIT_SEQUENCES);
    const int32_t *earlier = map_get(&sheet->images, name);
    if (earlier != NULL && *earlier != 0) {
        name_in_sheet(assets, sheet, string_format(assets->arena, "%s 1", name), *earlier);
        name_in_sheet(assets, sheet, name, 0);
    }
    const char *own = name;
    for (int number = 2; map_get(&sheet->images, own) != NULL; number++)
        own = string_format(assets->arena, "%s %d", name, number);
    name_in_sheet(assets, sheet, own, add_sequence(assets, sheet, own, frames, loops));
    return true;
}

/* A repeat is one pass, which for a ping-pong is one way. Where it turns, the frame at the end is shown once. */
static Frames tag_frames(Arena *arena, int32_t from, int32_t to, const char *direction, int32_t repeats)
{
    bool turns = string_starts_with(direction, "pingpong"), is_backward = strstr(direction, "reverse") != NULL;
    int32_t passes = repeats > 0 ? repeats : 1 + turns;
    Frames frames = {0};
    for (int32_t pass = 0; pass < passes && frames.count <= LIMIT_FRAMES; pass++, is_backward ^= turns)
        for (int32_t step = turns && pass > 0; step <= to - from; step++)
            PUSH(arena, frames, is_backward ? to - step : from + step);
    frames.count -= turns && repeats == 0 && to > from;
    return frames;
}

static bool read_tag(Export *export, const cJSON *tag)
{
    static const char *directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *name = normal_name(export, cJSON_GetStringValue(child(tag, "name")));
    const char *direction = cJSON_GetStringValue(child(tag, "direction"));
    int32_t last = export->sheet->frame_count - 1, from = whole(tag, "from", last), to = whole(tag, "to", last);
    int32_t repeats = child(tag, "repeat") != NULL ? whole(tag, "repeat", UINT16_MAX) : 0;
    direction = direction != NULL ? direction : directions[0];
    if (name == NULL)
        return refuse(export->request, "has a tag with no name in UTF-8");
    if (from < 0 || to < from)
        return refuse(export->request, "has a tag `%s` that does not lie within its frames, 0 to %d", name, last);
    if (repeats < 0 || !strings_contain((Strings){directions, COUNT_OF(directions), 0}, direction))
        return refuse(export->request, "has a tag `%s` with an unknown `direction` or `repeat`", name);
    return keep_sequence(export, name, tag_frames(export->assets->arena, from, to, direction, repeats), repeats == 0);
}

static bool read_animation(Export *export, const cJSON *animation)
{
    const char *name = normal_name(export, animation->string);
    if (name == NULL)
        return refuse(export->request, "has an animation with no name in UTF-8");
    Frames frames = {0};
    for (const cJSON *item = animation->child; item != NULL; item = item->next) {
        const char *wanted = normal_name(export, cJSON_GetStringValue(item));
        const int32_t *frame = wanted != NULL ? map_get(&export->frames, wanted) : NULL;
        if (frame == NULL)
            return refuse(export->request, "has no frame `%s` for its animation `%s`", wanted != NULL ? wanted : "",
                          name);
        PUSH(export->assets->arena, frames, *frame);
    }
    return keep_sequence(export, name, frames, true);
}

static const cJSON *first_in(const cJSON *owner, const char *name)
{
    const cJSON *list = child(owner, name);
    return list != NULL ? list->child : NULL;
}

static int32_t read_export(const Request *request, const cJSON *root, double seconds)
{
    Assets *assets = request->assets;
    const cJSON *meta = child(root, "meta");
    if (first_in(root, "frames") == NULL)
        return refuse(request, "has no `frames`. Export it as \"JSON (Hash)\" or \"JSON (Array)\"");
    Request picture = {assets, picture_path(request, cJSON_GetStringValue(child(meta, "image"))), request->span};
    Export export = {.request = request, .assets = assets, .png = add_png(&picture)};
    int32_t number = begin_sheet(request);
    export.sheet = assets->sheets.items[number];
    bool is_sound = export.png >= 0;
    for (const cJSON *frame = first_in(root, "frames"); is_sound && frame != NULL; frame = frame->next)
        is_sound = read_frame(&export, frame, seconds);
    for (const cJSON *tag = first_in(meta, "frameTags"); is_sound && tag != NULL; tag = tag->next)
        is_sound = read_tag(&export, tag);
    for (const cJSON *each = first_in(root, "animations"); is_sound && each != NULL; each = each->next)
        is_sound = read_animation(&export, each);
    EACH (const char *, name, export.frame_names)
        if (map_get(&export.sheet->images, name) == NULL)
            name_in_sheet(assets, export.sheet, name, export.sheet->first_image + (int32_t)name_index);
    return is_sound ? number : 0;
}

static bool is_utf8(const ast_bytes *file)
{
    utf8proc_int32_t code_point = 0;
    for (size_t at = 0; at < file->size;) {
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)file->bytes + at,
                                                 (utf8proc_ssize_t)(file->size - at), &code_point);
        if (size <= 0 || code_point == 0)
            return false;
        at += (size_t)size;
    }
    return true;
}

int32_t load_export(const Request *request, double seconds)
{
    const ast_bytes *file = read_asset(request);
    if (file == NULL)
        return 0;
    if (string_starts_with(file->bytes, "\x89PNG"))
        return refuse(request, "is a picture, so `sheet` also needs the size of its cells, such as `(16, 16)`");
    if (!is_utf8(file))
        return refuse(request, "is not UTF-8 text. Save it as UTF-8");
    const char *end = file->bytes;
    cJSON *root = cJSON_ParseWithLengthOpts(file->bytes, file->size + 1, &end, true);
    if (root == NULL) {
        int line = 1;
        for (const char *at = file->bytes; at < end; at++)
            line += *at == '\n';
        return refuse(request, "is not JSON: it goes wrong on line %d", line);
    }
    int32_t number = read_export(request, root, seconds);
    cJSON_Delete(root);
    return number;
}
