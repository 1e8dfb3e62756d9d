// The colour of a mark whose style has more than a fixed fill and a line: see traits.gd.

// As DFX_TEXEL_CENTRE. A crowd's member has no box, and is measured where its mark is.
vec4 sighting(int slot, float nearness) {
	if (place.w == 0) {
		return slot_texel(slot, DFX_TEXEL_CENTRE);
	}
	vec4 point = pixel_to_view * vec4(float(at_hand.x), float(at_hand.y), nearness, 1.0);
	float away = pixel_to_view[2].w == 0.0 ? -point.z : length(point.xyz);
	return vec4(0.0, 0.0, away / point.w, -pixel_to_view[1].y / point.w);
}

// `placed` is the corner and side of its cell in patterns.gd, and `at` counts repeats.
vec4 pattern_texture(vec3 placed, vec2 at) {
	vec2 texel = fract(at) * placed.z - 0.5;
	vec4 sum = vec4(0.0);
	for (int i = 0; i < 4; i++) {
		vec2 corner = floor(texel) + vec2(float(i & 1), float(i >> 1));
		vec2 weights = 1.0 - abs(texel - corner);
		vec4 stored = texelFetch(patterns, ivec2(placed.xy + mod(corner + 0.5, placed.z)), 0);
		sum += weights.x * weights.y * premultiplied(vec4(dfx_srgb_to_linear(stored.rgb), stored.a));
	}
	return vec4(sum.rgb / max(sum.a, 1e-6), sum.a);
}

// Premultiplied. `first` is the first texel of its layout, and `middle` the subject's centre on the screen.
vec4 pattern_color(int style, int first, vec4 color, bool contrast, vec2 pixel, vec2 middle) {
	vec4 motion = style_texel(style, first);
	vec4 kind = style_texel(style, first + 1);
	int pattern = int(kind.x);
	// Whole pixels keep a fine pattern from shimmering as its subject moves.
	vec2 origin = floor(kind.z > 0.0 ? middle + 0.5 : motion.y != 0.0 ? screen_size / 2.0 : vec2(0.0));
	float angle = mod(motion.x + motion.y * pattern_time, TAU);
	vec2 at = pixel - origin - motion.zw * pattern_time;
	at = angle == 0.0 ? at : cos(angle) * at + sin(angle) * vec2(at.y, -at.x);
	if (pattern == DFX_PATTERN_TEXTURE) {
		color *= pattern_texture(style_texel(style, first + 2).xyz, at / kind.y);
	} else if (pattern != DFX_PATTERN_SOLID && motion == vec4(0.0)) {
		return premultiplied(dfx_fill_color(color, pattern, kind.y, contrast, at));
	} else if (pattern != DFX_PATTERN_SOLID) {
		float taps = 0.0;
		for (int i = 0; i < 8; i++) {
			vec2 tap = (vec2(float(i), float((i * 3) & 7)) - 3.5) / 8.0;
			taps += dfx_fill_color(vec4(1.0), pattern, kind.y, false, at + tap).a;
		}
		color.a *= taps / 8.0;
	}
	return premultiplied(dfx_fill_color(color, DFX_PATTERN_SOLID, 1.0, contrast, pixel));
}

// From the pixel at hand to the silhouette's edge, up its column of the rows pass. The viewport's edge is none.
float distance_to_edge(float width) {
	float best = (width + 1.0) * (width + 1.0);
	for (int away = 0; best > float(away * away); away++) {
		for (int side = -1; side <= 1; side += 2) {
			ivec2 pixel = ivec2(at_hand.x, clamp(at_hand.y + side * away, body.y, body.w - 1));
			float across = dfx_subject_at(pixel) > 0.0 ? round(texelFetch(rows, pixel + place.xy, 0).a * 255.0) : 0.0;
			best = min(best, across * across + float(away * away));
		}
	}
	return sqrt(best) - 0.5;
}

// Premultiplied. From the bottom: overlay, flash and fill; the inner glow; the line, which covers `line_cover`.
vec4 rich_color(int slot, int style, Mark mark, bool contrast, vec2 pixel, inout float line_cover) {
	vec4 sizes = style_texel(style, DFX_TEXEL_SIZES);
	vec4 traits = style_texel(style, DFX_TEXEL_TRAITS);
	vec4 ranges = style_texel(style, DFX_TEXEL_RANGES);
	vec4 seen = sighting(slot, mark.nearness);
	float through = ranges.z > 0.0 ? clamp((ranges.z - seen.z) / ranges.w, 0.0, 1.0) : 1.0;
	float strength = mark.hidden ? through : 1.0;
	vec4 line = vec4(0.0);
	if (mark.line_share > 0.0) {
		float ratio = ranges.x > 0.0 ? min(max(ranges.x / seen.w, ranges.y) / (sizes.x - traits.z), 1.0) : 1.0;
		vec3 widths = vec3(traits.z, sizes.x, sizes.y) * ratio;
		vec4 own = style_texel(style, mark.hidden ? DFX_TEXEL_HIDDEN_OUTLINE : DFX_TEXEL_OUTLINE);
		line = mark.line_share * strength *
				premultiplied(dfx_gapped_line_color(own, widths.x, widths.y, widths.z, contrast, pixel, mark.seed_distance));
		float solid = dfx_gapped_line_color(vec4(1.0), widths.x, widths.y, 0.0, false, pixel, mark.seed_distance).a;
		line_cover = own.a * strength > 0.0 ? mark.line_share * solid : 0.0;
	}
	vec4 color = vec4(0.0);
	if (mark.fill_share > 0.0) {
		vec4 own = style_texel(style, DFX_TEXEL_FILL);
		color = mark.fill_share * through * pattern_color(style, DFX_TEXEL_FILL_LAYOUT, own, contrast, pixel, seen.xy);
	}
	// Half a pixel beyond the silhouette smooths the edge, and leaves no fringe of the subject under MSAA.
	float tinted = (mark.on_body ? 1.0 : clamp(1.5 - mark.seed_distance, 0.0, 1.0)) * (1.0 - line.a);
	if (tinted > 0.0 && !mark.hidden) {
		vec4 flash = premultiplied(style_texel(style, DFX_TEXEL_FLASH));
		vec4 own = style_texel(style, DFX_TEXEL_OVERLAY);
		vec4 overlay = pattern_color(style, DFX_TEXEL_OVERLAY_LAYOUT, own, false, pixel, seen.xy);
		color += tinted * (1.0 - mark.fill_share) * (flash + overlay * (1.0 - flash.a));
	}
	vec4 glow = premultiplied(style_texel(style, mark.hidden ? DFX_TEXEL_HIDDEN_INNER_GLOW : DFX_TEXEL_INNER_GLOW));
	if (tinted > 0.0 && glow.a > 0.0) {
		glow *= strength * (mark.on_body ? dfx_inner_glow(traits.w, distance_to_edge(traits.w)) : 1.0);
		color = glow * tinted + color * (1.0 - glow.a * tinted / (1.0 - line.a));
	}
	return line + color;
}
