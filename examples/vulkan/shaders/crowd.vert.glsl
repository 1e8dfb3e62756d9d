// depth.vert.glsl, for instances that are each a subject.
#include "depthfx/crowd.glsl"
#include "place.glsl"

void main() {
    place();
    dfx_set_member(gl_InstanceIndex);
}
