// The bits of the ready material's OPTIONS, for C and GLSL alike. An attribute's location takes four; 0 is not read.
#define DFX_SURFACE_NORMAL_SHIFT 0
#define DFX_SURFACE_UV_SHIFT 4
#define DFX_SURFACE_COLOR_SHIFT 8
#define DFX_SURFACE_LOOK_SHIFT 12
#define DFX_SURFACE_LIT 0x10000
#define DFX_SURFACE_SRGB 0x20000
