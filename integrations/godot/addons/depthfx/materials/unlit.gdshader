// Overlap on a surface that gives its own light, seen from both sides.
shader_type spatial;
render_mode unshaded, cull_disabled, shadows_disabled;

#include "../overlap.gdshaderinc"

/** The surface's own colour, where the scene is far behind it. */
uniform vec4 base_color : source_color = vec4(1.0);

void fragment() {
	vec4 color = DFX_OVERLAP(base_color);
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
