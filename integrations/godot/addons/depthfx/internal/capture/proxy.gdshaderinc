// Draws a mesh's nearness into its slot of the atlas, in place of the mesh's own material.
#include "slot.gdshaderinc"

uniform sampler2D albedo_texture : hint_default_white, filter_linear_mipmap, repeat_enable;
uniform sampler2D pixel_texture : hint_default_white, filter_nearest_mipmap, repeat_enable;
uniform vec4 uv_transform; // scale, then offset
uniform vec3 cutout;       // the least alpha that is drawn, the weight of vertex alpha, 1 to repeat

void vertex() {
	DFX_FIND_MEMBER;
	PROJECTION_MATRIX = dfx_to_slot(dfx_member) * PROJECTION_MATRIX;
	UV = UV * uv_transform.xy + uv_transform.zw;
}

void fragment() {
	if (cutout.x > 0.0) {
		vec2 rim = 0.5 / vec2(max(textureSize(albedo_texture, 0), textureSize(pixel_texture, 0)));
		vec2 uv = cutout.z > 0.0 ? UV : clamp(UV, rim, 1.0 - rim);
		float alpha = texture(albedo_texture, uv).a * texture(pixel_texture, uv).a;
		if (alpha * mix(1.0, COLOR.a, cutout.y) < cutout.x) {
			discard;
		}
	}
	DFX_WRITE_SLOT(FRAGCOORD.z);
}
