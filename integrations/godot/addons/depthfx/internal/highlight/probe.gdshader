// Red where one subject covers a pixel of the probe, and green too where it is hidden there.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled;

#include "scene.gdshaderinc"

uniform ivec4 window; // the screen pixel under the probe's first, the stride, and the slot

float dfx_subject_at(ivec2 pixel) {
	return slot_nearness(window.w, window.xy + pixel * window.z);
}

vec4 stance_texel(int texel) {
	return slot_texel(window.w, texel);
}

#include "stance.gdshaderinc"
#include "../generated/occlusion.gdshaderinc"
#include "blockers.gdshaderinc"

void vertex() {
	POSITION = vec4(is_own_view(INV_VIEW_MATRIX, VIEWPORT_SIZE) ? UV * 2.0 - 1.0 : vec2(0.0), 0.5, 1.0);
}

void fragment() {
	ivec2 pixel = ivec2(FRAGCOORD.xy);
	float nearness = dfx_subject_at(pixel);
	float min_gap = style_texel(int(stance_texel(DFX_TEXEL_LIMITS).z), DFX_TEXEL_SIZES).w;
	bool hidden = nearness > 0.0 &&
			dfx_classify(pixel_to_view, ENCODING, pixel, nearness, min_gap, false) == DFX_HIDDEN;
	hidden = hidden || (nearness > 0.0 && is_blocked(pixel, window.xy + pixel * window.z, nearness, false));
	ALBEDO = vec3(float(nearness > 0.0), float(hidden), 0.0);
}
