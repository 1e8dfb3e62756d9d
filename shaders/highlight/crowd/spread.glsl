// The best seed along each of four rows: of the nearest subject that reaches the pixel, its nearest. Whoever includes
// this first defines
//
//     uvec4 entries_at(ivec2 at, int offset)    of the texel `offset` further along, as seen from this one
uvec4 spread(int reach, int tap_step) {
    ivec2 at = ivec2(gl_FragCoord.xy);
    ivec2 columns = v_body.xz + SHIFT.x - at.x;
    uvec4 best = uvec4(NO_ENTRY);
    for (int offset = -reach; offset <= reach; offset += tap_step) {
        if (offset >= columns.x && offset < columns.y) {
            best = min(best, entries_at(at + ivec2(offset, 0), offset));
        }
    }
    return best;
}
