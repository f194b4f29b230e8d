#include "probe.h"

#include "host/allocate.h"
#include "host/run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_HITS = 12, MOST_COMPARED = 256 };
/* Large enough that shows which round to whole pixels do not blur it. */
static const double FLOAT_STEP = 8;
static const uint64_t PICKING_NANOSECONDS = 3000000000U;

/* Adds `step` to one component of a field, in the rows from `low` up to `high`. */
typedef struct nudge {
    int32_t table;
    const ast_field *field;
    int32_t component, low, high;
    double step;
} nudge;

/* What a nudge did to the shapes that it moved most. */
typedef struct movement {
    bool has_effect; /* on any shape, in any way */
    size_t reach;    /* how many moved at all */
    size_t count;
    ast_point pixels;
    ast_area area;
    double smallest; /* the size of the least of them */
} movement;

typedef struct print {
    uint64_t hash;
    const ast_shape *shape;
} print;

typedef struct prints {
    print *items;
    size_t count;
} prints;

static const ast_area NOWHERE = {AST_PICTURE_LIMIT, AST_PICTURE_LIMIT, 0, 0};

bool ast_area_holds(ast_area area, ast_point point)
{
    return point.x >= area.left && point.x < area.right && point.y >= area.top && point.y < area.bottom;
}

double ast_area_size(ast_area area)
{
    return (area.right - area.left) * (area.bottom - area.top);
}

static ast_area joined(ast_area one, ast_area other)
{
    return (ast_area){fmin(one.left, other.left), fmin(one.top, other.top), fmax(one.right, other.right),
                      fmax(one.bottom, other.bottom)};
}

static ast_area area_of(const ast_probe *probe, const ast_shape *shape, ast_picture *sketch)
{
    ast_area area = NOWHERE;
    ast_picture_clear(sketch, probe->size, 0);
    ast_scene_paint_shape(probe->scene, shape, sketch);
    for (const ast_quad *quad = sketch->quads; quad < sketch->quads + sketch->count; quad++)
        area = joined(area, (ast_area){quad->left, quad->top, quad->right, quad->bottom});
    return area;
}

static bool is_float(const ast_type *type)
{
    return type->kind == AST_TYPE_FLOAT || type->kind == AST_TYPE_VEC2 || type->kind == AST_TYPE_VEC3;
}

static bool is_number(const ast_type *type)
{
    return is_float(type) || type->kind == AST_TYPE_INT || type->kind == AST_TYPE_IVEC2;
}

/* False if the frame cannot be drawn so. */
static bool try_nudge(const ast_probe *probe, nudge change)
{
    const ast_game *game = probe->game;
    const ast_type *type = change.field->type;
    const ast_column *column = &change.field->columns[change.component];
    game->copy(probe->trial, probe->state);
    for (int32_t row = change.low; row < change.high; row++) {
        union {
            float real;
            uint32_t whole;
            const char *chars;
        } part = {.chars = NULL};
        ast_column_read(game, change.field, column, probe->trial, row, &part);
        if (is_float(type))
            part.real += (float)change.step;
        else if (type->kind == AST_TYPE_STRING)
            part.chars = "";
        else
            part.whole = type->kind == AST_TYPE_ENUM ? (part.whole + 1) % (uint32_t)type->count
                                                     : part.whole + (uint32_t)(int32_t)change.step;
        (void)ast_column_write(game, change.field, column, probe->trial, row, &part);
    }
    game->forget_indexes(probe->trial);
    return ast_scene_read(probe->trial_scene, probe->trial);
}

static uint64_t mix(uint64_t hash, uint32_t word)
{
    return (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15) + (hash >> 29);
}

/* Of all that shows but its layer, which may follow its place. */
static uint64_t hash_of(const ast_shape *shape)
{
    const uint32_t words[] = {ast_float_bits(shape->at.x),     ast_float_bits(shape->at.y),
                              ast_float_bits(shape->extent.x), ast_float_bits(shape->extent.y),
                              ast_float_bits(shape->measure),  shape->color,
                              (uint32_t)shape->asset,          shape->primitive};
    uint64_t hash = 1;
    for (size_t at = 0; at < sizeof words / sizeof *words; at++)
        hash = mix(hash, words[at]);
    for (const char *at = shape->text; at != NULL && *at != '\0'; at++)
        hash = mix(hash, (unsigned char)*at);
    return hash;
}

static int compare_prints(const void *left_print, const void *right_print)
{
    const print *left = left_print, *right = right_print;
    return (left->hash > right->hash) - (left->hash < right->hash);
}

static int compare_order(const void *left_print, const void *right_print)
{
    const print *left = left_print, *right = right_print;
    return (left->shape > right->shape) - (left->shape < right->shape);
}

