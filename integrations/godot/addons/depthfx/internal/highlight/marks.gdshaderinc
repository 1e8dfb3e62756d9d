// Finds what one subject has at a pixel: its body, its outline, or nothing.
#include "slots.gdshaderinc"

// The pixel and the slot at hand. Godot's language has no globals, but fragment() may set a varying.
varying flat ivec2 at_hand;
varying flat ivec4 body;
varying flat ivec4 place;
varying flat vec4 limits;
varying flat vec4 wading;
varying flat ivec2 member_and_reach; // the member is 0 outside a crowd

#include "seeds.gdshaderinc"

float dfx_subject_at(ivec2 pixel) {
	bool covered = member_and_reach.x == 0 ? contains(body, pixel) : member_at(pixel) == member_and_reach.x;
	return covered ? atlas_at(pixel + place.xy) : 0.0;
}

vec4 stance_texel(int texel) {
	return texel == DFX_TEXEL_LIMITS ? limits : wading;
}

// The edges of what stands in front of the subject's whole box.
bool is_alike(ivec2 pixel) {
	return (dfx_scene_at(pixel) > limits.y) == (dfx_scene_at(at_hand) > limits.y);
}

#include "stance.gdshaderinc"
#include "insets.gdshaderinc"
#include "../generated/occlusion.gdshaderinc"
#include "blockers.gdshaderinc"

const int DIRECTIONS = 16;
const int WIDEST_ACROSS = 48; // pixels

// The shares are of the pixel.
struct Mark {
	bool found;
	bool hidden;
	bool on_body;
	float seed_distance; // from half a pixel inside the silhouette's edge
	float nearness;      // of the nearest pixel of the silhouette
	float body_share;    // that is solid, or filled
	float line_share;
	float fill_share;
};

// GLES 3 has no findLSB, but a float's exponent is one.
int lowest_bit(uint word) {
	return (floatBitsToInt(float(word & (~word + 1u))) >> 23) - 127;
}

// As dfx_classify, but a pixel that is blocked, or that the subject does not cover, counts as buried.
int verdict_at(ivec2 pixel, float min_gap) {
	float nearness = dfx_subject_at(pixel);
	if (nearness == 0.0) {
		return DFX_BURIED;
	}
#ifdef HAS_VERDICTS
	return int(texelFetch(verdicts, pixel + place.xy, 0).r * 255.0 + 0.5);
#else
	int verdict = dfx_classify(pixel_to_view, ENCODING, pixel, nearness, min_gap, depth_is_offset);
	return is_blocked(pixel, pixel, nearness, verdict == DFX_HIDDEN) ? DFX_BURIED : verdict;
#endif
}

