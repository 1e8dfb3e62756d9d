// Stores the verdict of each covered texel of the atlas, in 255ths. The search round a buried pixel asks for hundreds,
// and would otherwise take most of a highlight's time.
layout(binding = 5) uniform sampler2D scene_depth;
layout(binding = 6, rgba8) uniform writeonly image2D verdicts;

#include "view_in_compute.gdshaderinc"
#include "marks.gdshaderinc"

// Makes the slot that holds a texel the one at hand. False if none does.
bool take_slot(ivec2 texel) {
	for (int index = 0; index * 32 < slot_count; index++) {
		for (uint word = slots_near(index); word != 0u; word &= word - 1u) {
			int slot = index * 32 + findLSB(word);
			body = ivec4(slot_texel(slot, DFX_TEXEL_BODY));
			place = ivec4(slot_texel(slot, DFX_TEXEL_PLACE));
			if (contains(body + place.xyxy, texel)) {
				limits = slot_texel(slot, DFX_TEXEL_LIMITS);
				wading = slot_texel(slot, DFX_TEXEL_WADING);
				return true;
			}
		}
	}
	return false;
}

void main() {
	ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
	fill_bin(vec4(gl_WorkGroupID.xyxy + uvec4(0, 0, 1, 1)) * DFX_GROUP_SIDE, true);
	if (!take_slot(texel) || atlas_at(texel) == 0.0) {
		return;
	}
	at_hand = texel - place.xy;
	member_and_reach = ivec2(place.w == 0 ? 0 : member_at(at_hand), 0);
	float min_gap = style_texel(style_of(int(limits.z), member_and_reach.x), DFX_TEXEL_SIZES).w;
	imageStore(verdicts, texel, vec4(float(verdict_at(at_hand, min_gap)) / 255.0));
}
