// Moves the vertices of a flat mesh onto the height map that maps.gd describes.
#include "../floats.gdshaderinc"

group_uniforms SetByTheGround;
uniform bool dfx_has_heights;
uniform sampler2D dfx_heights : filter_nearest;
// Between the world, and a column, a value and a row.
uniform mat4 dfx_from_heights;
uniform mat4 dfx_to_heights;
group_uniforms;

// A hole takes the height that the vertex has.
float dfx_height_sample(ivec2 texel, float in_hole) {
	vec4 bytes = texelFetch(dfx_heights, clamp(texel, ivec2(0), textureSize(dfx_heights, 0) - 1), 0);
	bool is_hole = (dfx_bits_of(bytes) >> 23u & 255u) == 255u;
	return is_hole ? in_hole : dfx_float_of(bytes);
}

float dfx_height_at(vec3 at) {
	ivec2 first = ivec2(floor(at.xz));
	vec2 part = at.xz - floor(at.xz);
	return mix(mix(dfx_height_sample(first, at.y), dfx_height_sample(first + ivec2(1, 0), at.y), part.x),
			mix(dfx_height_sample(first + ivec2(0, 1), at.y), dfx_height_sample(first + ivec2(1, 1), at.y), part.x), part.y);
}

void dfx_displace(mat4 model, inout vec3 vertex, inout vec3 normal) {
	vec3 at = (dfx_to_heights * (model * vec4(vertex, 1.0))).xyz;
	vec2 slope = vec2(dfx_height_at(at + vec3(0.5, 0.0, 0.0)) - dfx_height_at(at - vec3(0.5, 0.0, 0.0)),
			dfx_height_at(at + vec3(0.0, 0.0, 0.5)) - dfx_height_at(at - vec3(0.0, 0.0, 0.5)));
	vertex += inverse(mat3(model)) * dfx_from_heights[1].xyz * (dfx_height_at(at) - at.y);
	normal = normalize(vec3(-slope.x, 1.0, -slope.y) * mat3(dfx_to_heights) * mat3(model));
}
