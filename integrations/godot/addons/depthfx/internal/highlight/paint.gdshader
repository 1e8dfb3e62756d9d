// Paints every highlight of a viewport. The sheet is a grid of tiles: each finds the slots that
// touch it, and each pixel takes the nearest mark among those, so no order of drawing can matter.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled;

#include "marks.gdshaderinc"
#include "../generated/look.gdshaderinc"

uniform vec4 region; // corner and size of all that is painted

const vec2 TILES = vec2(float(DFX_PAINT_COLUMNS), float(DFX_PAINT_ROWS));
const float NOTHING = 1e30;

// A bit for each slot.
varying flat uvec4 low_slots;
varying flat uvec4 high_slots;

struct Layer {
	vec4 color;  // premultiplied
	float cover; // how much of what lies behind it is shut out, even where its colour is clear
	float order; // the least is in front
	float fill_nearness;
};

void vertex() {
	// A triangle takes its flat values from any one corner, so each speaks for the four tiles round it.
	vec2 tile = ceil(region.zw / TILES);
	vec2 corner = region.xy + round(UV * TILES) * tile;
	uint words[8] = { 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u };
	for (int slot = 0; slot < slot_count; slot++) {
		vec4 box = slot_texel(slot, DFX_TEXEL_BODY);
		vec2 margin = tile + slot_texel(slot, DFX_TEXEL_PLACE).z + 1.0;
		if (all(greaterThan(corner, box.xy - margin)) && all(lessThan(corner, box.zw + margin))) {
			words[slot >> 5] |= 1u << uint(slot & 31);
		}
	}
	low_slots = uvec4(words[0], words[1], words[2], words[3]);
	high_slots = uvec4(words[4], words[5], words[6], words[7]);
	bool own_view = is_own_view(INV_VIEW_MATRIX, VIEWPORT_SIZE);
	POSITION = vec4(own_view ? corner / screen_size * 2.0 - 1.0 : vec2(0.0), 0.5, 1.0);
}

// GLES 3 has no findLSB, but a float's exponent is one.
int lowest_bit(uint word) {
	return (floatBitsToInt(float(word & (~word + 1u))) >> 23) - 127;
}

float order_of(Mark mark, ivec2 pixel) {
	vec4 point = pixel_to_view * vec4(float(pixel.x), float(pixel.y), mark.nearness, 1.0);
	// A line leans back a little, so that subjects side by side at one depth split the space between them.
	float depth = (0.02 * mark.seed_distance * pixel_to_view[0].x - point.z) / point.w;
	return mark.hidden && (place.w & DFX_SLOT_THROUGH) != 0 ? -1e12 / (1.0 + abs(depth)) : depth;
}

Layer layer_of(int slot, ivec2 pixel) {
	vec4 sizes = slot_texel(slot, DFX_TEXEL_SIZES);
	Mark mark = find_mark(pixel, sizes.w);
	Layer layer = Layer(vec4(0.0), 0.0, NOTHING, 0.0);
	if (!mark.found) {
		return layer;
	}
	bool contrast = (place.w & DFX_SLOT_CONTRAST) != 0;
	vec2 centre = dfx_centre(pixel);
	layer.cover = 1.0;
	if (mark.seed_distance > 0.0) {
		vec4 color = slot_texel(slot, mark.hidden ? DFX_TEXEL_HIDDEN_OUTLINE : DFX_TEXEL_OUTLINE);
		layer.color = dfx_line_color(color, sizes.x, sizes.y, contrast, centre, mark.seed_distance);
		layer.cover = color.a > 0.0 ? dfx_line_coverage(sizes.x, mark.seed_distance) : 0.0;
	} else if (mark.hidden) {
		layer.color = dfx_fill_color(slot_texel(slot, DFX_TEXEL_FILL), place.w & DFX_SLOT_PATTERN, sizes.z, contrast, centre);
		layer.fill_nearness = (place.w & DFX_SLOT_THROUGH) == 0 ? mark.nearness : 0.0;
	}
	layer.color.rgb *= layer.color.a;
	layer.order = order_of(mark, pixel);
	return layer;
}

vec4 over(Layer front, vec4 behind) {
	return front.color + behind * (1.0 - max(front.cover, front.color.a));
}

void fragment() {
	ivec2 pixel = ivec2(FRAGCOORD.xy);
	Layer first = Layer(vec4(0.0), 0.0, NOTHING, 0.0);
	Layer second = first;
	vec4 glow = vec4(0.0);
	float fringe = 0.0;
	for (int index = 0; index * 32 < slot_count; index++) {
		uint word = index < 4 ? low_slots[index & 3] : high_slots[index & 3];
		for (; word != 0u; word &= word - 1u) {
			int slot = index * 32 + lowest_bit(word);
			body = ivec4(slot_texel(slot, DFX_TEXEL_BODY));
			place = ivec4(slot_texel(slot, DFX_TEXEL_PLACE));
			if (!contains(body + max(place.z, 1) * ivec4(-1, -1, 1, 1), pixel)) {
				continue;
			}
			fringe = max(fringe, fringe_nearness(pixel));
			Layer layer = layer_of(slot, pixel);
			if (layer.cover == 0.0) {
				glow = layer.color.a > glow.a ? layer.color : glow;
			} else if (layer.order <= first.order) {
				second = first;
				first = layer;
			} else if (layer.order <= second.order) {
				second = layer;
			}
		}
	}
	vec4 color = over(first, over(second, glow));
	bool behind_fringe = first.fill_nearness > 0.0 && fringe > first.fill_nearness &&
			abs(dfx_scene_at(pixel) - fringe) < 0.25 * (fringe - first.fill_nearness);
	if (color.a <= 0.0 || behind_fringe) {
		discard;
	}
	ALBEDO = dfx_albedo_for_light(color.rgb / color.a);
	ALPHA = min(color.a, 1.0);
}
