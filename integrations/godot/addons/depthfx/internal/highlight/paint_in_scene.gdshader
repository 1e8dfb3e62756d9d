// Paints among the 3D. The mesh is a grid of tiles, and each finds the slots that touch it.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled;

#include "blend.gdshaderinc"
#include "scene.gdshaderinc"
#include "tone_curve.gdshaderinc"

uniform sampler2D rows : filter_nearest;
uniform sampler2D patterns : filter_nearest;
uniform float pattern_time;
uniform bool depth_is_offset;
uniform vec4 region; // corner and size of all that is painted
uniform int painted_kinds;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
uniform sampler2D scene_color : hint_screen_texture, filter_nearest;
#endif

const vec2 TILES = vec2(float(DFX_PAINT_COLUMNS), float(DFX_PAINT_ROWS));

varying vec2 fragment_at;
// A bit for each slot that may touch the tile. Slots 256 apart share one.
varying flat uvec4 low_slots;
varying flat uvec4 high_slots;

void vertex() {
	// A triangle takes its flat values from any one corner, so each speaks for the four tiles round it.
	vec2 tile = ceil(region.zw / TILES);
	fragment_at = region.xy + round(UV * TILES) * tile;
	uint words[8] = { 0u, 0u, 0u, 0u, 0u, 0u, 0u, 0u };
	for (int slot = 0; slot < slot_count; slot++) {
		vec4 box = slot_texel(slot, DFX_TEXEL_BODY);
		vec2 margin = tile + slot_texel(slot, DFX_TEXEL_PLACE).z + 1.0;
		if (all(greaterThan(fragment_at, box.xy - margin)) && all(lessThan(fragment_at, box.zw + margin))) {
			words[(slot >> 5) & 7] |= 1u << uint(slot & 31);
		}
	}
	low_slots = uvec4(words[0], words[1], words[2], words[3]);
	high_slots = uvec4(words[4], words[5], words[6], words[7]);
	bool own_view = is_own_view(INV_VIEW_MATRIX, VIEWPORT_SIZE);
	POSITION = vec4(own_view ? fragment_at / screen_size * 2.0 - 1.0 : vec2(0.0), 0.5, 1.0);
}

// Thirty-two slots, from 32 times `index` on.
uint slots_near(int index) {
	return (index & 4) == 0 ? low_slots[index & 3] : high_slots[index & 3];
}

#include "paint.gdshaderinc"
