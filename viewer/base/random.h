/* Numbers that look random, and are the same on every run. */
#ifndef VIEWER_RANDOM_H
#define VIEWER_RANDOM_H

#include <stdint.h>

/* The next of the series, from `low` to `high`. */
float random_between(uint32_t *state, float low, float high);

#endif
