// Private, and free to change: games include depthfx/ground.glsl.
//
// The point of the ground that a pixel shows, filtered over that pixel. Needs ground_lookup.glsl and ground_march.glsl.

struct dfx_ground_point {
    vec3 position;   // on the dented surface, in the space of the position that was passed in
    vec3 normal;     // with dents, rims and their crumbs
    float dent;      // below the untouched level; negative on a rim
    float packing;   // 0 loose to 1 hard
    float disturbed; // 0 on untouched ground, to 1 in a track
    float occlusion; // the share of the sky's light that arrives
    // The rest is private.
    vec3 base_normal;
    vec2 place;
    float detail;
    float pixel; // its length on the ground, in cells
    float rim;   // the highest nearby; negative with no tracks in reach
};

// Means over a patch of ground.
struct dfx_ground_patch {
    vec3 value; // as dfx_ground_texel gives it
    vec2 slope;
};

// Four bilinear taps, half a texel each way, make a smooth spline, and all lie within one page's border.
dfx_ground_patch dfx_ground_stencil(vec2 place, int level) {
    if (level >= DFX_GROUND_LEVELS) {
        return dfx_ground_patch(vec3(0.0), vec2(0.0));
    }
    float size = float(1 << level);
    vec4 page = dfx_ground_page(place / size, level);
    if (page.x == 0.0) {
        return dfx_ground_patch(vec3(0.0), vec2(0.0));
    }
    vec2 at = dfx_ground_in_atlas(page.x, place / size);
    vec3 a = dfx_ground_texel(at + vec2(-0.5, -0.5), page.y);
    vec3 b = dfx_ground_texel(at + vec2(0.5, -0.5), page.y);
    vec3 c = dfx_ground_texel(at + vec2(-0.5, 0.5), page.y);
    vec3 d = dfx_ground_texel(at + vec2(0.5, 0.5), page.y);
    vec3 along_x = b + d - a - c;
    vec3 along_z = c + d - a - b;
    return dfx_ground_patch((a + b + c + d) * 0.25, vec2(along_x.y - along_x.x, along_z.y - along_z.x) * (0.5 / size));
}

// Two levels, at two places. `spread` is a quarter of what the pixel's long side has beyond its short one.
dfx_ground_patch dfx_ground_filtered(vec2 place, vec2 spread, float detail) {
    int levels = fract(detail) > 0.0 ? 2 : 1;
#ifdef DFX_GROUND_CHEAP
    int places = 1;
#else
    int places = dot(spread, spread) > 0.01 ? 2 : 1;
#endif
    dfx_ground_patch mean = dfx_ground_patch(vec3(0.0), vec2(0.0));
    for (int i = 0; i < levels * places; i++) {
        int coarser = i >= places ? 1 : 0;
        float side = float((places - 1) * (2 * (i & 1) - 1));
        float weight = abs(float(1 - coarser) - fract(detail)) / float(places);
        dfx_ground_patch part = dfx_ground_stencil(place + spread * side, int(detail) + coarser);
        mean.value += part.value * weight;
        mean.slope += part.slope * weight;
    }
    return mean;
}

// Slopes along X and Z, height, and white noise, in a pattern that repeats a whole number of times in 1000 cells.
vec4 dfx_ground_noise(vec2 place, float repeats) {
    return dfx_ground_atlas(fract((place + dfx_ground_constant(2).zw) * (repeats / 1000.0)) * 32.0 + 1.0);
}

// 1 while a pixel is much smaller than that pattern's bumps, and 0 before it could alias.
float dfx_ground_resolved(float pixel, float repeats) {
    return 1.0 - smoothstep(0.7, 3.0, pixel * repeats * 0.032);
}

