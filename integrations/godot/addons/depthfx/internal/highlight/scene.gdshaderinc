// The scene's depth, for a sheet that lies in the user's world.
#include "../renderer.gdshaderinc"
#include "slots.gdshaderinc"

uniform sampler2D scene_depth : hint_depth_texture, filter_nearest;
uniform mat4 pixel_to_view;
uniform mat4 camera;
uniform vec2 screen_size;
uniform vec3 up_in_view;

float dfx_scene_at(ivec2 pixel) {
	vec2 uv = (vec2(pixel) + 0.5) / screen_size;
	return uv == clamp(uv, 0.0, 1.0) ? textureLod(scene_depth, uv, 0.0).r : -1.0;
}

// Other cameras may see the same world: those of mirrors, maps and other players.
bool is_own_view(mat4 rendering, vec2 size) {
	float slack = 1e-3 + 1e-6 * length(camera[3].xyz);
	return distance(rendering[3], camera[3]) < slack && distance(rendering[2], camera[2]) < 1e-3 &&
			distance(size, screen_size) < 2.0;
}
