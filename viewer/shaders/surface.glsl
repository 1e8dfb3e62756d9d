// The ordinary material.
#include "parts/mesh.glsl"

#ifdef VERTEX_STAGE
void main() {
    vec3 position, normal;
    place_vertex(position, normal);
    emit_vertex(position, normal);
}
#else
#include "parts/surface.glsl"
out vec4 pixel;

void main() {
    pixel = finished_surface();
}
#endif
