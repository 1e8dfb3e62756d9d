#define DFX_OVERLAP_LOOK DFX_LOOK_SHIELD
#include "parts/overlap.glsl"
