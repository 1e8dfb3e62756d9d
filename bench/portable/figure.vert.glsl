// The skinned walker.
#include "constants.glsl"

layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_color;
layout(location = 2) in uvec4 a_joints;
layout(location = 3) in vec4 a_weights;

#ifdef VULKAN
layout(set = 0, binding = 0) uniform figure {
    mat4 u_to_clip;
    mat4 u_joints[13];
};
#else
uniform mat4 u_to_clip;
uniform mat4 u_joints[13];
#endif

OUTPUT vec3 v_color;

void main() {
    mat4 skin = u_joints[a_joints.x] * a_weights.x + u_joints[a_joints.y] * a_weights.y +
                u_joints[a_joints.z] * a_weights.z + u_joints[a_joints.w] * a_weights.w;
    v_color = a_color * 0.5;
    gl_Position = u_to_clip * (skin * vec4(a_position, 1.0));
}
