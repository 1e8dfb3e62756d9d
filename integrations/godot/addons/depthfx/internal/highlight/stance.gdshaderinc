// How the subject at hand stands in the scene, for occlusion.glsl. Whoever includes this first defines stance_texel.

// Godot's depth is nearness already. A capture keeps 24 bits of it.
const vec4 ENCODING = vec4(1.0, 0.0, 0.0, 1.0 / NEARNESS_CODES);

vec3 dfx_up() {
	return up_in_view;
}

vec2 dfx_subject_limits() {
	return stance_texel(DFX_TEXEL_LIMITS).xy;
}

vec4 dfx_wading_plane() {
	return stance_texel(DFX_TEXEL_WADING);
}
