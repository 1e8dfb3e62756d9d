/* The lesser and the greater of two numbers, and rounded division. */
#ifndef DFX_CORE_NUMBERS_H
#define DFX_CORE_NUMBERS_H

#include <stdint.h>

static inline int32_t dfx_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t dfx_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

/* Loops over arrays use these, which compilers turn into single vector instructions. */
static inline int16_t dfx_min16(int16_t a, int16_t b) {
    return (int16_t)(a < b ? a : b);
}

static inline int16_t dfx_max16(int16_t a, int16_t b) {
    return (int16_t)(a > b ? a : b);
}

static inline float dfx_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float dfx_maxf(float a, float b) {
    return a > b ? a : b;
}

/* For a setting whose zero selects a default. */
static inline float dfx_or_else(float value, float otherwise) {
    return value == 0 ? otherwise : value;
}

static inline int32_t dfx_floor_divide(int32_t value, int32_t divisor) {
    return value / divisor - (value % divisor < 0);
}

/* For a value that is not negative. */
static inline int32_t dfx_round_up(int32_t value, int32_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

#endif
