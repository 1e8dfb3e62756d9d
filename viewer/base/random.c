#include "base/random.h"

float random_between(uint32_t *state, float low, float high) {
    *state = *state * 1664525u + 1013904223u;
    const uint32_t mixed = (*state ^ (*state >> 15)) * 2246822519u;
    return low + (high - low) * (float)(mixed >> 8) / 16777216.0f;
}
