// A game's own material, which follows depthfx/overlap.glsl. RESULT is defined as the expression under test.
uniform vec4 u_color;
uniform float u_far;

in vec3 v_local;
in float v_w;
out vec4 o_color;

void main() {
    o_color = RESULT;
#ifdef LOG_DEPTH
    gl_FragDepth = log2(1.0 + v_w) / log2(1.0 + u_far);
#endif
}
