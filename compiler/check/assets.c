/* The types `image`, `sheet`, `font` and `sound`: enums that gain a value for each file that the program names. */
#include "check/checker.h"

#include "base/path.h"
#include "ir/fold.h"

enum { DEFAULT_FPS = 10 };

/* The arguments of one call, after its path. */
typedef struct AssetCall {
    Request request;
    Grid grid;
    int32_t font_size;
    double fps;
    VECTOR(const SyntaxItem *) sequences;
} AssetCall;

void declare_assets(Checker *checker)
{
    static const char *const names[] = {"image", "sheet", "font", "sound"};
    checker->program->assets = assets_new(checker->arena, checker->diagnostics);
    for (int kind = 0; kind < ASSET_KIND_COUNT; kind++) {
        checker->asset_types[kind] = NEW(checker->arena, Type);
        *checker->asset_types[kind] = (Type){.kind = TYPE_ENUM, .name = names[kind]};
        asset_value(checker, (AssetKind)kind, 0);
    }
}

bool is_asset_type(const Checker *checker, const Type *type)
{
    for (int kind = 0; kind < ASSET_KIND_COUNT; kind++)
        if (type == checker->asset_types[kind])
            return true;
    return false;
}

Expression *asset_value(Checker *checker, AssetKind kind, int32_t number)
{
    for (int each = 0; each < ASSET_KIND_COUNT && checker->asset_types[each] != NULL; each++) {
        Type *type = checker->asset_types[each];
        type->values = checker->program->assets->names[each];
        type->length = (int32_t)type->values.count;
    }
    return make_whole(checker->program, checker->asset_types[kind], number);
}

static bool read_cell_size(Checker *checker, const SyntaxExpression *syntax, ast_ivec2 *cell)
{
    Expression *size = check_constant(checker, syntax, &type_ivec2);
    if (is_error(size))
        return false;
    *cell = (ast_ivec2){make_member(checker->program, size, 0)->constant.integer,
                        make_member(checker->program, size, 1)->constant.integer};
    if (cell->x >= 1 && cell->y >= 1 && cell->x <= LIMIT_FRAME_SIDE && cell->y <= LIMIT_FRAME_SIDE)
        return true;
    return !is_error(fail(checker, syntax->span, "a cell's sides must be from 1 to %d", LIMIT_FRAME_SIDE));
}

static bool read_fps(Checker *checker, const SyntaxExpression *syntax, double *fps)
{
    const Expression *rate = check_constant(checker, syntax, &type_float);
    if (is_error(rate))
        return false;
    *fps = rate->constant.real;
    return (*fps >= 0.01F && *fps <= 60) || !is_error(fail(checker, syntax->span, "`fps` must be from 0.01 to 60"));
}

static bool read_argument(Checker *checker, AssetKind kind, AssetCall *call, const SyntaxItem *item, size_t position)
{
    const char *label = item->kind == ITEM_LABELLED ? item->name.text : "";
    bool is_size = item->kind == ITEM_PLAIN ? position == 1 : string_equal(label, "size");
    if (kind == ASSET_FONT && is_size)
        return (call->font_size = check_size(checker, item->value, 1, LIMIT_FONT_SIZE, "a font's size")) > 0;
    if (kind == ASSET_SHEET && is_size)
        return read_cell_size(checker, item->value, &call->grid.cell);
    if (kind != ASSET_SHEET || item->kind != ITEM_LABELLED)
        return !is_error(fail(checker, item->span, "`%s` takes no such argument", checker->asset_types[kind]->name));
    if (string_equal(label, "fps"))
        return read_fps(checker, item->value, &call->fps);
    if (string_equal(label, "margin"))
        return (call->grid.margin = check_size(checker, item->value, 0, LIMIT_PNG_SIDE, "`margin`")) >= 0;
    if (string_equal(label, "spacing"))
        return (call->grid.spacing = check_size(checker, item->value, 0, LIMIT_PNG_SIDE, "`spacing`")) >= 0;
    PUSH(checker->arena, call->sequences, item);
    return true;
}

