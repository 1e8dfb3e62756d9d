/* Turns good arguments into what a game with a bug would pass. */
#ifndef TESTS_SPOIL_H
#define TESTS_SPOIL_H

#include "stress/dice.h"

#include <stddef.h>

/* One time in three, overwrites a few of the four-byte words: with NaN, infinity, limits and any magnitude. */
void spoil(dice *d, void *arguments, size_t bytes);

/* Returns it as it is, but one time in eight. */
double spoil_number(dice *d, double number);

#endif
