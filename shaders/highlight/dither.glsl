// Tells the holes of a subject that fades by dithering from real gaps. Whoever includes this first defines
//
//     bool is_drawn(ivec2 pixel)    does the subject cover it?
//
// Where a share p of pixels is kept at random, a patch of n is empty with a chance of (1 - p)^n, and an ordered pattern
// leaves less room than that. So an empty pixel is a hole unless a rectangle round it is emptier than chance allows.

const float DITHER_ODDS = 12.5;   // the negative logarithm of that chance
const int DITHER_MOST_AREA = 260; // pixels

bool is_drawn_on_both_sides(ivec2 pixel, ivec2 axis) {
    return any(bvec3(is_drawn(pixel - axis), is_drawn(pixel - 2 * axis), is_drawn(pixel - 3 * axis))) &&
           any(bvec3(is_drawn(pixel + axis), is_drawn(pixel + 2 * axis), is_drawn(pixel + 3 * axis)));
}

// The first holes of a fade are too few for looks_dithered to meet.
bool is_pinhole(ivec2 pixel) {
    return is_drawn_on_both_sides(pixel, ivec2(1, 0)) && is_drawn_on_both_sides(pixel, ivec2(0, 1));
}

// In a square: the drawn pixels, and the specks, which differ from both neighbours and from the row before.
ivec2 count_specks(ivec2 centre, int side) {
    ivec2 counts = ivec2(0);
    uint last_row = 0u;
    for (int y = 0; y < side; y++) {
        uint row = 0u;
        for (int x = 0; x < side; x++) {
            uint drawn = uint(is_drawn(centre + ivec2(x, y) - side / 2));
            row |= drawn << x;
            counts.x += int(drawn);
        }
        uint specks = (row ^ row << 1) & (row ^ row >> 1) & (row ^ last_row) & ((1u << (side - 1)) - 2u);
        for (; y > 0 && specks != 0u; specks &= specks - 1u) {
            counts.y++;
        }
        last_row = row;
    }
    return counts;
}

// The area from which an empty rectangle round here is no hole of a dither.
int least_real_gap(ivec2 centre, bool may_be_thin) {
    for (int side = 8; side <= (may_be_thin ? 24 : 8); side += 8) {
        ivec2 counts = count_specks(centre, side);
        if (side == 16 && counts.x == 0) {
            return 0;
        }
        // A thin pattern needs a wide look, and is nearly all specks.
        bool thin = 6 * counts.x < side * side;
        int fewer = min(counts.x, side * side - counts.x);
        if (thin ? side == 24 && counts.y >= 4 && 3 * counts.y >= fewer : counts.y > 0 && 12 * counts.y >= fewer) {
            float kept = float(counts.x) / float(side * side + 1);
            return min(int(DITHER_ODDS / -log(1.0 - 0.8 * kept)) + 2, DITHER_MOST_AREA);
        }
    }
    return 2;
}

// Grows a rectangle round an empty pixel, side by side, and sees whether it comes to this area.
bool lies_in_gap(ivec2 pixel, int area) {
    ivec4 empty = pixel.xyxy;
    int stopped = 0;
    for (int turn = 0; turn < 4 * DITHER_MOST_REACH && stopped != 15; turn++) {
        int side = turn & 3;
        ivec4 grown = empty + ivec4(-int(side == 0), -int(side == 1), int(side == 2), int(side == 3));
        ivec2 along = (side & 1) == 0 ? ivec2(0, 1) : ivec2(1, 0);
        ivec2 spot = ivec2(side == 2 ? grown.z : grown.x, side == 3 ? grown.w : grown.y);
        for (; (stopped >> side & 1) == 0 && all(lessThanEqual(spot, grown.zw)); spot += along) {
            stopped |= int(is_drawn(spot)) << side;
        }
        empty = (stopped >> side & 1) == 0 ? grown : empty;
        if ((empty.z - empty.x + 1) * (empty.w - empty.y + 1) >= area) {
            return true;
        }
    }
    return false;
}

// A hole lies in no real gap, and has drawn pixels in all four quarters round it. `beside` is one of the nearest.
bool is_dither_hole(ivec2 pixel, int least_gap, out ivec2 beside) {
    beside = pixel;
    int rings = lies_in_gap(pixel, least_gap) ? 0 : min(int(sqrt(float(least_gap))) + 1, DITHER_MOST_REACH);
    int quarters = 0;
    for (int ring = 1; ring <= rings && quarters != 15; ring++) {
        for (int i = 0; i < 8 * ring; i++) {
            ivec2 offset = on_ring(ring, i);
            if (is_drawn(pixel + offset)) {
                beside = quarters == 0 ? pixel + offset : beside;
                quarters |= (int(offset.x <= 0) * 5 | int(offset.x >= 0) * 10) &
                            (int(offset.y <= 0) * 3 | int(offset.y >= 0) * 12);
            }
        }
    }
    return quarters == 15;
}
