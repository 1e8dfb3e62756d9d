// What lets one source serve OpenGL and Vulkan, and the constants of gpu.h.
#ifdef VULKAN
#define AT(place) layout(location = place)
#define INPUT(unit) layout(set = 0, binding = unit) uniform
#define VERTEX gl_VertexIndex
#define INSTANCE gl_InstanceIndex

layout(push_constant) uniform constants {
    vec4 u_view[6];
    ivec4 u_draw[2];
};
#else
#define AT(place)
#define INPUT(unit) uniform
#define VERTEX gl_VertexID
#define INSTANCE gl_InstanceID

uniform vec4 u_view[6];
uniform ivec4 u_draw[2];
#endif

// OpenGL drops an output that nothing reads. On Vulkan a game has a shader without it.
#if defined(VULKAN) && defined(NO_OUTPUT)
#define OUTPUT
#else
#define OUTPUT AT(0) out
#endif
