/* The one part of the host that a page needs. */
#include "host/allocate.c" /* NOLINT(bugprone-suspicious-include) */
