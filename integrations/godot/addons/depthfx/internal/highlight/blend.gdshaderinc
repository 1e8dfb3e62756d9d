// The library blends in linear light, and a target that holds sRGB does not.
#include "../generated/color.gdshaderinc"

// The colour and alpha that, blended over `behind` in sRGB, give what `color` would in linear light. All are in sRGB,
// with straight alpha. The alpha is the least that will do, so what `behind` has missed still shows through.
vec4 blend_as_light(vec4 color, vec3 behind) {
	vec3 under = clamp(behind, 0.0, 1.0);
	vec3 change = dfx_linear_to_srgb(mix(dfx_srgb_to_linear(under), dfx_srgb_to_linear(color.rgb), color.a)) - under;
	vec3 shares = abs(change) / max(mix(under, 1.0 - under, step(0.0, change)), 1e-4);
	float alpha = clamp(max(shares.r, max(shares.g, shares.b)), max(color.a, 1e-4), 1.0);
	return vec4(clamp(under + change / alpha, 0.0, 1.0), alpha);
}
