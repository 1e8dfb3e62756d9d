// For each pixel round a slot, the signed distance along its row to the nearest covered pixel.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "slots.gdshaderinc"

varying flat ivec3 search; // the slot's first column, the one past its last, and its reach

void vertex() {
	int slot = int(COLOR.a * float(DFX_SLOT_CAPACITY) - 0.5);
	ivec4 place = ivec4(slot_texel(slot, DFX_TEXEL_PLACE));
	ivec4 body = ivec4(slot_texel(slot, DFX_TEXEL_BODY));
	search = ivec3(body.x + place.x, body.z + place.x, place.z);
}

bool is_covered(int x, int y) {
	return x >= search.x && x < search.y && atlas_at(ivec2(x, y)) > 0.0;
}

void fragment() {
	ivec2 texel = ivec2(FRAGCOORD.xy);
	int code = 0;
	for (int away = max(0, max(search.x - texel.x, texel.x - search.y)); away <= search.z; away++) {
		bool right = is_covered(texel.x + away, texel.y);
		if (right || is_covered(texel.x - away, texel.y)) {
			code = OFFSET_BIAS + (right ? away : -away);
			break;
		}
	}
	COLOR = vec4(float(code >> 8) / 255.0, float(code & 255) / 255.0, 0.0, 1.0);
}
