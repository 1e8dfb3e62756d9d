// The colours of fill and outline. No bindings. Colours are linear with straight alpha, lengths are pixels, and
// `pixel` is a pixel's centre counted from the viewport's top left corner.
#include "depthfx/color.glsl"
#include "depthfx/constants.glsl"

// Two tones 9:1 apart leave no wall within 3:1 of both. With black as the other, a tone needs a luminance of 0.4;
// with white, at most 0.066. The first tone is the colour, moved no further than that; `second` mixes in the other.
vec3 dfx_contrast_tone(vec3 color, float second) {
    vec3 shown = min(color, vec3(1.0));
    float luminance = dfx_luminance(shown);
    if (luminance < 0.14) {
        return mix(shown * min(1.0, 0.062 / max(luminance, 1e-6)), vec3(1.0), second);
    }
    vec3 light = luminance < 0.42 ? mix(shown, vec3(1.0), (0.42 - luminance) / (1.0 - luminance)) : color;
    return light * (1.0 - second);
}

// 0 and 1 in diagonal bands, each `band` pixels long in a row.
float dfx_bands(vec2 pixel, float band) {
    return mod(floor((pixel.x + pixel.y - 0.5) / band), 2.0);
}

vec4 dfx_fill_color(vec4 color, int pattern, float cell_size, bool contrast, vec2 pixel) {
    vec2 cell = floor(pixel / cell_size);
    bool shown = mod(cell.x + cell.y, 2.0) < 0.5;
    float second = mod(cell.y, 2.0);
    if (pattern == DFX_PATTERN_SOLID) {
        shown = true;
    } else if (pattern == DFX_PATTERN_STRIPES) {
        shown = dfx_bands(pixel, cell_size) < 0.5;
        second = dfx_bands(pixel, 2.0 * cell_size);
    } else if (pattern == DFX_PATTERN_DOTS) {
        shown = shown && length(pixel / cell_size - cell - 0.5) <= 0.5;
    }
    if (contrast) {
        // Small cells take turns; a large one could be all that a subject shows, so it carries both tones.
        bool hatched = pattern == DFX_PATTERN_SOLID || cell_size > 6.0;
        color.rgb = dfx_contrast_tone(color.rgb, hatched ? dfx_bands(vec2(pixel.x, -pixel.y), 2.0) : second);
    }
    return shown ? color : vec4(0.0);
}

// How much of a pixel the line covers. `seed_distance` is from its centre to that of the nearest silhouette pixel.
float dfx_line_coverage(float width, float seed_distance) {
    return clamp(width + 1.0 - seed_distance, 0.0, 1.0);
}

vec4 dfx_line_color(vec4 color, float width, float glow, bool contrast, vec2 pixel, float seed_distance) {
    float coverage = dfx_line_coverage(width, seed_distance);
    if (contrast && seed_distance < 1.5) {
        coverage = max(coverage, min(width, 1.0)); // a thin line's soft edges alone would not stand out
    }
    float fade = glow > 0.0 ? clamp((width + glow + 1.0 - seed_distance) / (glow + 0.5), 0.0, 1.0) : 0.0;
    float halo = 0.6 * fade * fade * fade * (1.0 - coverage);
    if (contrast) {
        // A line too thin for an inner and an outer tone is dashed.
        float second = width < 3.0 ? dfx_bands(vec2(pixel.x + 0.4 * pixel.y, 0.0), 3.0)
                                   : smoothstep(0.1, 0.5, seed_distance - 0.5 * width);
        color.rgb = mix(color.rgb, dfx_contrast_tone(color.rgb, second), coverage / max(coverage + halo, 1e-6));
    }
    color.a *= coverage + halo;
    return color;
}

// The same for a line that begins `gap` pixels from the silhouette. `reach` counts the gap and the width.
vec4 dfx_gapped_line_color(vec4 color, float gap, float reach, float glow, bool contrast, vec2 pixel,
                           float seed_distance) {
    vec4 line = dfx_line_color(color, reach - gap, glow, contrast, pixel, seed_distance - gap);
    line.a *= gap > 0.0 ? clamp(seed_distance - gap, 0.0, 1.0) : 1.0;
    return line;
}

// The strength of an inner glow, this far inside the silhouette's edge.
float dfx_inner_glow(float width, float edge_distance) {
    float fade = clamp(1.0 - edge_distance / width, 0.0, 1.0);
    return fade * fade;
}
