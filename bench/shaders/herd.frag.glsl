#include "depthfx/actors.frag.glsl"
