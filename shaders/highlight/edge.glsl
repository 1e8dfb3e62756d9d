// Finds where an edge crosses a pixel, from the length of the stair's step that the pixel lies on and the way that the
// edge goes on at the step's ends (Reshetov, "Morphological antialiasing", 2009). Whoever includes this first defines
//
//     bool is_alike(ivec2 pixel)    is it on the same side of the edge as the pixel at hand?

// A pixel's inset is the distance from its centre to the edge, in sixteenths.
const float INSET_STEPS = 16.0;
const uint DEEP_INSET = 15u; // no edge is near

// Where the edge is at a step's end, from the step's own level: half a pixel out or in, or 0 at a corner. `end` is the
// first pixel beyond the step.
float end_level(ivec2 end, ivec2 outward, bool alike, bool alike_outside) {
    bool further = is_alike(end + (alike ? 2 : -1) * outward);
    return alike != alike_outside || further == alike ? 0.0 : alike ? 0.5 : -0.5;
}

// `runs` are the pixels from this one to each end, or `reach` where none was found, whose level is then 0.
uint inset_on_step(ivec2 runs, vec2 levels, int reach) {
    float pixels = max(runs.x, runs.y) >= reach ? 2.0 * float(reach) : float(runs.x + runs.y + 1);
    vec2 shares = max(1.0 - (2.0 * vec2(runs) + 1.0) / pixels, 0.0);
    float slope = (levels.x - levels.y) / pixels;
    float inset = (0.5 + dot(levels, shares)) * inversesqrt(1.0 + slope * slope);
    return min(uint(inset * INSET_STEPS + 0.5), DEEP_INSET);
}

int walk_step(ivec2 pixel, ivec2 along, ivec2 outward, int reach, out float level) {
    int run = 0;
    bool alike = true;
    bool alike_outside = false;
    for (; run < reach; run++) {
        pixel += along;
        alike = is_alike(pixel);
        alike_outside = is_alike(pixel + outward);
        if (!alike || alike_outside) {
            break;
        }
    }
    level = end_level(pixel, outward, alike, alike_outside);
    return run;
}

uint walk_for_inset(ivec2 pixel, ivec2 outward, int reach) {
    vec2 levels;
    ivec2 runs = ivec2(walk_step(pixel, outward.yx, outward, reach, levels.x),
                       walk_step(pixel, -outward.yx, outward, reach, levels.y));
    return inset_on_step(runs, levels, reach);
}
