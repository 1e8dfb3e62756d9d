// Finds where an edge crosses a pixel, from the length of the stair's step that the pixel lies on and the way that the
// edge goes on at the step's ends (Reshetov, "Morphological antialiasing", 2009). Whoever includes this first defines
//
//     bool is_alike(ivec2 pixel)    is it on the same side of the edge as the pixel at hand?

// A pixel's inset is the distance from its centre to the edge, in sixteenths.
const float INSET_STEPS = 16.0;
const uint DEEP_INSET = 15u;  // no edge is near
const uint CORNER_INSET = 8u; // the most for a pixel that is open both ways

// Where the edge is at a step's end, from the step's own level: half a pixel out or in, or 0 at a corner. `end` is the
// first pixel beyond the step.
float end_level(ivec2 end, ivec2 outward, bool alike, bool alike_outside) {
    bool further = is_alike(end + (alike ? 2 : -1) * outward);
    return alike != alike_outside || further == alike ? 0.0 : alike ? 0.5 : -0.5;
}

// The edge runs from `level` at the step's nearer end to 0 at its middle. The runs are the pixels from this one to each
// end, or `reach` where none was found.
uint inset_on_step(int near_run, int far_run, float level, int reach) {
    int pixels = far_run >= reach ? 2 * reach : near_run + far_run + 1;
    float run = float(pixels);
    float across = 0.5 * run + level * float(max(pixels - 1 - 2 * near_run, 0));
    float inset = across * inversesqrt(run * run + 4.0 * level * level);
    return min(uint(inset * INSET_STEPS + 0.5), DEEP_INSET - 1u);
}

uint walk_for_inset(ivec2 pixel, ivec2 outward, int reach) {
    ivec2 along = outward.yx;
    int near_run = 0;
    bvec4 alike = bvec4(true, false, true, false); // ahead and behind, each on the step and just outside it
    for (; near_run < reach; near_run++) {
        ivec2 ahead = pixel + (near_run + 1) * along;
        ivec2 behind = pixel - (near_run + 1) * along;
        alike = bvec4(is_alike(ahead), is_alike(ahead + outward), is_alike(behind), is_alike(behind + outward));
        if (alike != bvec4(true, false, true, false)) {
            break;
        }
    }
    bool ends_ahead = !alike.x || alike.y;
    ivec2 onward = ends_ahead ? -along : along;
    int far_run = near_run;
    bool goes_on = !ends_ahead || (alike.z && !alike.w);
    while (goes_on && ++far_run < reach) {
        ivec2 next = pixel + (far_run + 1) * onward;
        goes_on = is_alike(next) && !is_alike(next + outward);
    }
    float level = end_level(pixel - (near_run + 1) * onward, outward, ends_ahead ? alike.x : alike.z,
                            ends_ahead ? alike.y : alike.w);
    return inset_on_step(near_run, far_run, level, reach);
}
