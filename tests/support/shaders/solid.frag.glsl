// One flat colour. With LOG_DEPTH defined it writes logarithmic depth.
uniform vec4 u_color;
uniform ivec2 u_shape;
uniform float u_far;

in vec3 v_local;
in float v_w;
out vec4 o_color;

void main() {
    if (u_shape.x == 3 && length(v_local.xy) > 0.5) {
        discard;
    }
    o_color = u_color;
#ifdef LOG_DEPTH
    gl_FragDepth = log2(1.0 + v_w) / log2(1.0 + u_far);
#endif
}
