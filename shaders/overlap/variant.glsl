// The ready material's switches, from its OPTIONS. Compiled alone, it has them all on and takes any look.
#include "overlap/options.glsl"

// On Vulkan the pipeline says where each attribute lies, and OPTIONS is not known to the preprocessor.
#if defined(OPTIONS) && !defined(VULKAN)
#define NORMAL_LOCATION OPTIONS_DIGIT_0
#define UV_LOCATION OPTIONS_DIGIT_1
#define COLOR_LOCATION OPTIONS_DIGIT_2
#else
#define NORMAL_LOCATION 1
#define UV_LOCATION 2
#define COLOR_LOCATION 3
#endif

#ifdef OPTIONS
#define DFX_OVERLAP_LOOK (OPTIONS >> DFX_SURFACE_LOOK_SHIFT & 15)
#else
#define OPTIONS (-1)
#endif

#define HAS_NORMAL ((OPTIONS >> DFX_SURFACE_NORMAL_SHIFT & 15) != 0)
#define HAS_UV ((OPTIONS >> DFX_SURFACE_UV_SHIFT & 15) != 0)
#define HAS_COLOR ((OPTIONS >> DFX_SURFACE_COLOR_SHIFT & 15) != 0)
#define IS_LIT ((OPTIONS & DFX_SURFACE_LIT) != 0)
#define IS_SRGB ((OPTIONS & DFX_SURFACE_SRGB) != 0)
