// Private, and free to change: games include depthfx/ground.glsl.
//
// The look of snow, sand and mud. Needs ground_surface.glsl.

// The ground's colour at a point, given its colour when untouched.
vec3 dfx_ground_color(dfx_ground_point point, vec3 color) {
    return color * mix(vec3(1.0), dfx_ground_constant(4).rgb, 0.15 * point.disturbed + 0.85 * point.packing);
}

// The slope of ripples that the wind leaves on dry sand: gentle up their backs, steep down their faces.
vec2 dfx_ground_ripples(dfx_ground_point point, vec4 drifts, vec4 swells) {
    float dryness = (1.0 - dfx_ground_constant(3).x) * (1.0 - dfx_ground_constant(3).z);
    vec2 across = vec2(0.107, 0.061); // ripples a cell
    float phase =
        6.2831853 * (fract(dot(point.place + dfx_ground_constant(2).zw, across)) + drifts.z * 1.7 + swells.z * 0.45);
    float strength = dryness * clamp(0.7 + drifts.y, 0.2, 1.0) * (1.0 - smoothstep(1.0, 3.0, point.pixel));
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
    slope += grain * ((1.0 + 1.5 * dfx_ground_constant(3).z) * (1.0 - 0.6 * point.packing));
#endif
    return normalize(point.normal - vec3(slope.x, 0.0, slope.y) * point.normal.y);
}

// How damp sand or mud is from place to place, from about -1 to 1.
float dfx_ground_dampness(dfx_ground_point point) {
    if (dfx_ground_constant(3).x >= 1.0) {
        return 0.0;
    }
    vec3 broad = dfx_ground_noise(point.place, 2.0).xyz * dfx_ground_resolved(point.pixel, 2.0);
    float blotches = dfx_ground_noise(point.place + broad.yx * 7.0, 13.0).z * dfx_ground_resolved(point.pixel, 13.0);
    return 0.7 * broad.z + 0.5 * blotches;
}

// Crystals that happen to face between the eye and the sun.
float dfx_ground_glitter(dfx_ground_point point, vec3 halfway) {
    float strength = dfx_ground_constant(3).y * (1.0 - smoothstep(0.15, 0.9, point.pixel)) * (1.0 - point.packing);
    if (strength <= 0.0 || dot(point.normal, point.base_normal) < 0.85) {
        return 0.0;
    }
    vec2 crystal = (point.place + dfx_ground_constant(2).zw) * 2.0;
    vec2 center = (floor(crystal) + 0.5) * 0.5 - dfx_ground_constant(2).zw;
    float phase = dfx_ground_noise(center, 311.0).w * 7.0 + dfx_ground_noise(center, 173.0).w * 13.0;
    float facing = max(1.0 - 90.0 * abs(fract(phase + dot(halfway, vec3(0.23, 0.31, 0.17))) - 0.5), 0.0);
    float radius = max(point.pixel * 1.2, 0.16);
    return strength * facing * (1.0 - smoothstep(0.0, radius, length(fract(crystal) - 0.5))) * 2.0;
}

// The light that a point sends to the eye. `sun` and `sky` are what a white surface facing each would give back; scale
// `sun` by the scene's own shadow. The directions are unit vectors.
vec3 dfx_ground_light(dfx_ground_point point, vec3 color, vec3 to_eye, vec3 to_sun, vec3 sun, vec3 sky) {
    float translucency = dfx_ground_constant(3).x;
    vec3 normal = dfx_ground_grain(point);
    float dampness = dfx_ground_dampness(point);
    vec3 albedo = dfx_ground_color(point, color) * (1.0 - dampness * (0.04 + 0.25 * dfx_ground_constant(3).z));
    float shadow = dfx_ground_shadow(point, to_sun);
    float facing = dot(normal, to_sun);
    float direct = max(facing, 0.0) * shadow;

    // Light that enters snow comes out further on, and blue; it fills the edges of shadows.
    float scattered = translucency * 0.22 * max(facing * 0.5 + 0.5, 0.0) * (0.3 + 0.7 * shadow);
    vec3 sunlight = vec3(direct * (1.0 - 0.25 * translucency)) + scattered * vec3(0.78, 0.92, 1.1);
    // Crumbs too small to draw shade each other in a hollow, which also keeps tracks legible with the sun behind the
    // eye.
    sunlight *= mix(vec3(point.occlusion), vec3(1.0), vec3(0.25) + translucency * vec3(-0.1, 0.0, 0.2));
    // What hides the sky is itself lit, and so is the wall across a dent.
    float open_sky = point.occlusion * (0.65 + 0.35 * normal.y);
    vec3 bounce = albedo * (sun * ((0.12 - 0.14 * min(facing, 0.0)) * sqrt(max(to_sun.y, 0.0))) + sky * 0.4);
    vec3 tint = mix(vec3(1.0), vec3(0.62, 0.86, 1.15), translucency);
    vec3 light = albedo * (sun * sunlight + sky * open_sky + bounce * tint * ((1.0 - open_sky) * point.occlusion));

    vec3 halfway = normalize(to_eye + to_sun);
    float gloss = dfx_ground_constant(3).z * mix(clamp(0.35 + 0.5 * dampness, 0.1, 1.0), 1.0, point.packing);
    float sharpness = mix(16.0, 70.0, gloss / (1.0 + 0.2 * point.pixel));
    float shine = gloss * pow(max(dot(normal, halfway), 0.0), sharpness) * sharpness * 0.012;
#ifndef DFX_GROUND_CHEAP
    shine += dfx_ground_glitter(point, halfway);
#endif
    float grazing = 1.0 - clamp(dot(normal, to_eye), 0.0, 1.0);
    return light + sun * (shine * min(direct * 4.0, 1.0)) + sky * (gloss * 0.3 * pow(grazing, 4.0) * point.occlusion);
}
