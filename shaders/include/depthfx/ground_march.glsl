// Private, and free to change: games include depthfx/ground.glsl.
//
// Follows rays through the height field: from the eye, and towards a light. Needs ground_lookup.glsl.
//
// Heights count from the untouched surface, so a ray is a texel at height 0 and its `drift`: the texels that it moves
// sideways for each cell that it rises. That makes a slope the same as level ground.

#ifdef DFX_GROUND_CHEAP
const int DFX_GROUND_STEPS = 10;
const int DFX_GROUND_SHADOW_STEPS = 4;
const float DFX_GROUND_SHADOW_GROWTH = 2.2;
const float DFX_GROUND_RIM_REACH = 12.0;
#else
const int DFX_GROUND_STEPS = 80;
const int DFX_GROUND_SHADOW_STEPS = 9;
const float DFX_GROUND_SHADOW_GROWTH = 1.3;
const float DFX_GROUND_RIM_REACH = 28.0; // texels; a page knows of rims within 32
#endif

// Of the highest rim, for as far as its shadow could be seen beyond its foot.
const float DFX_GROUND_PENUMBRA = 1.3;

// In cells.
vec2 dfx_ground_drift(vec3 direction, vec3 normal) {
    return direction.xz * (normal.y / max(dot(direction, normal), 0.02));
}

float dfx_ground_longer(vec2 sides) {
    return max(abs(sides.x), abs(sides.y));
}

// Whether a short line crosses only flat ground. `clear` is what dfx_ground_probe said at its start.
bool dfx_ground_is_clear(dfx_ground_page page, vec2 texel, float clear, vec2 travel, int level) {
    float reach = dfx_ground_longer(travel);
    vec2 end = texel + travel;
    vec2 away = abs(end - page.middle);
    if (clear < reach || max(away.x, away.y) <= DFX_GROUND_PAGE_REACH) {
        return clear >= reach;
    }
    return min(away.x, away.y) <= DFX_GROUND_PAGE_REACH && reach < DFX_GROUND_PAGE &&
           dfx_ground_probe(dfx_ground_page_at(end, level), end).y >= reach;
}

struct dfx_ground_hit {
    float height;
    float crest;     // the height at which the ray came nearest to a crest that it passed over
    float crest_gap; // and by how much it missed
};

// Where a gap that was measured at 0, a half and 1 closes. Between two lines of texel centres it is a parabola.
float dfx_ground_root(float upper, float middle, float lower) {
    float bend = 2.0 * (upper + lower) - 4.0 * middle;
    float slope = lower - upper - bend;
    return clamp(2.0 * upper / max(sqrt(max(slope * slope - 4.0 * bend * upper, 0.0)) - slope, 1e-6), 0.0, 1.0);
}

// Where a ray, coming down from the height `top`, meets the surface. `start` is any page of the level.
dfx_ground_hit dfx_ground_march(dfx_ground_page start, vec2 texel, vec2 drift, float top, int level) {
    dfx_ground_page page = start;
    dfx_ground_hit hit = dfx_ground_hit(top, 0.0, 1e6);
    vec2 falls = 1.0 / max(abs(drift), vec2(0.04)); // from one line of texel centres to the next
    float least_fall = min(falls.x, falls.y);
    vec2 speed = abs(drift);
    vec2 phase = (0.5 - texel) * sign(drift) + 1.05;
    float upper = top;
    float upper_gap = 0.0;
    float gap = 0.0;
    for (int i = 0; i <= DFX_GROUND_STEPS; i++) {
        vec2 at = texel + drift * hit.height;
        if (dfx_ground_room(page, at) < 0.0) {
            page = dfx_ground_page_at(at, level);
        }
        vec2 found = dfx_ground_probe(page, at);
        gap = hit.height - found.x;
        if (gap <= 0.001 || i == DFX_GROUND_STEPS) {
            break;
        }
#ifdef DFX_GROUND_CHEAP
        // Whole numbers of one stride, so that neighbouring pixels agree.
        float stride = 2.5 * least_fall;
        float next = (ceil(hit.height / stride - 0.01) - 1.0) * stride;
#else
        if (i > 0 && gap > upper_gap && upper_gap < hit.crest_gap) {
            hit.crest = upper;
            hit.crest_gap = upper_gap;
        }
        // Crests lie on the lines between texel centres. Stopping at each misses none, and does not depend on the eye.
        vec2 along = phase - speed * hit.height;
        vec2 to_lines = (1.05 - fract(along)) * falls;
        float next = hit.height - min(to_lines.x, to_lines.y);
#endif
        upper = hit.height;
        upper_gap = gap;
        // Above the untouched level, flat ground is skipped and one step lands on it. Below, steps grow to cross the
        // longest groove.
        float skipped = min(found.y, dfx_ground_room(page, at)) * least_fall;
        hit.height = upper > 0.0 ? max(min(next, upper - skipped), 0.0)
                                 : min(next, upper * (1.0 + 3.0 / float(DFX_GROUND_STEPS)));
    }
    if (gap < -0.001 && upper_gap > 0.0) {
        vec2 at = texel + drift * (0.5 * (upper + hit.height));
        if (dfx_ground_room(page, at) < 0.0) {
            page = dfx_ground_page_at(at, level);
        }
        float middle_gap = 0.5 * (upper + hit.height) - dfx_ground_probe(page, at).x;
        hit.height = mix(upper, hit.height, dfx_ground_root(upper_gap, middle_gap, gap));
    }
    return hit;
}

// How much of a light reaches the surface at a texel, with a penumbra that widens with distance by `softness`. The
// ray is moved `aside`.
float dfx_ground_march_light(vec2 texel, vec2 aside, vec2 drift, float softness, int level) {
    dfx_ground_page page = dfx_ground_page_at(texel, level);
    float rim = page.rim;
    vec2 start = dfx_ground_probe(page, texel);
    if (rim < 0.0 || dfx_ground_is_clear(page, texel, start.y, drift * (DFX_GROUND_PENUMBRA * rim), level)) {
        return 1.0;
    }
    float size = dfx_ground_texel_size(level);
    float unit = size / max(length(drift) * size, 1.0);
    float least = 1.0;
    float up = 0.8 * unit;
    for (int i = 0; i < DFX_GROUND_SHADOW_STEPS; i++) {
        float penumbra = up * softness + 0.2 * unit;
        if (start.x + up - rim > penumbra || least < -1.0) {
            break;
        }
        vec2 at = texel + aside + drift * up;
        if (dfx_ground_room(page, at) < 0.0) {
            page = dfx_ground_page_at(at, level);
        }
        least = min(least, (start.x + up - dfx_ground_probe(page, at).x) / penumbra);
        up = up * DFX_GROUND_SHADOW_GROWTH + 0.7 * unit;
    }
    return smoothstep(-1.0, 1.0, least);
}
