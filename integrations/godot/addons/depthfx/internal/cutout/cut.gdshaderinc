// What cut_shader.gd puts before a material's own code. It first defines which of these hold:
//
//     DFX_CAP_PASS    this copy draws the back faces, as the cap of a cut solid
//     DFX_FADE_PASS   this copy blends the soft edge of an opaque material
//     DFX_BLENDS      the material is transparent, and fades by itself
//     DFX_SCISSORS    its alpha cuts it out, so it cannot fade
//     DFX_UNSHADED    it has no emission
#include "../floats.gdshaderinc"
#include "../generated/addon_constants.gdshaderinc"
#include "../generated/cutout_shape.gdshaderinc"
#include "../renderer.gdshaderinc"

uniform vec4 dfx_cut_views[DFX_MOST_CUT_VECTORS]; // as holes.gd packs them
uniform int dfx_cut_vectors;
// On a GridMap's mesh, as shared_mesh.gd writes it.
uniform sampler2D dfx_cut_cells : filter_nearest;
uniform int dfx_cut_grids;

varying flat int dfx_cut_view; // its first vector; negative where nothing is cut

// Shadows, mirrors and probes have other cameras, and stay whole.
int dfx_find_cut_view(mat4 rendering, vec2 pixels) {
	int first = 0;
	while (first < dfx_cut_vectors) {
		vec4 eye = dfx_cut_views[first];
		if (distance(rendering[3].xyz, eye.xyz) < 1e-3 + 1e-6 * length(eye.xyz) &&
				distance(rendering[2].xyz, dfx_cut_views[first + 1].xyz) < 1e-3 &&
				distance(pixels, dfx_cut_views[first + 2].xy) < 2.0) {
			return first;
		}
		first += DFX_CUT_VIEW_VECTORS + int(eye.w) * DFX_CUT_HOLE_VECTORS + int(dfx_cut_views[first + 2].z);
	}
	return -1;
}

vec4 dfx_cell_texel(int index) {
	ivec2 at = ivec2(index % DFX_CELL_COLUMNS, index / DFX_CELL_COLUMNS);
	return DFX_FLOATS(dfx_cut_cells, at, ivec2(1, 0));
}

// Others may draw the same mesh. Is this instance a cell of a cuttable GridMap?
bool dfx_is_cuttable_cell(vec4 origin) {
	for (int grid = 0; grid < dfx_cut_grids; grid++) {
		vec3 own = vec3(dot(dfx_cell_texel(4 * grid), origin), dot(dfx_cell_texel(4 * grid + 1), origin),
				dot(dfx_cell_texel(4 * grid + 2), origin));
		vec3 key = floor(own * DFX_CELL_KEY_SCALE + DFX_CELL_KEY_SHIFT);
		ivec2 span = ivec2(dfx_cell_texel(4 * grid + 3).xy);
		while (span.x < span.y) {
			int middle = (span.x + span.y) / 2;
			float order = dot(sign(dfx_cell_texel(middle).xyz - key), vec3(4.0, 2.0, 1.0));
			if (order == 0.0) {
				return true;
			}
			span = order < 0.0 ? ivec2(middle + 1, span.y) : ivec2(span.x, middle);
		}
	}
	return dfx_cut_grids == 0;
}

