// The slot table that slot_table.gd writes, and the atlas that it describes.
#include "../capture/nearness.gdshaderinc"

uniform sampler2D slots : filter_nearest;
uniform sampler2D atlas : filter_nearest;

const int TEXEL_BODY = 0;  // first and last corner on the screen
const int TEXEL_PLACE = 1; // shift into the atlas, reach, flags
const int TEXEL_FILL = 2;
const int TEXEL_OUTLINE = 3;
const int TEXEL_HIDDEN_OUTLINE = 4;
const int TEXEL_SIZES = 5; // outline width, glow width, pattern size, min_gap

const int SLOT_PATTERN = 3;
const int SLOT_CONTRAST = 4;
const int SLOT_THROUGH = 8;

// A row offset is stored with this added. It is beyond any reach, so 0 stands for none.
const int OFFSET_BIAS = 1024;

vec4 slot_texel(int slot, int texel) {
	return texelFetch(slots, ivec2(texel, slot), 0);
}

bool contains(ivec4 rectangle, ivec2 pixel) {
	return all(greaterThanEqual(pixel, rectangle.xy)) && all(lessThan(pixel, rectangle.zw));
}

float atlas_at(ivec2 texel) {
	return nearness_from_bytes(texelFetch(atlas, texel, 0).rgb);
}

// What a slot has at a pixel of the screen.
float slot_nearness(int slot, ivec2 pixel) {
	if (!contains(ivec4(slot_texel(slot, TEXEL_BODY)), pixel)) {
		return 0.0;
	}
	return atlas_at(pixel + ivec2(slot_texel(slot, TEXEL_PLACE).xy));
}
