// A strip of four vertices: a square 200 m wide that falls by u_level.y for each metre of x from a height of u_level.x.
uniform mat4 u_to_clip;
uniform vec2 u_level;
out vec2 v_place;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 200.0 - 100.0;
    v_place = corner;
    gl_Position = u_to_clip * vec4(corner.x, u_level.x - u_level.y * corner.x, -corner.y, 1.0);
}
