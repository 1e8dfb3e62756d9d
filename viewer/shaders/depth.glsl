// A mesh's depth alone: for shadows, subjects and blockers.
#include "parts/mesh.glsl"

#ifdef VERTEX_STAGE
#include "parts/mesh_vertex.glsl"
#else
void main() {
    surface_color();
}
#endif
