// How the subject at hand stands in the scene, for occlusion.glsl. Whoever includes this first defines stance_texel.
uniform vec3 up_in_view;

vec3 dfx_up() {
	return up_in_view;
}

vec2 dfx_subject_limits() {
	return stance_texel(DFX_TEXEL_LIMITS).xy;
}

vec4 dfx_wading_plane() {
	return stance_texel(DFX_TEXEL_WADING);
}
