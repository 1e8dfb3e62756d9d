// What overlay.gd gives both of its passes. Whoever includes this first declares scene_depth. See program.gd.
layout(binding = 0) uniform sampler2D slots;
layout(binding = 1) uniform sampler2D styles;
layout(binding = 2) uniform sampler2D atlas;
layout(binding = 3) uniform sampler2D rows;
layout(binding = 4) uniform sampler2D patterns;
layout(push_constant) uniform Constants {
	mat4 pixel_to_view;
	vec3 up_in_view;
	int slot_count;
	ivec2 first_pixel; // of the painted image
	bool depth_is_offset;
	int painted_kinds;
	vec2 screen_size; // of the 3D
	vec2 pixel_size;  // of the painted image, in those of the 3D
	float pattern_time;
};

#include "slots.gdshaderinc"
#include "bins.gdshaderinc"

float dfx_scene_at(ivec2 pixel) {
	bool inside = contains(ivec4(0, 0, screen_size), pixel);
	return inside ? texelFetch(scene_depth, min(pixel, textureSize(scene_depth, 0) - 1), 0).r : -1.0;
}
