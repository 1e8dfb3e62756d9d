// What a stand-in does to draw into its slot of the atlas.
#include "../generated/addon_constants.gdshaderinc"
#include "../renderer.gdshaderinc"
#include "nearness.gdshaderinc"

// The scale of clip x and the shift of x and y; the slot's first corner, in pixels; and its last.
uniform mat3 dfx_place;
// Of a crowd, as members.gd writes it; and whether to draw the members' codes in place of nearness.
uniform sampler2D dfx_members : hint_default_black, filter_nearest;
uniform bool dfx_is_crowd;
uniform bool dfx_draws_codes;

varying flat int dfx_member;

int dfx_style_number(int texel) {
	ivec2 at = ivec2(texel % DFX_MEMBER_COLUMNS, texel / DFX_MEMBER_COLUMNS);
	vec2 bytes = at.y < textureSize(dfx_members, 0).y ? round(texelFetch(dfx_members, at, 0).rg * 255.0) : vec2(0.0);
	return int(bytes.x + 256.0 * bytes.y);
}

// 0 for an instance that is not marked. A code has 23 bits, so that it passes through a float unharmed.
int dfx_code_of(int index) {
	int number = dfx_style_number(index + 1);
	number = number != 0 ? number : dfx_style_number(0);
	return number == 0 ? 0 : number + DFX_CROWD_STYLES * (index % (8388608 / DFX_CROWD_STYLES));
}

// In clip space. What is not marked goes off the screen.
mat4 dfx_to_slot(int code) {
	mat4 shift = mat4(1.0);
	shift[0][0] = code != 0 ? dfx_place[0].x : 0.0;
	shift[3].xy = code != 0 ? dfx_place[0].yz : vec2(4.0);
	return shift;
}

#define DFX_FIND_MEMBER dfx_member = dfx_is_crowd ? dfx_code_of(INSTANCE_ID) : 1

#define DFX_WRITE_SLOT(nearness) \
	if (any(lessThan(FRAGCOORD.xy, dfx_place[1].xy)) || any(greaterThan(FRAGCOORD.xy, dfx_place[2].xy))) { \
		discard; \
	} \
	ALBEDO = dfx_albedo_for_stored(nearness_to_bytes(dfx_draws_codes ? float(dfx_member) / NEARNESS_CODES : nearness))
