#define DFX_RAYLIB_IMPLEMENTATION
#include <depthfx/raylib.h>
