// A box of twelve triangles: the cheapest occluder there is, which favours methods that redraw occluders.
uniform mat4 u_to_clip;
uniform vec3 u_box[2]; // centre, size

out vec3 v_color;

void main() {
    int face = gl_VertexID / 6;
    int corner = gl_VertexID % 6 - (gl_VertexID % 6 >= 3 ? 2 : 0);
    vec3 point = vec3(corner & 1, corner >> 1, face & 1) - 0.5;
    point = face < 2 ? point : face < 4 ? point.zxy : point.yzx;
    v_color = vec3(0.2 + 0.05 * float(face));
    gl_Position = u_to_clip * vec4(u_box[0] + point * u_box[1], 1.0);
}
