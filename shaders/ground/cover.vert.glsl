// One quad over the whole viewport.
void main() {
    gl_Position = vec4((gl_VertexID & 1) == 0 ? -1.0 : 1.0, gl_VertexID < 2 ? -1.0 : 1.0, 0.5, 1.0);
}
