// Paints the outline from the flooded seeds.
#include "flood_mask.glsl"
#include "flood_seed.glsl"

INPUT(2) usampler2D u_seeds;

#define WIDTH u_view[5].x

AT(0) out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint seed = texelFetch(u_seeds, pixel, 0).r;
    ivec2 point = seed_pixel(seed);
    float seed_distance = length(vec2(point - pixel));
    if (seed_distance == 0.0 || seed_distance >= WIDTH + 1.0) {
        discard;
    }
    bool hidden = (seed & SEED_HIDDEN) != 0u ||
                  dfx_line_is_covered(UNPROJECT, ENCODING, pixel, point, dfx_subject_at(point), MIN_GAP, false);
    o_color = vec4(1.0, hidden ? 0.0 : 1.0, 0.0, 1.0) * min(WIDTH + 1.0 - seed_distance, 1.0);
}
