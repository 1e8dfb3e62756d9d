// The rules that decide what is hidden. No bindings: whoever includes this first defines
//
//     float dfx_scene_at(ivec2 pixel)      the scene's nearness; negative outside the viewport
//     float dfx_subject_at(ivec2 pixel)    the subject's nearness; 0 where it has no surface
//     vec3 dfx_up()                        in eye space
//     vec2 dfx_subject_limits()            the height along that of the subject's top, and the nearness of its front
//     vec4 dfx_wading_plane()              in eye space, negative inside the layer that the subject stands in
//
// A positive `min_gap` is all that counts. A negative one is the scale by which contact.glsl judges what is near.
// `offset_depth` says that the scene was sampled up to a pixel away from where the subject was (MSAA, TAA jitter).
#include "highlight/contact.glsl"

const int DFX_VISIBLE = 1;
const int DFX_HIDDEN = 2;
const int DFX_BURIED = 3; // behind a surface that does not count as hiding it

// Is this dot or thread in front of the subject part of a fence, a bush or a dither? It is if others like it lie
// round it, and it stands well clear of the subject's own folds.
bool dfx_is_one_of_many(ivec2 pixel, float here, float nearness) {
    float slack = 0.25 * (here - nearness);
    int alike = 0;
    for (int i = 0; i < 81; i++) {
        ivec2 spot = pixel + ivec2(i % 9 - 4, i / 9 - 4);
        float own = dfx_subject_at(spot);
        if (own > 0.0 && abs(own - nearness) > slack) {
            return false;
        }
        alike += int(abs(dfx_scene_at(spot) - here) < slack);
    }
    return alike >= 6;
}

// Is the scene flat here, and at an angle to the subject? Then the two cross, however close they lie.
bool dfx_planes_differ(ivec2 pixel, float here, vec4 scene, float nearness, vec4 own, float tolerance,
                       bool offset_depth) {
    vec2 slope = 0.5 * (scene.yw - scene.xz);
    float slack = tolerance + 0.002 * (abs(slope.x) + abs(slope.y));
    vec2 bend = abs(scene.xz + scene.yw - 2.0 * here);
    vec4 skew = abs(scene - own - (here - nearness)) * sign(own);
    if (max(bend.x, bend.y) > slack || max(max(skew.x, skew.y), max(skew.z, skew.w)) < 4.0 * slack) {
        return false;
    }
    if (!offset_depth) {
        return true;
    }
    // An offset sample of a facet this large has the same facet under it.
    vec4 wider = vec4(dfx_scene_at(pixel - ivec2(2, 2)), dfx_scene_at(pixel + ivec2(2, 2)),
                      dfx_scene_at(pixel - ivec2(2, -2)), dfx_scene_at(pixel + ivec2(2, -2)));
    vec4 bends =
        abs(wider - here - 2.0 * slope.x * vec4(-1.0, 1.0, -1.0, 1.0) - 2.0 * slope.y * vec4(-1.0, 1.0, 1.0, -1.0));
    return max(max(bends.x, bends.y), max(bends.z, bends.w)) <= 2.0 * slack;
}

// Is what the scene shows at this pixel the subject itself, sampled a little to one side? A moved viewport can flip a
// pixel on an edge, and MSAA moves them all. `scene` is from dfx_scene_round.
bool dfx_is_own_surface(ivec2 pixel, float here, vec4 scene, float nearness, float tolerance, bool offset_depth) {
    // Slivers thinner than a pixel may be in the scene and not in the slot.
    vec2 sides = max(scene.xz, scene.yw);
    bool sliver = (offset_depth ? min(sides.x, sides.y) : max(sides.x, sides.y)) <= nearness + tolerance;
    // Unless samples are offset, a pixel that flipped has a neighbour that shows what it should have.
    float farthest = min(min(scene.x, scene.y), min(scene.z, scene.w));
    if (!offset_depth && farthest > 0.5 * (here + nearness) + tolerance) {
        return false;
    }
    vec4 own = dfx_subject_round(pixel);
    vec4 spreads = abs(own - nearness) * sign(own);
    float nearest = max(max(own.x, own.y), max(own.z, own.w));
    if (offset_depth) {
        nearest = max(nearest, max(dfx_subject_at(pixel - ivec2(1, 1)), dfx_subject_at(pixel + ivec2(1, 1))));
        nearest = max(nearest, max(dfx_subject_at(pixel - ivec2(1, -1)), dfx_subject_at(pixel + ivec2(1, -1))));
        // A shader that writes depth gives an edge's samples a value from beyond its triangle: a spike a pixel wide.
        sliver = sliver || min(sides.x, sides.y) <= nearest + tolerance;
    }
    float rise = max(nearest - nearness, 0.0);
    if (!offset_depth) {
        // Only a fold can flip. On a flat part, the nearer neighbour says nothing of the floor that cuts it.
        rise = min(rise, max(abs(own.x + own.y - 2.0 * nearness), abs(own.z + own.w - 2.0 * nearness)));
    }
    float spread = max(spreads.x, spreads.y) + max(spreads.z, spreads.w);
    if (farthest <= nearness + rise + tolerance &&
        here - nearness <= 1.25 * rise + (offset_depth ? 1.0 : 0.125) * spread + tolerance) {
        return !dfx_planes_differ(pixel, here, scene, nearness, own, tolerance, offset_depth);
    }
    // A subject one pixel thick shows no slope, so an offset sample of it may lie at any depth.
    bool thin = offset_depth && min(own.x + own.y, own.z + own.w) == 0.0;
    return sliver && (thin || !dfx_is_one_of_many(pixel, here, nearness));
}

