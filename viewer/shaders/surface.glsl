// The ordinary material.
#include "parts/mesh.glsl"

#ifdef VERTEX_STAGE
#include "parts/mesh_vertex.glsl"
#else
#include "parts/surface.glsl"
out vec4 pixel;

void main() {
    pixel = finished_surface();
}
#endif
