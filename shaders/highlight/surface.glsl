// The scene's surface at a pixel, rebuilt from depth as a plane. No bindings: see occlusion.glsl.
#include "depthfx/depth.glsl"

// Rounding in two buffers makes up to two steps; a wall four steps in front must still count.
const float DFX_ROUNDING_STEPS = 2.5;

struct dfx_surface {
    ivec2 pixel;
    float here; // its nearness there
    vec2 slope; // of its nearness, for each pixel
    vec3 origin;
    float w;
    vec3 tangent_x; // along the screen's axes, each times w
    vec3 tangent_y;
    vec3 normal; // towards the camera
};

vec2 dfx_centre(ivec2 pixel) {
    return vec2(float(pixel.x), float(pixel.y)) + 0.5;
}

ivec2 dfx_whole_pixels(vec2 offset) {
    vec2 whole = round(clamp(offset, vec2(-2e4), vec2(2e4)));
    return ivec2(int(whole.x), int(whole.y));
}

// The scene's nearness to the left, to the right, and in the rows before and after.
vec4 dfx_scene_round(ivec2 pixel) {
    return vec4(dfx_scene_at(pixel - ivec2(1, 0)), dfx_scene_at(pixel + ivec2(1, 0)), dfx_scene_at(pixel - ivec2(0, 1)),
                dfx_scene_at(pixel + ivec2(0, 1)));
}

// The subject's.
vec4 dfx_subject_round(ivec2 pixel) {
    return vec4(dfx_subject_at(pixel - ivec2(1, 0)), dfx_subject_at(pixel + ivec2(1, 0)),
                dfx_subject_at(pixel - ivec2(0, 1)), dfx_subject_at(pixel + ivec2(0, 1)));
}

dfx_surface dfx_surface_from(mat4 unproject, ivec2 pixel, float here, vec2 slope) {
    vec2 centre = dfx_centre(pixel);
    vec4 position = unproject * vec4(centre.x, centre.y, here, 1.0);
    vec3 origin = position.xyz / position.w;
    vec3 along_ray = unproject[2].xyz - origin * unproject[2].w;
    vec3 tangent_x = unproject[0].xyz - origin * unproject[0].w + slope.x * along_ray;
    vec3 tangent_y = unproject[1].xyz - origin * unproject[1].w + slope.y * along_ray;
    vec3 normal = normalize(cross(tangent_x, tangent_y));
    normal = dot(normal, along_ray) * position.w < 0.0 ? -normal : normal;
    return dfx_surface(pixel, here, slope, origin, position.w, tangent_x, tangent_y, normal);
}

// How far a point lies behind the plane, along its normal.
float dfx_gap_to(mat4 unproject, dfx_surface surface, ivec2 pixel, float nearness) {
    return dot(surface.origin - dfx_eye_position(unproject, dfx_centre(pixel), nearness), surface.normal);
}

// The change of the scene's nearness for each pixel along `axis`, from whichever side lies on the same surface.
// `sides` has the nearness before and after. What stands `lead` in front of both is a wire or a dot, and has no slope.
float dfx_slope_along(ivec2 pixel, ivec2 axis, float here, vec2 sides, float lead, float depth_step) {
    float behind = here - sides.x;
    float ahead = sides.y - here;
    if (abs(ahead - behind) <= 2.0 * depth_step + 0.02 * abs(ahead)) {
        return 0.5 * (behind + ahead);
    }
    if (min(behind, -ahead) > lead) {
        return 0.0;
    }
    // A side that runs straight for two more pixels wins; failing that, the flatter one.
    float bend_behind = abs(sides.x - dfx_scene_at(pixel - 2 * axis) - behind) + 0.01 * abs(behind);
    float bend_ahead = abs(dfx_scene_at(pixel + 2 * axis) - sides.y - ahead) + 0.01 * abs(ahead);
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

// The surface at `pixel`, true enough to measure min_gap at a point of the subject that is `apart` from it.
dfx_surface dfx_find_surface(mat4 unproject, float depth_step, ivec2 pixel, float here, vec4 sides, ivec2 apart,
                             float nearness, float min_gap) {
    float lead = 0.5 * (here - nearness) + depth_step;
    vec2 slope = vec2(dfx_slope_along(pixel, ivec2(1, 0), here, sides.xy, lead, depth_step),
                      dfx_slope_along(pixel, ivec2(0, 1), here, sides.zw, lead, depth_step));
    vec2 centre = dfx_centre(pixel);
    vec4 position = unproject * vec4(centre.x, centre.y, here, 1.0);
    vec3 along_ray = unproject[2].xyz - position.xyz / position.w * unproject[2].w;
    int span = max(8, max(abs(apart.x), abs(apart.y)));
    if (4.0 * float(span) * depth_step * length(along_ray) > min_gap * abs(position.w)) {
        slope.x = dfx_steady_slope(pixel, ivec2(1, 0), apart.x, span, here, slope.x, depth_step);
        slope.y = dfx_steady_slope(pixel, ivec2(0, 1), apart.y, span, here, slope.y, depth_step);
    }
    return dfx_surface_from(unproject, pixel, here, slope);
}

// How many pixels away the plane is seen, at this offset along it from its origin.
vec2 dfx_pixels_along(mat4 unproject, dfx_surface surface, vec3 offset) {
    vec2 steps = vec2(dot(cross(offset, surface.tangent_y), surface.normal),
                      dot(cross(surface.tangent_x, offset), surface.normal)) /
                 dot(cross(surface.tangent_x, surface.tangent_y), surface.normal);
    float shrink = 1.0 - dot(steps, vec2(unproject[0].w, unproject[1].w) + surface.slope * unproject[2].w);
    return steps * (surface.w / shrink);
}

// Does the surface end well short of a point of the subject, though its plane passes close by? That tells a wall seen
// edge-on from the floor that the subject stands on.
bool dfx_ends_short(mat4 unproject, dfx_surface surface, vec3 point, float nearness, float min_gap, float tolerance) {
    vec3 along = point - surface.origin;
    along -= dot(along, surface.normal) * surface.normal;
    float run = length(along);
    float short_by = max(3.0 * min_gap, 0.1 * run);
    if (run <= short_by) {
        return false;
    }

    // A bevel or a crack is a steep plane too, but does not run on towards the camera as a floor does.
    vec2 slope = surface.slope;
    vec2 nearer = round(3.0 * slope / max(max(abs(slope.x), abs(slope.y)), 1e-30));
    float there = dfx_scene_at(surface.pixel + dfx_whole_pixels(nearer));
    if (there >= 0.0 && there - surface.here < 0.5 * dot(slope, nearer) - 2.0 * tolerance) {
        return true;
    }

    // Follow the plane to a little short of the point, and see whether the scene is still on it there.
    vec2 moved = trunc(clamp(dfx_pixels_along(unproject, surface, along * (1.0 - short_by / run)), -1e4, 1e4));
    float expected = surface.here + dot(slope, moved);
    ivec2 spot = surface.pixel + dfx_whole_pixels(moved);
    float found = dfx_scene_at(spot);
    bool falls_away = expected > nearness && expected - found > 0.5 * (expected - nearness) + 2.0 * tolerance;
    bool meets_wall = spot != surface.pixel &&
                      found - expected > 0.5 * abs(surface.here - expected) + 2.0 * tolerance &&
                      dfx_subject_at(spot) < 0.5 * (found + nearness);
    return found >= 0.0 && (falls_away || meets_wall);
}
