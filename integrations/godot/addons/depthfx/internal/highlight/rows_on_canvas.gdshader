// The rows pass, as a rectangle over each slot.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "rows.gdshaderinc"

varying flat int is_crowd;

void vertex() {
	int slot = int((2.0 * COLOR.a - 1.0) * float(DFX_SLOT_CAPACITY) - 0.5);
	ivec4 place = ivec4(slot_texel(slot, DFX_TEXEL_PLACE));
	slot_rect = ivec4(slot_texel(slot, DFX_TEXEL_BODY)) + place.xyxy;
	slot_reach = place.z;
	is_crowd = place.w;
	first_style = int(slot_texel(slot, DFX_TEXEL_LIMITS).z);
}

void fragment() {
	member = is_crowd != 0 ? member_in(slot_rect, ivec2(FRAGCOORD.xy)) : -1;
	COLOR = row_texel(ivec2(FRAGCOORD.xy));
}
