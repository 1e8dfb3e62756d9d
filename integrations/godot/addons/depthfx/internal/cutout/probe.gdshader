// For each pixel of one subject: whether something hides it that the hole would cut, and how far down its box it is.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled;

#include "../generated/cutout_shape.gdshaderinc"
#include "../highlight/scene.gdshaderinc"

uniform ivec4 window; // the screen pixel under the probe's first, the stride, and the slot
uniform mat4 hole_limits;

vec3 from_eye(ivec2 pixel, float nearness) {
	vec4 point = pixel_to_view * vec4(vec2(pixel) + 0.5, nearness, 1.0);
	return mat3(camera) * point.xyz / point.w;
}

void vertex() {
	POSITION = vec4(is_own_view(INV_VIEW_MATRIX, VIEWPORT_SIZE) ? UV * 2.0 - 1.0 : vec2(0.0), 0.5, 1.0);
}

void fragment() {
	ivec2 pixel = ivec2(FRAGCOORD.xy);
	float own = slot_nearness(window.w, window.xy + pixel * window.z);
	float cover = dfx_scene_at(pixel);
	bool hidden = cover > own && dfx_beyond_limits(hole_limits, from_eye(pixel, cover)) < 0.0;
	float down = 0.5 - 0.5 * (from_eye(pixel, own).y - hole_limits[0].y) / max(hole_limits[1].w, 1e-9);
	float code = float(hidden ? DFX_CUT_HIDDEN : DFX_CUT_SEEN) + round(clamp(down, 0.0, 1.0) * float(DFX_CUT_STEPS));
	ALBEDO = dfx_albedo_for_stored(vec3(own > 0.0 ? (code + 0.25) / 255.0 : 0.0));
}
