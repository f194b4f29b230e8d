/* From generated C to one HTML file. */
#ifndef DRIVER_WEB_H
#define DRIVER_WEB_H

#include "compile.h"
#include "driver/home.h"
#include "driver/toolchain.h"

typedef struct WebBuild {
    const Home *home;
    const Generated *game; /* compiled with `sets_files_aside` */
    Strings host_files;
    const char *title;
} WebBuild;

/* Each of these complains. */

/* web_tools.c: clang for WebAssembly, with its linker and libraries. */
Status web_find_tools(Workshop *workshop, Toolchain *toolchain);
/* web_module.c: the game and the web player as WebAssembly. */
bool web_build_module(Workshop *workshop, const Toolchain *toolchain, const WebBuild *build, Buffer *module);
/* web_page.c: the module, the game's files and the player's scripts as HTML. */
bool web_write_page(const WebBuild *build, const Buffer *module, Buffer *page);

#endif
