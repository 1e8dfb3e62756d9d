#include "highlight/paint.glsl"
#include "highlight/smoothed.glsl"

bool takes_line(uint bits) {
    const uint BOTH = CLASS_SILHOUETTE | CLASS_COVERED;
    return (bits & (BOTH | EDGE_OF_FILL)) == BOTH && bits >= 16u;
}

// All that the pixel's own byte tells: the body, the fill, and the line's inner edge.
mark own_mark(uint bits, bool has_line) {
    bool on_body = (bits & CLASS_SILHOUETTE) != 0u;
    mark found = mark(on_body, on_body && (bits & CLASS_HIDDEN) != 0u, 0, SHARE_STEPS, 0, 0);
    int beyond = share_beyond(inset_of(bits));
    bool of_fill = (bits & EDGE_OF_FILL) != 0u;
    found.fill_share = found.hidden ? SHARE_STEPS - beyond : of_fill ? beyond : 0;
    // A line in two tones needs all its pixels whole to stand out.
    found.line_share -= (FLAGS & (DFX_SLOT_CONTRAST | DFX_SLOT_FILL)) == DFX_SLOT_CONTRAST ? 0 : found.fill_share;
    if (has_line && takes_line(bits)) {
        add_inner_line(found, inset_of(bits));
    }
    found.fill_share = (FLAGS & DFX_SLOT_FILL) != 0 ? found.fill_share : 0;
    return found;
}
