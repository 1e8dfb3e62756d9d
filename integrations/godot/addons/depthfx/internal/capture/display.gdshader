// Shows an atlas to a person: empty is dark, and surfaces run through a cycle of colours with depth.
shader_type canvas_item;
render_mode unshaded;

#include "../generated/depth.gdshaderinc"
#include "nearness.gdshaderinc"

uniform sampler2D atlas : filter_nearest;
uniform mat4 pixel_to_view;

void fragment() {
	float nearness = nearness_from_bytes(texture(atlas, UV).rgb);
	float depth = dfx_eye_position(pixel_to_view, vec2(0.0), nearness).z;
	vec3 cycle = 0.6 + 0.4 * cos(TAU * (depth + vec3(0.0, 0.33, 0.67)));
	COLOR = vec4(nearness > 0.0 ? cycle : vec3(0.05), 1.0);
}
