#include "../../support/shaders/solid.vert.glsl"
