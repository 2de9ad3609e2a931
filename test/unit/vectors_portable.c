/* The same checks, on the code that a machine without SSE2 gets. */
#undef __SSE2__
#include "vectors.c" /* NOLINT(bugprone-suspicious-include) */
