// Units, as members of the library's crowd.
#define NO_OUTPUT
#include "depthfx/crowd.glsl"
#include "instance.glsl"

void main() {
    place_vertex();
    dfx_set_member(INSTANCE);
}
