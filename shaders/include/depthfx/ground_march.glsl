// Private, and free to change: games include depthfx/ground.glsl.
//
// Follows rays through the height field: from the eye, and towards a light. Needs ground_lookup.glsl.
//
// Heights count from the untouched surface, so a ray is a place at height 0 and its `drift`: the cells that it moves
// sideways for each cell that it rises. That makes a slope the same as level ground.

#ifdef DFX_GROUND_CHEAP
const int DFX_GROUND_STEPS = 10;
const int DFX_GROUND_REFINEMENTS = 2;
const int DFX_GROUND_SHADOW_STEPS = 4;
const float DFX_GROUND_SHADOW_GROWTH = 2.2;
const float DFX_GROUND_RIM_REACH = 12.0;
#else
const int DFX_GROUND_STEPS = 80;
const int DFX_GROUND_REFINEMENTS = 4;
const int DFX_GROUND_SHADOW_STEPS = 9;
const float DFX_GROUND_SHADOW_GROWTH = 1.3;
const float DFX_GROUND_RIM_REACH = 28.0; // texels; a page knows of rims within 32
#endif

vec2 dfx_ground_drift(vec3 direction, vec3 normal) {
    return direction.xz * normal.y / max(dot(direction, normal), 0.02);
}

// Whether a short line, from a place in an empty page, crosses only empty pages.
bool dfx_ground_is_clear(vec2 place, vec2 travel, int level) {
    vec2 from = place / float(1 << level);
    vec2 to = from + travel / float(1 << level);
    vec2 crossed = abs(floor(to / 32.0) - floor(from / 32.0));
    return crossed.x + crossed.y < 1.5 && dfx_ground_page(to, level).x == 0.0;
}

// The next height below `height` at which to test a ray. Its place and drift are in texels here.
float dfx_ground_step(vec2 texel, vec2 drift, float height) {
#ifdef DFX_GROUND_CHEAP
    // Whole numbers of one stride, so that neighbouring pixels agree.
    float stride = 2.5 / max(length(drift), 0.1);
    float next = (ceil(height / stride - 0.01) - 1.0) * stride;
#else
    // Crests lie on the lines between texel centres. Stopping at each misses none, and does not depend on the eye.
    vec2 along = (0.5 - texel - drift * height) * sign(drift);
    vec2 falls = (floor(along + 0.05) + 1.0 - along) / max(abs(drift), vec2(0.04));
    float next = height - min(falls.x, falls.y);
#endif
    // One step lands on the untouched level. Below it steps grow, to cross the longest groove.
    return height > 0.0 ? max(next, 0.0) : min(next, height * (1.0 + 3.0 / float(DFX_GROUND_STEPS)));
}

// The height at which a ray, coming down, meets the surface. No rim nearby is higher than `rim`.
float dfx_ground_march(vec2 place, vec2 drift, float rim, int level) {
    float size = float(1 << level);
    float upper = min(rim, DFX_GROUND_RIM_REACH * size / max(length(drift), 0.01));
    float upper_gap = upper - dfx_ground_height(place + drift * upper, level);
    if (upper_gap <= 0.0) {
        return upper;
    }
    float lower = upper;
    float lower_gap = upper_gap;
    for (int i = 0; i < DFX_GROUND_STEPS && lower_gap > 0.001; i++) {
        upper = lower;
        upper_gap = lower_gap;
        lower = dfx_ground_step(place / size, drift / size, upper);
        lower_gap = lower - dfx_ground_height(place + drift * lower, level);
    }
    if (lower_gap > -0.001) {
        return lower;
    }
    for (int i = 0; i < DFX_GROUND_REFINEMENTS; i++) {
        float middle = mix(upper, lower, clamp(upper_gap / (upper_gap - lower_gap), 0.2, 0.8));
        float gap = middle - dfx_ground_height(place + drift * middle, level);
        if (gap > 0.0) {
            upper = middle;
            upper_gap = gap;
        } else {
            lower = middle;
            lower_gap = gap;
        }
    }
    return mix(upper, lower, upper_gap / (upper_gap - lower_gap));
}

// How much of a light reaches the surface at a place, with a penumbra that widens with distance.
float dfx_ground_march_light(vec2 place, vec2 drift, float rim, int level) {
    vec2 texel = place / float(1 << level);
    vec4 page = dfx_ground_page(texel, level);
    // Twice the rim's height takes in the penumbra.
    if (page.x == 0.0 && dfx_ground_is_clear(place, drift * (2.0 * rim), level)) {
        return 1.0;
    }
    float height = dfx_ground_height_in(page, texel);
    float unit = float(1 << level) / max(length(drift), 1.0);
    float softness = 0.3 + 0.25 * dfx_ground_constant(3).x;
    float least = 1.0;
    float up = 0.8 * unit;
    for (int i = 0; i < DFX_GROUND_SHADOW_STEPS; i++) {
        float penumbra = up * softness + 0.2 * unit;
        if (height + up - rim > penumbra || least < -1.0) {
            break;
        }
        least = min(least, (height + up - dfx_ground_height(place + drift * up, level)) / penumbra);
        up = up * DFX_GROUND_SHADOW_GROWTH + 0.7 * unit;
    }
    return smoothstep(-1.0, 1.0, least);
}
