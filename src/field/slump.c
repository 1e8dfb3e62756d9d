/* Each queued tile in turn relaxes a window a little larger than its unsettled cells. Nothing crosses a window's edge
 * and every flow is a whole number of steps, so volume is exact however few tiles the cap lets through. */
#include "field/slump.h"

#include "field/budget.h"
#include "field/patch.h"

#include <math.h>
#include <string.h>

enum {
    ROUNDS_A_SECOND = 60,
    PASSES = 4,           /* over a window in one round */
    MARGIN = 2,           /* round the unsettled cells */
    ROUND_CELLS = 120000, /* the cap on one round's windows */
    WINDOW_COST = 200,    /* in cells, for reading and writing one */
    MAX_FULL_ROUNDS = 4,  /* the cap on one advance, so that a hitch does not cause the next */
    MAX_ROUNDS = 600,
    RESTING_ROUNDS = 6, /* between looks at a tile that only waits for a foot to lift */
    /* Each of eight neighbours takes this share of the excess, so no cell can pass another. */
    FLOW_DIVISOR = 8,
    SIDE = DFX_TILE_CELLS + 2 * MARGIN + 1,
    AREA = SIDE * SIDE,
    BLOCKED = INT16_MAX
};

typedef struct window {
    dfx_cell_rect rect; /* its last column is blocked, which keeps each row from flowing into the next */
    int16_t before[AREA];
    int16_t offsets[AREA];
    int16_t held[AREA];
    int16_t straight[AREA]; /* the largest difference that stands; between two cells the larger counts */
    int16_t diagonal[AREA];
    int16_t flows[4][SIDE + 1 + AREA]; /* to each later neighbour, after a row of zeros */
} window;

static void wake(dfx_store *store, dfx_cell_rect cells, dfx_queue queue) {
    for (dfx_span span = {.whole = cells}; dfx_span_next(&span);) {
        dfx_store_unsettle(store, dfx_store_find(store, span.x, span.z), span.part, queue);
    }
}

/* Noise lowers the limit here and there, or heaps would come out as eight-sided pyramids. True if a cell is held. */
static bool set_limits(const dfx_field *field, window *area) {
    const int16_t root_two_less_one = 27146; /* in 16 bits */
    const int16_t too_little_to_flow = FLOW_DIVISOR - 1;
    int32_t count = dfx_cell_rect_area(area->rect);
    int16_t repose = field->material.repose;
    int16_t variation = (int16_t)((float)repose * field->material.roughness * 0.5f);
    dfx_material_noise(&field->material, area->rect, area->straight);
    bool held = dfx_patch_read_held(field->store, area->rect, area->held);
    for (int32_t i = area->rect.columns - 1; i < count; i += area->rect.columns) {
        area->held[i] = 1;
    }
    for (int32_t i = 0; i < count; i++) {
        int16_t weakness = (int16_t)(dfx_max16(area->straight[i], 0) * 256);
        int16_t straight = (int16_t)(repose - (int16_t)(weakness * variation >> 16));
        int16_t diagonal = (int16_t)(straight + (int16_t)(straight * root_two_less_one >> 16));
        int16_t least = (int16_t)(area->held[i] ? BLOCKED : 0);
        area->straight[i] = dfx_max16((int16_t)(straight - too_little_to_flow), least);
        area->diagonal[i] = dfx_max16((int16_t)(diagonal - too_little_to_flow), least);
    }
    return held;
}

static bool find_flows(int16_t *restrict flows, const int16_t *restrict offsets, const int16_t *restrict limits,
                       int32_t count, int32_t gap) {
    int16_t any = 0;
    for (int32_t i = 0; i < count - gap; i++) {
        int16_t excess = dfx_refilled((int16_t)(offsets[i] - offsets[i + gap]), dfx_max16(limits[i], limits[i + gap]));
        flows[i] = (int16_t)(excess / FLOW_DIVISOR);
        any |= flows[i];
    }
    return any != 0;
}

static void apply_flows(int16_t *restrict offsets, const int16_t *restrict flows, int32_t count, int32_t gap) {
    for (int32_t i = 0; i < count; i++) {
        offsets[i] = (int16_t)(offsets[i] + flows[i - gap] - flows[i]);
    }
}

/* All flows are found before any is applied, so no direction is favoured. False if nothing moved. */
static bool relax(window *area) {
    int32_t count = dfx_cell_rect_area(area->rect);
    int32_t row = area->rect.columns;
    const int32_t gaps[4] = {1, row, row - 1, row + 1};
    bool flowing[4];
    for (int way = 0; way < 4; way++) {
        int16_t *flows = area->flows[way] + SIDE + 1;
        flowing[way] = find_flows(flows, area->offsets, way < 2 ? area->straight : area->diagonal, count, gaps[way]);
        memset(flows + count - gaps[way], 0, (size_t)gaps[way] * sizeof *flows);
    }
    for (int way = 0; way < 4; way++) {
        if (flowing[way]) {
            apply_flows(area->offsets, area->flows[way] + SIDE + 1, count, gaps[way]);
        }
    }
    return flowing[0] || flowing[1] || flowing[2] || flowing[3];
}

