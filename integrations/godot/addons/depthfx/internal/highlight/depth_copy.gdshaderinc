// The compute shader of depth_copy.gd. It is plain GLSL, under a name that Godot loads on every renderer.
layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D depth;
layout(binding = 1, r32f) uniform writeonly image2D copy;

void main() {
	ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
	if (all(lessThan(pixel, imageSize(copy)))) {
		imageStore(copy, pixel, texelFetch(depth, min(pixel, textureSize(depth, 0) - 1), 0));
	}
}
