// A box whose triangles all face outward.
uniform mat4 u_world_to_clip;
uniform mat4 u_model;

out vec3 v_world;
out float v_w;

void main() {
    int face = gl_VertexID / 6;
    int corner = (0x312210 >> 4 * (gl_VertexID % 6)) & 3;
    vec3 point = vec3(corner & 1, corner >> 1, 1.0) - 0.5;
    point.xz *= (face & 1) == 0 ? 1.0 : -1.0;
    point = face < 2 ? point : face < 4 ? point.zxy : point.yzx;
    v_world = (u_model * vec4(point, 1.0)).xyz;
    gl_Position = u_world_to_clip * vec4(v_world, 1.0);
    v_w = gl_Position.w;
}
