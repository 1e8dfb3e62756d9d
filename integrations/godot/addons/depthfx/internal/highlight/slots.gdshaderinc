// The tables that slot_table.gd and style_table.gd write, and the atlas that they describe.
#include "../capture/nearness.gdshaderinc"
#include "../floats.gdshaderinc"
#include "../generated/addon_constants.gdshaderinc"

#ifndef IN_COMPUTE
uniform sampler2D slots : filter_nearest;
uniform sampler2D styles : filter_nearest;
uniform sampler2D atlas : filter_nearest;
uniform int slot_count; // one more slot, after these, holds the blockers
#endif

// A row offset is stored with this added. It is beyond any reach, so 0 stands for none.
const int OFFSET_BIAS = 1024;

vec4 slot_texel(int slot, int texel) {
	ivec2 at = ivec2(slot % DFX_TABLE_COLUMNS * DFX_SLOT_TEXELS + texel, slot / DFX_TABLE_COLUMNS);
	return DFX_FLOATS(slots, at, ivec2(1, 0));
}

vec4 style_texel(int style, int texel) {
	ivec2 at = ivec2(style % DFX_TABLE_COLUMNS * DFX_STYLE_TEXELS + texel, style / DFX_TABLE_COLUMNS);
	return DFX_FLOATS(styles, at, ivec2(1, 0));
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

// Below a crowd's slot lies a second, with the code of the member at each pixel. 0 is none.
int member_in(ivec4 slot_rectangle, ivec2 texel) {
	ivec2 below = ivec2(0, slot_rectangle.w - slot_rectangle.y);
	return contains(slot_rectangle, texel) ? int(atlas_at(texel + below) * NEARNESS_CODES) : 0;
}

// Outside a crowd the member is 0.
int style_of(int first_style, int member_code) {
	return first_style + member_code % DFX_CROWD_STYLES;
}
