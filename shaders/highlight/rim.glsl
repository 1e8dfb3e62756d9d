// A body's rim is its outermost pixels, which lie beyond the subject's box unless the viewport cuts them off.
#include "highlight/slot.glsl"

bool is_on_rim(ivec2 pixel) {
    bvec4 on = equal(pixel.xyxy, v_body - ivec4(0, 0, 1, 1));
    bvec4 cut = equal(v_body, ivec4(0, 0, VIEWPORT_SIZE));
    return any(greaterThan(ivec4(on), ivec4(cut)));
}
