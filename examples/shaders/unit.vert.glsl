// An instance of the hero's mesh at half its size. depthfx/crowd.glsl goes before this text.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec4 a_color;

uniform mat4 u_view;
uniform mat4 u_projection;
uniform vec3 u_places[120];

out vec3 v_normal;
out vec3 v_color;

void main() {
    v_normal = a_normal;
    v_color = a_color.rgb * mix(1.0, 0.3, a_color.a);
    gl_Position = u_projection * u_view * vec4(u_places[gl_InstanceID] + 0.5 * a_position, 1.0);
    dfx_set_member(gl_InstanceID);
}
