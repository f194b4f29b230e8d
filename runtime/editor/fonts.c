/* Asks fontconfig which font has a character. */
#include "ui.h"

#include <fontconfig/fontconfig.h>
#include <string.h>

/* Best first. They last as long as the program. */
static FcFontSet *fonts_like(bool is_monospaced)
{
    static FcFontSet *sorted[2];
    if (sorted[is_monospaced] == NULL) {
        FcPattern *pattern =
            FcNameParse((const FcChar8 *)(is_monospaced ? "DejaVu Sans Mono,monospace" : "DejaVu Sans,sans-serif"));
        FcResult result;
        FcConfigSubstitute(NULL, pattern, FcMatchPattern);
        FcDefaultSubstitute(pattern);
        sorted[is_monospaced] = FcFontSort(NULL, pattern, FcFalse, NULL, &result);
        FcPatternDestroy(pattern);
    }
    return sorted[is_monospaced];
}

char *ast_find_font(uint32_t code_point, bool is_monospaced, int *face)
{
    const FcFontSet *fonts = fonts_like(is_monospaced);
    for (int at = 0; fonts != NULL && at < fonts->nfont; at++) {
        FcPattern *font = fonts->fonts[at];
        FcCharSet *characters = NULL;
        FcChar8 *path = NULL;
        FcBool has_outlines = FcFalse;
        if (FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines) == FcResultMatch && has_outlines &&
            FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, code_point) && FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch &&
            FcPatternGetInteger(font, FC_INDEX, 0, face) == FcResultMatch)
            return strdup((const char *)path);
    }
    return NULL;
}