// Brings a cap nearer by a fraction of a pixel's size, so that it wins over a floor that the wall stands on.
mat4 dfx_lifted(mat4 projection, vec2 pixels) {
	float lift = 0.04 / (abs(projection[1][1]) * pixels.y);
	mat4 nearer = mat4(1.0);
	nearer[3].zw = projection[3][3] == 0.0 ? vec2(0.0, 1.0 + lift) : vec2(lift, 1.0);
	mat4 steps = mat4(1.0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	steps[3].z = 4.8e-7;
#else
	steps[3].z = projection[3][3] == 0.0 ? 0.0 : 2.4e-7;
#endif
	return steps * projection * nearer;
}

// What this pass leaves of a surface, and the colour that it mixes into that.
float dfx_cut_surface(int view, vec3 from_eye, vec2 pixel, inout vec4 tint) {
	int nearest = -1;
	float beyond = 1e30;
	float across = 1e30;
	int holes = view < 0 ? 0 : int(dfx_cut_views[max(view, 0)].w);
	for (int hole = 0; hole < holes; hole++) {
		int first = view + DFX_CUT_VIEW_VECTORS + hole * DFX_CUT_HOLE_VECTORS;
		vec4 cone = dfx_cut_views[first + 4];
		float own = dfx_beyond_radius(dfx_cut_views[first].xyz, cone, dfx_cut_views[view + 1].w > 0.0, from_eye);
		// Farther off, it neither glows nor merges.
		if (own < dfx_cut_views[first + 5].z + cone.w / float(DFX_MERGE_DIVISOR)) {
			mat4 limits = mat4(dfx_cut_views[first], dfx_cut_views[first + 1], dfx_cut_views[first + 2], dfx_cut_views[first + 3]);
			float radius = min(cone.w, dfx_cut_views[(nearest < 0 ? first : nearest) + 4].w);
			across = dfx_merge_holes(across, own, radius);
			own = max(own, float(DFX_LIMIT_STEEPNESS) * dfx_beyond_limits(limits, from_eye));
			nearest = own < beyond ? first : nearest;
			beyond = dfx_merge_holes(beyond, own, radius);
		}
	}
	// Before the return: after it, this loop crashes Mesa's lavapipe.
	int footings = view < 0 ? 0 : int(dfx_cut_views[max(view, 0) + 2].z);
	for (int i = 0; i < footings; i++) {
		vec4 footing = dfx_cut_views[view + DFX_CUT_VIEW_VECTORS + holes * DFX_CUT_HOLE_VECTORS + i];
		beyond = max(beyond, float(DFX_LIMIT_STEEPNESS) * dfx_inside_footing(footing, vec3(0.0, 1.0, 0.0), from_eye));
	}
	if (nearest < 0) {
#if defined(DFX_CAP_PASS) || defined(DFX_FADE_PASS)
		return 0.0;
#else
		return 1.0;
#endif
	}
	vec4 edge = dfx_cut_views[nearest + 5];
#ifdef DFX_SCISSORS
	edge.x = int(edge.x) == DFX_EDGE_SOFT ? float(DFX_EDGE_DITHERED) : edge.x;
#endif
	vec2 cut = dfx_cut_edge(beyond, edge.xyz, (from_eye + dfx_cut_views[view].xyz) * edge.w, pixel);
#ifdef DFX_CAP_PASS
	tint = dfx_cut_views[nearest + 7];
	cut.x = dfx_cap_left(cut.x, across, edge.xyz, pixel);
#else
	tint = dfx_cut_views[nearest + 6] * vec4(1.0, 1.0, 1.0, cut.y);
#endif
#if defined(DFX_FADE_PASS)
	return cut.x < 1.0 ? cut.x : 0.0;
#elif defined(DFX_BLENDS)
	return cut.x;
#else
	return floor(cut.x);
#endif
}

// Mixes in linear light on every renderer.
vec3 dfx_tinted(vec3 given, vec4 tint) {
	if (tint.a <= 0.0) {
		return given;
	}
	return dfx_albedo_for_light(mix(dfx_light_of(vec4(given, 1.0)).rgb, tint.rgb, tint.a));
}

#if defined(DFX_CAP_PASS)
#define DFX_PLACE_PASS VERTEX *= float(dfx_cut_view >= 0); PROJECTION_MATRIX = dfx_lifted(PROJECTION_MATRIX, VIEWPORT_SIZE);
#else
#define DFX_PLACE_PASS
#endif

#if defined(DFX_FADE_PASS) || defined(DFX_BLENDS)
#define DFX_FADE ALPHA *= dfx_left;
#else
#define DFX_FADE
#endif

#if defined(DFX_CAP_PASS) || defined(DFX_UNSHADED)
#define DFX_TINT ALBEDO = dfx_tinted(ALBEDO, dfx_tint)
#else
#define DFX_TINT \
	ALBEDO = dfx_tinted(ALBEDO, vec4(0.0, 0.0, 0.0, dfx_tint.a)); \
	SPECULAR *= 1.0 - dfx_tint.a; \
	EMISSION = dfx_tinted(EMISSION, dfx_tint)
#endif

#define DFX_CUT_VERTEX \
	dfx_cut_view = IN_SHADOW_PASS ? -1 : dfx_find_cut_view(INV_VIEW_MATRIX, VIEWPORT_SIZE); \
	if (dfx_cut_view >= 0 && !dfx_is_cuttable_cell(MODEL_MATRIX[3])) { \
		dfx_cut_view = -1; \
	} \
	DFX_PLACE_PASS

#define DFX_CUT \
	vec4 dfx_tint = vec4(0.0); \
	float dfx_left = dfx_cut_surface(dfx_cut_view, mat3(INV_VIEW_MATRIX) * VERTEX, FRAGCOORD.xy, dfx_tint); \
	if (dfx_left <= 0.0) { \
		discard; \
	} \
	DFX_FADE DFX_TINT
