// Depth alone, as for a shadow map.
#include "place.glsl"

void main() {
    place();
}
