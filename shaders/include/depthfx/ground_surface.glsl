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
    float cover;     // 1 where the layer hides the hard ground, to 0 where that is bare
    float sand;      // the layer's share of sand here
    float mud;       // and of mud; the rest is snow
    // The rest is private.
    vec3 drawn;       // the position on the mesh
    vec3 base_normal; // the untouched surface's, in the field's axes
    vec2 place;
    int storey;
    float detail;
    float pixel; // its length on the ground, in cells
    float rim;   // the highest nearby; negative with no tracks in reach
    vec3 clear;  // the place from the middle of its finest page, and the cells of that page that are flat each way
    float sunk;  // world units below the untouched surface, along its normal
    vec3 crest;  // the place of a lip in front, and the share of the pixel that it covers
};

dfx_ground_point dfx_ground_untouched(vec3 position, vec3 normal) {
    return dfx_ground_point(position, normal, 0.0, 0.0, 0.0, 1.0, 1.0, dfx_ground_constant(3).y,
                            dfx_ground_constant(3).z, position, dfx_ground_to_field(normal), dfx_ground_place(position),
                            0, 0.0, 1.0, -1.0, vec3(0.0), 0.0, vec3(0.0));
}

// The shares of snow, sand and mud.
vec3 dfx_ground_shares(dfx_ground_point point) {
    return vec3(1.0 - point.sand - point.mud, point.sand, point.mud);
}

float dfx_ground_crumbliness(dfx_ground_point point) {
    return 1.0 - 0.45 * point.sand - 0.4 * point.mud;
}

// Four bilinear taps, half a texel each way, make a smooth spline, and all lie within one page's border.
dfx_ground_patch dfx_ground_stencil(vec2 place, int level) {
    if ((level & 7) >= DFX_CACHE_LEVELS) {
        return dfx_ground_patch(vec3(0.0), vec2(0.0));
    }
    float size = dfx_ground_texel_size(level);
    dfx_ground_page page = dfx_ground_page_at(place / size, level);
    if (page.slot == 0.0) {
        return dfx_ground_patch(vec3(0.0), vec2(0.0));
    }
    vec2 at = dfx_ground_in_atlas(page, place / size);
    vec3 a = dfx_ground_decode(dfx_ground_atlas(at + vec2(-0.5, -0.5)), page.fallen);
    vec3 b = dfx_ground_decode(dfx_ground_atlas(at + vec2(0.5, -0.5)), page.fallen);
    vec3 c = dfx_ground_decode(dfx_ground_atlas(at + vec2(-0.5, 0.5)), page.fallen);
    vec3 d = dfx_ground_decode(dfx_ground_atlas(at + vec2(0.5, 0.5)), page.fallen);
    vec3 along_x = b + d - a - c;
    vec3 along_z = c + d - a - b;
    return dfx_ground_patch((a + b + c + d) * 0.25, vec2(along_x.y - along_x.x, along_z.y - along_z.x) * (0.5 / size));
}

// Two levels, at two places. `spread` is a quarter of what the pixel's long side has beyond its short one.
dfx_ground_patch dfx_ground_filtered(vec2 place, vec2 spread, int storey, float detail) {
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
        dfx_ground_patch part = dfx_ground_stencil(place + spread * side, 8 * storey + int(detail) + coarser);
        mean.value += part.value * weight;
        mean.slope += part.slope * weight;
    }
    return mean;
}

// Slopes along X and Z, height, and white noise, in a pattern that repeats a whole number of times in 1000 cells.
vec4 dfx_ground_noise(vec2 place, float repeats) {
    return dfx_ground_atlas(
        fract((place + dfx_ground_constant(2).zw) * (repeats / float(DFX_NOISE_PERIOD))) * DFX_GROUND_PAGE + 1.0);
}

// 1 while a pixel is much smaller than that pattern's bumps, and 0 before it could alias.
float dfx_ground_resolved(float pixel, float repeats) {
    return 1.0 - smoothstep(0.7, 3.0, pixel * repeats * 0.032);
}

// Bumps from three sides, so that walls get no streaks: their slope, and in w their height.
vec4 dfx_ground_bumps(vec2 place, float height, vec3 normal, float repeats) {
    vec3 weights = normal * normal;
    weights = weights * weights / dot(weights, weights);
    vec3 level = dfx_ground_noise(place, repeats).xyz * weights.y;
    if (weights.y > 0.999) {
        return vec4(level.x, 0.0, level.y, level.z);
    }
    // Each side reads the pattern turned another way, or they would add up to ribs on a slope.
    vec2 across = place + dfx_ground_constant(2).zw;
    vec3 facing_x = dfx_ground_noise(vec2(across.y, height) - dfx_ground_constant(2).zw, repeats).xyz * weights.x;
    vec3 facing_z = dfx_ground_noise(vec2(height, across.x) - dfx_ground_constant(2).zw, repeats).xyz * weights.z;
    return vec4(level.x + facing_z.y, facing_x.y + facing_z.x, level.y + facing_x.x, level.z + facing_x.z + facing_z.z);
}

