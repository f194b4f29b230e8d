#ifndef ASTERISM_PLAYER_SCREENSHOT_H
#define ASTERISM_PLAYER_SCREENSHOT_H

#include "stage/picture.h"

/* Writes a PNG file. Returns NULL, or why it could not. */
const char *ast_save_screenshot(const ast_picture *picture, const char *path);

#endif
