// Merges a booth's nearness into its slot of the atlas, and closes the holes of a material that fades by dithering.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled;

#include "../renderer.gdshaderinc"
#include "nearness.gdshaderinc"

uniform sampler2D booth : filter_nearest;
uniform vec4 slot;   // first and last corner, in pixels
uniform ivec2 inset; // of the slot's first pixel, in the booth

float dfx_subject_at(ivec2 pixel) {
	bool inside = pixel == clamp(pixel, ivec2(0), textureSize(booth, 0) - 1);
	return inside ? nearness_from_bytes(texelFetch(booth, pixel, 0).rgb) : 0.0;
}

void vertex() {
	POSITION = vec4(mix(slot.xy, slot.zw, UV) / VIEWPORT_SIZE * 2.0 - 1.0, 0.5, 1.0);
}

void fragment() {
	ivec2 pixel = ivec2(FRAGCOORD.xy - slot.xy) + inset;
	float nearness = dfx_subject_at(pixel);
	if (nearness == 0.0) {
		discard;
	}
	DEPTH = nearness;
	ALBEDO = dfx_albedo_for_stored(nearness_to_bytes(nearness));
}
