// The ordinary material, while a hole is open in it.
#include "parts/mesh.glsl"

#ifdef VERTEX_STAGE
#include "parts/mesh_vertex.glsl"
#else
#include "depthfx/cutout.glsl"
#include "parts/surface.glsl"
out vec4 pixel;

void main() {
    vec4 color = finished_surface();
    pixel = two_sided ? dfx_cut(color, eye + mesh_position) : dfx_cut_solid(color, eye + mesh_position);
}
#endif
