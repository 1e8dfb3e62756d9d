#include "depthfx/crowd.frag.glsl"
