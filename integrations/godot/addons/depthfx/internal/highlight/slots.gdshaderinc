// The slot table that slot_table.gd writes, and the atlas that it describes.
#include "../capture/nearness.gdshaderinc"
#include "../floats.gdshaderinc"
#include "../generated/addon_constants.gdshaderinc"

uniform sampler2D slots : filter_nearest;
uniform sampler2D atlas : filter_nearest;

// A row offset is stored with this added. It is beyond any reach, so 0 stands for none.
const int OFFSET_BIAS = 1024;

vec4 slot_texel(int slot, int texel) {
	ivec2 at = ivec2(texel, slot);
	return DFX_FLOATS(slots, at, ivec2(1, 0));
}

bool contains(ivec4 rectangle, ivec2 pixel) {
	return all(greaterThanEqual(pixel, rectangle.xy)) && all(lessThan(pixel, rectangle.zw));
}

float atlas_at(ivec2 texel) {
	return nearness_from_bytes(texelFetch(atlas, texel, 0).rgb);
}

// What a slot has at a pixel of the screen.
float slot_nearness(int slot, ivec2 pixel) {
	if (!contains(ivec4(slot_texel(slot, DFX_TEXEL_BODY)), pixel)) {
		return 0.0;
	}
	return atlas_at(pixel + ivec2(slot_texel(slot, DFX_TEXEL_PLACE).xy));
}
