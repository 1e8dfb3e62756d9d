// Overlap for a spatial shader of your own: the surface colours itself by the gap to the scene
// behind it. The settings appear in the inspector. In fragment():
//
//     vec4 DFX_OVERLAP(vec4 color)   ALBEDO and ALPHA so far in, the new ones out
//     float DFX_OVERLAP_GAP          the gap in metres, or DFX_NO_OVERLAP against the sky
//     float DFX_OVERLAP_OPACITY      what volumes and Clip Fade leave of ALPHA; DFX_OVERLAP applies it
//
// Use them where texture() may be used: not under a condition that changes from pixel to pixel.
// Include this above your own uniforms: Godot lets no later parameter share a name with one.
// Every other name here, but for the overlap_ uniforms, is private.
#ifndef DFX_OVERLAP_GDSHADERINC
#define DFX_OVERLAP_GDSHADERINC

#include "internal/renderer.gdshaderinc"
#include "internal/generated/addon_constants.gdshaderinc"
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
/** Plain is an even blend, and ignores the next three settings. */
uniform int overlap_look : hint_enum("Plain", "Water", "Night Vision", "Shield") = 0;
/** The size, in metres, of foam's holes, ripples and a shield's cells. */
uniform float overlap_pattern_size : hint_range(0.01, 10.0, 0.01) = 0.5;
/** Water's colour where it is thin. */
uniform vec4 overlap_shallow_color : source_color = vec4(0.0);
/** The thickness of water, in metres, that hides 95% of the bed. */
uniform float overlap_clarity : hint_range(0.01, 40.0, 0.01) = 2.0;
/** The surface fades out within this many metres of the camera's near and far planes. */
uniform float overlap_clip_fade : hint_range(0.0, 10.0, 0.01) = 0.0;
// Four vectors for each DepthFXVolume: the rows that lead to its axes, then its curved axes and its clarity.
group_uniforms overlap.set_by_volumes;
uniform vec4 dfx_volumes[DFX_MOST_VOLUME_VECTORS];
uniform int dfx_volume_vectors = 0;
group_uniforms;

uniform sampler2D dfx_scene_depth : hint_depth_texture, filter_nearest, repeat_disable;

#define DFX_OVERLAP_SITE \
	dfx_overlap_site(INV_PROJECTION_MATRIX, INV_VIEW_MATRIX, SCREEN_UV, FRAGCOORD.xyz, NORMAL, TIME)
#define DFX_OVERLAP(color) dfx_overlap_at(DFX_OVERLAP_SITE, color)
#define DFX_OVERLAP_GAP dfx_overlap_point_of(DFX_OVERLAP_SITE).gap
#define DFX_OVERLAP_OPACITY dfx_overlap_opacity(DFX_OVERLAP_SITE)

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
	vec3 curves[DFX_CURVES] = DFX_CURVE_TERMS;
	return dfx_overlap_settings(dfx_light_of(overlap_color), 1.0 / max(overlap_distance, 1e-6),
			curves[clamp(overlap_curve, 0, DFX_CURVES - 1)], overlap_look, mod(time, DFX_PATTERN_SECONDS),
			1.0 / max(overlap_pattern_size, 1e-6), dfx_light_of(overlap_shallow_color),
			1.0 / max(overlap_clarity, 1e-6));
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
	if (overlap_measure == DFX_MEASURE_RAY) {
		return length(between);
	}
	return abs(overlap_measure == DFX_MEASURE_VERTICAL ? between.y : dot(between, site.view_to_world[2].xyz));
}

// The nearer of each pair of neighbours is on the same surface.
vec3 dfx_overlap_scene_normal(dfx_overlap_site site) {
	vec3 middle = dfx_overlap_scene_beside(site, 0.0, 0.0);
	vec3 left = middle - dfx_overlap_scene_beside(site, -1.0, 0.0);
	vec3 right = dfx_overlap_scene_beside(site, 1.0, 0.0) - middle;
	vec3 before = middle - dfx_overlap_scene_beside(site, 0.0, -1.0);
	vec3 after = dfx_overlap_scene_beside(site, 0.0, 1.0) - middle;
	return cross(length(left) < length(right) ? left : right, length(before) < length(after) ? before : after);
}

dfx_overlap_point dfx_overlap_point_of(dfx_overlap_site site) {
	vec3 own = dfx_overlap_position(site, site.uv, site.fragment.z);
	vec3 ray = normalize(own - dfx_overlap_position(site, site.uv, 1.001));
	float cell = max(overlap_pattern_size, 1e-6);
	vec3 eye = site.view_to_world[3].xyz;
	eye -= round(eye / (DFX_PATTERN_CELLS * cell)) * (DFX_PATTERN_CELLS * cell);
	dfx_overlap_point point = dfx_overlap_point_at(eye / cell, own / cell, ray,
			mat3(site.view_to_world) * site.normal, site.fragment.xy);
	float scene = dfx_overlap_scene_depth(site);
	if (scene > 0.0) {
		vec3 between = dfx_overlap_position(site, site.uv, scene) - own;
		point.gap = dfx_overlap_measured(site, between);
		point.thickness = length(between);
	}
	if (overlap_look == DFX_LOOK_NIGHT_VISION) {
		point.scene_normal = dfx_overlap_scene_normal(site);
	}
	return point;
}

