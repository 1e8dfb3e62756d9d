// One flat colour, which may be cut. A soft edge darkens it.
uniform vec4 u_color;
uniform float u_far;

in vec3 v_world;
in float v_w;
out vec4 o_color;

void main() {
    vec4 color = dfx_cut_solid(u_color, v_world);
    o_color = vec4(color.rgb * color.a, 1.0);
#ifdef LOG_DEPTH
    gl_FragDepth = log2(1.0 + v_w) / log2(1.0 + u_far);
#endif
}
