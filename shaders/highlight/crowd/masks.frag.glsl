// The game's copy of the shared image's classes: red where a subject is visible, green where it is hidden.
#include "highlight/crowd/keys.glsl"

uniform usampler2D u_keys;
out vec4 o_masks;

void main() {
    uint bits = value_at(u_keys, ivec2(gl_FragCoord.xy)) & (CLASS_SILHOUETTE | CLASS_HIDDEN);
    o_masks = vec4(bits == CLASS_SILHOUETTE, bits == (CLASS_SILHOUETTE | CLASS_HIDDEN), 0.0, 0.0);
}
