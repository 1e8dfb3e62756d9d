// The rows pass as a compute shader, which also copies the atlas out of its viewport. See program.gd.
layout(binding = 0) uniform sampler2D slots;
layout(binding = 1) uniform sampler2D styles;
layout(binding = 2) uniform sampler2D atlas;
layout(binding = 3, rgba8) uniform writeonly image2D atlas_copy;
layout(binding = 4, rgba8) uniform writeonly image2D rows;
layout(push_constant) uniform Constants {
	ivec3 unused;
	int slot_count;
};

#include "rows.gdshaderinc"
#include "bins.gdshaderinc"

void main() {
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
	fill_bin(vec4(gl_WorkGroupID.xyxy + uvec4(0, 0, 1, 1)) * DFX_GROUP_SIDE, true);
	imageStore(atlas_copy, texel, round(texelFetch(atlas, texel, 0) * 255.0) / 255.0);
	for (int index = 0; index * 32 < slot_count; index++) {
		for (uint word = slots_near(index); word != 0u; word &= word - 1u) {
			int slot = index * 32 + findLSB(word);
			ivec4 place = ivec4(slot_texel(slot, DFX_TEXEL_PLACE));
			slot_rect = ivec4(slot_texel(slot, DFX_TEXEL_BODY)) + place.xyxy;
			slot_reach = place.z;
			if (contains(slot_rect + place.z * ivec4(-1, 0, 1, 0), texel)) {
				first_style = int(slot_texel(slot, DFX_TEXEL_LIMITS).z);
				member = place.w != 0 ? member_in(slot_rect, texel) : -1;
				imageStore(rows, texel, row_texel(texel));
				return;
			}
		}
	}
}
