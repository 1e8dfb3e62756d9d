// The layer's own material.
#include "../../cutout.gdshaderinc"
#include "../../ground.gdshaderinc"

uniform vec3 layer_color : source_color;
uniform sampler2D layer_texture : source_color, hint_default_white, filter_linear_mipmap_anisotropic, repeat_enable;
uniform float layer_texture_size = 1.0;

void vertex() {
	DFX_GROUND_RAISE;
}

void fragment() {
	DFX_GROUND_TRACE(point);
	vec2 uv = DFX_GROUND_WORLD(point.position).xz / layer_texture_size;
	vec2 flat_uv = (mat3(INV_VIEW_MATRIX) * VERTEX).xz / layer_texture_size;
	vec3 texel = textureGrad(layer_texture, uv, dFdx(flat_uv), dFdy(flat_uv)).rgb;
	ALBEDO = dfx_ground_albedo(point, layer_color * texel);
	DFX_CUT;
}

void light() {
	DFX_GROUND_LIGHT;
}
