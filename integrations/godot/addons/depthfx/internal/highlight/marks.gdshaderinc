// Finds what one subject has at a pixel: its body, its outline, or nothing.
#include "scene.gdshaderinc"

uniform sampler2D rows : filter_nearest;
uniform bool depth_is_offset;
uniform int slot_count;

// The slot at hand. Godot's language has no globals, but fragment() may set a varying.
varying flat ivec4 body;
varying flat ivec4 place;

float dfx_subject_at(ivec2 pixel) {
	return contains(body, pixel) ? atlas_at(pixel + place.xy) : 0.0;
}

#include "../generated/occlusion.gdshaderinc"

const int DIRECTIONS = 16;
const int WIDEST_ACROSS = 48; // pixels

struct Mark {
	bool found;
	bool hidden;
	float seed_distance; // from the nearest pixel of the silhouette; 0 on the body
	float nearness;      // of that pixel
};

// The second half of an exact distance transform: the nearest covered pixel within reach, or `pixel`.
ivec2 nearest_covered(ivec2 pixel) {
	int best = (place.z + 1) * (place.z + 1);
	ivec2 seed = pixel;
	for (int away = max(0, max(body.y - pixel.y, pixel.y - body.w)); away * away < best; away++) {
		for (int side = -1; side <= 1; side += 2) {
			int row = pixel.y + side * away;
			vec2 bytes = round(texelFetch(rows, ivec2(pixel.x, row) + place.xy, 0).rg * 255.0);
			int across = int(bytes.x * 256.0 + bytes.y) - OFFSET_BIAS;
			if (row >= body.y && row < body.w && across * across + away * away < best) {
				best = across * across + away * away;
				seed = ivec2(pixel.x + across, row);
			}
		}
	}
	return seed;
}

// As dfx_classify, but a pixel that the subject does not cover counts as buried.
int verdict_at(ivec2 pixel, float min_gap) {
	float nearness = dfx_subject_at(pixel);
	if (nearness == 0.0) {
		return DFX_BURIED;
	}
	return dfx_classify(pixel_to_view, ENCODING, pixel, nearness, min_gap, depth_is_offset);
}

// Walks outward in rings to a pixel that is not buried. Returns its offset and verdict.
ivec3 walk_to_unburied(ivec2 pixel, float min_gap, int stride) {
	ivec3 best = ivec3(0, 0, DFX_BURIED);
	for (int away = stride; away <= place.z + stride && best.z == DFX_BURIED; away += stride) {
		for (int i = 0; i < DIRECTIONS && best.z == DFX_BURIED; i++) {
			float angle = TAU * float(i) / float(DIRECTIONS);
			ivec2 offset = ivec2(round(vec2(sin(angle), -cos(angle)) * float(away)));
			best = ivec3(offset.x, offset.y, verdict_at(pixel + offset, min_gap));
		}
	}
	return best;
}

// The rows pass cannot see the scene, so it takes buried pixels for silhouette. Round those, find any
// pixel that is not buried, then creep from it towards `pixel` in ever finer steps.
ivec3 nearest_unburied(ivec2 pixel, float min_gap) {
	int stride = 1 + place.z / 6;
	ivec3 best = walk_to_unburied(pixel, min_gap, stride);
	while (stride > 0 && best.z != DFX_BURIED) {
		ivec2 start = best.xy;
		for (int i = 0; i < 25; i++) {
			ivec2 offset = start + ivec2(i % 5 - 2, i / 5 - 2) * stride;
			if (length(vec2(offset)) < length(vec2(best.xy))) {
				int verdict = verdict_at(pixel + offset, min_gap);
				best = verdict == DFX_BURIED ? best : ivec3(offset.x, offset.y, verdict);
			}
		}
		stride = best.xy == start ? stride / 2 : stride;
	}
	return best;
}

// Is the subject seen again beyond this buried pixel? Then what buries it lies across the body, as a
// weapon or a blade of grass does, and is no edge to draw a line along.
bool lies_across_body(ivec2 pixel, ivec2 seed) {
	vec2 way = normalize(vec2(pixel - seed));
	for (int pixels = 1; pixels <= WIDEST_ACROSS; pixels++) {
		ivec2 beyond = pixel + ivec2(round(way * float(pixels)));
		float nearness = dfx_subject_at(beyond);
		if (nearness == 0.0 || dfx_scene_at(beyond) - nearness <= DFX_ROUNDING_STEPS * ENCODING.w) {
			return nearness > 0.0;
		}
	}
	return false;
}

// Is what hides this point another subject? Then the line stays whole, as if the point were seen.
bool is_behind_subject(ivec2 seed, float nearness) {
	float scene = dfx_scene_at(seed);
	for (int slot = 0; slot < slot_count; slot++) {
		float other = slot_nearness(slot, seed);
		for (int i = 0; depth_is_offset && i < 4; i++) {
			other = max(other, slot_nearness(slot, seed + ivec2(i & 1, i >> 1) * 2 - 1));
		}
		if (scene - other < 0.1 * (scene - nearness)) {
			return true;
		}
	}
	return false;
}

Mark find_mark(ivec2 pixel, float min_gap) {
	bool covered = dfx_subject_at(pixel) > 0.0;
	ivec2 seed = covered || place.z == 0 ? pixel : nearest_covered(pixel);
	if (!covered && seed == pixel) {
		return Mark(false, false, 0.0, 0.0);
	}
	int verdict = verdict_at(seed, min_gap);
	if (verdict == DFX_BURIED && place.z > 0) {
		ivec3 other = nearest_unburied(pixel, min_gap);
		seed = pixel + other.xy;
		verdict = covered && other.z != DFX_BURIED && lies_across_body(pixel, seed) ? DFX_BURIED : other.z;
	}
	float nearness = dfx_subject_at(seed);
	bool hidden = verdict == DFX_HIDDEN;
	if (verdict != DFX_BURIED && seed != pixel) {
		hidden = dfx_line_is_covered(pixel_to_view, ENCODING, pixel, seed, nearness, min_gap, depth_is_offset) ||
				(hidden && !is_behind_subject(seed, nearness));
	}
	return Mark(verdict != DFX_BURIED, hidden, length(vec2(seed - pixel)), nearness);
}

// With offset depth, a subject's surface spills into a fringe of pixels that its slot does not cover.
float fringe_nearness(ivec2 pixel) {
	if (!depth_is_offset || dfx_subject_at(pixel) > 0.0) {
		return 0.0;
	}
	return max(max(dfx_subject_at(pixel - ivec2(1, 0)), dfx_subject_at(pixel + ivec2(1, 0))),
			max(dfx_subject_at(pixel - ivec2(0, 1)), dfx_subject_at(pixel + ivec2(0, 1))));
}
