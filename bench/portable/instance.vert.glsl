// Units and boxes, as the scene and the baselines draw them.
#include "instance.glsl"

void main() {
    place_vertex();
}
