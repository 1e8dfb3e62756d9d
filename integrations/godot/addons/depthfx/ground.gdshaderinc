// Snow, sand or mud with its tracks, in a shader of your own. Put its material in a DepthFXGround's `material`.
//
//     #include "res://addons/depthfx/ground.gdshaderinc"
//     void vertex() { DFX_GROUND_RAISE; }
//     void fragment() {
//         DFX_GROUND_TRACE(point);
//         ALBEDO = dfx_ground_albedo(point, color);
//     }
//     void light() { DFX_GROUND_LIGHT; }
//
// DFX_GROUND_TRACE declares the point of the dented surface that the pixel shows, and sets DEPTH, LIGHT_VERTEX, NORMAL,
// AO and SPECULAR. The point has `normal`, `dent` (metres, negative on a rim), `packing` and `disturbed` (0 to 1), and
// lies at DFX_GROUND_WORLD(point.position). dfx_ground_albedo darkens a colour in tracks. DFX_GROUND_LIGHT is optional:
// it adds shadows inside dents, and glitter. Define DFX_GROUND_CHEAP first for phones. Every other name is private.
#ifndef DFX_GROUND_GDSHADERINC
#define DFX_GROUND_GDSHADERINC

#include "internal/floats.gdshaderinc"
#include "internal/generated/addon_constants.gdshaderinc"
#include "internal/ground/heights.gdshaderinc"
#include "internal/renderer.gdshaderinc"

group_uniforms SetByTheGround;
uniform vec4 dfx_field_constants[DFX_CACHE_VECTORS];
uniform vec3 dfx_field_origin;
uniform sampler2DArray dfx_field_table : filter_nearest;
uniform sampler2DArray dfx_field_atlas : filter_linear, repeat_disable;
uniform float dfx_layer_slots = 1.0;
// In a split screen each camera has a pass of its own.
uniform vec3 dfx_eyes[DFX_GROUND_VIEWS];
uniform int dfx_eye_count;
uniform int dfx_own_eye;
group_uniforms;

vec4 dfx_ground_constant(int index) {
	return dfx_field_constants[index];
}

vec4 dfx_ground_table(ivec2 texel) {
	ivec3 at = ivec3(texel.x, texel.y % DFX_TABLE_SIDE, texel.y / DFX_TABLE_SIDE);
	return DFX_FLOATS(dfx_field_table, at, ivec3(1, 0, 0));
}

// The library's atlas has rows of slots. Here each layer holds a few, one below the other.
vec4 dfx_ground_atlas(vec2 position) {
	vec2 slot = floor(position / float(DFX_PAGE_SIDE));
	float index = slot.y * float(DFX_ATLAS_COLUMNS) + slot.x;
	float layer = floor(index / dfx_layer_slots);
	vec2 inside = position / float(DFX_PAGE_SIDE) - slot;
	float down = (index - layer * dfx_layer_slots + inside.y) / dfx_layer_slots;
	return textureLod(dfx_field_atlas, vec3(inside.x, down, layer), 0.0);
}

#include "internal/generated/ground_lookup.gdshaderinc"
#include "internal/generated/ground_march.gdshaderinc"
#include "internal/generated/ground_surface.gdshaderinc"
#include "internal/generated/ground_material.gdshaderinc"
#include "internal/ground/coat.gdshaderinc"

// The layer is drawn this many cells higher, so that a dent through all of it does not flicker.
const float DFX_CLEARANCE = 0.15;

varying float dfx_lift;
// A dfx_ground_point, for light(): a varying cannot be a struct.
varying vec4 dfx_lit_normal_and_dent;
varying vec4 dfx_lit_base_normal_and_rim;
varying vec4 dfx_lit_place_detail_and_pixel;
varying vec4 dfx_lit_state;

bool dfx_is_own_eye(vec3 eye) {
	int nearest = 0;
	for (int i = 1; i < dfx_eye_count; i++) {
		nearest = distance(eye, dfx_eyes[i]) < distance(eye, dfx_eyes[nearest]) ? i : nearest;
	}
	return nearest == dfx_own_eye;
}

float dfx_whole_depth() {
	return dfx_ground_constant(3).x * dfx_ground_cell_size();
}

