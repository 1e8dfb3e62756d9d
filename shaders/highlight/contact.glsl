// What a surface close to a subject is to it: ground that it stands in, a thing that it holds or leans on, or cover.
// No bindings: see occlusion.glsl. `reach` is min_gap in pixels, at the subject.
#include "highlight/surface.glsl"

const float DFX_LEAST_FLOOR_COSINE = 0.7;
const float DFX_WIDEST_HELD = 6.5; // times min_gap
const int DFX_LEAST_COVER = 8;     // of the 48 places on a ring
const int DFX_SEARCH_ROUNDS = 12;

// Are both points down in the layer of snow, sand or mud that the subject wades through?
bool dfx_is_wading(vec3 occluder, vec3 point) {
    vec4 level = dfx_wading_plane();
    return max(dot(level.xyz, occluder), dot(level.xyz, point)) + level.w < 0.0;
}

// Is the surface level, and lower than the subject's top?
bool dfx_may_be_floor(dfx_surface surface) {
    vec3 up = dfx_up();
    return dot(surface.normal, up) > DFX_LEAST_FLOOR_COSINE && dot(surface.origin, up) < dfx_subject_limits().x;
}

// Is the scene, at this nearness, something other than the subject? An offset sample of the subject itself lies among
// the pixels round it.
bool dfx_is_other(ivec2 pixel, float scene, float tolerance) {
    float own = dfx_subject_at(pixel);
    if (scene - own <= tolerance) {
        return false;
    }
    vec4 around = dfx_subject_round(pixel);
    vec4 rise = (around - own) * sign(around);
    return own == 0.0 ||
           scene - own > tolerance + 0.5 * (max(max(rise.x, rise.y), 0.0) + max(max(rise.z, rise.w), 0.0));
}

// Is the scene at this pixel something other than the subject, and within `slack` of the plane?
bool dfx_lies_on(mat4 unproject, dfx_surface surface, ivec2 pixel, float slack, float tolerance) {
    float scene = dfx_scene_at(pixel);
    if (scene <= 0.0 || abs(dfx_gap_to(unproject, surface, pixel, scene)) >= slack) {
        return false;
    }
    // Just beside the silhouette, an offset sample may be of the subject's own edge.
    bool is_beside = dfx_subject_at(pixel) == 0.0 && dot(dfx_subject_round(pixel), vec4(1.0)) > 0.0;
    return !is_beside && dfx_is_other(pixel, scene, tolerance);
}

// Is the surface, which is down in that layer, the foot of a wall that rises out of it?
bool dfx_rises_from_layer(mat4 unproject, dfx_surface surface, float min_gap, float tolerance) {
    vec4 level = dfx_wading_plane();
    vec3 upward = level.xyz - dot(level.xyz, surface.normal) * surface.normal;
    float steepness = dot(upward, upward);
    vec3 offset = upward * ((min_gap - dot(level.xyz, surface.origin) - level.w) / max(steepness, 0.5));
    ivec2 spot = surface.pixel + dfx_whole_pixels(dfx_pixels_along(unproject, surface, offset));
    return steepness > 0.5 && dfx_lies_on(unproject, surface, spot, min_gap, tolerance) &&
           dot(level.xyz, dfx_eye_position(unproject, dfx_centre(spot), dfx_scene_at(spot))) + level.w > 0.0;
}

// Does the surface go on behind the point, as a floor does and the top of a wall or a table in front does not?
bool dfx_goes_on_behind(mat4 unproject, dfx_surface surface, vec3 point, float min_gap, float tolerance) {
    vec3 across = normalize(surface.tangent_x);
    vec3 away = cross(surface.normal, across);
    away = dot(away, point - surface.origin) < 0.0 ? -away : away;
    for (int i = 0; i < 8; i++) {
        float span = min_gap * float(3 << (i >> 1));
        vec3 offset = point - surface.origin + span * (away + ((i & 1) == 0 ? across : -across));
        ivec2 spot = surface.pixel + dfx_whole_pixels(dfx_pixels_along(unproject, surface, offset));
        if (dfx_lies_on(unproject, surface, spot, min_gap + 0.1 * span, tolerance)) {
            return true;
        }
    }
    return false;
}

// Is the scene there about as far in front of this nearness as the plane is, or farther?
bool dfx_still_covers(dfx_surface surface, ivec2 spot, float nearness) {
    float on_plane = surface.here + dot(surface.slope, dfx_centre(spot) - dfx_centre(surface.pixel));
    return dfx_scene_at(spot) - nearness > 0.6 * (on_plane - nearness);
}

// Rings and spirals run the same way in the picture, whichever of its rows comes first.
vec2 dfx_upright_offset(mat4 unproject, vec2 offset) {
    return vec2(offset.x, unproject[1].y < 0.0 ? -offset.y : offset.y);
}

