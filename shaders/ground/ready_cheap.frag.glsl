// The ready ground's material, for phones.
#define DFX_GROUND_CHEAP
#include "ground/ready.frag.glsl"
