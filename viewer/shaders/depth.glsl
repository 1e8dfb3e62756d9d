// A mesh's depth alone: for shadows, subjects and blockers.
#include "parts/mesh.glsl"

#ifdef VERTEX_STAGE
void main() {
    vec3 position, normal;
    place_vertex(position, normal);
    emit_vertex(position, normal);
}
#else
void main() {
    surface_color();
}
#endif
