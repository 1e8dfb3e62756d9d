// Cut-outs for a game's own fragment shader. dfx_gl_set_cutouts sets its inputs. Each function takes the finished
// colour, in the frame's color_space, and the fragment's position in the world. It discards what is cut away, and
// returns the colour with the rim, and with a soft edge in its alpha.
//
//     vec4 dfx_cut(vec4 color, vec3 position)        for leaves, cloth, and all that is drawn with no culling
//     vec4 dfx_cut_solid(vec4 color, vec3 position)  for what is culled. While a hole is open, draw its back faces too:
//                                                    those become the cap that closes the cut
//
// Only the view that the holes were made for is cut. The same shader draws shadows, mirrors and captures whole.
// On Vulkan its input is binding DFX_CUTOUT_BINDING (0) in DFX_CUTOUT_SET (1); define those before it to move them.
// Every other name here is private.
#ifndef DFX_CUTOUT_GLSL
#define DFX_CUTOUT_GLSL

#include "depthfx/cutout_shape.glsl"

#ifdef VULKAN
#ifndef DFX_CUTOUT_SET
#define DFX_CUTOUT_SET 1
#endif
#ifndef DFX_CUTOUT_BINDING
#define DFX_CUTOUT_BINDING 0
#endif
layout(set = DFX_CUTOUT_SET, binding = DFX_CUTOUT_BINDING, std140) uniform dfx_cutout_inputs_block {
    highp vec4 dfx_cutout_inputs[DFX_CUTOUT_VECTORS];
};
#else
uniform highp vec4 dfx_cutout_inputs[DFX_CUTOUT_VECTORS]; // a dfx_cutout_inputs of src/cutout/holes.h
#endif

#define DFX_CUTOUT_IS_PERSPECTIVE (dfx_cutout_inputs[0].y > 0.0)

highp mat4 dfx_cutout_matrix(int first) {
    return mat4(dfx_cutout_inputs[first], dfx_cutout_inputs[first + 1], dfx_cutout_inputs[first + 2],
                dfx_cutout_inputs[first + 3]);
}

// Would the holes' camera have put this position at this fragment? The pixels allow for jitter and snapping.
bool dfx_is_in_cut_view(highp vec3 from_eye) {
    highp vec4 fragment = dfx_cutout_matrix(2) * vec4(from_eye, 1.0);
    highp vec3 apart = abs(fragment.xyz - gl_FragCoord.xyz * fragment.w);
    return max(apart.x, apart.y) < 3.0 * fragment.w + dfx_cutout_inputs[0].z &&
           (DFX_CUTOUT_IS_PERSPECTIVE ? abs(fragment.w * gl_FragCoord.w - 1.0) < 0.03 : apart.z < 0.002 * fragment.w);
}

// A bit for each hole whose rectangle has this fragment.
highp int dfx_holes_here() {
    highp int found = 0;
    for (int i = 0; i < DFX_MAX_CUTOUTS && i < int(dfx_cutout_inputs[0].x); i++) {
        highp vec4 bounds = dfx_cutout_inputs[DFX_FIRST_HOLE + i * DFX_HOLE_VECTORS + 8];
        found |= all(lessThan(abs(gl_FragCoord.xy - bounds.xy), bounds.zw)) ? 1 << i : 0;
    }
    return found;
}

// Alpha is negative where the fragment goes.
highp vec4 dfx_cut_color(highp vec4 color, highp vec3 position, bool is_inside, highp int holes) {
    highp vec3 from_eye = position - dfx_cutout_inputs[1].xyz;
    if (!dfx_is_in_cut_view(from_eye)) {
        return color;
    }
    highp float beyond = 1e30;
    highp float across = 1e30;
    bool is_near = false;
    int nearest = DFX_FIRST_HOLE;
    for (int first = DFX_FIRST_HOLE; holes != 0; first += DFX_HOLE_VECTORS, holes >>= 1) {
        if ((holes & 1) == 0) {
            continue;
        }
        highp vec4 cone = dfx_cutout_inputs[first + 4];
        highp float own = dfx_beyond_radius(dfx_cutout_inputs[first].xyz, cone, DFX_CUTOUT_IS_PERSPECTIVE, from_eye);
        // Farther off, it neither glows nor merges.
        if (own < dfx_cutout_inputs[first + 5].z + cone.w / float(DFX_MERGE_DIVISOR)) {
            highp float radius = min(cone.w, dfx_cutout_inputs[nearest + 4].w);
            across = is_inside ? dfx_merge_holes(across, own, radius) : across;
            own = max(own, float(DFX_LIMIT_STEEPNESS) * dfx_beyond_limits(dfx_cutout_matrix(first), from_eye));
            nearest = own < beyond ? first : nearest;
            beyond = dfx_merge_holes(beyond, own, radius);
            is_near = true;
        }
    }
    if (!is_near) {
        return is_inside ? vec4(-1.0) : color;
    }
    for (int i = 0; i < DFX_MAX_CUTOUTS && i < int(dfx_cutout_inputs[1].w); i++) {
        highp vec4 footing = dfx_cutout_inputs[DFX_FIRST_FOOTING + i];
        highp float inside = dfx_inside_footing(footing, dfx_cutout_inputs[nearest + 3].xyz, from_eye);
        beyond = max(beyond, float(DFX_LIMIT_STEEPNESS) * inside);
    }
    highp vec4 edge = dfx_cutout_inputs[nearest + 5];
    highp vec4 rim = dfx_cutout_inputs[nearest + 6];
    highp vec4 cap = dfx_cutout_inputs[nearest + 7];
    highp vec2 cut = dfx_cut_edge(beyond, edge.xyz, position * edge.w, gl_FragCoord.xy);
    if (is_inside) {
        cut.x = dfx_cap_left(cut.x, across, edge.xyz, gl_FragCoord.xy);
    }
    highp vec3 shown = is_inside ? mix(color.rgb, cap.rgb, cap.a) : mix(color.rgb, rim.rgb, rim.a * cut.y);
    return vec4(shown, cut.x > 0.0 ? color.a * cut.x : -1.0);
}

highp vec4 dfx_cut_side(highp vec4 color, highp vec3 position, bool is_inside) {
    if (dfx_cutout_inputs[0].x > 0.0) {
        highp int holes = dfx_holes_here();
        if (holes != 0 || is_inside) {
            color = dfx_cut_color(color, position, is_inside, holes);
            if (color.a < 0.0) {
                discard;
            }
        }
    }
    return color;
}

highp vec4 dfx_cut(highp vec4 color, highp vec3 position) {
    return dfx_cut_side(color, position, false);
}

highp vec4 dfx_cut_solid(highp vec4 color, highp vec3 position) {
    return dfx_cut_side(color, position, !gl_FrontFacing);
}

#endif