/* A range, an array or one number. Empty after an error. */
static Frames check_frames(Checker *checker, const SyntaxExpression *syntax, int32_t count)
{
    Frames frames = {0};
    if (syntax->kind == SYNTAX_BINARY && syntax->as.binary.operation == SYNTAX_RANGE) {
        int32_t from = check_size(checker, syntax->as.binary.left, 0, count - 1, "a frame of this sheet");
        int32_t to = from < 0 ? -1 : check_size(checker, syntax->as.binary.right, from + 1, count, "this range's end");
        for (; from >= 0 && from < to; from++)
            PUSH(checker->arena, frames, from);
        return frames;
    }
    const Expression *value = check_constant(checker, syntax, NULL);
    bool is_array = value->type->kind == TYPE_ARRAY && value->type->element == &type_int;
    if (value->type != &type_int && !(is_array && value->type->length > 0 && value->type->length <= LIMIT_FRAMES)) {
        if (!is_error(value))
            fail_hinting(checker, syntax->span, "write `2..6`, `[2, 3, 2]` or `2`",
                         "a sequence is from 1 to %d frame numbers", LIMIT_FRAMES);
        return frames;
    }
    for (int32_t at = 0; at < (is_array ? value->type->length : 1); at++) {
        int32_t frame = (is_array ? constant_item(checker->program, value, (size_t)at) : value)->constant.integer;
        if (frame < 0 || frame >= count) {
            fail(checker, syntax->span, "a frame of this sheet must be from 0 to %d, but this has %d", count - 1,
                 frame);
            return (Frames){0};
        }
        PUSH(checker->arena, frames, frame);
    }
    return frames;
}

/* A logic that is used twice names the same sequences twice, and gets the same images. */
static bool add_named_sequence(Checker *checker, int32_t number, const SyntaxItem *item)
{
    Assets *assets = checker->program->assets;
    Sheet *sheet = assets->sheets.items[number];
    Frames frames = check_frames(checker, item->value, sheet->frame_count);
    if (frames.count == 0)
        return false;
    Buffer key = {.arena = checker->arena};
    buffer_format(&key, "sequence %d %s", number, item->name.text);
    EACH (int32_t, frame, frames)
        buffer_format(&key, " %d", frame);
    if (map_get(&checker->known_assets, buffer_text(&key)) != NULL)
        return true;
    if (map_get(&sheet->images, item->name.text) != NULL)
        return !is_error(fail(checker, item->name.span, "`%s` already has a `%s`", sheet->name, item->name.text));
    map_put(checker->arena, &checker->known_assets, buffer_text(&key), sheet);
    name_in_sheet(assets, sheet, item->name.text, add_sequence(assets, sheet, item->name.text, frames, true));
    return true;
}

static int32_t load(AssetKind kind, const AssetCall *call)
{
    const Request *request = &call->request;
    if (kind == ASSET_SHEET)
        return call->grid.cell.x > 0 ? load_grid(request, call->grid, 1 / call->fps)
                                     : load_export(request, 1 / call->fps);
    if (kind == ASSET_FONT)
        return call->font_size > 0 ? load_font(request, call->font_size)
                                   : refuse(request, "also needs a size in pixels, as in `font(\"title.ttf\", 16)`");
    return kind == ASSET_IMAGE ? load_image(request) : load_sound(request);
}

static int32_t load_once(Checker *checker, AssetKind kind, const AssetCall *call)
{
    const Grid *grid = &call->grid;
    const char *key = string_format(checker->arena, "%d %d %d %d %d %d %a %s", kind, grid->cell.x, grid->cell.y,
                                    grid->margin, grid->spacing, call->font_size, call->fps, call->request.path);
    const int32_t *known = map_get(&checker->known_assets, key);
    if (known != NULL)
        return *known;
    int32_t number = load(kind, call);
    if (number != 0)
        map_put(checker->arena, &checker->known_assets, key, arena_copy(checker->arena, &number, sizeof number));
    return number;
}

Expression *check_asset(Checker *checker, const Type *type, const SyntaxExpression *syntax)
{
    const SyntaxList *list = syntax->as.call.arguments;
    AssetKind kind = ASSET_IMAGE;
    while (checker->asset_types[kind] != type)
        kind++;
    if (!require_plain_list(checker, list))
        return error_value(checker);
    if (list->items.count == 0 || list->items.items[0]->kind != ITEM_PLAIN)
        return fail(checker, syntax->span, "`%s` takes the path of a file first", type->name);
    Span span = list->items.items[0]->span;
    const Expression *path = check_constant(checker, list->items.items[0]->value, &type_text);
    if (is_error(path))
        return error_value(checker);
    const char *folder =
        path_folder(checker->arena, source_locate(&checker->diagnostics->sources, span.start).source->path);
    AssetCall call = {{checker->program->assets, path_in(checker->arena, folder, path->constant.text), span},
                      .fps = DEFAULT_FPS};
    EACH (const SyntaxItem *, item, list->items)
        if (item_index > 0 && !read_argument(checker, kind, &call, item, item_index))
            return error_value(checker);
    int32_t number = load_once(checker, kind, &call);
    EACH (const SyntaxItem *, item, call.sequences)
        if (number != 0 && !add_named_sequence(checker, number, item))
            return error_value(checker);
    return number != 0 ? asset_value(checker, kind, number) : error_value(checker);
}