/* The shapes that only the true frame has, and those that only the trial has, each in the order emitted. */
static void find_differences(const ast_probe *probe, prints *gone, prints *come)
{
    size_t counts[2], from = 0, to = 0;
    const ast_shape *before = ast_scene_shapes(probe->scene, &counts[0]);
    const ast_shape *after = ast_scene_shapes(probe->trial_scene, &counts[1]);
    *gone = (prints){ast_allocate(counts[0] + 1, sizeof(print)), 0};
    *come = (prints){ast_allocate(counts[1] + 1, sizeof(print)), 0};
    for (size_t at = 0; at < counts[0] || at < counts[1]; at++) {
        uint64_t old = at < counts[0] ? hash_of(&before[at]) : 0, new = at < counts[1] ? hash_of(&after[at]) : 0;
        if (old != new &&at < counts[0])
            gone->items[gone->count++] = (print){old, &before[at]};
        if (old != new &&at < counts[1])
            come->items[come->count++] = (print){new, &after[at]};
    }
    qsort(gone->items, counts[0] = gone->count, sizeof(print), compare_prints);
    qsort(come->items, counts[1] = come->count, sizeof(print), compare_prints);
    for (gone->count = come->count = 0; from < counts[0] || to < counts[1];) {
        if (to == counts[1] || (from < counts[0] && gone->items[from].hash < come->items[to].hash))
            gone->items[gone->count++] = gone->items[from++];
        else if (from == counts[0] || come->items[to].hash < gone->items[from].hash)
            come->items[come->count++] = come->items[to++];
        else
            from++, to++;
    }
    qsort(gone->items, gone->count, sizeof(print), compare_order);
    qsort(come->items, come->count, sizeof(print), compare_order);
}

/* Perspective changes a size a little as a thing moves. */
static bool is_near(float one, float other, double distance)
{
    return fabs((double)one - other) <= distance / 4;
}

static bool is_moved_copy(const ast_shape *from, const ast_shape *to)
{
    ast_vec2 shift = {to->at.x - from->at.x, to->at.y - from->at.y};
    ast_vec2 end = from->primitive == AST_PRIMITIVE_LINE ? shift : (ast_vec2){0, 0};
    double distance = hypotf(shift.x, shift.y);
    return from->primitive == to->primitive && from->asset == to->asset && distance > 0 &&
           is_near(from->extent.x + end.x, to->extent.x, distance) &&
           is_near(from->extent.y + end.y, to->extent.y, distance) && is_near(from->measure, to->measure, distance) &&
           (from->text == NULL || strcmp(from->text, to->text) == 0);
}

/* What became of a shape, or NULL. If the shows emitted as many as before, it has most likely kept its place. */
static const ast_shape *moved_copy(const ast_probe *probe, const ast_shape *from, prints *come)
{
    size_t counts[2];
    const ast_shape *before = ast_scene_shapes(probe->scene, &counts[0]);
    const ast_shape *after = ast_scene_shapes(probe->trial_scene, &counts[1]);
    if (counts[0] == counts[1] && is_moved_copy(from, &after[from - before]))
        return &after[from - before];
    for (size_t at = 0; at < come->count && come->count <= MOST_COMPARED; at++) {
        const ast_shape *to = come->items[at].shape;
        if (to != NULL && to->color == from->color && is_moved_copy(from, to)) {
            come->items[at].shape = NULL;
            return to;
        }
    }
    return NULL;
}

static bool is_vast(const ast_probe *probe, ast_area area)
{
    return ast_area_size(area) > 0.4 * probe->size.x * probe->size.y;
}

/* A backdrop that follows the entity is large, and a thing that merely reacts to it moves less than it does. */
static movement measure(const ast_probe *probe, double step)
{
    prints gone, come;
    ast_picture sketch = {0};
    movement most = {0};
    double longest = 0;
    size_t reach = 0;
    find_differences(probe, &gone, &come);
    for (size_t at = 0; at < gone.count; at++) {
        const ast_shape *from = gone.items[at].shape, *to = moved_copy(probe, from, &come);
        double scale = ast_scene_zoom(probe->scene, from) / step;
        ast_point shift = {0, 0};
        if (to != NULL)
            shift = (ast_point){(to->at.x - from->at.x) * scale, (to->at.y - from->at.y) * scale};
        double distance = hypot(shift.x, shift.y);
        reach += distance > 0;
        ast_area area = distance > 0.75 * longest ? area_of(probe, from, &sketch) : NOWHERE;
        if (area.left > area.right || (is_vast(probe, area) && gone.count > 1))
            continue;
        if (0.75 * distance > longest) {
            most = (movement){.pixels = shift, .area = NOWHERE, .smallest = INFINITY};
            longest = distance;
        }
        most.count++;
        most.area = joined(most.area, area);
        most.smallest = fmin(most.smallest, ast_area_size(area));
    }
    /* That was the whole scene, as when a board that is centred grows. */
    if (most.count > 1 && is_vast(probe, most.area))
        most.count = 0;
    most.reach = reach;
    most.has_effect = gone.count + come.count > 0;
    ast_picture_free(&sketch);
    free(gone.items);
    free(come.items);
    return most;
}

