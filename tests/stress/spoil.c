#include "stress/spoil.h"

#include "support/testing.h"

#include <float.h>

static double wild_number(dice *d) {
    static const double edges[] = {0, -0.0, NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_MIN, 1, -1};
    if (dice_one_in(d, 3)) {
        return edges[dice_below(d, COUNT_OF(edges))];
    }
    const float decades = dice_one_in(d, 2) ? 3 : 38;
    return (dice_one_in(d, 3) ? -1 : 1) * pow(10, dice_between(d, -decades, decades));
}

void spoil(dice *d, void *arguments, size_t bytes) {
    /* The last two are the upper halves of a double's infinity and of a large double. */
    static const uint32_t integers[] = {0,     1,         2,        3,          5,          100,
                                        16385, INT32_MAX, 1u << 31, UINT32_MAX, 0x7ff00000, 0x41700000};
    for (int count = dice_one_in(d, 3) ? 1 + dice_below(d, 3) : 0; count > 0; count--) {
        char *word = (char *)arguments + 4 * dice_below(d, (int)bytes / 4);
        if (dice_one_in(d, 3)) {
            memcpy(word, &integers[dice_below(d, COUNT_OF(integers))], 4);
        } else {
            memcpy(word, &(float){(float)wild_number(d)}, 4);
        }
    }
}

double spoil_number(dice *d, double number) {
    return dice_one_in(d, 8) ? wild_number(d) : number;
}
