// Antialiasing after the fact, in the manner of FXAA (Lottes, 2009): find the stair that a pixel lies on, and blend
// with the pixel across the edge by how near it is to the stair's end.
#include "parts/screen.glsl"

#ifndef VERTEX_STAGE
uniform sampler2D base_image;
out vec4 pixel;

const float FAINTEST_EDGE = 0.05;
const float LONGEST_STAIR = 12.0; // pixels each way

vec4 color_at(vec2 offset) {
    return textureLod(base_image, (gl_FragCoord.xy + offset) / vec2(textureSize(base_image, 0)), 0.0);
}

float tone_at(vec2 offset) {
    return sqrt(dot(color_at(offset).rgb, vec3(0.3, 0.55, 0.15)));
}

// Follows the edge until its tone changes. Returns how far that is, and the change.
vec2 stair_end(vec2 on_edge, vec2 along, float contrast) {
    float tone = tone_at(on_edge);
    vec2 end = vec2(0.0);
    while (end.x < LONGEST_STAIR && abs(end.y) < 0.25 * contrast) {
        end.x += end.x < 4.0 ? 1.0 : 2.0;
        end.y = tone_at(on_edge + end.x * along) - tone;
    }
    return vec2(end.x - 0.5, end.y);
}

void main() {
    float middle = tone_at(vec2(0.0));
    vec2 before = vec2(tone_at(vec2(-1.0, 0.0)), tone_at(vec2(0.0, -1.0))) - middle;
    vec2 after = vec2(tone_at(vec2(1.0, 0.0)), tone_at(vec2(0.0, 1.0))) - middle;
    vec2 steepest = max(abs(before), abs(after));
    float contrast = max(steepest.x, steepest.y);
    if (contrast < FAINTEST_EDGE) {
        pixel = color_at(vec2(0.0));
        return;
    }
    // At a stair's corner both axes are steep, and the diagonals tell which way the edge runs.
    float rising = tone_at(vec2(1.0, 1.0)) - tone_at(vec2(-1.0, -1.0));
    float falling = tone_at(vec2(1.0, -1.0)) - tone_at(vec2(-1.0, 1.0));
    vec2 slope = 2.0 * steepest + abs(vec2(rising + falling, rising - falling));
    vec2 across = slope.x > slope.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
    across *= dot(abs(after) - abs(before), across) > 0.0 ? 1.0 : -1.0;

    float step_across = tone_at(across) - middle;
    vec2 one_way = stair_end(0.5 * across, across.yx, contrast);
    vec2 other_way = stair_end(0.5 * across, -across.yx, contrast);
    vec2 nearer = one_way.x < other_way.x ? one_way : other_way;
    float on_stair = nearer.y * step_across > 0.0 ? 0.5 - nearer.x / (one_way.x + other_way.x) : 0.0;
    float standing_out = abs(dot(before + after, vec2(0.25))) / contrast;
    pixel = color_at(across * max(on_stair, 0.4 * smoothstep(0.25, 0.8, standing_out)));
}
#endif
