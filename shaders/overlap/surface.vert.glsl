// Overlap's ready material: places a mesh of the game's.
#include "overlap/variant.glsl"

uniform vec4 shape[7]; // the columns of mesh to clip, then of the matrix that turns normals into the world's

layout(location = 0) in vec3 position;
#if NORMAL_ATTRIBUTE
layout(location = NORMAL_ATTRIBUTE) in vec3 normal;
out vec3 world_normal;
#endif
#if UV_ATTRIBUTE
layout(location = UV_ATTRIBUTE) in vec2 uv;
out vec2 texture_point;
#endif
#if COLOR_ATTRIBUTE
layout(location = COLOR_ATTRIBUTE) in vec4 color;
out vec4 tint;
#endif

void main() {
    gl_Position = mat4(shape[0], shape[1], shape[2], shape[3]) * vec4(position, 1.0);
#if NORMAL_ATTRIBUTE
    world_normal = mat3(shape[4].xyz, shape[5].xyz, shape[6].xyz) * normal;
#endif
#if UV_ATTRIBUTE
    texture_point = uv;
#endif
#if COLOR_ATTRIBUTE
    tint = color;
#endif
}