// Moves a vertex to the layer's top, and returns how far that is over the ground. One on a brink stays down, and moves
// in to where the layer begins. So does one that the map does not know, since it may be on a brink.
float dfx_raise(mat4 model, vec3 normal, inout vec3 vertex) {
	mat3 to_model = inverse(mat3(model));
	vec3 facing = normalize(normal * to_model);
	vec3 position = mat3(model) * vertex + (model[3].xyz - dfx_field_origin);
	dfx_coat coat = dfx_coat_at(position, dot(facing, dfx_ground_up()), 0.0);
	vec3 inset = dfx_ground_to_world(vec3(coat.inset.x, 0.0, coat.inset.y));
	inset -= dfx_ground_up() * (dot(inset, facing) / max(dot(facing, dfx_ground_up()), 0.5));
	float lift = coat.is_known ? coat.thickness : 0.0;
	vertex += to_model * (inset + dfx_ground_up() * lift) * dfx_ground_cell_size();
	return lift * dfx_ground_cell_size();
}

// From the mesh to the untouched top, which is `rise` higher: along the eye's ray, but straight up where the layer
// tapers, since that ray would leave it.
vec3 dfx_way_to_top(float rise, float thickness, vec3 normal, vec3 to_eye) {
	float upness = max(dot(normal, dfx_ground_up()), 0.01);
	vec3 along = to_eye * (upness / max(dot(to_eye, normal), 0.15) * smoothstep(0.8, 1.0, thickness / dfx_whole_depth()));
	return rise * (along + dfx_ground_up() * (1.0 - dot(along, normal) / upness));
}

// As the library's dfx_ground_find, for a top that the coat describes.
dfx_ground_point dfx_coat_point(dfx_coat coat, vec3 top, vec3 normal, vec3 to_eye, vec4 footprint) {
	dfx_ground_point point = dfx_ground_untouched(top, normal);
	point.pixel = max(length(footprint.xy), 1e-6);
#ifdef DFX_GROUND_CHEAP
	point.detail = dfx_ground_detail(point.place, max(footprint.z, point.pixel * 0.7));
#else
	point.detail = dfx_ground_detail(point.place, max(footprint.z, point.pixel * 0.5));
#endif
	point.storey = max(coat.storey, 0);
	vec3 tilt = vec3(coat.slope.x, 0.0, coat.slope.y) * max(point.base_normal.y, 0.0);
	point.base_normal = normalize(point.base_normal - tilt);
	point.normal = point.base_normal;
	if (coat.storey >= 0 && point.detail < float(DFX_CACHE_LEVELS) && point.base_normal.y > 0.01) {
		point = dfx_ground_follow(point, dfx_ground_to_field(to_eye), footprint);
	}
	point.normal = dfx_ground_to_world(point.normal);
	return point;
}

// `cover` is 0 where there is no layer.
dfx_ground_point dfx_ground_seen(vec3 vertex, vec3 mesh_normal, mat4 view_to_world, bool perspective, float lift) {
	mat3 to_world = mat3(view_to_world);
	vec3 from_eye = to_world * vertex;
	vec3 right = dFdx(from_eye);
	vec3 up = dFdy(from_eye);
	vec3 face = normalize(cross(right - dfx_ground_up() * dFdx(lift), up - dfx_ground_up() * dFdy(lift)));
	vec3 to_eye = perspective ? normalize(-from_eye) : to_world[2];
	face *= sign(dot(cross(right, up), to_eye)) * sign(dot(cross(right, up), face));
	// A normal that is smoothed across a bevel says little of the top.
	vec3 normal = normalize(to_world * mesh_normal);
	normal = normalize(mix(face, normal, smoothstep(0.9, 0.97, dot(normal, face))));
	vec3 position = from_eye + (view_to_world[3].xyz - dfx_field_origin);
	vec4 footprint = dfx_ground_footprint(to_eye, right, up);
	dfx_coat coat = dfx_coat_at(position - dfx_ground_up() * lift, dot(normal, dfx_ground_up()), length(footprint.xy));
	float thickness = max(coat.thickness * dfx_ground_cell_size(), coat.storey < 0 ? lift : 0.0);
	vec3 top = position + dfx_way_to_top(thickness - lift, thickness, normal, to_eye);
	dfx_ground_point point = dfx_coat_point(coat, top, normal, to_eye, footprint);
	dfx_ground_point untouched = point;
	untouched.dent = 0.0;
	point.cover = dfx_ground_cover(untouched, coat.untapered);
	point.cover *= float(dot(face, dfx_ground_up()) > DFX_LEAST_UPNESS && dot(normal, dfx_ground_up()) > dfx_least_upness);
	point.position += dfx_ground_up() * (DFX_CLEARANCE * dfx_ground_cell_size());
	return point;
}

