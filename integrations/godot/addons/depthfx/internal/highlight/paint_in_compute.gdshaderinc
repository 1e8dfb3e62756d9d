// Paints into an image of the viewport's size, in sRGB with straight alpha.
#define HAS_VERDICTS
layout(binding = 5) uniform sampler2D verdicts;
layout(binding = 6) uniform sampler2D scene_depth;
layout(binding = 7, rgba8) uniform writeonly image2D painted;

#include "view_in_compute.gdshaderinc"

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
