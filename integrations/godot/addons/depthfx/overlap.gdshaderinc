// Overlap for a spatial shader of your own: the surface colours itself by the gap to the scene
// behind it. The settings appear in the inspector. In fragment():
//
//     vec4 DFX_OVERLAP(vec4 color)   ALBEDO and ALPHA so far in, the new ones out
//     float DFX_OVERLAP_GAP          the gap in metres, or DFX_NO_OVERLAP against the sky
//
// Use them where texture() may be used: not under a condition that changes from pixel to pixel.
// Include this above your own uniforms: Godot lets no later parameter share a name with one.
// Every other name here, but for the overlap_ uniforms, is private.
#ifndef DFX_OVERLAP_GDSHADERINC
#define DFX_OVERLAP_GDSHADERINC

#include "internal/renderer.gdshaderinc"
#include "internal/generated/overlap_looks.gdshaderinc"

group_uniforms overlap;
/** The colour at a gap of 0. */
uniform vec4 overlap_color : source_color = vec4(1.0);
/** The gap, in metres, at which that colour is gone. */
uniform float overlap_distance : hint_range(0.01, 20.0, 0.01) = 1.0;
/** View: the difference in view depth. Ray: the distance along the ray. Vertical: the difference in height,
 * which keeps a shoreline's width from every angle. */
uniform int overlap_measure : hint_enum("View", "Ray", "Vertical") = 0;
/** How the colour falls off over the distance. */
uniform int overlap_curve : hint_enum("Linear", "Smooth", "Narrow", "Wide", "Step") = 0;
/** Plain is an even blend, and ignores the settings below. */
uniform int overlap_look : hint_enum("Plain", "Water", "Night Vision", "Shield") = 0;
/** The size, in metres, of foam's holes, ripples and a shield's cells. */
uniform float overlap_pattern_size : hint_range(0.01, 10.0, 0.01) = 0.5;
/** Water's colour where it is thin. */
uniform vec4 overlap_shallow_color : source_color = vec4(0.0);
/** The thickness of water, in metres, that is 63% of the way to the surface's own colour. */
uniform float overlap_clarity : hint_range(0.01, 40.0, 0.01) = 2.0;
group_uniforms;

uniform sampler2D dfx_scene_depth : hint_depth_texture, filter_nearest, repeat_disable;

#define DFX_OVERLAP_SITE \
	dfx_overlap_site(INV_PROJECTION_MATRIX, INV_VIEW_MATRIX, SCREEN_UV, FRAGCOORD.xyz, NORMAL, TIME)
#define DFX_OVERLAP(color) dfx_overlap_at(DFX_OVERLAP_SITE, color)
#define DFX_OVERLAP_GAP dfx_overlap_point_of(DFX_OVERLAP_SITE).gap

// The built-ins that only fragment() itself can read.
struct dfx_overlap_site {
	mat4 clip_to_view;
	mat4 view_to_world;
	vec2 uv;
	vec3 fragment;
	vec3 normal;
	float time;
};

dfx_overlap_settings dfx_overlap_settings_at(float time) {
	return dfx_overlap_settings(dfx_light_of(overlap_color), max(overlap_distance, 1e-6), overlap_measure,
			overlap_curve, overlap_look, time, max(overlap_pattern_size, 1e-6),
			dfx_light_of(overlap_shallow_color), max(overlap_clarity, 1e-6));
}

// On the world's axes, with the camera at the origin.
vec3 dfx_overlap_position(dfx_overlap_site site, vec2 uv, float depth) {
	vec4 view = site.clip_to_view * vec4(uv * 2.0 - 1.0, dfx_clip_depth(depth), 1.0);
	return mat3(site.view_to_world) * (view.xyz / view.w);
}

vec2 dfx_overlap_uv_beside(dfx_overlap_site site, float x, float y) {
	return site.uv + vec2(x, y) / vec2(textureSize(dfx_scene_depth, 0));
}

float dfx_overlap_depth_beside(dfx_overlap_site site, float x, float y) {
	return textureLod(dfx_scene_depth, dfx_overlap_uv_beside(site, x, y), 0.0).r;
}

vec3 dfx_overlap_scene_beside(dfx_overlap_site site, float x, float y) {
	return dfx_overlap_position(site, dfx_overlap_uv_beside(site, x, y), dfx_overlap_depth_beside(site, x, y));
}

