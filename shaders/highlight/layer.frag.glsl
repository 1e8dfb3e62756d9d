// Puts the marks of the atlas's subjects in the layer.
#include "highlight/layer_write.glsl"
#include "highlight/mark.glsl"

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 seed;
    mark found = find_mark(pixel, seed);
    if (!write_mark(SLOT, FLAGS, v_sizes, found, pixel, seed)) {
        discard;
    }
}