static double step_for(const ast_field *field)
{
    return is_float(field->type) ? FLOAT_STEP : 1;
}

/* One way may lead off a grid, and a long step out of sight. */
static movement movement_of(const ast_probe *probe, ast_row row, const ast_field *field, int32_t component)
{
    const double steps[] = {step_for(field), -step_for(field), 0.25};
    for (size_t at = 0; at < (is_float(field->type) ? 3U : 2U); at++) {
        if (!try_nudge(probe, (nudge){row.table, field, component, row.row, row.row + 1, steps[at]}))
            continue;
        movement moved = measure(probe, steps[at]);
        if (moved.count > 0 || !moved.has_effect)
            return moved;
    }
    return (movement){0};
}

static double span_of(const ast_axis *one, const ast_axis *other)
{
    return fabs(one->pixels.x * other->pixels.y - one->pixels.y * other->pixels.x);
}

/* Of three axes, the two that cover most of the picture come first. */
static void order_axes(ast_handle *handle)
{
    ast_axis *axes = handle->axes;
    for (int32_t at = 1; at >= 0 && handle->axis_count == 3; at--) {
        if (span_of(&axes[2], &axes[1 - at]) > 1.01 * span_of(&axes[0], &axes[1])) {
            ast_axis third = axes[2];
            axes[2] = axes[at];
            axes[at] = third;
        }
    }
    if (handle->axis_count > 1 && span_of(&axes[0], &axes[1]) == 0)
        handle->axis_count = 1;
}

/* Returns how many shapes they move. A place moves more of them than a size or a speed does. */
static size_t add_axes(const ast_probe *probe, ast_row row, const ast_field *field, ast_handle *handle)
{
    size_t count = 0;
    for (int32_t component = 0; component < field->column_count; component++) {
        movement moved = movement_of(probe, row, field, component);
        ast_axis axis = {field, component, moved.pixels};
        if (moved.count == 0 ||
            (field->column_count == 1 && handle->axis_count > 0 && span_of(handle->axes, &axis) == 0))
            continue;
        if (handle->axis_count == 0) {
            handle->area = moved.area;
            handle->smallest = moved.smallest;
        }
        handle->axes[handle->axis_count++] = axis;
        count += moved.reach;
    }
    return count;
}

ast_handle ast_probe_locate(const ast_probe *probe, ast_row row)
{
    const ast_table *table = &probe->game->tables[row.table];
    ast_handle best = {0};
    size_t most = 0;
    for (const ast_field *field = table->fields; field < table->fields + table->field_count; field++) {
        ast_handle handle = {0};
        size_t count = is_number(field->type) && field->column_count > 1 ? add_axes(probe, row, field, &handle) : 0;
        if (count > most) {
            best = handle;
            most = count;
        }
    }
    /* With no vector, it may have a number for each direction. */
    for (const ast_field *field = table->fields; most == 0 && field < table->fields + table->field_count; field++)
        if (is_number(field->type) && field->column_count == 1 && best.axis_count < 2)
            add_axes(probe, row, field, &best);
    order_axes(&best);
    return best;
}

/* Picking */

typedef struct hit {
    uint64_t hash;
    double size;
    size_t copies; /* in the true frame */
} hit;

typedef struct search {
    const ast_probe *probe;
    ast_point point;
    hit hits[MOST_HITS]; /* the shapes under the point, smallest first */
    size_t hit_count;    /* of those that could still give a better answer */
    bool wants_mover;
    uint64_t deadline;
    ast_row found;
} search;

static size_t copies_in(const ast_scene *scene, uint64_t hash)
{
    size_t count, copies = 0;
    const ast_shape *shapes = ast_scene_shapes(scene, &count);
    for (size_t at = 0; at < count; at++)
        copies += hash_of(&shapes[at]) == hash;
    return copies;
}

static bool lies_under(const ast_shape *shape, const ast_shape *other)
{
    return other != NULL && (shape->layer != other->layer ? shape->layer < other->layer : shape < other);
}

/* The highest solid rectangle over the point, or NULL. */
static const ast_shape *find_cover(const search *seeking, ast_picture *sketch)
{
    size_t count;
    const ast_shape *shapes = ast_scene_shapes(seeking->probe->scene, &count), *cover = NULL;
    for (const ast_shape *shape = shapes; shape < shapes + count; shape++)
        if (shape->primitive == AST_PRIMITIVE_RECTANGLE && ast_pixel_of(shape->color).a == UINT8_MAX &&
            !lies_under(shape, cover) && ast_area_holds(area_of(seeking->probe, shape, sketch), seeking->point))
            cover = shape;
    return cover;
}

