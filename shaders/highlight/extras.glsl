// What a rich subject has beyond its slot. `sizes` is the slot's texel of that name.
#include "highlight/paint.glsl"

uniform sampler2D u_extras;

bool is_rich(int flags) {
    return RICH && (flags & DFX_SLOT_RICH) != 0;
}

vec4 extra_texel(vec4 sizes, int texel) {
    return texelFetch(u_extras, in_table(int(sizes.z), texel), 0);
}

vec4 inner_glow_color(vec4 sizes, bool hidden) {
    return extra_texel(sizes, hidden ? DFX_EXTRA_HIDDEN_INNER_GLOW : DFX_EXTRA_INNER_GLOW);
}

// How much of a pixel beside the body its overlay and inner glow cover. They reach half a pixel beyond the silhouette,
// which smooths their edge and leaves no fringe of the subject under MSAA.
float skirt_coverage(int flags, vec4 sizes, mark found) {
    if (!is_rich(flags) || found.on_body || found.distance_steps == 0) {
        return 0.0;
    }
    float alpha =
        inner_glow_color(sizes, found.hidden).a + (found.hidden ? 0.0 : extra_texel(sizes, DFX_EXTRA_OVERLAY).a);
    return alpha > 0.0 ? clamp(1.5 - mark_distance(found), 0.0, 1.0) : 0.0;
}

// Is this a line's mark in the gap before the line, where it has nothing to paint?
bool lies_in_gap(int flags, vec4 sizes, mark found) {
    return is_rich(flags) && !found.on_body && found.fill_share == 0 &&
           mark_distance(found) <= extra_texel(sizes, DFX_EXTRA_SIZES).x && skirt_coverage(flags, sizes, found) == 0.0;
}
