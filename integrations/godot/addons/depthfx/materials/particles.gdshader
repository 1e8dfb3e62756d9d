// Overlap on textured quads that take their particle's colour.
shader_type spatial;
render_mode unshaded, cull_disabled;

#include "../overlap.gdshaderinc"

/** Multiplies the texture and the particle's colour. */
uniform vec4 base_color : source_color = vec4(1.0);
/** The picture of one particle. */
uniform sampler2D base_texture : source_color, hint_default_white, filter_linear_mipmap;
/** Turns each quad to face the camera, keeping its size and its particle's angle. */
uniform bool billboard = true;

void vertex() {
	if (billboard) {
		vec2 turn = vec2(cos(INSTANCE_CUSTOM.x), -sin(INSTANCE_CUSTOM.x));
		MODELVIEW_MATRIX[0] = vec4(turn.x, turn.y, 0.0, 0.0) * length(MODEL_MATRIX[0].xyz);
		MODELVIEW_MATRIX[1] = vec4(-turn.y, turn.x, 0.0, 0.0) * length(MODEL_MATRIX[1].xyz);
		MODELVIEW_MATRIX[2] = vec4(0.0, 0.0, length(MODEL_MATRIX[2].xyz), 0.0);
		MODELVIEW_NORMAL_MATRIX = mat3(1.0);
	}
}

void fragment() {
	vec4 color = DFX_OVERLAP(base_color * COLOR * texture(base_texture, UV));
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
