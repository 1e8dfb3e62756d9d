#include "field/grid.h"

#include <string.h>

dfx_cell_rect dfx_cell_rect_unite(dfx_cell_rect a, dfx_cell_rect b) {
    if (dfx_cell_rect_is_empty(a) || dfx_cell_rect_is_empty(b)) {
        return dfx_cell_rect_is_empty(a) ? b : a;
    }
    int32_t x = dfx_min(a.x, b.x);
    int32_t z = dfx_min(a.z, b.z);
    return (dfx_cell_rect){x, z, dfx_max(a.x + a.columns, b.x + b.columns) - x,
                           dfx_max(a.z + a.rows, b.z + b.rows) - z};
}

void dfx_plane_fill(int16_t *plane, int32_t count, int16_t value) {
    for (int32_t i = 0; i < count; i++) {
        plane[i] = value;
    }
}

int16_t dfx_plane_lowest(const int16_t *plane, int32_t count, int16_t ceiling) {
    int16_t lowest = ceiling;
    for (int32_t i = 0; i < count; i++) {
        lowest = dfx_min16(lowest, plane[i]);
    }
    return lowest;
}

/* Rows are short, and a call to memcpy would cost more than the copy. The last block overlaps the one before it. */
static inline void copy_row(int16_t *to, const int16_t *from, int32_t count) {
    enum { BLOCK = 8 };
    if (count < BLOCK) {
        for (int32_t i = 0; i < BLOCK - 1; i++) {
            to[dfx_min(i, count - 1)] = from[dfx_min(i, count - 1)];
        }
        return;
    }
    for (int32_t done = 0; done < count; done += BLOCK) {
        int32_t first = dfx_min(done, count - BLOCK);
        memcpy(to + first, from + first, BLOCK * sizeof *to);
    }
}

void dfx_plane_copy(int16_t *to, dfx_cell_rect to_rect, const int16_t *from, dfx_cell_rect from_rect,
                    dfx_cell_rect part) {
    to += dfx_cell_rect_index(to_rect, part.x, part.z);
    from += dfx_cell_rect_index(from_rect, part.x, part.z);
    for (int32_t row = 0; row < part.rows; row++) {
        copy_row(to + row * to_rect.columns, from + row * from_rect.columns, part.columns);
    }
}

int32_t dfx_first_set(const int16_t *values, int32_t count) {
    static const int16_t zeros[4];
    int32_t i = 0;
    while (i + 4 <= count && memcmp(values + i, zeros, sizeof zeros) == 0) {
        i += 4;
    }
    while (i < count && values[i] == 0) {
        i++;
    }
    return i;
}

int32_t dfx_end_of_set(const int16_t *values, int32_t count) {
    static const int16_t zeros[4];
    while (count >= 4 && memcmp(values + count - 4, zeros, sizeof zeros) == 0) {
        count -= 4;
    }
    while (count > 0 && values[count - 1] == 0) {
        count--;
    }
    return count;
}

dfx_cell_rect dfx_plane_bounds(const int16_t *plane, dfx_cell_rect rect) {
    int32_t end = dfx_end_of_set(plane, dfx_cell_rect_area(rect));
    if (end == 0) {
        return (dfx_cell_rect){0};
    }
    int32_t first_row = dfx_first_set(plane, end) / rect.columns;
    int32_t last_row = (end - 1) / rect.columns;
    int32_t left = rect.columns;
    int32_t right = 0;
    for (int32_t row = first_row; row <= last_row; row++) {
        const int16_t *values = plane + row * rect.columns;
        left = dfx_first_set(values, left);
        right += dfx_end_of_set(values + right, rect.columns - right);
    }
    return (dfx_cell_rect){rect.x + left, rect.z + first_row, right - left, last_row - first_row + 1};
}

/* The sum fits 16 bits, and saying so keeps vectors of eight. */
static uint16_t average(uint16_t a, uint16_t b) {
    return (uint16_t)(a + b) >> 1;
}

/* Weights of 1, 2 and 1, `gap` values apart. */
static void blur_pass(uint16_t *restrict to, const uint16_t *restrict from, int32_t count, int32_t gap) {
    for (int32_t i = 0; i < gap; i++) {
        to[i] = average(from[i], average(0, from[i + gap]));
    }
    for (int32_t i = gap; i < count - gap; i++) {
        to[i] = average(from[i], average(from[i - gap], from[i + gap]));
    }
    for (int32_t i = count - gap; i < count; i++) {
        to[i] = average(from[i], average(from[i - gap], 0));
    }
}

/* Doubling the gap builds a tent of any width in a logarithmic number of passes. */
void dfx_plane_blur(int16_t *plane, int16_t *spare, dfx_cell_rect rect, int32_t reach) {
    for (int32_t done = 0; done < reach;) {
        int32_t gap = dfx_min(done + 1, reach - done);
        blur_pass((uint16_t *)spare, (uint16_t *)plane, dfx_cell_rect_area(rect), gap);
        blur_pass((uint16_t *)plane, (uint16_t *)spare, dfx_cell_rect_area(rect), gap * rect.columns);
        done += gap;
    }
}
