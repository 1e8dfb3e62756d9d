// Walkers that are animated on the GPU, each round its own ring. With PRESS they go to the ground's slots.
#ifdef PRESS
#include "depthfx/actors.glsl"
#endif

layout(location = 0) in vec3 a_position;
layout(location = 2) in uvec4 a_joints;
layout(location = 3) in vec4 a_weights;

uniform sampler2D u_poses; // a row of matrices for each moment of a stride
uniform sampler2D u_rings; // for each walker: its ring's middle and radius, and how far round it starts
uniform mat4 u_to_clip;
uniform vec4 u_walk; // the distance so far, a stride's length, the height, and the first walker

mat4 joint(uint index, int row) {
    ivec2 at = ivec2(4u * index, row);
    return mat4(texelFetch(u_poses, at, 0), texelFetch(u_poses, at + ivec2(1, 0), 0),
                texelFetch(u_poses, at + ivec2(2, 0), 0), texelFetch(u_poses, at + ivec2(3, 0), 0));
}

void main() {
    vec4 ring = texelFetch(u_rings, ivec2(gl_InstanceID + int(u_walk.w), 0), 0);
    float way = u_walk.x + ring.w;
    int row = int(fract(way / u_walk.y) * float(textureSize(u_poses, 0).y));
    vec4 posed = (joint(a_joints.x, row) * a_weights.x + joint(a_joints.y, row) * a_weights.y) * vec4(a_position, 1.0);
    vec2 outward = vec2(sin(way / ring.z), cos(way / ring.z));
    vec2 level = ring.xy + outward * (ring.z - posed.x / posed.w) + vec2(outward.y, -outward.x) * (posed.z / posed.w);
    vec3 position = vec3(level.x, posed.y / posed.w + u_walk.z, level.y);
#ifdef PRESS
    gl_Position = dfx_actor_position(gl_InstanceID, position);
#else
    gl_Position = u_to_clip * vec4(position, 1.0);
#endif
}
