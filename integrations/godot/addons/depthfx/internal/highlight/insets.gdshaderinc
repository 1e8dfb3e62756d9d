// How far a pixel's centre lies from the nearest edge. Whoever includes this first defines is_alike, as for edge.glsl.
#include "../generated/edge.gdshaderinc"

const int REACH_OF_STEP = 12; // pixels each way
const float DEEP = 1.0;       // no edge is near

bool goes_on(ivec2 pixel, ivec2 outward) {
	return is_alike(pixel) && !is_alike(pixel + outward);
}

float inset_at(ivec2 pixel) {
	ivec2 sideways = ivec2(!is_alike(pixel - ivec2(1, 0)) ? -1 : int(!is_alike(pixel + ivec2(1, 0))), 0);
	ivec2 upright = ivec2(0, !is_alike(pixel - ivec2(0, 1)) ? -1 : int(!is_alike(pixel + ivec2(0, 1))));
	if (sideways == upright) {
		return DEEP;
	}
	// On a corner, the step that is longer than one pixel tells the edge's course.
	bool steep = sideways.x != 0 &&
			(upright.y == 0 || goes_on(pixel - ivec2(0, 1), sideways) || goes_on(pixel + ivec2(0, 1), sideways));
	return float(walk_for_inset(pixel, steep ? sideways : upright, REACH_OF_STEP)) / INSET_STEPS;
}