static void find_hits(search *seeking)
{
    const ast_probe *probe = seeking->probe;
    ast_picture sketch = {0};
    size_t count;
    const ast_shape *shapes = ast_scene_shapes(probe->scene, &count), *cover = find_cover(seeking, &sketch);
    for (const ast_shape *shape = shapes; shape < shapes + count; shape++) {
        ast_area area = lies_under(shape, cover) ? NOWHERE : area_of(probe, shape, &sketch);
        if (!ast_area_holds(area, seeking->point))
            continue;
        /* Of two alike, the one on top. */
        hit new = {hash_of(shape), ast_area_size(area) - shape->layer * 1e-10, 0};
        size_t at = seeking->hit_count < MOST_HITS ? seeking->hit_count++ : MOST_HITS;
        for (; at > 0 && seeking->hits[at - 1].size >= new.size; at--)
            if (at < MOST_HITS)
                seeking->hits[at] = seeking->hits[at - 1];
        if (at < MOST_HITS)
            seeking->hits[at] = new;
    }
    ast_picture_free(&sketch);
    for (size_t at = 0; at < seeking->hit_count; at++)
        seeking->hits[at].copies = copies_in(probe->scene, seeking->hits[at].hash);
}

/* The first hit that the trial lacks, or `hit_count`. */
static size_t first_changed(const search *seeking)
{
    size_t at = 0;
    while (at < seeking->hit_count &&
           copies_in(seeking->probe->trial_scene, seeking->hits[at].hash) >= seeking->hits[at].copies)
        at++;
    return at;
}

/* Nudges many rows at once and halves them, so a table of any size takes few frames. */
static void search_rows(search *seeking, nudge change)
{
    if (change.low == change.high || seeking->hit_count == 0 || ast_nanoseconds() > seeking->deadline)
        return;
    bool is_drawn = try_nudge(seeking->probe, change);
    if (!is_drawn) {
        change.step = -change.step;
        is_drawn = try_nudge(seeking->probe, change);
    }
    size_t changed = is_drawn ? first_changed(seeking) : 0;
    if (changed == seeking->hit_count)
        return;
    if (change.high - change.low > 1) {
        nudge lower = change, upper = change;
        lower.high = upper.low = change.low + (change.high - change.low) / 2;
        search_rows(seeking, upper);
        search_rows(seeking, lower);
        return;
    }
    ast_row row = {change.table, change.low};
    ast_handle handle = seeking->wants_mover ? ast_probe_locate(seeking->probe, row) : (ast_handle){0};
    if (is_drawn && (!seeking->wants_mover || (handle.axis_count > 0 && ast_area_holds(handle.area, seeking->point)))) {
        /* A smaller shape that changed only follows it, as all do when it carries the eye. */
        while (changed < seeking->hit_count && seeking->hits[changed].size < handle.smallest - 0.5)
            changed++;
        seeking->found = changed < seeking->hit_count ? row : seeking->found;
        seeking->hit_count = changed;
    }
}

/* What can be dragged comes first: by a vector, then by numbers. Then comes whatever gives a shape its look. */
typedef enum clue { CLUE_VECTOR, CLUE_NUMBER, CLUE_LOOK, CLUE_COUNT } clue;

static bool gives_clue(const ast_field *field, clue wanted)
{
    ast_type_kind kind = field->type->kind;
    if (wanted != CLUE_LOOK)
        return is_number(field->type) && (wanted == CLUE_VECTOR ? field->column_count > 1 : field->column_count == 1);
    return field->column_count == 1 && (is_number(field->type) || kind == AST_TYPE_COLOR || kind == AST_TYPE_STRING ||
                                        (kind == AST_TYPE_ENUM && field->type->count > 1));
}

ast_row ast_probe_pick(const ast_probe *probe, ast_point point)
{
    const ast_game *game = probe->game;
    search seeking = {probe, point, .deadline = ast_nanoseconds() + PICKING_NANOSECONDS, .found = {AST_NOTHING, 0}};
    find_hits(&seeking);
    for (clue wanted = 0; wanted < CLUE_COUNT && (wanted != CLUE_LOOK || seeking.found.table == AST_NOTHING);
         wanted++) {
        seeking.wants_mover = wanted != CLUE_LOOK;
        for (int32_t number = 0; number < game->table_count; number++) {
            const ast_table *table = &game->tables[number];
            for (const ast_field *field = table->fields; field < table->fields + table->field_count; field++)
                if (gives_clue(field, wanted))
                    search_rows(&seeking,
                                (nudge){number, field, 0, 0, ast_table_count(table, probe->state), step_for(field)});
        }
    }
    return seeking.found;
}
