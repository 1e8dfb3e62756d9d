// What differs between Godot's renderers.
#ifndef DFX_RENDERER_GDSHADERINC
#define DFX_RENDERER_GDSHADERINC

#include "generated/color.gdshaderinc"

// With MSAA, Forward+ hands shaders the mean of a pixel's depths, and the others one of them.
#if CURRENT_RENDERER == RENDERER_FORWARD_PLUS
const bool DFX_DEPTH_IS_AVERAGED = true;
#else
const bool DFX_DEPTH_IS_AVERAGED = false;
#endif

#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
// Compatibility decodes ALBEDO with a cubic, and encodes with a power curve that is not its inverse.
// This is the ALBEDO that reaches the target as `stored`.
vec3 dfx_albedo_for_stored(vec3 stored) {
	vec3 light = pow((stored + 0.055) / 1.055, vec3(2.4));
	vec3 albedo = stored + 0.03;
	for (int i = 0; i < 3; i++) {
		vec3 decoded = albedo * (albedo * (albedo * 0.305306011 + 0.682171111) + 0.012522878);
		albedo -= (decoded - light) / (albedo * (albedo * 0.915918033 + 1.364342222) + 0.012522878);
	}
	return albedo;
}

vec3 dfx_albedo_for_light(vec3 light) {
	return dfx_albedo_for_stored(dfx_linear_to_srgb(light));
}

// ALBEDO and source_color uniforms are sRGB here.
vec4 dfx_light_of(vec4 albedo) {
	return vec4(dfx_srgb_to_linear(albedo.rgb), albedo.a);
}

float dfx_clip_depth(float depth) {
	return depth * 2.0 - 1.0;
}

float dfx_stored_depth(float clip_depth) {
	return clip_depth * 0.5 + 0.5;
}
#else
vec3 dfx_albedo_for_stored(vec3 stored) {
	return stored;
}

vec3 dfx_albedo_for_light(vec3 light) {
	return light;
}

vec4 dfx_light_of(vec4 albedo) {
	return albedo;
}

float dfx_clip_depth(float depth) {
	return depth;
}

float dfx_stored_depth(float clip_depth) {
	return clip_depth;
}
#endif

#endif
