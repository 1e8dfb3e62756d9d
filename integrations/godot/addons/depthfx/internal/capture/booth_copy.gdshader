// Merges a booth's nearness into its slot of the atlas.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled;

#include "../renderer.gdshaderinc"
#include "nearness.gdshaderinc"

uniform sampler2D booth : filter_nearest;
uniform vec4 slot; // first and last corner, in pixels

void vertex() {
	POSITION = vec4(mix(slot.xy, slot.zw, UV) / VIEWPORT_SIZE * 2.0 - 1.0, 0.5, 1.0);
}

void fragment() {
	vec3 bytes = texelFetch(booth, ivec2(FRAGCOORD.xy - slot.xy), 0).rgb;
	float nearness = nearness_from_bytes(bytes);
	if (nearness == 0.0) {
		discard;
	}
	DEPTH = nearness;
	ALBEDO = dfx_albedo_for_stored(round(bytes * 255.0) / 255.0);
}
