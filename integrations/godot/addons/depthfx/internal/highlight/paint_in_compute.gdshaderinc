// Paints into an image of the viewport's size, in sRGB with straight alpha. See program.gd.
layout(binding = 0) uniform sampler2D slots;
layout(binding = 1) uniform sampler2D styles;
layout(binding = 2) uniform sampler2D atlas;
layout(binding = 3) uniform sampler2D rows;
layout(binding = 4) uniform sampler2D patterns;
layout(binding = 5) uniform sampler2D scene_depth;
layout(binding = 6, rgba8) uniform writeonly image2D painted;
layout(push_constant) uniform Constants {
	mat4 pixel_to_view;
	vec3 up_in_view;
	int slot_count;
	ivec2 first_pixel; // of the image
	bool depth_is_offset;
	int painted_kinds;
	vec2 screen_size; // of the 3D
	vec2 pixel_size;  // of the image, in those of the 3D
	float pattern_time;
};

#include "slots.gdshaderinc"
#include "bins.gdshaderinc"

float dfx_scene_at(ivec2 pixel) {
	bool inside = contains(ivec4(0, 0, screen_size), pixel);
	return inside ? texelFetch(scene_depth, min(pixel, textureSize(scene_depth, 0) - 1), 0).r : -1.0;
}

vec2 fragment_at;
vec4 result;

#include "paint.gdshaderinc"

void main() {
	ivec2 pixel = first_pixel + ivec2(gl_GlobalInvocationID.xy);
	vec4 tile = vec4(first_pixel.xyxy + ivec4(gl_WorkGroupID.xyxy + uvec4(0, 0, 1, 1)) * DFX_GROUP_SIDE);
	fill_bin(tile * pixel_size.xyxy, false);
	fragment_at = (vec2(pixel) + 0.5) * pixel_size;
	fragment();
	if (all(lessThan(pixel, imageSize(painted)))) {
		imageStore(painted, pixel, vec4(dfx_linear_to_srgb(result.rgb), result.a));
	}
}