// Is the point so far behind the surface that nothing else needs asking?
bool dfx_plainly_hides(dfx_surface surface, vec3 point, float min_gap) {
    return dot(surface.origin - point, surface.normal) > abs(min_gap) && !dfx_is_wading(surface.origin, point) &&
           (min_gap > 0.0 || !dfx_may_be_floor(surface));
}

// DFX_VISIBLE, DFX_HIDDEN or DFX_BURIED, for a pixel that the subject covers at this nearness.
int dfx_classify(mat4 unproject, vec4 encoding, ivec2 pixel, float nearness, float min_gap, bool offset_depth) {
    float here = dfx_scene_at(pixel);
    float depth_step = dfx_nearness_step(here, encoding);
    float tolerance = DFX_ROUNDING_STEPS * depth_step;
    if (here - nearness <= tolerance) {
        return DFX_VISIBLE;
    }
    vec4 sides = dfx_scene_round(pixel);
    bool in_box = here - dfx_subject_limits().y <= tolerance;
    if (in_box && dfx_is_own_surface(pixel, here, sides, nearness, tolerance, offset_depth)) {
        return DFX_VISIBLE;
    }
    // Less than a twentieth of a pixel's width behind is the rasteriser's rounding, which fine buffers resolve.
    vec2 centre = dfx_centre(pixel);
    vec4 position = unproject * vec4(centre.x, centre.y, nearness, 1.0);
    vec3 point = position.xyz / position.w;
    if ((here - nearness) * length(unproject[2].xyz - point * unproject[2].w) < 0.05 * length(unproject[0].xyz)) {
        return DFX_VISIBLE;
    }
    float scale = abs(min_gap);
    dfx_surface surface = dfx_find_surface(unproject, depth_step, pixel, here, sides, ivec2(0), nearness, scale);
    if (dfx_plainly_hides(surface, point, min_gap)) {
        return DFX_HIDDEN;
    }
    if (dfx_is_wading(surface.origin, point)) {
        return dfx_rises_from_layer(unproject, surface, scale, tolerance) ? DFX_HIDDEN : DFX_BURIED;
    }
    float gap = dot(surface.origin - point, surface.normal);
    bool hidden = dfx_ends_short(unproject, surface, point, nearness, scale, tolerance);
    if (!hidden && min_gap < 0.0) {
        hidden = dfx_is_cover(unproject, surface, point, gap, scale, tolerance);
    }
    return hidden ? DFX_HIDDEN : DFX_BURIED;
}

// Does the scene cover the outline at `pixel`, whose nearest silhouette point is `seed`, at this nearness? It does
// when its surface, extended as a plane, lies more than min_gap in front of that point, or ends well short of it.
bool dfx_line_is_covered(mat4 unproject, vec4 encoding, ivec2 pixel, ivec2 seed, float nearness, float min_gap,
                         bool offset_depth) {
    ivec2 outward = pixel - seed;
    // Right beside the silhouette an offset sample may be the subject's own.
    bool beside = offset_depth && max(abs(outward.x), abs(outward.y)) == 1;
    ivec2 tested = beside ? pixel + outward : pixel;
    float here = dfx_scene_at(tested);
    float depth_step = dfx_nearness_step(here, encoding);
    float tolerance = DFX_ROUNDING_STEPS * depth_step;
    if (here - nearness <= tolerance) {
        return false;
    }
    // A dither by gl_FragCoord may keep other dots in the scene than in the slot.
    vec4 sides = dfx_scene_round(tested);
    if (max(max(sides.x, sides.y), max(sides.z, sides.w)) < nearness && here <= dfx_subject_limits().y) {
        return false;
    }
    float scale = abs(min_gap);
    dfx_surface surface = dfx_find_surface(unproject, depth_step, tested, here, sides, seed - tested, nearness, scale);
    vec3 point = dfx_eye_position(unproject, dfx_centre(seed), nearness);
    if (dfx_is_wading(surface.origin, point) && !dfx_rises_from_layer(unproject, surface, scale, tolerance)) {
        return false;
    }
    float in_front = here + dot(surface.slope, dfx_centre(seed) - dfx_centre(tested)) - nearness;
    bool covered = in_front > tolerance + abs(surface.slope.x) + abs(surface.slope.y) &&
                   dot(surface.origin - point, surface.normal) > scale;
    if (!covered) {
        covered = dfx_ends_short(unproject, surface, point, nearness, scale, tolerance);
    }
    // An offset sample may be of a thread that carries on from the silhouette, with nothing else as near on either
    // side.
    if (covered && offset_depth && here <= dfx_subject_limits().y) {
        vec4 others = sides * (1.0 - sign(dfx_subject_round(tested)));
        covered = min(max(others.x, others.y), max(others.z, others.w)) >= nearness;
    }
    // In a corner of the silhouette, it may be of a nearer limb.
    for (int i = 0; covered && offset_depth && i < 9; i++) {
        covered = abs(dfx_subject_at(tested + ivec2(i % 3 - 1, i / 3 - 1)) - here) > 0.25 * (here - nearness);
    }
    return covered;
}