// Bumps from three sides, so that walls get no streaks: their slope, and in w their height.
vec4 dfx_ground_bumps(vec2 place, float height, vec3 normal, float repeats) {
    vec3 weights = normal * normal;
    vec3 level = dfx_ground_noise(place, repeats).xyz * weights.y;
    if (weights.y > 0.999) {
        return vec4(level.x, 0.0, level.y, level.z);
    }
    vec2 lifted = vec2(height) - dfx_ground_constant(2).zw;
    vec3 facing_x = dfx_ground_noise(vec2(lifted.x, place.y), repeats).xyz * weights.x;
    vec3 facing_z = dfx_ground_noise(vec2(place.x, lifted.y), repeats).xyz * weights.z;
    return vec4(level.x + facing_z.x, facing_x.x + facing_z.y, level.y + facing_x.y, level.z + facing_x.z + facing_z.z);
}

// Crumbs on broken ground, dark in their crevices, and fewer where it is packed flat.
dfx_ground_point dfx_ground_crumble(dfx_ground_point whole, float height) {
    dfx_ground_point point = whole;
    float flat_floor = point.packing * smoothstep(0.7, 0.95, point.normal.y);
    float amount = point.disturbed * dfx_ground_constant(3).w * (1.0 - 0.7 * flat_floor);
    float coarse = amount * 0.3 * dfx_ground_resolved(point.pixel, 43.0);
    if (coarse <= 0.0) {
        return point;
    }
    vec4 bumps = dfx_ground_bumps(point.place, height, point.normal, 43.0) * coarse;
#ifndef DFX_GROUND_CHEAP
    float fine = amount * 0.33 * dfx_ground_resolved(point.pixel, 149.0);
    bumps += dfx_ground_bumps(point.place, height, point.normal, 149.0) * fine;
#endif
    point.normal = normalize(point.normal - bumps.xyz + point.normal * dot(bumps.xyz, point.normal));
    point.occlusion = min(point.occlusion * (1.0 + 0.3 * bumps.w), 1.0);
    return point;
}

// A point below the mean of its surroundings sees less sky. Far away, a dent's mean depth stands in for that.
float dfx_ground_sky(dfx_ground_point point, vec3 value) {
    float hollow = 0.55 * value.x / (value.x + 4.0 / (1.0 + point.detail));
#ifndef DFX_GROUND_CHEAP
    if (point.detail < 2.0) {
        float below = dfx_ground_height(point.place, 3) - (value.y - value.x);
        hollow += max(below, 0.0) * 0.14 * (1.0 - 0.5 * point.detail);
    }
#endif
    return 1.0 / (1.0 + hollow);
}

dfx_ground_point dfx_ground_describe(dfx_ground_point untouched, vec2 spread, float height) {
    dfx_ground_point point = untouched;
    // Looking a little aside frays the edges that the grid of cells would make too clean.
    vec2 aside = vec2(0.0);
#ifndef DFX_GROUND_CHEAP
    if (height != 0.0 && point.pixel < 2.0) {
        float fray = 0.25 * dfx_ground_constant(3).w * dfx_ground_resolved(point.pixel, 47.0);
        aside = dfx_ground_noise(point.place + height * vec2(0.9, -0.7), 47.0).xy * fray;
    }
#endif
    dfx_ground_patch mean = dfx_ground_filtered(point.place + aside, spread, point.detail);
    if (mean.value == vec3(0.0)) {
        return point;
    }
#ifndef DFX_GROUND_CHEAP
    // A wall only a cell or two thick would show the grid as flutes, so it faces the way that a coarser level does.
    float steepness = length(mean.slope);
    float smoothing = smoothstep(0.5, 1.6, steepness) * (1.0 - point.detail);
    if (smoothing > 0.0) {
        vec2 broad = dfx_ground_stencil(point.place, 1).slope;
        mean.slope = mix(mean.slope, broad * (steepness / max(length(broad), 0.5 * steepness)), 0.8 * smoothing);
    }
#endif
    vec3 base = point.base_normal;
    point.normal = normalize(base - vec3(mean.slope.x, 0.0, mean.slope.y) * base.y);
    point.dent = (mean.value.x - mean.value.y) * dfx_ground_cell_size();
    point.packing = mean.value.z;
    point.disturbed = clamp((mean.value.x + 3.0 * mean.value.y) * 1.2 + mean.value.z, 0.0, 1.0);
    point.occlusion = dfx_ground_sky(point, mean.value);
    return dfx_ground_crumble(point, height);
}

