// Overlap on a lit, rippling surface.
shader_type spatial;
render_mode cull_disabled;

#include "../overlap.gdshaderinc"

/** The surface's own colour, where the scene is far behind it. */
uniform vec4 base_color : source_color = vec4(1.0);

void fragment() {
	dfx_overlap_site site = DFX_OVERLAP_SITE;
	vec4 color = dfx_overlap_at(site, base_color);
	vec3 ripples = dfx_water_ripples(dfx_overlap_settings_at(TIME), dfx_overlap_point_of(site));
	ALBEDO = color.rgb;
	ALPHA = color.a;
	NORMAL = mat3(VIEW_MATRIX) * ripples;
	// Foam is pale in every channel, and is no mirror.
	ROUGHNESS = mix(0.12, 0.9, smoothstep(0.3, 0.8, min(color.r, min(color.g, color.b))));
	SPECULAR = 0.35;
}
