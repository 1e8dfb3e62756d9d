// Finds out, once for a whole subject, whether it fades by dithering, so that a solid one's pixels need not ask.
// Whoever includes this first defines is_drawn, as for dither.glsl.

// Fetches that do not wait for one another.
const int PROBES_AT_ONCE = 8;

// Samples the body until it has met two lone pixels or holes, or enough that is solid.
bool looks_dithered(ivec4 body, int most_samples) {
    ivec2 size = body.zw - body.xy;
    int samples = min(size.x * size.y / 8, most_samples);
    int solid_left = clamp(size.x * size.y / 256, 4, 12);
    int specks = 0;
    vec2 place = vec2(0.5);
    for (; samples > 0 && solid_left > 0 && specks < 2; samples -= PROBES_AT_ONCE) {
        for (int i = 0; i < PROBES_AT_ONCE; i++) {
            ivec2 pixel = body.xy + ivec2(place * vec2(size));
            int beside = int(is_drawn(pixel - ivec2(1, 0))) + int(is_drawn(pixel + ivec2(1, 0))) +
                         int(is_drawn(pixel - ivec2(0, 1))) + int(is_drawn(pixel + ivec2(0, 1)));
            int drawn = int(is_drawn(pixel));
            specks += int(beside == 4 - 4 * drawn);
            solid_left -= int(beside + drawn == 5);
            place = fract(place + vec2(0.7548777, 0.5698403)); // covers a square evenly at every length
        }
    }
    return specks >= 2;
}
