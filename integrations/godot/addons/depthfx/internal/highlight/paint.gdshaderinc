// Paints every highlight of a viewport. The mesh is a grid of tiles: each finds the slots that
// touch it, and each pixel takes the nearest mark among those, so no order of drawing can matter.
#include "marks.gdshaderinc"
#include "../generated/look.gdshaderinc"
#include "tone_curve.gdshaderinc"

uniform vec4 region;       // corner and size of all that is painted
uniform int painted_kinds; // the other kinds of slot only shut out what lies behind them
uniform bool target_is_linear;

const vec2 TILES = vec2(float(DFX_PAINT_COLUMNS), float(DFX_PAINT_ROWS));
const float NOTHING = 1e30;

// Where the fragment lies, in the pixels of the 3D.
varying vec2 spot;

struct Layer {
	vec4 color;  // premultiplied
	float cover; // how much of what lies behind it is shut out, even where its colour is clear
	float order; // the least is in front
	float fill_nearness;
};

void vertex() {
	// A triangle takes its flat values from any one corner, so each speaks for the four tiles round it.
	vec2 tile = ceil(region.zw / TILES);
	spot = region.xy + round(UV * TILES) * tile;
	uint words[8] = { 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u };
	for (int slot = 0; slot < slot_count; slot++) {
		vec4 box = slot_texel(slot, DFX_TEXEL_BODY);
		vec2 margin = tile + slot_texel(slot, DFX_TEXEL_PLACE).z + 1.0;
		if (all(greaterThan(spot, box.xy - margin)) && all(lessThan(spot, box.zw + margin))) {
			words[(slot >> 5) & 7] |= 1u << uint(slot & 31);
		}
	}
	low_slots = uvec4(words[0], words[1], words[2], words[3]);
	high_slots = uvec4(words[4], words[5], words[6], words[7]);
#ifdef ON_CANVAS
	VERTEX = (inverse(SCREEN_MATRIX * CANVAS_MATRIX) * vec4(spot / screen_size * 2.0 - 1.0, 0.0, 1.0)).xy;
#else
	bool own_view = is_own_view(INV_VIEW_MATRIX, VIEWPORT_SIZE);
	POSITION = vec4(own_view ? spot / screen_size * 2.0 - 1.0 : vec2(0.0), 0.5, 1.0);
#endif
}

float order_of(Mark mark) {
	vec4 point = pixel_to_view * vec4(float(at_hand.x), float(at_hand.y), mark.nearness, 1.0);
	// A line leans back a little, so that subjects side by side at one depth split the space between them.
	float depth = (0.02 * mark.seed_distance * pixel_to_view[0].x - point.z) / point.w;
	return mark.hidden && (place.w & DFX_SLOT_THROUGH) != 0 ? -1e12 / (1.0 + abs(depth)) : depth;
}

vec4 premultiplied(vec4 color) {
	return vec4(color.rgb, 1.0) * color.a;
}

Layer layer_of(int slot, vec2 centre) {
	vec4 sizes = slot_texel(slot, DFX_TEXEL_SIZES);
	Mark mark = find_mark(centre, sizes.w);
	Layer layer = Layer(vec4(0.0), 0.0, NOTHING, 0.0);
	if (!mark.found) {
		return layer;
	}
	bool contrast = (place.w & DFX_SLOT_CONTRAST) != 0;
	layer.cover = mark.body_share;
	if (mark.line_share > 0.0) {
		vec4 color = slot_texel(slot, mark.hidden ? DFX_TEXEL_HIDDEN_OUTLINE : DFX_TEXEL_OUTLINE);
		layer.color = mark.line_share *
				premultiplied(dfx_line_color(color, sizes.x, sizes.y, contrast, centre, mark.seed_distance));
		layer.cover += color.a > 0.0 ? mark.line_share * dfx_line_coverage(sizes.x, mark.seed_distance) : 0.0;
	}
	if (mark.fill_share > 0.0) {
		vec4 color = slot_texel(slot, DFX_TEXEL_FILL);
		layer.color += mark.fill_share *
				premultiplied(dfx_fill_color(color, place.w & DFX_SLOT_PATTERN, sizes.z, contrast, centre));
		layer.fill_nearness = (place.w & DFX_SLOT_THROUGH) == 0 ? mark.nearness : 0.0;
	}
	layer.color *= float((place.w & painted_kinds) != 0);
	layer.cover = min(layer.cover, 1.0);
	layer.order = order_of(mark);
	return layer;
}

vec4 over(Layer front, vec4 behind) {
	return front.color + behind * (1.0 - max(front.cover, front.color.a));
}

void fragment() {
	// Interpolation is not exact, and a pattern's cells begin on whole pixels.
	vec2 centre = round(spot * 16.0) / 16.0;
	at_hand = ivec2(floor(centre));
	Layer first = Layer(vec4(0.0), 0.0, NOTHING, 0.0);
	Layer second = first;
	vec4 glow = vec4(0.0);
	float fringe = 0.0;
	for (int index = 0; index * 32 < slot_count; index++) {
		for (uint word = slots_near(index); word != 0u; word &= word - 1u) {
			int slot = index * 32 + lowest_bit(word);
			body = ivec4(slot_texel(slot, DFX_TEXEL_BODY));
			place = ivec4(slot_texel(slot, DFX_TEXEL_PLACE));
			if (slot >= slot_count || !contains(body + place.z * ivec4(-1, -1, 1, 1), at_hand)) {
				continue;
			}
			limits = slot_texel(slot, DFX_TEXEL_LIMITS);
			wading = slot_texel(slot, DFX_TEXEL_WADING);
			fringe = max(fringe, fringe_nearness(at_hand));
			Layer layer = layer_of(slot, centre);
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
			abs(dfx_scene_at(at_hand) - fringe) < 0.25 * (fringe - first.fill_nearness);
	if (color.a <= 0.0 || behind_fringe) {
		discard;
	}
	vec3 shown = color.rgb / color.a;
#ifdef ON_CANVAS
	COLOR = vec4(target_is_linear ? shown : dfx_linear_to_srgb(shown), min(color.a, 1.0));
#else
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// Here a colour is tone mapped before it is blended.
	shown = max(shown.r, max(shown.g, shown.b)) > 1.001 ? shown : light_for(shown);
#endif
	ALBEDO = dfx_albedo_for_light(shown);
	ALPHA = min(color.a, 1.0);
#endif
}
