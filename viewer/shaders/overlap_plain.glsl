#define DFX_OVERLAP_LOOK DFX_LOOK_PLAIN
#include "parts/overlap.glsl"
