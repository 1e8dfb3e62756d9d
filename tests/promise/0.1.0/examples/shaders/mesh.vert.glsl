// Every mesh of the game, skinned or not. Its outputs are in world space.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_color; // alpha: how much of u_color it takes
layout(location = 3) in vec4 a_joints;
layout(location = 4) in vec4 a_weights;

uniform mat4 u_model;
uniform mat4 u_view;
uniform mat4 u_projection;
uniform mat4 u_joints[13];
uniform vec3 u_color;

out vec3 v_position;
out vec3 v_normal;
out vec3 v_color;

void main() {
    mat4 to_world = mat4(0.0);
    for (int i = 0; i < 4; i++) {
        to_world += u_model * u_joints[int(a_joints[i])] * a_weights[i];
    }
    v_position = (to_world * vec4(a_position, 1.0)).xyz;
    v_normal = mat3(to_world) * a_normal;
    v_color = a_color.rgb * mix(vec3(1.0), u_color, a_color.a);
    gl_Position = u_projection * u_view * vec4(v_position, 1.0);
}
