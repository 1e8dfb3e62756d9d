#include "field/cells.h"

#include "core/sort.h"

#include <string.h>

void dfx_cells_clear(dfx_cells *cells) {
    memset(cells, 0, offsetof(dfx_cells, marks) + sizeof(dfx_mark));
}

void dfx_cells_copy(dfx_cells *to, const dfx_cells *from) {
    memcpy(to, from, offsetof(dfx_cells, marks) + (from->mark_count + 1) * sizeof(dfx_mark));
}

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

dfx_range dfx_cells_measure(const dfx_cells *cells) {
    int16_t low = 0;
    int16_t high = 0;
    for (int i = 0; i < DFX_TILE_AREA; i++) {
        low = dfx_min16(low, cells->offsets[i]);
        high = dfx_max16(high, cells->offsets[i]);
    }
    return (dfx_range){low, high};
}

/* Picks the mark to give up, and sets `heir` to the one that its cells get. The choice follows from the marks' values
 * alone, since their order changes when a tile is encoded. */
static uint8_t least_needed_mark(const dfx_cells *cells, const uint16_t *bearers, uint8_t *heir) {
    dfx_ranked order[DFX_MAX_MARKS];
    for (uint32_t i = 1; i <= DFX_MAX_MARKS; i++) {
        order[i - 1] = (dfx_ranked){cells->marks[i].actor, cells->marks[i].moment, i};
    }
    dfx_sort(order, DFX_MAX_MARKS);
    uint64_t least = UINT64_MAX;
    uint8_t chosen = 0;
    for (int i = 0; i < DFX_MAX_MARKS; i++) {
        bool has_later = i + 1 < DFX_MAX_MARKS && order[i + 1].key == order[i].key;
        uint64_t cell_count = bearers[order[i].index];
        uint64_t loss = has_later ? cell_count * (order[i + 1].tie - order[i].tie) : cell_count << 44 | order[i].tie;
        if (loss < least) {
            least = loss;
            chosen = (uint8_t)order[i].index;
            *heir = has_later ? (uint8_t)order[i + 1].index : 0;
        }
    }
    return chosen;
}

static void make_room_for_a_mark(dfx_cells *cells) {
    uint16_t bearers[DFX_MAX_MARKS + 1] = {0};
    for (int i = 0; i < DFX_TILE_AREA; i++) {
        bearers[cells->marked[i]]++;
    }
    bool all_borne = true;
    for (int i = 1; i <= DFX_MAX_MARKS; i++) {
        all_borne = all_borne && bearers[i] > 0;
    }
    uint8_t heir = 0;
    uint8_t given_up = all_borne ? least_needed_mark(cells, bearers, &heir) : 0;

    uint8_t moved_to[DFX_MAX_MARKS + 1] = {0};
    cells->mark_count = 0;
    for (int i = 1; i <= DFX_MAX_MARKS; i++) {
        if (bearers[i] > 0 && i != given_up) {
            moved_to[i] = (uint8_t)++cells->mark_count;
            cells->marks[moved_to[i]] = cells->marks[i];
        }
    }
    moved_to[given_up] = moved_to[heir];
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
