// The two rules that decide what is hidden. No bindings: whoever includes this first defines
//
//     float dfx_scene_at(ivec2 pixel)      the scene's nearness; negative outside the viewport
//     float dfx_subject_at(ivec2 pixel)    the subject's nearness; 0 where it has no surface
//
// `offset_depth` says that the scene was sampled up to a pixel away from where the subject was (MSAA, TAA jitter).
#include "depthfx/depth.glsl"

const int DFX_VISIBLE = 1;
const int DFX_HIDDEN = 2;
const int DFX_BURIED = 3; // behind a surface, but by less than min_gap

// Rounding in two buffers makes up to two steps; a wall four steps in front must still count.
const float DFX_ROUNDING_STEPS = 2.5;

vec2 dfx_centre(ivec2 pixel) {
    return vec2(float(pixel.x), float(pixel.y)) + 0.5;
}

// The change of the scene's nearness for each pixel along `axis`, from whichever side lies on the same surface.
float dfx_slope_along(ivec2 pixel, ivec2 axis, float here, float depth_step) {
    float before = dfx_scene_at(pixel - axis);
    float after = dfx_scene_at(pixel + axis);
    float behind = here - before;
    float ahead = after - here;
    if (abs(ahead - behind) <= 2.0 * depth_step + 0.02 * abs(ahead)) {
        return 0.5 * (behind + ahead);
    }
    // A side that runs straight for two more pixels wins; failing that, the flatter one.
    float bend_behind = abs(before - dfx_scene_at(pixel - 2 * axis) - behind) + 0.01 * abs(behind);
    float bend_ahead = abs(dfx_scene_at(pixel + 2 * axis) - after - ahead) + 0.01 * abs(ahead);
    return bend_behind < bend_ahead ? behind : ahead;
}

// A coarse buffer rounds a one-pixel slope badly: measure again over `span` pixels, on the side away from the subject.
float dfx_steady_slope(ivec2 pixel, ivec2 axis, int towards_subject, int span, float here, float slope,
                       float depth_step) {
    int reach = towards_subject > 0 ? -span : span;
    float wide = (dfx_scene_at(pixel + reach * axis) - here) / float(reach);
    if (abs(wide - slope) > 1.01 * depth_step && towards_subject == 0) {
        wide = (here - dfx_scene_at(pixel - reach * axis)) / float(reach);
    }
    return abs(wide - slope) <= 1.01 * depth_step ? wide : slope;
}

// Does the scene's surface at `pixel`, whose nearness is `here`, hide the subject's point at `point`? It does when,
// extended as a plane, it lies more than min_gap in front of the point along its own normal. It also does when it
// ends well short of the point: that tells a wall seen edge-on from the floor that the subject stands on.
bool dfx_surface_hides(mat4 unproject, float depth_step, ivec2 pixel, float here, ivec2 point, float nearness,
                       float min_gap) {
    vec2 centre = dfx_centre(pixel);
    vec4 surface = unproject * vec4(centre.x, centre.y, here, 1.0);
    vec3 origin = surface.xyz / surface.w;
    vec3 along_ray = unproject[2].xyz - origin * unproject[2].w;
    ivec2 apart = point - pixel;

    vec2 slope = vec2(dfx_slope_along(pixel, ivec2(1, 0), here, depth_step),
                      dfx_slope_along(pixel, ivec2(0, 1), here, depth_step));
    int span = max(8, max(abs(apart.x), abs(apart.y)));
    if (4.0 * float(span) * depth_step * length(along_ray) > min_gap * abs(surface.w)) {
        slope.x = dfx_steady_slope(pixel, ivec2(1, 0), apart.x, span, here, slope.x, depth_step);
        slope.y = dfx_steady_slope(pixel, ivec2(0, 1), apart.y, span, here, slope.y, depth_step);
    }

    // The plane's tangents along the screen's axes, each times surface.w.
    vec3 tangent_x = unproject[0].xyz - origin * unproject[0].w + slope.x * along_ray;
    vec3 tangent_y = unproject[1].xyz - origin * unproject[1].w + slope.y * along_ray;
    vec3 normal = cross(tangent_x, tangent_y);
    float area = length(normal);
    normal /= area;
    vec3 to_point = dfx_eye_position(unproject, dfx_centre(point), nearness) - origin;
    float gap = dot(to_point, normal);
    float in_front = here + dot(slope, dfx_centre(point) - centre) - nearness;
    float tolerance = DFX_ROUNDING_STEPS * depth_step;
    if (in_front > tolerance + (apart == ivec2(0, 0) ? 0.0 : abs(slope.x) + abs(slope.y)) && abs(gap) > min_gap) {
        return true;
    }

    float run = length(to_point - gap * normal);
    float short_by = max(3.0 * min_gap, 0.1 * run);
    if (run <= short_by) {
        return false;
    }

    // A bevel or a crack is a steep plane too, but does not run on towards the camera as a floor does.
    vec2 nearer = round(3.0 * slope / max(max(abs(slope.x), abs(slope.y)), 1e-30));
    float climb = dot(slope, nearer);
    float there = dfx_scene_at(pixel + ivec2(int(nearer.x), int(nearer.y)));
    if (there >= 0.0 && there - here < 0.5 * climb - 2.0 * tolerance) {
        return true;
    }

    // Follow the plane to a little short of the point, and see whether the scene is still on it there.
    vec2 steps = vec2(dot(cross(to_point, tangent_y), normal), dot(cross(tangent_x, to_point), normal)) *
                 ((1.0 - short_by / run) / area);
    float shrink = 1.0 - dot(steps, vec2(unproject[0].w, unproject[1].w) + slope * unproject[2].w);
    vec2 moved = trunc(clamp(steps * (surface.w / shrink), vec2(-1e4), vec2(1e4)));
    float expected = here + dot(slope, moved);
    ivec2 spot = pixel + ivec2(int(moved.x), int(moved.y));
    float found = dfx_scene_at(spot);
    bool falls_away = expected > nearness && expected - found > 0.5 * (expected - nearness) + 2.0 * tolerance;
    bool meets_wall = spot != pixel && found - expected > 0.5 * abs(here - expected) + 2.0 * tolerance &&
                      dfx_subject_at(spot) < 0.5 * (found + nearness);
    return found >= 0.0 && (falls_away || meets_wall);
}

