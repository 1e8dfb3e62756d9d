// The library's own, embedded with the benchmark's shaders.
#include "depthfx/crowd.frag.glsl"
