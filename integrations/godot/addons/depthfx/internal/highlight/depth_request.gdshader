// Draws nothing. Godot resolves and copies the scene's depth only when a material in view asks for it.
shader_type spatial;
render_mode unshaded, fog_disabled;

uniform sampler2D depth : hint_depth_texture;

void vertex() {
	POSITION = vec4(0.0, 0.0, 0.5, 1.0);
}

void fragment() {
	ALPHA = texture(depth, SCREEN_UV).r;
}
