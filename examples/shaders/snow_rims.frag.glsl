// The same snow, where its rims stand out over a crest.
#define RIMS
#include "snow_hills.frag.glsl"
