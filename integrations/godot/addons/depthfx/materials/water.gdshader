// Overlap on a lit, rippling surface.
shader_type spatial;
render_mode cull_disabled;

#include "../overlap.gdshaderinc"

/** The surface's own colour, where the scene is far behind it. */
uniform vec4 base_color : source_color = vec4(1.0);

void fragment() {
	dfx_overlap_site site = DFX_OVERLAP_SITE;
	vec4 color = dfx_overlap_at(site, base_color);
	dfx_overlap_point point = dfx_overlap_point_of(site);
	vec3 ripples = dfx_water_ripples(point, dfx_water_waves_at(point.cells.xz, dfx_overlap_settings_at(TIME).time));
	ALBEDO = color.rgb;
	ALPHA = color.a;
	NORMAL = mat3(VIEW_MATRIX) * ripples;
	// Foam is pale in every channel, and is no mirror. Ripples too small to see make water rough.
	float smoothest = 0.2 + 0.1 * min(point.blur, 1.0);
	ROUGHNESS = mix(smoothest, 0.9, smoothstep(0.3, 0.8, min(color.r, min(color.g, color.b))));
	SPECULAR = 0.35;
	// The light on water comes through it to a diver below, and the ripples gather it.
	if (point.normal.y < -0.5) {
		NORMAL = mat3(VIEW_MATRIX) * normalize(vec3(-3.0, -1.0, -3.0) * ripples);
		ROUGHNESS = 1.0;
		SPECULAR = 0.0;
	}
}
