// Puts the marks of the atlas's subjects in the layer.
#include "highlight/mark.glsl"

uniform sampler2D u_inside;

vec4 row_distances(ivec2 pixel, ivec2 texel) {
    return 255.0 * texelFetch(u_inside, texel, 0);
}

#include "highlight/layer_write.glsl"

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    ivec2 seed;
    mark found = find_mark(pixel, seed);
    if (lies_in_gap(FLAGS, v_sizes, found) || !write_mark(SLOT, FLAGS, v_sizes, found, pixel, seed)) {
        discard;
    }
}