// Does some part of the subject lie deeper behind the plane than `goal`, or with a `way` of -1, less deep? It climbs
// over the subject from `gap`, with steps that grow while they gain, and so follows a blade as well as a body.
bool dfx_reaches(mat4 unproject, dfx_surface surface, float gap, float way, float goal, float reach) {
    ivec2 best = surface.pixel;
    float most = way * gap;
    float front = dfx_subject_limits().y; // in a crowd, what is nearer is another subject
    float stride = max(reach, 1.5);
    vec2 heading = vec2(0.0, 1.0);
    for (int attempt = 0; attempt < DFX_SEARCH_ROUNDS && most <= way * goal; attempt++) {
        ivec2 start = best;
        for (int i = 0; i < 8; i++) {
            ivec2 spot = start + dfx_whole_pixels(dfx_upright_offset(unproject, heading * stride));
            float nearness = dfx_subject_at(spot);
            float found = way * dfx_gap_to(unproject, surface, spot, nearness);
            if (nearness > 0.0 && nearness <= front && found > most &&
                (way < 0.0 || dfx_still_covers(surface, spot, nearness))) {
                most = found;
                best = spot;
            }
            heading = vec2(heading.x - heading.y, heading.x + heading.y) * 0.70711;
        }
        heading = best == start
                      ? heading * 0.9553 + vec2(-heading.y, heading.x) * 0.2955
                      : dfx_upright_offset(unproject, normalize(dfx_centre(best) - dfx_centre(surface.pixel)));
        stride = best == start ? max(0.5 * stride, 1.5) : 1.7 * stride;
    }
    return most > way * goal;
}

// Does the thing that the surface is part of reach this far? x: at all, in a straight line; y: on its plane.
// Past the viewport's edge it looks nearer by.
ivec2 dfx_extends_to(mat4 unproject, dfx_surface surface, vec2 offset, float min_gap, float tolerance) {
    ivec2 half_way = ivec2(0);
    float scene = -1.0;
    for (int i = 1; i <= 3 && scene < 0.0; i++) {
        half_way = dfx_whole_pixels(offset / float(1 << i));
        scene = dfx_scene_at(surface.pixel + 2 * half_way);
    }
    ivec2 spot = surface.pixel + 2 * half_way;
    float unit = min_gap * abs(surface.w) / length(unproject[2].xyz - surface.origin * unproject[2].w); // in nearness
    // An offset sample of the subject itself is not quite where its slot has it.
    float clear = tolerance + 0.1 * unit;
    float rise = dot(dfx_eye_position(unproject, dfx_centre(spot), scene) - surface.origin, dfx_up());
    if (scene <= 0.0 || !dfx_is_other(spot, scene, clear)) {
        return ivec2(0);
    }
    bool on_plane = abs(scene - surface.here - 2.0 * dot(surface.slope, dfx_centre(half_way) - 0.5)) < 0.3 * unit;
    float middle = dfx_scene_at(surface.pixel + half_way);
    bool in_line =
        abs(2.0 * middle - surface.here - scene) < unit && middle - dfx_subject_at(surface.pixel + half_way) > clear;
    // The floor round a blade of grass is in line with its root.
    return ivec2(int(on_plane || (in_line && abs(rise) > 1.5 * min_gap)), int(on_plane));
}

// Sums that over a ring, which meets a blade twice and a shield barely, but a door or a fence for much of the way.
ivec2 dfx_extent(mat4 unproject, dfx_surface surface, float min_gap, float reach, float tolerance) {
    vec2 heading = vec2(0.0, 1.0);
    ivec2 met = ivec2(0);
    for (int i = 0; i < 48 && met.y < DFX_LEAST_COVER; i++) {
        float radius = 2.0 + DFX_WIDEST_HELD * reach * (1.0 - 0.1 * float(i & 3));
        met += dfx_extends_to(unproject, surface, dfx_upright_offset(unproject, heading * radius), min_gap, tolerance);
        heading = heading * 0.99144 + vec2(-heading.y, heading.x) * 0.13053;
    }
    return met;
}

// Is the subject seen anywhere on a spiral out to that ring?
bool dfx_shows_beside(mat4 unproject, dfx_surface surface, float reach, float tolerance) {
    vec2 heading = vec2(0.0, 1.0);
    for (int i = 1; i <= 48; i++) {
        float radius = 1.0 + DFX_WIDEST_HELD * reach * float(i * i) / 2304.0;
        ivec2 spot = surface.pixel + dfx_whole_pixels(dfx_upright_offset(unproject, heading * radius));
        float own = dfx_subject_at(spot);
        if (own > 0.0 && dfx_scene_at(spot) - own <= tolerance + 0.1 * abs(surface.here - own)) {
            return true;
        }
        heading = heading * -0.7374 + vec2(-heading.y, heading.x) * 0.6755;
    }
    return false;
}

// For a surface that reaches the subject, and lies `gap` in front of its `point`: does it hide that point?
bool dfx_is_cover(mat4 unproject, dfx_surface surface, vec3 point, float gap, float min_gap, float tolerance) {
    bool is_floor = dfx_may_be_floor(surface) && dfx_goes_on_behind(unproject, surface, point, min_gap, tolerance);
    bool shallow = gap <= min_gap;
    if (is_floor == shallow) {
        return !shallow;
    }
    float reach = min_gap * abs(surface.w) / length(unproject[0].xyz);
    if (shallow) {
        ivec2 extent = dfx_extent(unproject, surface, min_gap, reach, tolerance);
        if (extent.x < DFX_LEAST_COVER && dfx_shows_beside(unproject, surface, reach, tolerance)) {
            return false; // a weapon, a shield or a blade of grass
        }
        if (extent.x >= DFX_LEAST_COVER && extent.y < DFX_LEAST_COVER) {
            return true; // the edge of a door, whose own plane says nothing
        }
    }
    // What goes deep into a wall is hidden from where it enters. A tip in a wall, and all that stands in a floor, is
    // buried if the subject comes out in front.
    for (int i = shallow ? 0 : 1; i < 2; i++) {
        bool inward = i == 0;
        if (dfx_reaches(unproject, surface, gap, inward ? 1.0 : -1.0, inward ? min_gap : 0.0, reach)) {
            return inward;
        }
    }
    return true;
}
