// Private, and free to change: games include depthfx/crowd.glsl.
#ifdef VULKAN
#ifndef DFX_CROWD_LOCATION
#define DFX_CROWD_LOCATION 15
#endif
#define DFX_CROWD_VARYING layout(location = DFX_CROWD_LOCATION)
#else
#define DFX_CROWD_VARYING
#endif
