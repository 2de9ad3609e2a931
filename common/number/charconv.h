/* C++'s <charconv>, which C lacks: exact, fast and blind to the locale. */
#ifndef CHARCONV_H
#define CHARCONV_H

#ifdef __cplusplus
extern "C" {
#endif

static constexpr int CHARCONV_MAX = 32;

/* Returns where the number ends, or NULL if none starts at p. */
const char *charconv_parse(const char *p, const char *end, double *);

/* These write d.ddde+XX and return its end; shortest unless digits > 0. */
char *charconv_double(char *out, double, int digits);
char *charconv_float(char *out, float);

#ifdef __cplusplus
}
#endif

#endif
