// Lays what paint_in_compute.gdshaderinc painted over the 3D.
shader_type canvas_item;
render_mode unshaded, skip_vertex_transform;

#include "../generated/color.gdshaderinc"

uniform sampler2D painted : filter_nearest;
uniform vec4 region; // corner and size, in its pixels
uniform bool target_is_linear;

void vertex() {
	UV = (region.xy + UV * region.zw) / vec2(textureSize(painted, 0));
	VERTEX = (inverse(SCREEN_MATRIX * CANVAS_MATRIX) * vec4(UV * 2.0 - 1.0, 0.0, 1.0)).xy;
}

void fragment() {
	COLOR = textureLod(painted, UV, 0.0);
	if (COLOR.a == 0.0) {
		discard;
	}
	if (target_is_linear) {
		COLOR.rgb = dfx_srgb_to_linear(COLOR.rgb);
	}
}