// Is what the scene shows at this pixel the subject itself, sampled a little to one side? A moved viewport can flip a
// pixel on an edge, and MSAA moves them all.
bool dfx_is_own_surface(ivec2 pixel, float here, float nearness, float tolerance, bool offset_depth) {
    vec4 scene = vec4(dfx_scene_at(pixel - ivec2(1, 0)), dfx_scene_at(pixel + ivec2(1, 0)),
                      dfx_scene_at(pixel - ivec2(0, 1)), dfx_scene_at(pixel + ivec2(0, 1)));
    // Slivers thinner than a pixel may be in the scene and not in the slot.
    vec2 sides = max(scene.xz, scene.yw);
    if ((offset_depth ? min(sides.x, sides.y) : max(sides.x, sides.y)) <= nearness + tolerance) {
        return true;
    }
    // Unless samples are offset, a pixel that flipped has a neighbour that shows what it should have.
    float farthest = min(min(scene.x, scene.y), min(scene.z, scene.w));
    if (!offset_depth && farthest > 0.5 * (here + nearness) + tolerance) {
        return false;
    }
    vec4 own = vec4(dfx_subject_at(pixel - ivec2(1, 0)), dfx_subject_at(pixel + ivec2(1, 0)),
                    dfx_subject_at(pixel - ivec2(0, 1)), dfx_subject_at(pixel + ivec2(0, 1)));
    vec4 spreads = abs(own - nearness) * sign(own);
    float nearest = max(max(own.x, own.y), max(own.z, own.w));
    if (offset_depth) {
        nearest = max(nearest, max(dfx_subject_at(pixel - ivec2(1, 1)), dfx_subject_at(pixel + ivec2(1, 1))));
        nearest = max(nearest, max(dfx_subject_at(pixel - ivec2(1, -1)), dfx_subject_at(pixel + ivec2(1, -1))));
        // A shader that writes depth gives an edge's samples a value from beyond its triangle: a spike a pixel wide.
        if (min(sides.x, sides.y) <= nearest + tolerance) {
            return true;
        }
    }
    float rise = max(nearest - nearness, 0.0);
    if (!offset_depth) {
        // Only a fold can flip. On a flat part, the nearer neighbour says nothing of the floor that cuts it.
        rise = min(rise, max(abs(own.x + own.y - 2.0 * nearness), abs(own.z + own.w - 2.0 * nearness)));
    }
    float spread = max(spreads.x, spreads.y) + max(spreads.z, spreads.w);
    return farthest <= nearness + rise + tolerance &&
           here - nearness <= 1.25 * rise + (offset_depth ? 1.0 : 0.125) * spread + tolerance;
}

// DFX_VISIBLE, DFX_HIDDEN or DFX_BURIED, for a pixel that the subject covers at this nearness.
int dfx_classify(mat4 unproject, vec4 encoding, ivec2 pixel, float nearness, float min_gap, bool offset_depth) {
    float here = dfx_scene_at(pixel);
    float depth_step = dfx_nearness_step(here, encoding);
    float tolerance = DFX_ROUNDING_STEPS * depth_step;
    if (here - nearness <= tolerance || dfx_is_own_surface(pixel, here, nearness, tolerance, offset_depth)) {
        return DFX_VISIBLE;
    }
    // Less than a twentieth of a pixel's width behind is the rasteriser's rounding, which fine buffers resolve.
    vec2 centre = dfx_centre(pixel);
    vec4 point = unproject * vec4(centre.x, centre.y, nearness, 1.0);
    vec3 along_ray = unproject[2].xyz - point.xyz / point.w * unproject[2].w;
    if ((here - nearness) * length(along_ray) < 0.05 * length(unproject[0].xyz)) {
        return DFX_VISIBLE;
    }
    return dfx_surface_hides(unproject, depth_step, pixel, here, pixel, nearness, min_gap) ? DFX_HIDDEN : DFX_BURIED;
}

// Does the scene cover the outline at `pixel`, whose nearest silhouette point is `seed`, at this nearness?
bool dfx_line_is_covered(mat4 unproject, vec4 encoding, ivec2 pixel, ivec2 seed, float nearness, float min_gap,
                         bool offset_depth) {
    ivec2 outward = pixel - seed;
    // Right beside the silhouette an offset sample may be the subject's own.
    bool beside = offset_depth && max(abs(outward.x), abs(outward.y)) == 1;
    ivec2 tested = beside ? pixel + outward : pixel;
    float here = dfx_scene_at(tested);
    float depth_step = dfx_nearness_step(here, encoding);
    bool covered = here - nearness > DFX_ROUNDING_STEPS * depth_step &&
                   dfx_surface_hides(unproject, depth_step, tested, here, seed, nearness, min_gap);
    // In a corner of the silhouette, it may be of a nearer limb.
    for (int i = 0; covered && offset_depth && i < 9; i++) {
        covered = abs(dfx_subject_at(tested + ivec2(i % 3 - 1, i / 3 - 1)) - here) > 0.25 * (here - nearness);
    }
    return covered;
}
