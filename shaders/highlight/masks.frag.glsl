// The game's copy of the classes: red where a subject is visible, green where it is hidden.
#include "highlight/slot.glsl"

out vec4 o_masks;

void main() {
    uint bits = class_at(ivec2(gl_FragCoord.xy)) & (CLASS_SILHOUETTE | CLASS_HIDDEN);
    o_masks = vec4(bits == CLASS_SILHOUETTE, bits == (CLASS_SILHOUETTE | CLASS_HIDDEN), 0.0, 0.0);
}
