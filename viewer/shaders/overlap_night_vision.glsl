#define DFX_OVERLAP_LOOK DFX_LOOK_NIGHT_VISION
#include "parts/overlap.glsl"
