// Private, and free to change: games include depthfx/ground.glsl.
//
// The look of snow, sand and mud. Needs ground_surface.glsl.

// With `sun` scaled by the scene's shadow, a point sends the eye
//     albedo * (sun * max(dot(normal, to_sun), 0.0) * shadow + sky * occlusion) + sun * (glow + glitter)
// and a highlight that follows the roughness.
struct dfx_ground_material {
    vec3 albedo;
    vec3 normal;     // with drifts, ripples and grain
    float roughness; // perceptual, as in glTF
    float occlusion; // of the sky's light, less what the walls of a dent give back
    float shadow;    // the share of the sun that gets past walls and rims, and does not enter the snow
    float glitter;   // crystals that mirror the sun
    vec3 glow;       // sunlight that comes out of the snow, or back from the far wall
};

// What three materials come to, where a point has their shares.
vec3 dfx_ground_blend(vec3 shares, vec3 snow, vec3 sand, vec3 mud) {
    return snow * shares.x + sand * shares.y + mud * shares.z;
}

vec3 dfx_ground_natural_color(vec3 shares) {
    return dfx_ground_blend(shares, vec3(0.9, 0.92, 0.95), vec3(0.76, 0.55, 0.3), vec3(0.17, 0.105, 0.06));
}

// The ground's colour at a point, given that of the field's own preset when untouched.
vec3 dfx_ground_color(dfx_ground_point point, vec3 color) {
    vec3 shares = dfx_ground_shares(point);
    vec3 loose = color;
    if (dfx_ground_varies()) {
        vec3 own = shares * vec3(1.0 - dfx_ground_constant(3).y - dfx_ground_constant(3).z, dfx_ground_constant(3).yz);
        loose = color * (own.x + own.y + own.z) + dfx_ground_natural_color(shares - own);
    }
    vec3 tint = dfx_ground_blend(shares, vec3(0.76, 0.85, 0.96), vec3(0.72, 0.68, 0.64), vec3(0.55, 0.52, 0.5));
    return loose * mix(vec3(1.0), tint, 0.15 * point.disturbed + 0.85 * point.packing);
}

// The slope of ripples that the wind leaves on dry sand: gentle up their backs, steep down their faces.
vec2 dfx_ground_ripples(dfx_ground_point point, vec4 drifts, vec4 swells) {
    vec2 across = vec2(0.107, 0.061); // ripples a cell
    float phase =
        6.2831853 * (fract(dot(point.place + dfx_ground_constant(2).zw, across)) + drifts.z * 1.7 + swells.z * 0.45);
    float strength = point.sand * clamp(0.7 + drifts.y, 0.2, 1.0) * (1.0 - smoothstep(1.0, 3.0, point.pixel));
    return across * (strength * (cos(phase) + 0.4 * cos(2.0 * phase)));
}

// Drifts, ripples and grain, for a ground with no normal map of its own. Tracks wipe out the first two.
vec3 dfx_ground_grain(dfx_ground_point point) {
    vec4 drifts = dfx_ground_noise(point.place, 1.0);
    // Each pattern is bent by a larger one, which hides its repeats.
    vec2 place = point.place + drifts.yx * 9.0;
    vec4 swells = dfx_ground_noise(place, 5.0);
    vec2 slope = drifts.xy * (0.05 * dfx_ground_resolved(point.pixel, 1.0));
    slope += swells.xy * ((0.025 + 0.02 * drifts.z) * dfx_ground_resolved(point.pixel, 5.0));
    slope = (slope + dfx_ground_ripples(point, drifts, swells)) * (1.0 - point.disturbed);
#ifndef DFX_GROUND_CHEAP
    place += swells.zx * 1.5;
    vec2 grain = dfx_ground_noise(place, 23.0).xy * (0.025 * dfx_ground_resolved(point.pixel, 23.0));
    grain += dfx_ground_noise(place, 97.0).xy * (0.05 * dfx_ground_resolved(point.pixel, 97.0));
    grain += dfx_ground_noise(place, 347.0).xy * (0.12 * dfx_ground_resolved(point.pixel, 347.0));
    slope += grain * (dot(dfx_ground_shares(point), vec3(1.15, 1.0, 2.5)) * (1.0 - 0.6 * point.packing));
#endif
    // Seen from above, the patterns would run down a wall in streaks.
    float level = max(dot(point.normal, dfx_ground_up()), 0.0);
    return normalize(point.normal - dfx_ground_to_world(vec3(slope.x, 0.0, slope.y)) * (level * level * level));
}

// How damp sand or mud is from place to place, from about -1 to 1.
float dfx_ground_dampness(dfx_ground_point point) {
    if (point.sand + point.mud <= 0.0) {
        return 0.0;
    }
    vec3 broad = dfx_ground_noise(point.place, 2.0).xyz * dfx_ground_resolved(point.pixel, 2.0);
    float blotches = dfx_ground_noise(point.place + broad.yx * 7.0, 13.0).z * dfx_ground_resolved(point.pixel, 13.0);
    return (0.7 * broad.z + 0.5 * blotches) * (point.sand + point.mud);
}

