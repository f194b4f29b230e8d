/* The assets' part of NAME_reflect.c. Bytes are strings, which C compilers read far faster than lists of numbers. */
#include "print/printer.h"

#include "assets/assets.h"

enum { LINE_BYTES = 110 };

static void add_string(Buffer *output, ast_bytes bytes)
{
    buffer_add(output, "{");
    size_t at = 0;
    do {
        char row[LINE_BYTES + 16] = "\n     \"";
        size_t size = 7;
        for (; at < bytes.size && size < LINE_BYTES; at++) {
            unsigned char byte = (unsigned char)bytes.bytes[at];
            if (byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?') {
                row[size++] = (char)byte;
                continue;
            }
            row[size++] = '\\';
            for (int shift = 6; shift >= 0; shift -= 3)
                row[size++] = (char)('0' + (byte >> shift & 7));
        }
        row[size++] = '"';
        buffer_add_bytes(output, row, size);
    } while (at < bytes.size);
    buffer_format(output, ",\n     %zu}", bytes.size);
}

typedef void RowPrinter(Buffer *output, const Assets *assets, size_t at);

static void add_png_row(Buffer *output, const Assets *assets, size_t at)
{
    add_string(output, assets->pngs.items[at]);
}

static void add_cell_row(Buffer *output, const Assets *assets, size_t at)
{
    ast_cell cell = assets->cells.items[at];
    buffer_format(output, "{%d, {%d, %d}, {%d, %d}, {%d, %d}, {%d, %d}, %s}", cell.png, cell.corner.x, cell.corner.y,
                  cell.size.x, cell.size.y, cell.offset.x, cell.offset.y, cell.whole_size.x, cell.whole_size.y,
                  cell.is_turned ? "true" : "false");
}

static void add_step_row(Buffer *output, const Assets *assets, size_t at)
{
    buffer_format(output, "{%d, %d}", assets->steps.items[at].cell, assets->steps.items[at].end);
}

static void add_image_row(Buffer *output, const Assets *assets, size_t at)
{
    ast_image image = assets->images.items[at].steps;
    buffer_format(output, "{%d, %d}", image.first_step, image.step_count);
}

static void add_glyph_row(Buffer *output, const Assets *assets, size_t at)
{
    ast_glyph glyph = assets->glyphs.items[at];
    buffer_format(output, "{0x%04x, %d, {%d, %d}, {%d, %d}, %d, %s}", (unsigned)glyph.code_point, glyph.advance,
                  glyph.offset.x, glyph.offset.y, glyph.size.x, glyph.size.y, glyph.coverage,
                  glyph.is_sharp ? "true" : "false");
}

static void add_font_row(Buffer *output, const Assets *assets, size_t at)
{
    ast_font font = assets->fonts.items[at].placed;
    buffer_format(output, "{%d, %d, %d, %d}", font.ascent, font.line_height, font.first_glyph, font.glyph_count);
}

static void add_sound_row(Buffer *output, const Assets *assets, size_t at)
{
    add_string(output, assets->sounds.items[at]);
}

bool prints_assets(const Printer *printer)
{
    const Assets *assets = printer->program->assets;
    return printer->options->with_assets &&
           (assets->pngs.count + assets->glyphs.count > 0 || assets->fonts.count > 1 || assets->sounds.count > 1);
}

const char *print_assets(Printer *printer)
{
    const Assets *assets = printer->program->assets;
    const struct {
        const char *type, *name;
        size_t count;
        RowPrinter *add_row;
    } arrays[] = {
        {"bytes", "pngs", assets->pngs.count, add_png_row},
        {"cell", "cells", assets->cells.count, add_cell_row},
        {"step", "steps", assets->steps.count, add_step_row},
        {"image", "images", assets->images.count, add_image_row},
        {"glyph", "glyphs", assets->glyphs.count, add_glyph_row},
        {"font", "fonts", assets->fonts.count, add_font_row},
        {"bytes", "sounds", assets->sounds.count, add_sound_row},
    };
    Buffer output = {.arena = printer->arena}, members = {.arena = printer->arena};
    buffer_add(&output, "#ifdef __GNUC__\n#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n#endif\n\n");
    for (size_t array = 0; array < COUNT_OF(arrays); array++) {
        if (arrays[array].count == 0) {
            buffer_add(&members, "    0, NULL,\n");
            continue;
        }
        buffer_format(&members, "    %zu, ast_own_%s,\n", arrays[array].count, arrays[array].name);
        buffer_format(&output, "static const ast_%s ast_own_%s[] = {", arrays[array].type, arrays[array].name);
        for (size_t at = 0; at < arrays[array].count; at++) {
            buffer_add(&output, at > 0 ? ",\n    " : "\n    ");
            arrays[array].add_row(&output, assets, at);
        }
        buffer_add(&output, "\n};\n\n");
    }
    buffer_format(&output, "static const ast_assets ast_own_assets = {\n%s    ", buffer_text(&members));
    add_string(&output, (ast_bytes){assets->coverage.bytes, assets->coverage.size});
    buffer_add(&output, "\n};\n\n");
    return buffer_text(&output);
}
