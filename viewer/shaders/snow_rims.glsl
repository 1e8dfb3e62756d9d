// A layer's rims, where they stand out over a crest.
#define RIMS
#include "parts/snow.glsl"
