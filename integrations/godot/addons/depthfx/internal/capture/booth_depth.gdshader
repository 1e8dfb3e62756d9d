// Replaces a booth's picture with its nearness.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled;

#include "../renderer.gdshaderinc"
#include "nearness.gdshaderinc"

uniform sampler2D depth : hint_depth_texture, filter_nearest;

void vertex() {
	POSITION = vec4(UV * 2.0 - 1.0, 0.5, 1.0);
}

void fragment() {
	ALBEDO = dfx_albedo_for_stored(nearness_to_bytes(textureLod(depth, SCREEN_UV, 0.0).r));
}