// `color` is as ALBEDO takes it, and as a source_color uniform gives it.
vec3 dfx_ground_albedo(dfx_ground_point point, vec3 color) {
	return dfx_albedo_for_light(dfx_ground_color(point, dfx_light_of(vec4(color, 1.0)).rgb));
}

// The sun's light, with shadows inside dents and glitter, over the albedo. The directions are the world's.
vec3 dfx_ground_sunlight(vec3 albedo, vec3 to_eye, vec3 to_sun, vec3 sun, vec4 first, vec4 second, vec4 third, vec4 state) {
	dfx_ground_point point = dfx_ground_untouched(vec3(0.0), first.xyz);
	point.dent = first.w;
	point.base_normal = second.xyz;
	point.rim = second.w;
	point.place = third.xy;
	point.detail = third.z;
	point.pixel = third.w;
	point.packing = state.x;
	point.disturbed = state.y;
	point.occlusion = state.z;
	point.storey = int(state.w);
	vec3 least = max(albedo, vec3(1e-3));
	return dfx_ground_light(point, least / dfx_ground_color(point, vec3(1.0)), to_eye, to_sun, sun, vec3(0.0)) / least;
}

// The sky is brighter on one side than Godot's ambient light, which keeps drifts and tracks legible in shadow.
float dfx_ground_sky_share(dfx_ground_point point, vec3 normal) {
	return point.occlusion * clamp(0.92 + dot(normal - dfx_ground_up(), vec3(0.35, 0.3, 0.25)), 0.5, 1.0);
}

#define DFX_GROUND_WORLD(position) (position + dfx_field_origin)

#define DFX_GROUND_RAISE \
	if (dfx_has_heights) { \
		dfx_displace(MODEL_MATRIX, VERTEX, NORMAL); \
	} \
	dfx_lift = 0.0; \
	if (CUSTOM0.x != DFX_PINNED) { \
		dfx_lift = dfx_raise(MODEL_MATRIX, NORMAL, VERTEX); \
	} \
	VERTEX *= float(dfx_is_own_eye(INV_VIEW_MATRIX[3].xyz))

#define DFX_GROUND_TRACE(point) \
	dfx_ground_point point = dfx_ground_seen(VERTEX, NORMAL, INV_VIEW_MATRIX, PROJECTION_MATRIX[3][3] == 0.0, dfx_lift); \
	if (point.cover < 0.5) { \
		discard; \
	} \
	vec3 dfx_grain = dfx_ground_grain(point); \
	NORMAL = dfx_grain * mat3(INV_VIEW_MATRIX); \
	AO = dfx_ground_sky_share(point, dfx_grain); \
	SPECULAR = 0.2; \
	LIGHT_VERTEX = (point.position - (INV_VIEW_MATRIX[3].xyz - dfx_field_origin)) * mat3(INV_VIEW_MATRIX); \
	vec4 dfx_clip = PROJECTION_MATRIX * vec4(LIGHT_VERTEX, 1.0); \
	DEPTH = dfx_stored_depth(dfx_clip.z / max(dfx_clip.w, 1e-6)); \
	dfx_lit_normal_and_dent = vec4(point.normal, point.dent); \
	dfx_lit_base_normal_and_rim = vec4(point.base_normal, point.rim); \
	dfx_lit_place_detail_and_pixel = vec4(point.place, point.detail, point.pixel); \
	dfx_lit_state = vec4(point.packing, point.disturbed, point.occlusion, float(point.storey))

// Lamps get a plain light.
#define DFX_GROUND_LIGHT \
	vec3 dfx_arriving = LIGHT_COLOR * (ATTENUATION / PI); \
	DIFFUSE_LIGHT += LIGHT_IS_DIRECTIONAL ? \
			dfx_ground_sunlight(ALBEDO, mat3(INV_VIEW_MATRIX) * VIEW, mat3(INV_VIEW_MATRIX) * LIGHT, dfx_arriving, \
					dfx_lit_normal_and_dent, dfx_lit_base_normal_and_rim, dfx_lit_place_detail_and_pixel, dfx_lit_state) : \
			dfx_arriving * max(dot(NORMAL, LIGHT), 0.0)

#endif
