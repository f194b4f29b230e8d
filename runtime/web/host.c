/* The parts of the host that need no system. */
#include "host/allocate.c" /* NOLINT(bugprone-suspicious-include) */
#include "host/music.c"    /* NOLINT(bugprone-suspicious-include) */
