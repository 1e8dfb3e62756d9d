#define DFX_OVERLAP_LOOK DFX_LOOK_WATER
#include "parts/overlap.glsl"
