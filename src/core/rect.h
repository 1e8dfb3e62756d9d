/* Rectangles of whole pixels, texels or pages. */
#ifndef DFX_CORE_RECT_H
#define DFX_CORE_RECT_H

#include "core/numbers.h"

#include <stdbool.h>

/* x1 and y1 lie just outside. */
typedef struct dfx_rect {
    int32_t x0, y0, x1, y1;
} dfx_rect;

static inline bool dfx_rect_is_empty(dfx_rect r) {
    return r.x0 >= r.x1 || r.y0 >= r.y1;
}

static inline int64_t dfx_rect_area(dfx_rect r) {
    return dfx_rect_is_empty(r) ? 0 : (int64_t)(r.x1 - r.x0) * (r.y1 - r.y0);
}

static inline dfx_rect dfx_rect_grow(dfx_rect r, int32_t by) {
    return (dfx_rect){r.x0 - by, r.y0 - by, r.x1 + by, r.y1 + by};
}

static inline dfx_rect dfx_rect_move(dfx_rect r, int32_t x, int32_t y) {
    return (dfx_rect){r.x0 + x, r.y0 + y, r.x1 + x, r.y1 + y};
}

static inline dfx_rect dfx_rect_intersect(dfx_rect a, dfx_rect b) {
    return (dfx_rect){dfx_max(a.x0, b.x0), dfx_max(a.y0, b.y0), dfx_min(a.x1, b.x1), dfx_min(a.y1, b.y1)};
}

static inline dfx_rect dfx_rect_unite(dfx_rect a, dfx_rect b) {
    if (dfx_rect_is_empty(a)) {
        return b;
    }
    return (dfx_rect){dfx_min(a.x0, b.x0), dfx_min(a.y0, b.y0), dfx_max(a.x1, b.x1), dfx_max(a.y1, b.y1)};
}

#endif