// Crumbs on broken ground, dark in their crevices, and fewer where it is packed flat. The normal is the field's here.
dfx_ground_point dfx_ground_crumble(dfx_ground_point whole, float height) {
    dfx_ground_point point = whole;
    float flat_floor = point.packing * smoothstep(0.7, 0.95, point.normal.y);
    float amount = point.disturbed * dfx_ground_crumbliness(point) * (1.0 - 0.7 * flat_floor);
    float coarse = amount * 0.3 * dfx_ground_resolved(point.pixel, 43.0);
    if (coarse <= 0.0) {
        return point;
    }
    vec4 bumps = dfx_ground_bumps(point.place, height, point.normal, 43.0) * coarse;
#ifndef DFX_GROUND_CHEAP
    float fine = amount * 0.33 * dfx_ground_resolved(point.pixel, 149.0);
    if (fine > 0.0) {
        bumps += dfx_ground_bumps(point.place, height, point.normal, 149.0) * fine;
    }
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
        float below = dfx_ground_height(point.place, 8 * point.storey + 3) - (value.y - value.x);
        hollow += max(below, 0.0) * 0.14 * (1.0 - 0.5 * point.detail);
    }
#endif
    return 1.0 / (1.0 + hollow);
}

// The tracks at a point whose surface lies `height` cells up. Its normal comes back in the field's axes.
dfx_ground_point dfx_ground_describe(dfx_ground_point untouched, vec2 spread, float height) {
    dfx_ground_point point = untouched;
    // Looking a little aside frays the edges that the grid of cells would make too clean.
    vec2 aside = vec2(0.0);
#ifndef DFX_GROUND_CHEAP
    if (height != 0.0 && point.pixel < 2.0) {
        float fray = 0.25 * dfx_ground_crumbliness(point) * dfx_ground_resolved(point.pixel, 47.0);
        aside = dfx_ground_noise(point.place + height * vec2(0.9, -0.7), 47.0).xy * fray;
    }
#endif
    dfx_ground_patch mean = dfx_ground_filtered(point.place + aside, spread, point.storey, point.detail);
    if (mean.value == vec3(0.0)) {
        return point;
    }
#ifndef DFX_GROUND_CHEAP
    // A wall only a cell or two thick would show the grid as flutes, so it faces the way that a coarser level does.
    float steepness = length(mean.slope);
    float smoothing = smoothstep(0.5, 1.6, steepness) * (1.0 - point.detail);
    if (smoothing > 0.0) {
        vec2 broad = dfx_ground_stencil(point.place, 8 * point.storey + 1).slope;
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

// A lip is an edge within one triangle, which MSAA cannot smooth. So a ray that only just clears one, at `place`, takes
// on a share of its look.
dfx_ground_point dfx_ground_soften(dfx_ground_point behind, vec2 place, float share) {
    dfx_ground_point point = behind;
    dfx_ground_patch lip = dfx_ground_stencil(place, 8 * point.storey + int(point.detail));
    vec3 normal = normalize(point.base_normal - vec3(lip.slope.x, 0.0, lip.slope.y) * point.base_normal.y);
    point.normal = normalize(mix(point.normal, normal, share));
    point.packing = mix(point.packing, lip.value.z, share);
    point.occlusion = mix(point.occlusion, 1.0 / (1.0 + 0.15 * lip.value.x), share);
    point.crest = vec3(place, share);
    return point;
}

// Follows the eye's ray from a point of the untouched surface. `footprint` holds the pixel's long side, its width on
// the ground, and its width across the ray. The normal is the field's here.
dfx_ground_point dfx_ground_follow(dfx_ground_point untouched, vec3 to_eye, vec4 footprint) {
    dfx_ground_point point = untouched;
    int level = 8 * point.storey + int(point.detail);
    float size = dfx_ground_texel_size(level);
    vec2 texel = point.place / size;
    dfx_ground_page page = dfx_ground_page_at(texel, level);
    if (page.rim < 0.0) {
        return point;
    }
    point.rim = page.rim;
    // Far off, a lip hides less than a pixel, and the filter must see all that lies behind it.
    float pixel = point.pixel;
    float parallax = to_eye == vec3(0.0) ? 0.0 : 1.0 - smoothstep(2.5, 9.0, pixel);
    vec2 drift = dfx_ground_drift(to_eye, point.base_normal) * (parallax / size);
    float highest = DFX_GROUND_RIM_REACH / max(dfx_ground_longer(drift), 0.01);
    vec2 found = dfx_ground_probe(page, texel);
    dfx_ground_hit hit = dfx_ground_hit(found.x, 0.0, 1e6);
    if (dfx_ground_is_clear(page, texel, found.y, drift * min(page.rim, highest), level)) {
        // The filter reaches further when it blends two levels or two places.
        bool is_sharp = point.detail == 0.0 && pixel - footprint.z < 0.4;
        point.clear = vec3(texel - page.middle, pixel < 1.0 && point.detail == 0.0 ? found.y : 0.0);
        if (is_sharp ? found.y >= 0.5 : min(found.y, dfx_ground_room(page, texel)) >= 4.0) {
            return point;
        }
    } else if (parallax > 0.0) {
        // Where there is no rim, the ray must still start high enough to pass over a lip.
        hit = dfx_ground_march(page, texel, drift, min(max(page.rim, 2.0 * footprint.w), highest), level);
    }
    if (to_eye != vec3(0.0)) {
        vec2 moved = drift * (size * hit.height);
        float rise = hit.height - dot(moved, point.base_normal.xz) / point.base_normal.y;
        point.place += moved;
        point.sunk = max(-hit.height, 0.0) * point.base_normal.y * dfx_ground_cell_size();
        point.position += dfx_ground_to_world(vec3(moved.x, rise, moved.y)) * dfx_ground_cell_size();
    }
    // A wall that faces the eye is not foreshortened as the ground round it is.
    point.pixel = mix(pixel, footprint.z, parallax * smoothstep(0.0, 1.5, abs(hit.height)));
    point = dfx_ground_describe(point, footprint.xy * (0.25 * ((point.pixel - footprint.z) / pixel)), hit.height);
    // On a wall that the ray only grazes, what it cleared and what it met are one surface.
    float apart = (hit.crest - hit.height) * (1.0 + dfx_ground_longer(drift));
    if (hit.crest_gap < 2.0 * footprint.w && apart > 2.0) {
        float share = max(1.0 - hit.crest_gap * max(length(to_eye.xz), 0.5) / footprint.w, 0.0);
        share *= parallax * smoothstep(2.0, 4.0, apart);
        point = dfx_ground_soften(point, untouched.place + drift * (size * hit.crest), share);
    }
    return point;
}

// Thin snow lies in patches, and so does what is left under a boot.
float dfx_ground_cover(dfx_ground_point point, float thickness) {
    float thin = min(0.9, 0.4 * dfx_ground_constant(3).x);
    float dent = point.dent * dfx_ground_constant(0).z;
    float left = (thickness - dent) / (thin + 0.2 * min(point.detail, 2.0) * clamp(dent, 0.0, thickness));
    if (left >= 2.0) {
        return 1.0;
    }
    float patches = dfx_ground_noise(point.place, 19.0).z * dfx_ground_resolved(point.pixel, 19.0);
    patches += dfx_ground_noise(point.place, 71.0).z * (0.7 * dfx_ground_resolved(point.pixel, 71.0));
    float lying = left + clamp(patches, -1.0, 1.0) * min(left + 0.35 * point.packing, 0.9);
    return mix(smoothstep(0.1, 1.0, lying), 1.0, point.crest.z);
}

// Where snow meets mud, each keeps to patches of its own.
vec2 dfx_ground_mottle(dfx_ground_point point, vec2 shares) {
    vec3 mixed = vec3(max(1.0 - shares.x - shares.y, 0.0), shares);
    if (max(mixed.x, max(mixed.y, mixed.z)) > 0.998) {
        return shares;
    }
    vec3 patches = dfx_ground_noise(point.place, 3.0).zxy * dfx_ground_resolved(point.pixel, 3.0);
    patches += dfx_ground_noise(point.place, 17.0).zxy * (0.5 * dfx_ground_resolved(point.pixel, 17.0));
    mixed *= exp2(patches);
    mixed *= mixed * mixed;
    return mixed.yz / (mixed.x + mixed.y + mixed.z);
}

// The pixel's long side on the ground, its width there, and its width across the ray: all in cells.
vec4 dfx_ground_footprint(vec3 to_eye, vec3 right, vec3 up) {
    vec2 first = dfx_ground_to_field(right).xz * dfx_ground_constant(0).z;
    vec2 second = dfx_ground_to_field(up).xz * dfx_ground_constant(0).z;
    vec2 long_side = dot(first, first) > dot(second, second) ? first : second;
    float width = abs(first.x * second.y - first.y * second.x) / max(length(long_side), 1e-6);
    return vec4(long_side, width, max(length(up - to_eye * dot(up, to_eye)) * dfx_ground_constant(0).z, 1e-6));
}

// A point of the untouched surface, with the layer's own slope and make-up. The normal is the field's here.
dfx_ground_point dfx_ground_begin(vec3 position, vec3 normal, float pixel, float width, out float thickness) {
    dfx_ground_point point = dfx_ground_untouched(position, normal);
    point.pixel = pixel;
#ifdef DFX_GROUND_CHEAP
    point.detail = dfx_ground_detail(point.place, max(width, pixel * 0.7));
#else
    point.detail = dfx_ground_detail(point.place, max(width, pixel * 0.5));
#endif
    thickness = dfx_ground_constant(3).x;
    if (dfx_ground_varies()) {
        point.storey = dfx_ground_storey(position, point.place);
        dfx_ground_patch layer = dfx_ground_layer(point.place, point.storey, pixel);
        vec2 shares = dfx_ground_mottle(point, layer.value.yz);
        vec3 base = point.base_normal;
        thickness = layer.value.x;
        point.sand = shares.x;
        point.mud = shares.y;
        point.base_normal = normalize(base - vec3(layer.slope.x, 0.0, layer.slope.y) * max(base.y, 0.0));
    }
    point.normal = point.base_normal;
    return point;
}

// `position` lies on the untouched surface, and moves by `right` and `up` from one pixel to the next. With a zero
// `to_eye` it lies on a surface that is already displaced.
dfx_ground_point dfx_ground_find(vec3 position, vec3 normal, vec3 to_eye, vec3 right, vec3 up) {
    vec4 footprint = dfx_ground_footprint(to_eye, right, up);
    float thickness;
    dfx_ground_point point =
        dfx_ground_begin(position, normal, max(length(footprint.xy), 1e-6), footprint.z, thickness);
    if (point.detail < float(DFX_CACHE_LEVELS) && point.base_normal.y > 0.01) {
        point = dfx_ground_follow(point, dfx_ground_to_field(to_eye), footprint);
    }
    point.normal = dfx_ground_to_world(point.normal);
    point.cover = dfx_ground_cover(point, thickness);
    return point;
}

// How much of a light from the unit direction `to_light` gets past the walls and rims round a point.
float dfx_ground_shadow(dfx_ground_point point, vec3 to_light) {
    vec2 drift = dfx_ground_drift(dfx_ground_to_field(to_light), point.base_normal);
    vec2 reach = drift * (DFX_GROUND_PENUMBRA * point.rim);
    if (point.rim < 0.0 ||
        (dfx_ground_longer(reach) < point.clear.z && dfx_ground_longer(point.clear.xy + reach) <= 16.5)) {
        return 1.0;
    }
    // On a wall the ray starts a little way out, or a raking light would pick out the steps of the grid.
    vec2 aside = dfx_ground_to_field(point.normal).xz - point.base_normal.xz;
    aside *= 1.5 * length(aside);
    float softness = 0.55 - 0.25 * (point.sand + point.mud);
    // A shadow is found at one place in the pixel, so its level must suit the pixel's long side.
    float detail = min(max(point.detail, log2(point.pixel * 0.9)), float(DFX_CACHE_LEVELS - 1));
#ifdef DFX_GROUND_CHEAP
    detail = floor(detail + 0.5);
#endif
    // Two levels, and the lip.
    vec3 weights = vec3(vec2(1.0 - fract(detail), fract(detail)) * (1.0 - point.crest.z), point.crest.z);
    int count = weights.z > 0.0 ? 3 : (weights.y > 0.0 ? 2 : 1);
    float light = 0.0;
    for (int i = 0; i < count; i++) {
        int level = 8 * point.storey + min(int(detail) + (i & 1), DFX_CACHE_LEVELS - 1);
        float size = dfx_ground_texel_size(level);
        vec4 start = i == 2 ? vec4(point.crest.xy / size, 0.0, 0.0) : vec4(point.place / size, aside);
        if (weights.x > 0.0) {
            light += dfx_ground_march_light(start.xy, start.zw, drift / size, softness, level) * weights.x;
        }
        weights = weights.yzx;
    }
    return light;
}

// Where a ray from the point to a light comes out of its dent, and so clears the untouched top in a shadow map.
vec3 dfx_ground_shadow_position(dfx_ground_point point, vec3 to_light) {
    return point.position + to_light * (point.sunk / max(dot(dfx_ground_to_field(to_light), point.base_normal), 0.1));
}
