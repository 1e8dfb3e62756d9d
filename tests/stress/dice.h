/* Seeded random numbers. DFX_STRESS_SEED selects another run. */
#ifndef TESTS_DICE_H
#define TESTS_DICE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct dice {
    uint64_t state;
} dice;

static inline dice dice_seeded(uint32_t stream) {
    const char *seed = getenv("DFX_STRESS_SEED");
    return (dice){(seed ? strtoull(seed, NULL, 10) : 1) << 32 | stream};
}

/* SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint32_t dice_roll(dice *d) {
    uint64_t mixed = d->state += 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebu;
    return (uint32_t)((mixed ^ mixed >> 31) >> 32);
}

static inline int dice_below(dice *d, int count) {
    return (int)((uint64_t)dice_roll(d) * (uint32_t)count >> 32);
}

static inline bool dice_one_in(dice *d, int count) {
    return dice_below(d, count) == 0;
}

static inline float dice_between(dice *d, float low, float high) {
    return low + (high - low) * (float)(dice_roll(d) >> 8) * 0x1p-24f;
}

#endif
