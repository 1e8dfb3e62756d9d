// The ready ground's uniforms, as src/ground/ready.c lays them out.
#include "options.glsl"

uniform vec4 u_ready[12];

#define RIMS ((OPTIONS & 1) != 0)
#define SHADOWED ((OPTIONS & 2) != 0)

#define VIEW_PROJECTION mat4(u_ready[0], u_ready[1], u_ready[2], u_ready[3])
#define CORNER u_ready[4].xyz // along the field's axes
#define QUAD_STRIDE int(u_ready[4].w)
#define SPACING u_ready[5].xy
#define UV_CORNER u_ready[5].zw
#define EYE u_ready[6] // a direction when w is 0
#define COLOR u_ready[7].rgb
#define UV_SCALE u_ready[7].w
#define TO_SUN u_ready[8].xyz
#define SRGB_TARGET (u_ready[8].w > 0.0)
#define SUN u_ready[9].rgb
#define LOG_DEPTH_SCALE u_ready[9].w
#define SKY u_ready[10].rgb
#define DEPTH_SCALE u_ready[10].w
#define BARE_COLOR u_ready[11].rgb
#define DEPTH_OFFSET u_ready[11].w
