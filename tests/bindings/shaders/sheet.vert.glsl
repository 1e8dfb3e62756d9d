// A strip over the whole view of tests/bindings/sheet.h, at y = 1.
#ifdef VULKAN
#define VERTEX gl_VertexIndex
layout(push_constant) uniform constants {
    mat4 u_world_to_clip;
};
layout(location = 0) out vec3 v_position;
#else
#define VERTEX gl_VertexID
uniform mat4 u_world_to_clip;
out vec3 v_position;
#endif

void main() {
    v_position = vec3(float(VERTEX & 1) * 4.0 - 2.0, 1.0, float(VERTEX >> 1) * 4.0 - 2.0);
    gl_Position = u_world_to_clip * vec4(v_position, 1.0);
}
