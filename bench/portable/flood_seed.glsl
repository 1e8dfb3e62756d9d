// A texel of the jump flood: a silhouette pixel's x (low 15 bits), its y (next 15), and whether it is hidden. No seed
// is one so far off that it never wins, which saves a branch.
const uint NO_SEED = 0x3FFFFFFFu;
const uint SEED_HIDDEN = 0x40000000u;

ivec2 seed_pixel(uint seed) {
    return ivec2(seed & 0x7FFFu, (seed >> 15) & 0x7FFFu);
}