// `position` lies on the untouched surface, and moves by `right` and `up` from one pixel to the next. With a zero
// `to_eye` it lies on a surface that is already displaced.
dfx_ground_point dfx_ground_find(vec3 position, vec3 normal, vec3 to_eye, vec3 right, vec3 up) {
    float cells = dfx_ground_constant(0).z;
    vec2 long_side = (dot(right.xz, right.xz) > dot(up.xz, up.xz) ? right.xz : up.xz) * cells;
    float pixel = max(length(long_side), 1e-6);
    float width = abs(right.x * up.z - right.z * up.x) * cells * cells / pixel;
    vec2 place = dfx_ground_place(position);
#ifdef DFX_GROUND_CHEAP
    float detail = dfx_ground_detail(place, max(width, pixel * 0.7));
#else
    float detail = dfx_ground_detail(place, max(width, pixel * 0.45));
#endif
    dfx_ground_point point = dfx_ground_point(position, normal, 0.0, 0.0, 0.0, 1.0, normal, place, detail, pixel, -1.0);
    int level = int(detail);
    if (level >= DFX_GROUND_LEVELS || normal.y <= 0.0) {
        return point;
    }
    vec4 page = dfx_ground_page(place / float(1 << level), level);
    if (page.w <= 0.0) {
        return point;
    }
    point.rim = page.z;
    // A lip that hides what lies behind it is an edge that no filter softens, so parallax fades before that shimmers.
    float parallax = to_eye == vec3(0.0) ? 0.0 : 1.0 - smoothstep(2.5, 9.0, pixel);
    vec2 drift = dfx_ground_drift(to_eye, normal) * parallax;
    float height = 0.0;
    if (parallax == 0.0) {
        height = dfx_ground_height_in(page, place / float(1 << level));
    } else if (page.x > 0.0 || !dfx_ground_is_clear(place, drift * page.z, level)) {
        height = dfx_ground_march(place, drift, page.z, level);
    }
    if (height == 0.0 && page.x == 0.0 && detail == 0.0) {
        return point;
    }
    if (to_eye != vec3(0.0)) {
        vec2 moved = drift * height;
        point.place += moved;
        point.position += vec3(moved.x, height - dot(moved, normal.xz) / normal.y, moved.y) / cells;
    }
    // A wall that faces the eye is not foreshortened as the ground round it is.
    point.pixel = mix(pixel, width, parallax * smoothstep(0.0, 1.5, abs(height)));
    return dfx_ground_describe(point, long_side * (0.25 * ((point.pixel - width) / pixel)), height);
}

// How much of a light from the unit direction `to_light` gets past the walls and rims round a point.
float dfx_ground_shadow(dfx_ground_point point, vec3 to_light) {
    if (point.rim < 0.0) {
        return 1.0;
    }
    vec2 drift = dfx_ground_drift(to_light, point.base_normal);
    // A shadow is found at one place in the pixel, so its level must suit the pixel's long side.
    float detail = min(max(point.detail, log2(point.pixel * 0.9)), float(DFX_GROUND_LEVELS - 1));
#ifdef DFX_GROUND_CHEAP
    return dfx_ground_march_light(point.place, drift, point.rim, int(detail + 0.5));
#else
    float light = 0.0;
    for (int level = int(detail); detail + 1.0 > float(level); level++) {
        light += dfx_ground_march_light(point.place, drift, point.rim, level) * (1.0 - abs(float(level) - detail));
    }
    return light;
#endif
}
