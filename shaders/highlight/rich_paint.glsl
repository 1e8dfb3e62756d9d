// The colour of a mark of any subject, rich or not.
#include "highlight/extras.glsl"

uniform sampler2D u_pattern_0;
uniform sampler2D u_pattern_1;
uniform sampler2D u_pattern_2;
uniform sampler2D u_pattern_3;

vec4 sample_cell(sampler2D image, vec2 at, float size) {
    vec2 texels = vec2(textureSize(image, 0));
    return textureLod(image, fract(at / size), log2(max(texels.x, texels.y) / size));
}

vec4 texture_color(int number, vec2 at, float size) {
    vec4 color = number == 0   ? sample_cell(u_pattern_0, at, size)
                 : number == 1 ? sample_cell(u_pattern_1, at, size)
                 : number == 2 ? sample_cell(u_pattern_2, at, size)
                               : sample_cell(u_pattern_3, at, size);
    return vec4(SRGB_TARGET ? dfx_srgb_to_linear(color.rgb) : color.rgb, color.a);
}

// `first` is the first of the two texels of a dfx_laid_pattern.
vec4 paint_pattern(vec4 sizes, int first, vec4 color, bool contrast, vec2 pixel) {
    vec4 laid = extra_texel(sizes, first);
    vec4 kind = extra_texel(sizes, first + 1);
    mat2 turn = mat2(laid.x, laid.y, -laid.y, laid.x);
    vec2 at = turn * pixel + laid.zw;
    if (int(kind.x) == DFX_PATTERN_TEXTURE) {
        color *= texture_color(int(kind.z), at, kind.y);
        return premultiplied(dfx_fill_color(color, DFX_PATTERN_SOLID, 1.0, contrast, pixel));
    }
    // The two tones of contrast would blend into one, so they are laid on afterwards.
    bool is_smoothed = kind.w > 0.0;
    vec4 shown = dfx_fill_color(color, is_smoothed ? DFX_PATTERN_SOLID : int(kind.x), kind.y, contrast,
                                is_smoothed ? pixel : at);
    if (is_smoothed) {
        float taps = 0.0;
        for (int i = 0; i < 8; i++) {
            vec2 tap = (vec2(i, i * 3 & 7) - 3.5) / 8.0;
            taps += dfx_fill_color(vec4(1.0), int(kind.x), kind.y, false, at + tap).a;
        }
        shown.a *= taps / 8.0;
    }
    return premultiplied(shown);
}

// From the bottom: overlay and fill, the inner glow, the line.
vec4 paint_rich(int slot, bool contrast, vec4 sizes, mark found, vec2 pixel) {
    vec4 line = vec4(0.0);
    if (found.distance_steps > 0) {
        line =
            premultiplied(dfx_gapped_line_color(line_color(slot, found.hidden), extra_texel(sizes, DFX_EXTRA_SIZES).x,
                                                sizes.x, sizes.y, contrast, pixel, mark_distance(found))) *
            (float(found.line_share) / float(SHARE_STEPS));
    }
    float filled = float(found.fill_share) / float(SHARE_STEPS);
    vec4 color = vec4(0.0);
    if (filled > 0.0) {
        color =
            filled * paint_pattern(sizes, DFX_EXTRA_FILL_PATTERN, slot_texel(slot, DFX_TEXEL_FILL), contrast, pixel);
    }
    float tinted = found.tint > 0 ? 1.0 : skirt_coverage(DFX_SLOT_RICH, sizes, found);
    if (tinted > 0.0) {
        if (!found.hidden) {
            color +=
                tinted * (1.0 - filled) * (1.0 - line.a) *
                paint_pattern(sizes, DFX_EXTRA_OVERLAY_PATTERN, extra_texel(sizes, DFX_EXTRA_OVERLAY), false, pixel);
        }
        vec4 glow = premultiplied(inner_glow_color(sizes, found.hidden)) *
                    (found.tint > 0 ? float(found.tint - 1) / GLOW_STEPS : tinted);
        color = glow * (1.0 - line.a) + color * (1.0 - glow.a);
    }
    return line + color;
}

vec4 paint_any(int slot, vec4 sizes, mark found, ivec2 pixel) {
    int flags = slot_flags(slot);
    return is_rich(flags) ? paint_rich(slot, (flags & DFX_SLOT_CONTRAST) != 0, sizes, found, from_top_left(pixel))
                          : paint(slot, flags, sizes, found, pixel);
}
