// Finds the classes of four pixels of a column, a byte each. Whoever includes this first defines is_drawn, as for
// dither.glsl, for the subject at hand.
#include "highlight/dither.glsl"

flat in int v_fades; // the quad's subject looks dithered

const uint VISIBLE_CLASS = CLASS_COVERED | CLASS_SILHOUETTE;

// 1 in the byte of each row where this holds.
uint row_bytes(bvec4 rows) {
    uvec4 bytes = uvec4(rows) << uvec4(0u, 8u, 16u, 24u);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

int lowest_row(uint bytes) {
    return (bytes & 0xFFFFu) != 0u ? int((bytes & 1u) == 0u) : 2 + int((bytes & 0x10000u) == 0u);
}

// One verdict for all four rows: does a smooth surface, well in front of the subject, cover them and a pixel round?
bool is_plainly_hidden(ivec2 first, vec4 scene, float nearest) {
    vec4 corners = vec4(scene_at(first + ivec2(-1, -1)), scene_at(first + ivec2(1, -1)), scene_at(first + ivec2(-1, 4)),
                        scene_at(first + ivec2(1, 4)));
    vec4 lows = min(scene, corners);
    vec4 highs = max(scene, corners);
    float farthest = min(min(lows.x, lows.y), min(lows.z, lows.w));
    float spread = max(max(highs.x, highs.y), max(highs.z, highs.w)) - farthest;
    if (farthest - nearest <= 2.0 * spread + 16.0 * dfx_nearness_step(farthest, ENCODING)) {
        return false;
    }
    vec2 slope = vec2(dot(corners, vec4(-0.25, 0.25, -0.25, 0.25)), dot(corners, vec4(-0.1, -0.1, 0.1, 0.1)));
    // Twice the gap leaves room for the rough slope.
    return dfx_plainly_hides(dfx_surface_from(UNPROJECT, first, farthest, slope),
                             dfx_eye_position(UNPROJECT, dfx_centre(first), nearest),
                             2.0 * slot_texel(g_slot, DFX_TEXEL_SIZES).w);
}

// The classes of the rows that need no closer look. `own` has the rows of the subject at hand, and `covered` all.
uint plain_classes(ivec2 first, vec4 nearness, uint own, uint covered) {
    if (HAS_BLOCKERS) {
        return 0u;
    }
    vec4 scene = vec4(scene_at(first), scene_at(first + ivec2(0, 1)), scene_at(first + ivec2(0, 2)),
                      scene_at(first + ivec2(0, 3)));
    float tolerance = LOG_DEPTH ? 0.0 : DFX_ROUNDING_STEPS * ENCODING.w;
    uint visible = covered & row_bytes(lessThanEqual(scene - nearness, vec4(tolerance)));
    if (visible == 0u && own != 0u && !SCALED_DEPTH &&
        is_plainly_hidden(first, scene, max(max(nearness.x, nearness.y), max(nearness.z, nearness.w)))) {
        return own * (VISIBLE_CLASS | CLASS_HIDDEN);
    }
    return visible * VISIBLE_CLASS;
}

// The area from which an empty rectangle round here is a real gap in the subject at hand; 0 where it has no holes.
int find_least_gap(ivec2 first, uint own) {
    uint empty = EACH_BYTE - own;
    bool has_holes = v_fades != 0 && empty != 0u;
    for (uint runs = empty & ~(empty << 8); runs != 0u && !has_holes; runs &= runs - 1u) {
        has_holes = is_pinhole(first + ivec2(0, lowest_row(runs)));
    }
    return has_holes ? least_real_gap(first + ivec2(0, 2), v_fades != 0) : 0;
}

// A hole takes the nearness of a drawn pixel beside it, and its class too where the scene might show the subject.
ivec2 stand_in(ivec2 hole, ivec2 drawn, float nearness) {
    float scene = scene_at(hole);
    return scene > nearness && scene <= dfx_subject_limits().y ? drawn : hole;
}