// The nearest pixel that is not buried, as its offset and verdict. That is usually the one at `offset`, but the rows
// pass cannot see the scene, and takes buried pixels for silhouette. Round those, walk outward in rings to any that is
// not, then creep from it towards `pixel` in ever finer steps. It is one loop, since each call of verdict_at is
// compiled anew.
ivec3 nearest_unburied(ivec2 pixel, ivec2 first_offset, float min_gap) {
	ivec2 offset = first_offset;
	ivec3 best = ivec3(offset.x, offset.y, DFX_BURIED);
	ivec2 start = offset;
	int reach = member_and_reach.y;
	int stride = 1 + reach / 6;
	bool creeping = false;
	for (int turn = 0; stride > 0; turn++) {
		if (!creeping || length(vec2(offset)) < length(vec2(best.xy))) {
			int verdict = verdict_at(pixel + offset, min_gap);
			best = verdict == DFX_BURIED ? best : ivec3(offset.x, offset.y, verdict);
		}
		int away = stride * (1 + turn / DIRECTIONS);
		if (!creeping && (best.z == DFX_BURIED ? reach == 1 || away >= reach + stride : turn == 0)) {
			break;
		}
		if (best.z != DFX_BURIED && (!creeping || turn == 25)) {
			stride = creeping && best.xy == start ? stride / 2 : stride;
			start = best.xy;
			creeping = true;
			turn = 0;
		}
		float angle = TAU * float(turn) / float(DIRECTIONS);
		offset = creeping ? start + ivec2(turn % 5 - 2, turn / 5 - 2) * stride :
				ivec2(round(vec2(sin(angle), -cos(angle)) * float(away)));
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
	for (int index = 0; index * 32 < slot_count; index++) {
		for (uint word = slots_near(index); word != 0u; word &= word - 1u) {
			int slot = min(index * 32 + lowest_bit(word), slot_count - 1);
			float other = 0.0;
			for (int i = 0; i < (depth_is_offset ? 5 : 1); i++) {
				other = max(other, slot_nearness(slot, i == 0 ? seed : seed + ivec2(i & 1, (i >> 1) & 1) * 2 - 1));
			}
			if (scene - other < 0.1 * (scene - nearness)) {
				return true;
			}
		}
	}
	return false;
}

float silhouette_inset(ivec2 pixel) {
	return texelFetch(rows, pixel + place.xy, 0).b;
}

// Does the scene, beside this pixel, show the subject or what lies behind it?
bool is_seen_beside(ivec2 pixel) {
	bool seen = false;
	for (int i = 0; i < 4; i++) {
		ivec2 beside = pixel + (i < 2 ? ivec2(2 * i - 1, 0) : ivec2(0, 2 * i - 5));
		float nearness = dfx_subject_at(beside);
		float scene = dfx_scene_at(beside);
		seen = seen || (scene >= 0.0 && scene - nearness < 0.1 * (limits.y - nearness));
	}
	return seen;
}

Mark body_mark(ivec2 pixel, bool hidden) {
	float nearness = dfx_subject_at(pixel);
	float scene = dfx_scene_at(pixel);
	float inset = silhouette_inset(pixel);
	float beyond = max(0.5 - inset, 0.0);
	// Where the scene was sampled elsewhere, the background may show in any pixel on the edge, so the line goes further
	// in and leaves no seam.
	float line_share = depth_is_offset && !hidden ? clamp((0.94 - inset) / 0.44, 0.0, 1.0) : beyond;
	float filled = float(hidden);
	if (hidden == (scene > limits.y) && (!hidden || is_seen_beside(pixel))) {
		filled = abs(filled - max(0.5 - inset_at(pixel), 0.0));
	}
	// Glass leaves no depth in the scene, and what lies behind it shows.
	bool clear = nearness - scene > 0.25 * (limits.y - nearness) + DFX_ROUNDING_STEPS * ENCODING.w;
	line_share *= float(member_and_reach.y > 1);
	return Mark(true, hidden, true, max(0.5 - inset, 0.0), nearness, clear ? 0.0 : 1.0 - line_share, line_share,
			filled * (1.0 - beyond));
}

Mark line_mark(vec2 centre, ivec2 pixel, ivec2 seed, bool seed_is_hidden, float min_gap) {
	float nearness = dfx_subject_at(seed);
	float inset = silhouette_inset(seed);
	// Where the ground cuts the silhouette, its edge is taken to run between pixels.
	inset = inset < DEEP ? inset : 0.5;
	// In the corner of a step two pixels are equally near, and the deeper one lies more squarely across the edge.
	for (int side = -1; side <= 1 && seed.y == pixel.y && abs(seed.x - pixel.x) == 1; side += 2) {
		float other = silhouette_inset(pixel + ivec2(0, side));
		inset = other < DEEP && dfx_subject_at(pixel + ivec2(0, side)) > 0.0 ? max(inset, other) : inset;
	}
	float seed_distance = distance(dfx_centre(seed), centre) + 0.5 - inset;
	bool filled = seed_is_hidden && !is_behind_subject(seed, nearness);
	bool hidden = filled || dfx_line_is_covered(pixel_to_view, ENCODING, pixel, seed, nearness, min_gap, depth_is_offset);
	float fill_share = filled ? clamp(1.0 - seed_distance, 0.0, 0.5) : 0.0;
	bool found = !is_blocked(pixel, pixel, nearness, hidden);
	return Mark(found, hidden, false, seed_distance, nearness, fill_share, 1.0 - fill_share, fill_share);
}

// `centre` lies in the pixel at hand, and `nearest` is the nearest one that the subject covers.
Mark find_mark(vec2 centre, ivec2 nearest, float min_gap) {
	Mark none = Mark(false, false, false, 0.0, 0.0, 0.0, 0.0, 0.0);
	ivec2 pixel = at_hand;
	bool covered = nearest == pixel;
	// What stands before the whole box blocks any mark, so nothing need be searched for.
	if (is_blocked(pixel, pixel, limits.y, true)) {
		return none;
	}
	ivec3 found = nearest_unburied(pixel, nearest - pixel, min_gap);
	ivec2 seed = pixel + found.xy;
	if (found.z == DFX_BURIED) {
		return none;
	}
	if (seed == pixel) {
		return body_mark(pixel, found.z == DFX_HIDDEN);
	}
	if (covered && lies_across_body(pixel, seed)) {
		return none;
	}
	return line_mark(centre, pixel, seed, found.z == DFX_HIDDEN, min_gap);
}

// With offset depth, a subject's surface spills into a fringe of pixels that its slot does not cover.
float fringe_nearness(ivec2 pixel) {
	if (!depth_is_offset || dfx_subject_at(pixel) > 0.0) {
		return 0.0;
	}
	return max(max(dfx_subject_at(pixel - ivec2(1, 0)), dfx_subject_at(pixel + ivec2(1, 0))),
			max(dfx_subject_at(pixel - ivec2(0, 1)), dfx_subject_at(pixel + ivec2(0, 1))));
}
