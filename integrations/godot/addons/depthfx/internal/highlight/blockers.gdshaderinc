// What lets no highlight show through it.

// Is a blocker in front of this nearness, at a pixel of the scene's depth and the same place of the screen? Beside what
// is not hidden only a blocker that the scene lacks counts, or the hill under a subject would take its outline.
bool is_blocked(ivec2 pixel, ivec2 on_screen, float nearness, bool hidden) {
	float blocker = slot_nearness(slot_count, on_screen) - DFX_ROUNDING_STEPS * ENCODING.w;
	if (blocker <= nearness || hidden) {
		return blocker > nearness;
	}
	// The blockers were drawn apart from the scene, so an edge of theirs may lie a pixel aside.
	vec4 sides = dfx_scene_round(pixel);
	return blocker > max(dfx_scene_at(pixel), max(max(sides.x, sides.y), max(sides.z, sides.w)));
}