static dfx_result slump_tile(dfx_field *field, dfx_stored_tile *tile, window *area) {
    dfx_store *store = field->store;
    dfx_queue queue = tile->queue;
    area->rect = dfx_cell_rect_grow(tile->unsettled, MARGIN);
    area->rect.columns++;
    int32_t count = dfx_cell_rect_area(area->rect);
    DFX_TRY(dfx_patch_read(store, area->rect, area->offsets, NULL));
    bool held = set_limits(field, area);
    memcpy(area->before, area->offsets, (size_t)count * sizeof(int16_t));
    bool moving = true;
    for (int pass = 0; pass < PASSES && moving; pass++) {
        moving = relax(area);
    }
    for (int32_t i = 0; i < count; i++) {
        area->before[i] ^= area->offsets[i];
    }
    dfx_cell_rect moved = dfx_plane_bounds(area->before, area->rect);
    DFX_TRY(dfx_store_open(store, moved));
    dfx_patch_write(store, area->rect, area->offsets, moved);

    /* A cell on the window's edge has neighbours that it has not been compared with. */
    dfx_cell_rect inner = dfx_cell_rect_grow(tile->unsettled, MARGIN - 1);
    if (!moving && dfx_cell_rect_area(dfx_cell_rect_unite(inner, moved)) == dfx_cell_rect_area(inner)) {
        moved = (dfx_cell_rect){0};
    }
    /* A wall that leans on a foot falls once the foot has gone. */
    dfx_cell_rect own = dfx_cell_rect_intersect(moved, dfx_cell_rect_of_tile(tile->x, tile->z));
    if (held) {
        tile->resting = RESTING_ROUNDS;
    } else if (dfx_cell_rect_is_empty(own)) {
        dfx_store_settle(store, tile);
    } else {
        tile->unsettled = own;
    }
    wake(store, moved, queue);
    return DFX_OK;
}

/* Newest first, as those are the tracks in view. Tiles that this wakes wait for the next round. */
static dfx_result run_round(dfx_field *field, window *area, int32_t *cells_left) {
    int32_t floor = dfx_max(*cells_left - ROUND_CELLS, 0);
    for (int queue = 0; queue < DFX_QUEUE_COUNT; queue++) {
        for (dfx_link *link = field->store->queues[queue].newest, *next; link && *cells_left > floor; link = next) {
            next = link->older;
            dfx_stored_tile *tile = DFX_ITEM(link, dfx_stored_tile, in_queue);
            if (tile->resting > 0) {
                tile->resting--;
                continue;
            }
            DFX_TRY(slump_tile(field, tile, area));
            *cells_left -= dfx_cell_rect_area(area->rect) + WINDOW_COST;
        }
    }
    return dfx_budget_keep(field->store);
}

/* The quarter keeps a round from hanging on the last bit of a clock that ticks at a usual frame rate. */
static double rounds_until(double time) {
    return floor(time * ROUNDS_A_SECOND + 0.25);
}

static bool is_settled(const dfx_store *store) {
    return store->queues[DFX_QUEUE_PRINTS].count + store->queues[DFX_QUEUE_GROOVES].count == 0;
}

dfx_result dfx_slump(dfx_field *field, double before) {
    dfx_store *store = field->store;
    int32_t rounds = (int32_t)fmin(rounds_until(store->time) - rounds_until(before), MAX_ROUNDS);
    if (rounds == 0) {
        return DFX_OK;
    }
    /* What rests on the ground through a slow tick still holds it at the end, unless the tick is nearly a second. */
    store->beat += (uint64_t)(1 + rounds / 6);
    if (is_settled(store)) {
        return DFX_OK;
    }
    window *area = dfx_field_scratch(field, DFX_SCRATCH_PATCH, 1, sizeof *area);
    if (!area) {
        return DFX_ERROR_MEMORY;
    }
    for (int way = 0; way < 4; way++) {
        dfx_plane_fill(area->flows[way], SIDE + 1, 0);
    }
    int32_t cells_left = ROUND_CELLS * dfx_min(rounds, MAX_FULL_ROUNDS);
    for (int32_t round = 0; round < rounds && cells_left > 0 && !is_settled(store); round++) {
        DFX_TRY(run_round(field, area, &cells_left));
    }
    return DFX_OK;
}