// Of what is seen through this fragment; 0 for the sky and for a negative gap.
float dfx_overlap_scene_depth(dfx_overlap_site site) {
	float limit = site.fragment.z + 2e-7;
	float scene = dfx_overlap_depth_beside(site, 0.0, 0.0);
	// With MSAA that may be of a thing that covers part of the pixel; a diagonal neighbour sees past it.
	if (scene > limit || DFX_DEPTH_IS_AVERAGED) {
		vec4 round_it = vec4(dfx_overlap_depth_beside(site, -1.0, -1.0), dfx_overlap_depth_beside(site, 1.0, -1.0),
				dfx_overlap_depth_beside(site, -1.0, 1.0), dfx_overlap_depth_beside(site, 1.0, 1.0));
		if (scene > limit || any(greaterThan(round_it, vec4(limit)))) {
			scene = min(min(round_it.x, round_it.y), min(round_it.z, round_it.w));
		}
	}
	return scene > limit ? 0.0 : min(scene, site.fragment.z);
}

// An averaged pixel on an edge may seem to touch the surface. Of four, the farthest from it is no blend.
float dfx_overlap_tap_depth(vec2 uv, float surface) {
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
	vec4 four = textureGather(dfx_scene_depth, uv);
	float front = max(max(four.x, four.y), max(four.z, four.w));
	float back = min(min(four.x, four.y), min(four.z, four.w));
	return front - surface > surface - back ? front : back;
#else
	return textureLod(dfx_scene_depth, uv, 0.0).r;
#endif
}

float dfx_overlap_measured(dfx_overlap_site site, vec3 between) {
	return dfx_overlap_length(between, site.view_to_world[2].xyz, vec3(0.0, 1.0, 0.0), overlap_measure);
}

dfx_overlap_point dfx_overlap_point_of(dfx_overlap_site site) {
	vec3 own = dfx_overlap_position(site, site.uv, site.fragment.z);
	vec3 ray = normalize(own - dfx_overlap_position(site, site.uv, 1.001));
	dfx_overlap_point point = dfx_overlap_point_at(site.view_to_world[3].xyz + own, ray,
			mat3(site.view_to_world) * site.normal, site.fragment.xy);
	float scene = dfx_overlap_scene_depth(site);
	if (scene > 0.0) {
		vec3 between = dfx_overlap_position(site, site.uv, scene) - own;
		point.gap = dfx_overlap_measured(site, between);
		point.thickness = length(between);
	}
	if (overlap_look == DFX_LOOK_NIGHT_VISION) {
		point.scene_normal = dfx_overlap_scene_normal(dfx_overlap_scene_beside(site, 0.0, 0.0),
				dfx_overlap_scene_beside(site, -1.0, 0.0), dfx_overlap_scene_beside(site, 1.0, 0.0),
				dfx_overlap_scene_beside(site, 0.0, -1.0), dfx_overlap_scene_beside(site, 0.0, 1.0));
	}
	return point;
}

// The gaps round a point of water, from which foam spreads round what floats.
vec3 dfx_overlap_taps(dfx_overlap_site site, dfx_overlap_settings settings, dfx_overlap_point point) {
	vec2 slope = vec2(dFdx(site.fragment.z), dFdy(site.fragment.z));
	vec2 pixel = floor(site.fragment.xy);
	vec2 last = vec2(textureSize(dfx_scene_depth, 0)) - 1.0;
	mat2 axes = dfx_water_tap_axes(settings, point);
	vec3 taps = vec3(0.0);
	for (int i = 0; i < DFX_WATER_TAPS; i++) {
		vec2 shift = clamp(pixel + round(axes * dfx_water_tap(i)), vec2(0.0), last) - pixel;
		vec2 uv = dfx_overlap_uv_beside(site, shift.x, shift.y);
		float surface = site.fragment.z + dot(slope, shift);
		float scene = dfx_overlap_tap_depth(uv, surface);
		vec3 between = dfx_overlap_position(site, uv, scene) - dfx_overlap_position(site, uv, surface);
		float gap = scene > 0.0 ? dfx_overlap_measured(site, between) : DFX_NO_OVERLAP;
		taps = dfx_water_gather(taps, settings, i, scene > surface ? -gap : gap);
	}
	return taps;
}

vec4 dfx_overlap_at(dfx_overlap_site site, vec4 color) {
	dfx_overlap_settings settings = dfx_overlap_settings_at(site.time);
	dfx_overlap_point point = dfx_overlap_point_of(site);
	if (overlap_look == DFX_LOOK_WATER) {
		point.taps = dfx_overlap_taps(site, settings, point);
	}
	vec4 light = dfx_overlap_paint(dfx_light_of(color), settings, point);
	return vec4(dfx_albedo_for_light(light.rgb), light.a);
}

#endif
