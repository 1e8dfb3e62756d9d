// For each pixel round a slot, the signed distance along its row to the nearest covered pixel; and in blue, for a
// covered one, how far its centre lies inside the silhouette's edge.
shader_type canvas_item;
render_mode unshaded, blend_disabled;

#include "slots.gdshaderinc"

varying flat ivec4 slot_rect; // first and last corner, in the atlas
varying flat int slot_reach;

// The viewport's edge is none of the silhouette's.
bool is_alike(ivec2 texel) {
	return atlas_at(clamp(texel, slot_rect.xy, slot_rect.zw - 1)) > 0.0;
}

#include "insets.gdshaderinc"

void vertex() {
	int slot = int((2.0 * COLOR.a - 1.0) * float(DFX_SLOT_CAPACITY) - 0.5);
	ivec4 place = ivec4(slot_texel(slot, DFX_TEXEL_PLACE));
	slot_rect = ivec4(slot_texel(slot, DFX_TEXEL_BODY)) + place.xyxy;
	slot_reach = place.z;
}

bool is_covered(ivec2 texel) {
	return contains(slot_rect, texel) && atlas_at(texel) > 0.0;
}

void fragment() {
	ivec2 texel = ivec2(FRAGCOORD.xy);
	int code = 0;
	for (int away = max(0, max(slot_rect.x - texel.x, texel.x - slot_rect.z)); away <= slot_reach; away++) {
		bool right = is_covered(texel + ivec2(away, 0));
		if (right || is_covered(texel - ivec2(away, 0))) {
			code = OFFSET_BIAS + (right ? away : -away);
			break;
		}
	}
	float inset = DEEP;
	if (code == OFFSET_BIAS) {
		inset = inset_at(texel);
	}
	COLOR = vec4(float(code >> 8) / 255.0, float(code & 255) / 255.0, inset, 1.0);
}
