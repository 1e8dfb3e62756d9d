// For a pipeline with no fragment shader.
#define NO_OUTPUT
#include "figure.vert.glsl"
