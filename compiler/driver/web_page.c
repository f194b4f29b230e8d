/* runtime/web/page.html, with each {{NAME}} in it filled in. */
#include "driver/web.h"

#include "assets/assets.h"
#include "base/disk.h"
#include "base/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void add_escaped(Buffer *page, const char *text)
{
    for (; *text != '\0'; text++) {
        if (strchr("<>&\"'", *text) != NULL)
            buffer_format(page, "&#%d;", *text);
        else
            buffer_add_bytes(page, text, 1);
    }
}

static void add_base64(Buffer *page, const Bytef *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        char group[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0U);
        for (size_t i = 0; i < 4 && at + i <= size; i++)
            group[i] = digits[bits >> (18 - 6 * i) & 63];
        buffer_add_bytes(page, group, sizeof group);
    }
}

/* As base64, nothing in a game can end the element or be taken for HTML. */
static bool add_part(Buffer *page, const char *attributes, const void *bytes, size_t size)
{
    uLongf packed_size = compressBound(size);
    Bytef *packed = malloc(packed_size);
    bool is_packed = packed != NULL && compress(packed, &packed_size, bytes, size) == Z_OK;
    if (is_packed) {
        buffer_format(page, "<script type=\"application/zlib\" %s>", attributes);
        add_base64(page, packed, packed_size);
        buffer_add(page, "</script>\n");
    }
    free(packed);
    return is_packed || complain("there is not enough memory to pack the page");
}

/* Pictures go in as pixels. A browser's own decoder would round translucent ones, and might add noise for privacy. */
static bool add_parts(Buffer *page, const Buffer *module, const Assets *assets)
{
    bool is_added = add_part(page, "class=\"module\"", module->bytes, module->size);
    for (size_t i = 0; is_added && i < assets->pngs.count; i++) {
        ast_ivec2 size = assets->png_sizes.items[i];
        void *pixels = png_pixels(&assets->pngs.items[i]);
        is_added = pixels != NULL || complain("there is not enough memory to decode a picture");
        is_added = is_added && add_part(page, string_format(page->arena, "class=\"picture\" data-width=\"%d\"", size.x),
                                        pixels, (size_t)size.x * (size_t)size.y * 4);
        free(pixels);
    }
    for (size_t i = 1; is_added && i < assets->sounds.count; i++)
        is_added = add_part(page, "class=\"sound\"", assets->sounds.items[i].bytes, assets->sounds.items[i].size);
    return is_added;
}

static bool add_files(Buffer *page, const char *folder, const char *suffix)
{
    Strings names = path_list(page->arena, folder, suffix);
    EACH (const char *, name, names)
        if (!disk_read(path_in(page->arena, folder, name), page))
            return complain("cannot read %s/%s: %s", folder, name, strerror(errno));
    return names.count > 0 || complain("%s has lost its %s files. Install Asterism again", folder, suffix);
}

static bool add_scripts(Buffer *page, const char *folder)
{
    Buffer scripts = {.arena = page->arena};
    return add_files(&scripts, path_in(page->arena, folder, "scripts"), ".js") &&
           add_part(page, "class=\"player\"", scripts.bytes, scripts.size);
}

bool web_write_page(const WebBuild *build, const Buffer *module, Buffer *page)
{
    const char *folder = path_in(page->arena, build->home->runtime, "web");
    Buffer template = {.arena = page->arena};
    bool is_written = add_files(&template, folder, ".html");
    const char *rest = buffer_text(&template);
    for (const char *gap; is_written && (gap = strstr(rest, "{{")) != NULL; rest = gap + strcspn(gap, "}") + 2) {
        buffer_add_bytes(page, rest, (size_t)(gap - rest));
        if (string_starts_with(gap, "{{title}}"))
            add_escaped(page, build->title);
        else if (string_starts_with(gap, "{{parts}}"))
            is_written = add_scripts(page, folder) && add_parts(page, module, build->game->assets);
        else
            is_written = add_files(page, folder, string_starts_with(gap, "{{styles}}") ? ".css" : ".js");
    }
    buffer_add(page, rest);
    return is_written;
}
