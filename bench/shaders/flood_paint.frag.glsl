// Paints the outline from the flooded seeds.
#include "flood_mask.glsl"
#include "flood_seed.glsl"

uniform usampler2D u_seeds;
uniform float u_width;
uniform vec4 u_colors[2]; // beside visible parts, and beside hidden ones

out vec4 o_color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    uint seed = texelFetch(u_seeds, pixel, 0).r;
    ivec2 point = seed_pixel(seed);
    float seed_distance = length(vec2(point - pixel));
    if (seed_distance == 0.0 || seed_distance >= u_width + 1.0) {
        discard;
    }
    bool hidden = (seed & SEED_HIDDEN) != 0u ||
                  dfx_line_is_covered(u_unproject, ENCODING, pixel, point, dfx_subject_at(point), MIN_GAP, false);
    o_color = (hidden ? u_colors[1] : u_colors[0]) * min(u_width + 1.0 - seed_distance, 1.0);
}
