// Where a vertex of the game lies. A box has one joint, and each instance takes the next.
layout(set = 0, binding = 0) uniform draw_block {
    mat4 u_world_to_clip;
    vec4 u_color;
    mat4 u_joints[13];
};

layout(location = 0) in vec3 a_position;
layout(location = 1) in uvec4 a_joints;
layout(location = 2) in vec4 a_weights;

// Sets gl_Position, and returns the matrix from mesh to world.
mat4 place() {
    mat4 to_world = mat4(0.0);
    for (int i = 0; i < 4; i++) {
        to_world += u_joints[int(a_joints[i]) + gl_InstanceIndex] * a_weights[i];
    }
    gl_Position = u_world_to_clip * (to_world * vec4(a_position, 1.0));
    return to_world;
}
