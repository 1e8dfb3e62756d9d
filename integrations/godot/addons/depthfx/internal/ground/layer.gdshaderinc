// The layer's material: parallax into the dents, with their true depth, under Godot's lights.
#include "../renderer.gdshaderinc"
#include "../generated/addon_constants.gdshaderinc"

uniform vec4 field_constants[DFX_CACHE_VECTORS];
uniform vec3 field_origin;
uniform sampler2DArray field_table : filter_nearest;
uniform sampler2DArray field_atlas : filter_linear, repeat_disable;

uniform vec3 layer_color : source_color;
uniform sampler2D layer_texture : source_color, hint_default_white, filter_linear_mipmap_anisotropic, repeat_enable;
uniform float layer_texture_size = 1.0;

vec4 dfx_ground_constant(int index) {
	return field_constants[index];
}

vec4 dfx_ground_table(ivec2 texel) {
	return texelFetch(field_table, ivec3(texel.x, texel.y % DFX_TABLE_SIDE, texel.y / DFX_TABLE_SIDE), 0);
}

// The library's atlas has rows of slots. Here each layer holds a few, one below the other.
vec4 dfx_ground_atlas(vec2 position) {
	vec2 slot = floor(position / float(DFX_PAGE_SIDE));
	float index = slot.y * float(DFX_ATLAS_COLUMNS) + slot.x;
	float layer = floor(index / float(DFX_LAYER_SLOTS));
	vec2 inside = position / float(DFX_PAGE_SIDE) - slot;
	float down = (index - layer * float(DFX_LAYER_SLOTS) + inside.y) / float(DFX_LAYER_SLOTS);
	return textureLod(field_atlas, vec3(inside.x, down, layer), 0.0);
}

#include "../generated/ground_lookup.gdshaderinc"
#include "../generated/ground_march.gdshaderinc"
#include "../generated/ground_surface.gdshaderinc"
#include "../generated/ground_material.gdshaderinc"

// A dfx_ground_point, for light(): a varying cannot be a struct.
varying vec4 lit_normal_and_dent;
varying vec4 lit_base_normal_and_rim;
varying vec4 lit_place_detail_and_pixel;
varying vec3 lit_state;

void fragment() {
	mat3 to_world = mat3(INV_VIEW_MATRIX);
	vec3 position = to_world * VERTEX + (INV_VIEW_MATRIX[3].xyz - field_origin);
	vec3 to_eye = PROJECTION_MATRIX[3][3] == 0.0 ? normalize(to_world * -VERTEX) : to_world[2];
	vec3 normal = normalize(to_world * NORMAL);
	vec3 right = dFdx(position);
	vec3 up = dFdy(position);
	bool skirt = UV.x > 0.5;
	dfx_ground_point point = dfx_ground_find(position, skirt ? vec3(0.0) : normal, to_eye, right, up);
	if (skirt) {
		if (-UV.y > dfx_ground_offset(position - normal * dfx_ground_cell_size(), 0.0) + 1e-3) {
			discard;
		}
		point.normal = normal;
	}
	vec2 uv = (point.position.xz + field_origin.xz) / layer_texture_size;
	vec3 texel = textureGrad(layer_texture, uv, right.xz / layer_texture_size, up.xz / layer_texture_size).rgb;
	vec3 color = dfx_light_of(vec4(layer_color, 1.0)).rgb * dfx_light_of(vec4(texel, 1.0)).rgb;
	ALBEDO = dfx_albedo_for_light(dfx_ground_color(point, color));
	NORMAL = dfx_ground_grain(point) * to_world;
	AO = point.occlusion;
	SPECULAR = 0.2;
	LIGHT_VERTEX = VERTEX + (point.position - position) * to_world;
	vec4 clip = PROJECTION_MATRIX * vec4(LIGHT_VERTEX, 1.0);
	DEPTH = dfx_stored_depth(clip.z / max(clip.w, 1e-6));

	lit_normal_and_dent = vec4(point.normal, point.dent);
	lit_base_normal_and_rim = vec4(point.base_normal, point.rim);
	lit_place_detail_and_pixel = vec4(point.place, point.detail, point.pixel);
	lit_state = vec3(point.packing, point.disturbed, point.occlusion);
}

// The sun gets the library's own light, with shadows inside dents and glitter; lamps get a plain one.
void light() {
	vec3 arriving = LIGHT_COLOR * (ATTENUATION / PI);
	if (LIGHT_IS_DIRECTIONAL) {
		dfx_ground_point point = dfx_ground_untouched(vec3(0.0), lit_normal_and_dent.xyz);
		point.dent = lit_normal_and_dent.w;
		point.packing = lit_state.x;
		point.disturbed = lit_state.y;
		point.occlusion = lit_state.z;
		point.base_normal = lit_base_normal_and_rim.xyz;
		point.rim = lit_base_normal_and_rim.w;
		point.place = lit_place_detail_and_pixel.xy;
		point.detail = lit_place_detail_and_pixel.z;
		point.pixel = lit_place_detail_and_pixel.w;
		mat3 to_world = mat3(INV_VIEW_MATRIX);
		vec3 albedo = max(ALBEDO, vec3(1e-3));
		vec3 untouched = albedo / dfx_ground_color(point, vec3(1.0));
		vec3 sent = dfx_ground_light(point, untouched, to_world * VIEW, to_world * LIGHT, arriving, vec3(0.0));
		DIFFUSE_LIGHT += sent / albedo;
	} else {
		DIFFUSE_LIGHT += arriving * max(dot(NORMAL, LIGHT), 0.0);
	}
}
