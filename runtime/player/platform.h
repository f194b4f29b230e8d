/* SDL, as the player includes it. */
#ifndef ASTERISM_PLAYER_PLATFORM_H
#define ASTERISM_PLAYER_PLATFORM_H

/* The intrinsics' headers take longer to compile than the player does, and tcc has none. */
#define SDL_DISABLE_IMMINTRIN_H
#define SDL_MAIN_HANDLED

#include <SDL.h>

#endif
