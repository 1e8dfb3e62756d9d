// Finds the pixel of the slot at hand from which a mark starts: the second half of a distance transform, up a column
// of the rows pass. A seed is that pixel, and then its member's code: 0 outside a crowd, and negative for no seed.

int member_at(ivec2 pixel) {
	return member_in(body + place.xyxy, pixel + place.xy);
}

// Beyond any reach where the row has no seed.
int offset_in_row(ivec2 pixel) {
	vec2 bytes = round(texelFetch(rows, pixel + place.xy, 0).rg * 255.0);
	return pixel.y >= body.y && pixel.y < body.w ? int(bytes.x * 256.0 + bytes.y) - OFFSET_BIAS : OFFSET_BIAS;
}

ivec3 nearest_covered(ivec2 pixel) {
	int best = (place.z + 1) * (place.z + 1);
	ivec3 seed = ivec3(-1);
	for (int away = max(0, max(body.y - pixel.y, pixel.y - body.w)); away * away < best; away++) {
		for (int side = -1; side <= 1; side += 2) {
			int row = pixel.y + side * away;
			int across = offset_in_row(ivec2(pixel.x, row));
			if (across * across + away * away < best) {
				best = across * across + away * away;
				seed = ivec3(pixel.x + across, row, 0);
			}
		}
	}
	return seed;
}

ivec3 own_member(ivec2 pixel) {
	int code = member_at(pixel);
	return ivec3(pixel.x, pixel.y, code == 0 ? -1 : code);
}

// Of the other members in front of this pixel: the foremost whose line covers it, or else the one that comes closest.
ivec3 best_neighbour(ivec2 pixel) {
	int own = member_at(pixel);
	float own_nearness = own == 0 ? 0.0 : atlas_at(pixel + place.xy);
	ivec3 seed = ivec3(-1);
	float best_rank = -1e30;
	float best_distance = 0.0;
	for (int turn = 0; turn < 4 * place.z + 2; turn++) {
		ivec2 at = pixel + ivec2(0, (turn >> 1) - place.z);
		at.x += (turn & 1) == 0 ? 0 : offset_in_row(at);
		int code = abs(at.x - pixel.x) <= place.z ? member_at(at) : 0;
		float away = length(vec2(at - pixel));
		if (code == 0 || code == own || (code == seed.z && away >= best_distance)) {
			continue;
		}
		int style = style_of(int(limits.z), code);
		float nearness = atlas_at(at + place.xy);
		float beyond = away - style_texel(style, DFX_TEXEL_SIZES).x - 0.5;
		float rank = beyond > 0.0 ? -beyond : nearness;
		bool reaches = away < style_texel(style, DFX_TEXEL_TRAITS).x + 1.0 && nearness > own_nearness;
		if (code == seed.z || (reaches && rank > best_rank)) {
			seed = ivec3(at.x, at.y, code);
			best_rank = max(rank, best_rank);
			best_distance = away;
		}
	}
	return seed;
}
