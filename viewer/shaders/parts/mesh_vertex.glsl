// The vertex stage of a material that moves no vertex of its own accord. Include mesh.glsl first.
void main() {
    vec3 position, normal;
    place_vertex(position, normal);
    emit_vertex(position, normal);
}
