// The ready material's switches, from its OPTIONS. Compiled alone, it has them all on and takes any look.
#include "overlap/options.glsl"

#ifdef OPTIONS
#define DFX_OVERLAP_LOOK (OPTIONS >> DFX_SURFACE_LOOK_SHIFT & 15)
#define NORMAL_ATTRIBUTE OPTIONS_DIGIT_0
#define UV_ATTRIBUTE OPTIONS_DIGIT_1
#define COLOR_ATTRIBUTE OPTIONS_DIGIT_2
#define LIT (OPTIONS & DFX_SURFACE_LIT)
#define SRGB (OPTIONS & DFX_SURFACE_SRGB)
#define LOG_DEPTH (OPTIONS & DFX_SURFACE_LOG_DEPTH)
#else
#define NORMAL_ATTRIBUTE 1
#define UV_ATTRIBUTE 2
#define COLOR_ATTRIBUTE 3
#define LIT 1
#define SRGB 1
#define LOG_DEPTH 1
#endif
