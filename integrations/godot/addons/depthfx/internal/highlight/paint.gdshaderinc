// Paints a pixel with the nearest marks among the slots round it, so no order of drawing can matter. Whoever includes
// this first has dfx_scene_at, slots_near, the textures and these:
//
//     vec2 fragment_at     where the pixel lies, in the pixels of the 3D
//     float pattern_time   in seconds
//     int painted_kinds    the other kinds of style only shut out what lies behind them
#include "marks.gdshaderinc"
#include "../generated/look.gdshaderinc"

const float NOTHING = 1e30;
// A dark edge round the line, to this many times its width. style_table.gd leaves room for it.
const float KEYLINE_REACH = 1.5;
const float KEYLINE_OPACITY = 0.55;

struct Layer {
	vec4 color;  // premultiplied
	float cover; // how much of what lies behind it is shut out, even where its colour is clear
	float order; // the least is in front
	float fill_nearness;
};

float order_of(Mark mark, int flags) {
	vec4 point = pixel_to_view * vec4(float(at_hand.x), float(at_hand.y), mark.nearness, 1.0);
	// A line leans back a little, so that subjects side by side at one depth split the space between them.
	float depth = (0.02 * mark.seed_distance * pixel_to_view[0].x - point.z) / point.w;
	return mark.hidden && (flags & DFX_TRAIT_THROUGH) != 0 ? -1e12 / (1.0 + abs(depth)) : depth;
}

vec4 premultiplied(vec4 color) {
	return vec4(color.rgb, 1.0) * color.a;
}

#include "rich.gdshaderinc"

Layer layer_of(int slot, int style, vec2 centre, ivec2 seed, int flags) {
	vec4 sizes = style_texel(style, DFX_TEXEL_SIZES);
	Mark mark = find_mark(centre, seed, sizes.w);
	Layer layer = Layer(vec4(0.0), 0.0, NOTHING, 0.0);
	if (!mark.found) {
		return layer;
	}
	bool contrast = (flags & DFX_TRAIT_CONTRAST) != 0;
	layer.cover = mark.body_share;
	if ((flags & DFX_TRAIT_RICH) != 0) {
		float line_cover = 0.0;
		layer.color = rich_color(slot, style, mark, contrast, centre, line_cover);
		layer.cover += line_cover;
	} else {
		if (mark.line_share > 0.0) {
			vec4 color = style_texel(style, mark.hidden ? DFX_TEXEL_HIDDEN_OUTLINE : DFX_TEXEL_OUTLINE);
			layer.color = mark.line_share *
					premultiplied(dfx_line_color(color, sizes.x, sizes.y, contrast, centre, mark.seed_distance));
			layer.cover += color.a > 0.0 ? mark.line_share * dfx_line_coverage(sizes.x, mark.seed_distance) : 0.0;
		}
		if (mark.fill_share > 0.0) {
			vec4 color = style_texel(style, DFX_TEXEL_FILL);
			layer.color += mark.fill_share *
					premultiplied(dfx_fill_color(color, flags & DFX_TRAIT_PATTERN, sizes.z, contrast, centre));
		}
	}
	if ((flags & DFX_TRAIT_KEYLINE) != 0) {
		float beyond = dfx_line_coverage(KEYLINE_REACH * sizes.x, mark.seed_distance) -
				dfx_line_coverage(sizes.x, mark.seed_distance);
		layer.color.a += KEYLINE_OPACITY * beyond * mark.line_share * style_texel(style, DFX_TEXEL_OUTLINE).a;
	}
	layer.fill_nearness = mark.fill_share > 0.0 && (flags & DFX_TRAIT_THROUGH) == 0 ? mark.nearness : 0.0;
	layer.color *= limits.w * float((flags & painted_kinds) != 0);
	layer.cover = min(layer.cover, 1.0);
	layer.order = order_of(mark, flags);
	return layer;
}

vec4 over(Layer front, vec4 behind) {
	return front.color + behind * (1.0 - max(front.cover, front.color.a));
}

// Godot's language lets only fragment() itself set a varying.
void fragment() {
	// Interpolation is not exact, and a pattern's cells begin on whole pixels.
	vec2 centre = round(fragment_at * 16.0) / 16.0;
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
			// A crowd has up to two marks here: of the member at the pixel, and of one whose line reaches it.
			for (int turn = 0; turn <= place.w; turn++) {
				ivec3 seed = place.w == 0 ? nearest_covered(at_hand) : turn == 0 ? own_member(at_hand) : best_neighbour(at_hand);
				if (seed.z < 0) {
					continue;
				}
				int style = style_of(int(limits.z), seed.z);
				ivec2 traits = ivec2(style_texel(style, DFX_TEXEL_TRAITS).xy);
				member_and_reach = ivec2(seed.z, traits.x);
				wading = slot_texel(slot, DFX_TEXEL_WADING);
				fringe = max(fringe, fringe_nearness(at_hand));
				Layer layer = layer_of(slot, style, centre, seed.xy, traits.y);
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
	}
	vec4 color = over(first, over(second, glow));
	bool behind_fringe = first.fill_nearness > 0.0 && fringe > first.fill_nearness &&
			abs(dfx_scene_at(at_hand) - fringe) < 0.25 * (fringe - first.fill_nearness);
	bool empty = color.a <= 0.0 || behind_fringe;
#ifdef IN_COMPUTE
	result = empty ? vec4(0.0) : vec4(color.rgb / color.a, color.a);
#else
	if (empty) {
		discard;
	}
	vec3 shown = color.rgb / color.a;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	// Here a colour is tone mapped, and then blended in sRGB.
	if (max(shown.r, max(shown.g, shown.b)) <= 1.001) {
		vec4 behind = textureLod(scene_color, SCREEN_UV, 0.0);
		vec4 own = vec4(dfx_linear_to_srgb(shown), min(color.a, 1.0));
		own = mix(own, blend_as_light(own, behind.rgb), behind.a);
		shown = light_for(dfx_srgb_to_linear(own.rgb));
		color.a = own.a;
	}
#endif
	ALBEDO = dfx_albedo_for_light(shown);
	ALPHA = min(color.a, 1.0);
#endif
}
