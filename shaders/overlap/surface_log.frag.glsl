// The ready material under logarithmic depth. It is apart, since a shader that may write depth loses the early test.
#define LOG_DEPTH
#include "overlap/surface.frag.glsl"
