#include "field/cells.h"

void dfx_cells_refill(dfx_cells *cells, int16_t fallen) {
    for (int i = 0; i < DFX_TILE_AREA; i++) {
        int16_t offset = dfx_refilled(cells->offsets[i], fallen);
        cells->offsets[i] = offset;
        cells->packed[i] = (uint8_t)dfx_max16((int16_t)(cells->packed[i] - fallen), 0);
        cells->marked[i] &= offset < 0 ? UINT8_MAX : 0;
    }
}

bool dfx_cells_reshape(dfx_cells *restrict cells, const int16_t *restrict offsets, int32_t first, int32_t count) {
    int16_t changed = 0;
    for (int32_t i = first; i < first + count; i++) {
        int16_t rise = (int16_t)(offsets[i] - cells->offsets[i]);
        changed |= rise;
        cells->offsets[i] = offsets[i];
        cells->packed[i] = (uint8_t)dfx_max16((int16_t)(cells->packed[i] - dfx_max16(rise, 0)), 0);
        cells->marked[i] &= offsets[i] < 0 ? UINT8_MAX : 0;
    }
    return changed != 0;
}

void dfx_cells_measure(const dfx_cells *cells, int16_t *lowest, int16_t *highest) {
    int16_t low = 0;
    int16_t high = 0;
    for (int i = 0; i < DFX_TILE_AREA; i++) {
        low = dfx_min16(low, cells->offsets[i]);
        high = dfx_max16(high, cells->offsets[i]);
    }
    *lowest = low;
    *highest = high;
}

/* Drops the marks that no cell bears or, if there are none, the oldest. */
static void make_room_for_a_mark(dfx_cells *cells) {
    bool kept[DFX_MAX_MARKS + 1] = {false};
    for (int i = 0; i < DFX_TILE_AREA; i++) {
        kept[cells->marked[i]] = true;
    }
    bool all_kept = true;
    int oldest = 1;
    for (int i = 1; i <= DFX_MAX_MARKS; i++) {
        all_kept = all_kept && kept[i];
        oldest = cells->marks[i].moment < cells->marks[oldest].moment ? i : oldest;
    }
    kept[oldest] = kept[oldest] && !all_kept;

    uint8_t moved_to[DFX_MAX_MARKS + 1] = {0};
    cells->mark_count = 0;
    for (int i = 1; i <= DFX_MAX_MARKS; i++) {
        if (kept[i]) {
            moved_to[i] = (uint8_t)++cells->mark_count;
            cells->marks[moved_to[i]] = cells->marks[i];
        }
    }
    for (int i = 0; i < DFX_TILE_AREA; i++) {
        cells->marked[i] = moved_to[cells->marked[i]];
    }
}

uint8_t dfx_cells_mark(dfx_cells *cells, dfx_mark mark) {
    if (mark.actor == 0) {
        return 0;
    }
    for (uint32_t i = cells->mark_count; i > 0; i--) {
        if (cells->marks[i].actor == mark.actor && cells->marks[i].moment == mark.moment) {
            return (uint8_t)i;
        }
    }
    if (cells->mark_count == DFX_MAX_MARKS) {
        make_room_for_a_mark(cells);
    }
    cells->marks[++cells->mark_count] = mark;
    return (uint8_t)cells->mark_count;
}
