// What Godot draws a surface with if it has no material.
shader_type spatial;

#include "../../cutout.gdshaderinc"

void fragment() {
	ALBEDO = vec3(0.6);
	ROUGHNESS = 0.8;
	METALLIC = 0.2;
	DFX_CUT;
}
