// A compute shader's group finds the slots that touch its tile, together.
layout(local_size_x = DFX_GROUP_SIDE, local_size_y = DFX_GROUP_SIDE) in;

shared uint bin[DFX_SLOT_CAPACITY / 32];

// `tile` is the first and last corner, on the screen or in the atlas.
void fill_bin(vec4 tile, bool in_atlas) {
	int thread = int(gl_LocalInvocationIndex);
	if (thread < bin.length()) {
		bin[thread] = 0u;
	}
	barrier();
	for (int slot = thread; slot < slot_count; slot += DFX_GROUP_SIDE * DFX_GROUP_SIDE) {
		vec4 placed = slot_texel(slot, DFX_TEXEL_PLACE);
		vec4 box = slot_texel(slot, DFX_TEXEL_BODY) + (in_atlas ? placed.xyxy : vec4(0.0));
		if (all(greaterThan(tile.zw, box.xy - placed.z - 1.0)) && all(lessThan(tile.xy, box.zw + placed.z + 1.0))) {
			atomicOr(bin[slot >> 5], 1u << uint(slot & 31));
		}
	}
	barrier();
}

// Thirty-two slots, from 32 times `index` on.
uint slots_near(int index) {
	return bin[index];
}
