// Overlap's ready material: places a mesh of the game's.
#include "overlap/variant.glsl"

uniform vec4 shape[11]; // see src/overlap/surface.h

layout(location = 0) in vec3 position;
#if NORMAL_LOCATION
layout(location = NORMAL_LOCATION) in vec3 normal;
#else
const vec3 normal = vec3(0.0);
#endif
#if UV_LOCATION
layout(location = UV_LOCATION) in vec2 uv;
#else
const vec2 uv = vec2(0.0);
#endif
#if COLOR_LOCATION
layout(location = COLOR_LOCATION) in vec4 color;
#else
const vec4 color = vec4(1.0);
#endif
out vec3 world_normal;
out vec2 texture_point;
out vec4 tint;
out vec4 clearances; // from the clip planes

void main() {
    clearances = vec4(position, 1.0) * mat4(shape[7], shape[8], shape[9], shape[10]);
    gl_Position = mat4(shape[0], shape[1], shape[2], shape[3]) * vec4(position, 1.0);
    world_normal = mat3(shape[4].xyz, shape[5].xyz, shape[6].xyz) * normal;
    texture_point = uv;
    tint = color;
}
