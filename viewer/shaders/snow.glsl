// A layer of snow, sand or mud.
#include "parts/snow.glsl"
