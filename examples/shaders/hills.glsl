// What every vertex shader of the hills takes and gives.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;

uniform mat4 u_view;
uniform mat4 u_projection;

out vec3 v_normal;
out vec3 v_color;

void place_vertex(vec3 position) {
    v_normal = a_normal;
    v_color = vec3(0.16, 0.15, 0.09);
    gl_Position = u_projection * u_view * vec4(position, 1.0);
}
