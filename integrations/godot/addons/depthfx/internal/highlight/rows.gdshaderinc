// For each pixel round a slot, the signed distance along its row to the nearest covered pixel; and in blue, for a
// covered one, how far its centre lies inside the silhouette's edge. In a crowd the distance is to the nearest other
// member that is in front, and whose line reaches this far. Alpha is for an inner glow: the distance along the row to
// the nearest pixel outside the subject, in 255ths.
#include "slots.gdshaderinc"

varying flat ivec4 slot_rect; // first and last corner, in the atlas
varying flat int slot_reach;
varying flat int first_style;
varying flat int member; // at the pixel; negative outside a crowd

// The viewport's edge is none of the silhouette's.
bool is_alike(ivec2 texel) {
	ivec2 inside = clamp(texel, slot_rect.xy, slot_rect.zw - 1);
	return member < 0 ? atlas_at(inside) > 0.0 : member_in(slot_rect, inside) == member;
}

#include "insets.gdshaderinc"

float nearness_in_slot(ivec2 texel) {
	return contains(slot_rect, texel) ? atlas_at(texel) : 0.0;
}

bool is_seed(ivec2 texel, int away, float own) {
	if (member < 0) {
		return nearness_in_slot(texel) > 0.0;
	}
	int other = member_in(slot_rect, texel);
	return other != 0 && other != member && atlas_at(texel) > own &&
			away <= int(style_texel(style_of(first_style, other), DFX_TEXEL_TRAITS).x);
}

float distance_outward(ivec2 texel) {
	int reach = int(ceil(style_texel(style_of(first_style, max(member, 0)), DFX_TEXEL_TRAITS).w));
	for (int away = 1; away <= reach; away++) {
		if (!is_alike(texel + ivec2(away, 0)) || !is_alike(texel - ivec2(away, 0))) {
			return float(away) / 255.0;
		}
	}
	return 1.0;
}

vec4 row_texel(ivec2 texel) {
	float own = nearness_in_slot(texel);
	int code = 0;
	for (int away = max(0, max(slot_rect.x - texel.x, texel.x - slot_rect.z)); away <= slot_reach; away++) {
		bool right = is_seed(texel + ivec2(away, 0), away, own);
		if (right || is_seed(texel - ivec2(away, 0), away, own)) {
			code = OFFSET_BIAS + (right ? away : -away);
			break;
		}
	}
	float inset = DEEP;
	float to_outside = 1.0;
	if (own > 0.0) {
		to_outside = distance_outward(texel);
		inset = inset_at(texel);
	}
	return vec4(float(code >> 8) / 255.0, float(code & 255) / 255.0, inset, to_outside);
}