// The gaps at one of the rings round a point of water, in reaches.
vec3 dfx_overlap_ring(dfx_overlap_site site, mat2 axes, vec2 slope, vec3 ring) {
	vec2 pixel = floor(site.fragment.xy);
	vec2 last = vec2(textureSize(dfx_scene_depth, 0)) - 1.0;
	vec3 x = dfx_water_ring_places(ring, axes[0].x, axes[1].x);
	vec3 y = dfx_water_ring_places(ring, axes[0].y, axes[1].y);
	vec3 gaps = vec3(0.0);
	for (int i = 0; i < 3; i++) {
		vec2 shift = clamp(pixel + round(vec2(x[i], y[i])), vec2(0.0), last) - pixel;
		vec2 uv = dfx_overlap_uv_beside(site, shift.x, shift.y);
		float surface = site.fragment.z + dot(slope, shift);
		float scene = dfx_overlap_tap_depth(uv, surface);
		vec3 between = dfx_overlap_position(site, uv, scene) - dfx_overlap_position(site, uv, surface);
		float gap = scene > 0.0 ? dfx_overlap_measured(site, between) / max(overlap_distance, 1e-6) : 1e6;
		gaps[i] = scene > surface ? -gap : gap;
	}
	return gaps;
}

float dfx_overlap_shore(dfx_overlap_site site, dfx_overlap_settings settings, dfx_overlap_point point,
		dfx_water_waves waves) {
	vec2 slope = vec2(dFdx(site.fragment.z), dFdy(site.fragment.z));
	mat2 axes = dfx_water_ring_axes(settings, point, waves);
	float own = min(point.gap * settings.per_reach, 1e6);
	vec3 inner = dfx_overlap_ring(site, axes, slope, DFX_WATER_RING_0);
	vec3 outer = dfx_overlap_ring(site, axes, slope, DFX_WATER_RING_2);
	if (own >= DFX_WATER_AWASH && -dfx_water_most(-min(inner, outer)) >= dfx_water_glance_limit(own)) {
		return 0.0;
	}
	return dfx_water_shore(settings, own, inner, dfx_overlap_ring(site, axes, slope, DFX_WATER_RING_1), outer,
			dfx_overlap_ring(site, axes, slope, DFX_WATER_RING_3));
}

vec3 dfx_overlap_in_volume(int first, vec4 place) {
	return vec3(dot(dfx_volumes[first], place), dot(dfx_volumes[first + 1], place),
			dot(dfx_volumes[first + 2], place));
}

bool dfx_overlap_is_dry(vec3 world) {
	for (int first = 0; first < min(dfx_volume_vectors, DFX_MOST_VOLUME_VECTORS); first += DFX_VOLUME_VECTORS) {
		vec4 kind = dfx_volumes[first + 3];
		if (kind.w == 0.0 && dfx_volume_holds(dfx_overlap_in_volume(first, vec4(world, 1.0)), kind.xyz)) {
			return true;
		}
	}
	return false;
}

// `back` leads from a place in the world to the lens.
float dfx_overlap_through_water(vec3 world, vec3 back) {
	float clarities = 0.0;
	for (int first = 0; first < min(dfx_volume_vectors, DFX_MOST_VOLUME_VECTORS); first += DFX_VOLUME_VECTORS) {
		vec4 kind = dfx_volumes[first + 3];
		float part = dfx_volume_exit(dfx_overlap_in_volume(first, vec4(world, 1.0)),
				dfx_overlap_in_volume(first, vec4(back, 0.0)), kind.xyz);
		if (kind.w > 0.0 && part > 0.0 && part < 1.0 && !dfx_overlap_is_dry(world + part * back)) {
			clarities += part * length(back) / kind.w;
		}
	}
	return dfx_water_lets_through(clarities);
}

float dfx_overlap_opacity(dfx_overlap_site site) {
	vec3 own = dfx_overlap_position(site, site.uv, site.fragment.z);
	vec3 back = dfx_overlap_position(site, site.uv, 1.0) - own;
	float opacity = 1.0;
	if (overlap_clip_fade > 0.0) {
		vec3 backward = site.view_to_world[2].xyz;
		float to_far = abs(dot(own - dfx_overlap_position(site, site.uv, 1e-9), backward));
		opacity = smoothstep(0.0, overlap_clip_fade, min(dot(back, backward), to_far));
	}
	vec3 world = site.view_to_world[3].xyz + own;
	if (dfx_overlap_is_dry(world)) {
		return 0.0;
	}
	return overlap_look == DFX_LOOK_WATER ? opacity : opacity * dfx_overlap_through_water(world, back);
}

vec4 dfx_overlap_at(dfx_overlap_site site, vec4 color) {
	dfx_overlap_settings settings = dfx_overlap_settings_at(site.time);
	dfx_overlap_point point = dfx_overlap_point_of(site);
	vec4 light = dfx_light_of(color);
	if (overlap_look == DFX_LOOK_WATER) {
		dfx_water_waves waves = dfx_water_waves_at(point.cells.xz, settings.time);
		light = dfx_water_paint(light, settings, point, waves, dfx_overlap_shore(site, settings, point, waves));
	} else if (overlap_look == DFX_LOOK_NIGHT_VISION) {
		light = dfx_night_vision_paint(light, settings, point);
	} else if (overlap_look == DFX_LOOK_SHIELD) {
		light = dfx_shield_paint(light, settings, point);
	} else {
		light = dfx_plain_paint(light, settings, point.gap);
	}
	return vec4(dfx_albedo_for_light(light.rgb), light.a * dfx_overlap_opacity(site));
}

#endif
