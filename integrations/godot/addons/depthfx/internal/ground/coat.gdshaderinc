// The untouched layer over a point of a game's mesh, from the map that the extension's coat.c writes. Lengths are in
// cells, and directions are the field's.

group_uniforms SetByTheGround;
uniform float dfx_taper = 1.0;
uniform float dfx_least_upness; // of the normal of ground that holds a layer
group_uniforms;

const float DFX_THIN_COAT = 0.1; // of the depth

struct dfx_coat {
	float thickness;
	float untapered;
	vec2 slope;    // of the thickness
	vec2 inset;    // from a point of the bare strip along a brink, to where the layer begins
	int storey;    // negative on a surface that is none of the field's, and so has no tracks
	bool is_known; // no brink may be near that the map has missed
};

// One surface has another storey's number wherever a floor begins or ends over or under it. So each texel is asked for
// the storey that lies nearest. Its height comes back as a rise. `above` counts the storeys that lie higher.
vec4 dfx_coat_texel(vec2 place, vec2 corner, int level, float height, out int storey, out float above) {
	vec4 nearest = vec4(-1e6);
	storey = 0;
	above = 0.0;
	for (int i = 0; i < int(dfx_ground_constant(3).w); i++) {
		vec4 texel = dfx_ground_atlas(floor(dfx_ground_in_map(place, i, level) - 0.5) + 0.5 + corner);
		if (texel.w > float(DFX_MOST_HEIGHT)) {
			break;
		}
		texel.w -= height;
		above += float(texel.w > 0.0);
		if (abs(texel.w) < abs(nearest.w)) {
			nearest = texel;
			storey = i;
		}
	}
	return nearest;
}

// `upness` is that of the ground's normal, and `pixel` the length of one on the ground.
dfx_coat dfx_coat_at(vec3 position, float upness, float pixel) {
	vec2 place = dfx_ground_place(position);
	float depth = dfx_ground_constant(3).x;
	int level = int(dfx_ground_detail_within(place, 0.0, dfx_ground_constant(8).y));
	if (level >= DFX_STOREY_MAP_LEVELS || !dfx_ground_varies()) {
		dfx_ground_patch far = dfx_ground_layer(place, 0, 0.0);
		return dfx_coat(far.value.x, far.value.x, far.slope, vec2(0.0), 0, true);
	}
	float height = dot(position, dfx_ground_up()) * dfx_ground_constant(0).z - dfx_ground_constant(4).x;
	height = clamp(height, -float(DFX_MOST_HEIGHT), float(DFX_MOST_HEIGHT));
	float spacing = float(DFX_COVER_CELLS << level);
	float rounding = abs(height) / 1024.0;
	vec2 part = fract(dfx_ground_in_map(place, 0, level) - 0.5);
	vec3 own = vec3(0.0);   // share, rise and weight
	vec4 brink = vec4(0.0); // direction, distance and weight
	vec2 over = vec2(0.0);  // share and weight of what hides this surface from the map
	float heaviest = 0.0;
	int storey = -1;
	bool is_known = true;
	for (int i = 0; i < 4; i++) {
		vec2 corner = vec2(float(i & 1), float(i >> 1));
		vec2 weights = mix(1.0 - part, part, corner);
		float weight = max(weights.x * weights.y, 1e-4);
		int found;
		float above;
		vec4 texel = dfx_coat_texel(place, corner, level, height, found, above);
		float apart = max(abs(texel.w) - rounding, 0.0) / spacing;
		if (apart > 3.0) {
			over += vec2(texel.x, 1.0) * (texel.w > 0.0 ? weight : 0.0);
			is_known = is_known && above < max(dfx_ground_constant(3).w, 2.0);
			continue;
		}
		// A floor beside a step or under it, which the field does not keep there, must not slope as the step's layer does.
		bool is_step = upness > 0.99 && texel.w > 0.0 && apart > 0.3;
		weight *= is_step ? 1e-3 : 1.0;
		own += vec3(texel.xw, 1.0) * weight;
		// The next step of a stair has a brink of its own.
		weight /= 1.0 + 256.0 * apart * apart * apart * apart;
		float shorter = round(texel.z / 8.0);
		float angle = texel.z - 8.0 * shorter;
		vec2 inward = vec2(cos(angle), sin(angle)) * (1.0 - shorter / float(DFX_GRADIENT_STEPS));
		brink += vec4(is_step ? vec2(0.0) : inward, texel.y + spacing * dot(inward, part - corner), 1.0) * weight;
		storey = weight > heaviest ? found : storey;
		heaviest = max(heaviest, weight);
	}
	if (storey < 0) {
		// It lies under all the storeys, or is so narrow that it fell between the texels.
		float share = over.y > 0.0 ? over.x / over.y : 1.0;
		return dfx_coat(DFX_THIN_COAT * share * depth, share * depth, vec2(0.0), vec2(0.0), -1, false);
	}
	own /= own.z;
	brink /= brink.w;
	float left = 1.0 - clamp(brink.z / dfx_taper, 0.0, 1.0);
	float kept = 1.0 - left * left;
	vec2 slope = brink.xy * (own.x * depth * 2.0 * left / max(dfx_taper, pixel));
	if (own.x < 0.999) {
		slope += dfx_ground_layer_in(place, storey, level).slope * kept;
	}
	// What stands up between the texels stands in their layer.
	float standing = max(-own.y - 0.5 * spacing - rounding, 0.0);
	float whole = max(own.x * depth - standing, DFX_THIN_COAT * own.x * depth);
	// On ground that is nearly too steep, the normal tells better where the layer ends.
	float gentle = smoothstep(0.1, 0.25, upness - dfx_least_upness);
	vec2 inset = brink.xy * (clamp(-brink.z, 0.0, spacing) * gentle);
	return dfx_coat(whole * kept, brink.z * gentle > -0.5 ? whole : 0.0, slope, inset, storey, is_known);
}
