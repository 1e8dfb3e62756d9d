// The debug view's left panel: view depth, linear from white at the camera to black at about the farthest thing seen,
// with every other world unit a little darker, and the sky blue. It also clears the right panel.
#include "highlight/slot.glsl"

out vec4 o_color;

// Negative for the sky.
float depth_at(vec2 fraction) {
    vec2 pixel = floor(fraction * vec2(VIEWPORT_SIZE));
    float nearness = scene_at(ivec2(pixel));
    return nearness > 0.0 ? dot(FORWARD, dfx_eye_position(UNPROJECT, pixel + 0.5, nearness)) - LEAST_DEPTH : -1.0;
}

void main() {
    vec2 fraction = gl_FragCoord.xy / vec2(OUTPUT_SIZE.x / 2, OUTPUT_SIZE.y);
    if (fraction.x > 1.0) {
        o_color = vec4(0.04, 0.04, 0.05, 1.0);
        return;
    }
    float farthest = 1.0;
    for (int i = 0; i < 25; i++) {
        farthest = max(farthest, depth_at((vec2(i % 5, i / 5) + 0.5) / 5.0));
    }
    float depth = depth_at(fraction);
    float grey = max(1.0 - 0.8 * depth / farthest, 0.0) * (mod(depth, 2.0) < 1.0 ? 1.0 : 0.92);
    o_color = vec4(depth < 0.0 ? vec3(0.1, 0.2, 0.45) : vec3(grey), 1.0);
}
