// The quad over all the counts.
#include "ground/cover.vert.glsl"
