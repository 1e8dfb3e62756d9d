// The debug view's right panel: each slot hatched in magenta, with its subject green where visible, red where hidden,
// blue where buried and yellow where blocked. A slot that is all hatching got no depth from the game's draws.
#include "highlight/slot.glsl"

out vec4 o_color;

void main() {
    vec2 in_panel = gl_FragCoord.xy - vec2(OUTPUT_SIZE.x / 2, 0.0);
    uint bits = class_at(ivec2(in_panel * panel_scale()) - SHIFT);
    bool hidden = (bits & CLASS_HIDDEN) != 0u;
    vec3 color = mod(in_panel.x + in_panel.y, 8.0) < 2.0 ? vec3(0.6, 0.1, 0.6) : vec3(0.2, 0.05, 0.2);
    if ((bits & CLASS_SILHOUETTE) != 0u) {
        color = hidden ? vec3(1.0, 0.2, 0.2) : vec3(0.2, 1.0, 0.2);
    } else if (bits != 0u) {
        color = hidden ? vec3(1.0, 1.0, 0.2) : vec3(0.2, 0.4, 1.0);
    }
    o_color = vec4(color, 1.0);
}
