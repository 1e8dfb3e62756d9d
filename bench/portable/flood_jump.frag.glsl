// One step of the jump flood (Rong and Tan, 2006): the nearest of nine seeds.
#include "constants.glsl"
#include "flood_seed.glsl"

INPUT(2) usampler2D u_seeds;

#define REGION u_draw[0]
#define JUMP u_draw[1].x

AT(0) out uint o_seed;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    int least = 0x7FFFFFFF;
    o_seed = NO_SEED;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            uint seed = texelFetch(u_seeds, clamp(pixel + ivec2(x, y) * JUMP, REGION.xy, REGION.zw - 1), 0).r;
            ivec2 apart = seed_pixel(seed) - pixel;
            int squared = apart.x * apart.x + apart.y * apart.y;
            o_seed = squared < least ? seed : o_seed;
            least = min(least, squared);
        }
    }
}
