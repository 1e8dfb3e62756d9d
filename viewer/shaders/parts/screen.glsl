// The vertex stage of a pass that covers the viewport.
#ifdef VERTEX_STAGE
out vec2 screen_position;

void main() {
    screen_position = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    gl_Position = vec4(screen_position, 0.0, 1.0);
}
#else
in vec2 screen_position;
#endif
