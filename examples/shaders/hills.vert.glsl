// The hills as they are.
#include "hills.glsl"

void main() {
    place_vertex(a_position);
}
