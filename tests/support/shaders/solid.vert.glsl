// Makes each solid of tests/support/solid.h from gl_VertexID, as a grid of cells.
uniform mat4 u_world_to_clip;
uniform mat4 u_model;
uniform ivec2 u_shape; // kind, cells a side
uniform vec2 u_deform; // bend, morph

out vec3 v_local;
out float v_w;

vec3 surface(int face, vec2 at) {
    float around = at.x * 6.2831853;
    if (u_shape.x == 1) {
        float down = at.y * 3.1415927;
        return 0.5 * vec3(sin(down) * cos(around), cos(down), sin(down) * sin(around));
    }
    if (u_shape.x == 4) {
        float tube = at.y * 6.2831853;
        return vec3((0.35 + 0.15 * cos(tube)) * vec2(cos(around), sin(around)), 0.15 * sin(tube));
    }
    vec3 point = vec3(at - 0.5, u_shape.x == 0 ? float(face & 1) - 0.5 : 0.0);
    return face < 2 ? point : face < 4 ? point.zxy : point.yzx;
}

void main() {
    int cells = u_shape.y;
    int cell = gl_VertexID / 6;
    int corner = gl_VertexID % 6 - (gl_VertexID % 6 >= 3 ? 2 : 0);
    ivec2 at = ivec2(cell % cells + (corner & 1), cell / cells % cells + (corner >> 1));
    v_local = surface(cell / (cells * cells), vec2(at) / float(cells));

    vec3 point = v_local;
    point.xz *= 1.0 - u_deform.y * (point.y + 0.5);
    float turn = u_deform.x * smoothstep(-0.2, 0.2, point.y);
    point.xy = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * point.xy;
    point.xy += 2.0 * vec2(gl_InstanceID % 3, gl_InstanceID / 3);
    gl_Position = u_world_to_clip * (u_model * vec4(point, 1.0));
    v_w = gl_Position.w;
}
