// Lays what paint_in_compute.gdshaderinc painted over the 3D.
render_mode unshaded, skip_vertex_transform;

#include "blend.gdshaderinc"

uniform sampler2D painted : filter_nearest;
uniform vec4 region; // corner and size, in its pixels
#ifdef BLENDS_PLAINLY
uniform bool target_is_linear;
#else
uniform sampler2D scene : hint_screen_texture, filter_nearest;
#endif

void vertex() {
	UV = (region.xy + UV * region.zw) / vec2(textureSize(painted, 0));
	VERTEX = (inverse(SCREEN_MATRIX * CANVAS_MATRIX) * vec4(UV * 2.0 - 1.0, 0.0, 1.0)).xy;
}

void fragment() {
	COLOR = textureLod(painted, UV, 0.0);
	if (COLOR.a == 0.0) {
		discard;
	}
#ifdef BLENDS_PLAINLY
	COLOR.rgb = target_is_linear ? dfx_srgb_to_linear(COLOR.rgb) : COLOR.rgb;
#else
	COLOR = blend_as_light(COLOR, textureLod(scene, SCREEN_UV, 0.0).rgb);
#endif
}