// Crystals that happen to face between the eye and the sun.
float dfx_ground_glitter(dfx_ground_point point, vec3 halfway) {
    float crystals = dot(dfx_ground_shares(point), vec3(1.0, 0.25, 0.0));
    float strength = crystals * (1.0 - smoothstep(0.15, 0.9, point.pixel)) * (1.0 - point.packing);
    if (strength <= 0.0 || dot(dfx_ground_to_field(point.normal), point.base_normal) < 0.85) {
        return 0.0;
    }
    vec2 crystal = (point.place + dfx_ground_constant(2).zw) * 2.0;
    vec2 center = (floor(crystal) + 0.5) * 0.5 - dfx_ground_constant(2).zw;
    float phase = dfx_ground_noise(center, 311.0).w * 7.0 + dfx_ground_noise(center, 173.0).w * 13.0;
    float turn = dot(dfx_ground_to_field(halfway), vec3(0.23, 0.31, 0.17));
    float facing = max(1.0 - 90.0 * abs(fract(phase + turn) - 0.5), 0.0);
    float radius = max(point.pixel * 1.2, 0.16);
    return strength * facing * (1.0 - smoothstep(0.0, radius, length(fract(crystal) - 0.5))) * 2.0;
}

// `color` is the untouched layer's. The directions are unit vectors.
dfx_ground_material dfx_ground_material_at(dfx_ground_point point, vec3 color, vec3 to_eye, vec3 to_sun) {
    vec3 shares = dfx_ground_shares(point);
    float translucency = shares.x;
    float wetness = dot(shares, vec3(0.1, 0.0, 1.0));
    float dampness = dfx_ground_dampness(point);
    vec3 normal = dfx_ground_grain(point);
    vec3 albedo = dfx_ground_color(point, color) * (1.0 - dampness * (0.04 + 0.25 * wetness));
    float unblocked = dfx_ground_shadow(point, to_sun);
    float facing = dot(normal, to_sun);

    // Crumbs too small to draw shade each other in a hollow, which also keeps tracks legible with the sun behind the
    // eye.
    float shadow = unblocked * (1.0 - 0.25 * translucency) * mix(point.occlusion, 1.0, 0.25);
    // Light that enters snow comes out further on, and blue; it fills the edges of shadows.
    float scattered = translucency * 0.22 * (facing * 0.5 + 0.5) * (0.3 + 0.7 * unblocked);
    vec3 glow = vec3(0.78, 0.92, 1.1) * (scattered * mix(point.occlusion, 1.0, 0.25));
    // What hides the sky is itself lit, and so is the wall across a dent.
    float open_sky = point.occlusion * (0.65 + 0.35 * dot(normal, dfx_ground_up()));
    vec3 walls = albedo * ((1.0 - open_sky) * point.occlusion);
    float wall_sun = (0.12 - 0.14 * min(facing, 0.0)) * sqrt(max(dot(to_sun, dfx_ground_up()), 0.0));
    glow += walls * mix(vec3(1.0), vec3(0.62, 0.86, 1.15), translucency) * wall_sun;
    // None of it reaches a slope that faces away, whatever a coarse shadow map says.
    glow *= smoothstep(-0.2, 0.1, dot(dfx_ground_to_field(to_sun), point.base_normal));
    // Light that has been through more snow has lost more red.
    albedo *= vec3(1.0) + vec3(-0.2, -0.02, 0.14) * (translucency * (1.0 - point.occlusion));

    float gloss = wetness * mix(clamp(0.35 + 0.5 * dampness, 0.1, 1.0), 1.0, point.packing);
    float glitter = 0.0;
#ifndef DFX_GROUND_CHEAP
    glitter = dfx_ground_glitter(point, normalize(to_eye + to_sun)) * clamp(facing * unblocked * 4.0, 0.0, 1.0);
#endif
    return dfx_ground_material(min(albedo, max(color, vec3(1.0))), normal, 0.9 - 0.55 * gloss,
                               open_sky + 0.35 * walls.g, shadow, glitter, albedo * glow);
}

// Lets the hard ground show where the layer is bare: `beneath` is its colour, and it is taken to be matte.
dfx_ground_material dfx_ground_uncover(dfx_ground_material layer, dfx_ground_point point, vec3 beneath) {
    return dfx_ground_material(mix(beneath, layer.albedo, point.cover), layer.normal,
                               mix(0.9, layer.roughness, point.cover), layer.occlusion, layer.shadow,
                               layer.glitter * point.cover, layer.glow * point.cover);
}

// The light that a material sends to the eye. `sun` and `sky` are what a white surface facing each would give back;
// scale `sun` by the scene's own shadow.
vec3 dfx_ground_shade(dfx_ground_material surface, vec3 to_eye, vec3 to_sun, vec3 sun, vec3 sky) {
    float direct = max(dot(surface.normal, to_sun), 0.0) * surface.shadow;
    float gloss = (0.9 - surface.roughness) / 0.55;
    float sharpness = mix(16.0, 64.0, gloss);
    float shine = gloss * pow(max(dot(surface.normal, normalize(to_eye + to_sun)), 0.0), sharpness) * sharpness * 0.012;
    float grazing = 1.0 - clamp(dot(surface.normal, to_eye), 0.0, 1.0);
    return sun * (surface.albedo * direct + surface.glow + (surface.glitter + shine * min(direct * 4.0, 1.0))) +
           sky * (surface.albedo + gloss * 0.3 * pow(grazing, 4.0)) * surface.occlusion;
}

vec3 dfx_ground_light(dfx_ground_point point, vec3 color, vec3 to_eye, vec3 to_sun, vec3 sun, vec3 sky) {
    return dfx_ground_shade(dfx_ground_material_at(point, color, to_eye, to_sun), to_eye, to_sun, sun, sky);
}
