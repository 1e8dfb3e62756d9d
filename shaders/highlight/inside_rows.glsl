// For an inner glow: the distance along each of four rows to the nearest pixel outside the subject, in 255ths. SETTING
// is the widest glow's reach. Whoever includes this first defines
//
//     bvec4 are_outside(ivec2 own, ivec2 other)    the rows of texel `other`, for the subjects of texel `own`
out vec4 o_distances;

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 columns = v_body.xz + SHIFT.x - at.x;
    vec4 best = vec4(255.0);
    for (int away = 0; away <= SETTING && max(max(best.x, best.y), max(best.z, best.w)) == 255.0; away++) {
        for (int side = -1; side <= 1; side += 2) {
            int offset = clamp(side * away, columns.x, columns.y - 1);
            best = min(best, mix(vec4(255.0), vec4(away), are_outside(at, at + ivec2(offset, 0))));
        }
    }
    o_distances = best / 255.0;
}
