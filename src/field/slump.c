/* Each tile that is due relaxes a window a little larger than its unsettled cells. Nothing crosses a window's edge and
 * every flow is a whole number of steps, so volume is exact. */
#include "field/slump.h"

#include "field/cover.h"

#include <math.h>
#include <string.h>

enum {
    ROUNDS_A_SECOND = 60,
    PASSES = 4,         /* over a window in one round, so that a print caves in over a few frames */
    GROOVE_PASSES = 12, /* over a large one, which takes many more in all */
    PRINT_CELLS = 600,
    REPEATS = 4,         /* of a way along the grid that is moving: across a rut, that one does most */
    MARGIN = 2,          /* round the unsettled cells */
    MAX_FULL_ROUNDS = 4, /* in one advance, so that a hitch does not cause the next */
    FEW_WINDOWS = 300,   /* until so many have been relaxed, though, a long advance goes on */
    MAX_ROUNDS = 600,
    SIDE = DFX_TILE_CELLS + 2 * MARGIN + 1,
    AREA = SIDE * SIDE,
    BEFORE = 2 * SIDE + 6, /* zeros ahead of a plane of flows */
    BLOCKED = INT16_MAX
};

typedef struct window {
    dfx_cell_rect rect; /* its last column is blocked, which keeps each row from flowing into the next */
    int32_t count;
    int16_t before[AREA];
    int16_t offsets[AREA];
    int16_t held[AREA];
    int16_t straight[AREA]; /* the largest difference that stands; between two cells the larger counts */
    int16_t diagonal[AREA];
    int16_t flows[BEFORE + AREA + BEFORE];
} window;

static int16_t tallest_fin(const dfx_material *material) {
    return (int16_t)dfx_minf(1.5f * material->cell_steps, DFX_MAX_OFFSET);
}

int32_t dfx_slump_safe_relief(const dfx_material *material) {
    return dfx_min(material->repose / 2, tallest_fin(material));
}

/* Noise lowers the limit here and there, or heaps would come out as eight-sided pyramids. */
static void set_limits(const dfx_material *material, window *area, bool any_held) {
    const int16_t root_two_less_one = 27146; /* in 16 bits */
    int16_t repose = material->repose;
    int16_t variation = (int16_t)((float)repose * material->roughness * 0.5f);
    int32_t count = area->count;
    dfx_material_noise(material, area->rect, area->straight);
    for (int32_t i = 0; i < count; i++) {
        int16_t weakness = (int16_t)(dfx_max16(area->straight[i], 0) * 256);
        int16_t straight = (int16_t)(repose - (int16_t)(weakness * variation >> 16));
        area->straight[i] = straight;
        area->diagonal[i] = (int16_t)(straight + (int16_t)(straight * root_two_less_one >> 16));
    }
    for (int32_t i = 0; any_held && i < count; i++) {
        int16_t least = (int16_t)(area->held[i] ? BLOCKED : 0);
        area->straight[i] = dfx_max16(area->straight[i], least);
        area->diagonal[i] = dfx_max16(area->diagonal[i], least);
    }
    for (int32_t i = area->rect.columns - 1; i < count; i += area->rect.columns) {
        area->straight[i] = area->diagonal[i] = BLOCKED;
    }
}

/* Between each cell and the one `gap` after it. Each of a cell's two neighbours that way takes at most half of their
 * difference, so none can pass the highest or the lowest of the three. False if nothing moved. */
static bool flow_one_way(window *area, const int16_t *restrict limits, int32_t gap) {
    int16_t *restrict offsets = area->offsets;
    int16_t *restrict flows = area->flows + BEFORE;
    int32_t count = area->count;
    int16_t any = 0;
    for (int32_t i = 0; i < count - gap; i++) {
        int16_t difference = (int16_t)(offsets[i] - offsets[i + gap]);
        int16_t excess = (int16_t)(dfx_max16(difference, (int16_t)-difference) - dfx_max16(limits[i], limits[i + gap]));
        int16_t flow = (int16_t)((int16_t)(dfx_max16(excess, 0) + 1) >> 1);
        flows[i] = (int16_t)(difference < 0 ? -flow : flow);
        any |= flow;
    }
    if (any) {
        memset(flows + count - gap, 0, (size_t)gap * sizeof *flows);
        for (int32_t i = 0; i < count; i++) {
            offsets[i] = (int16_t)(offsets[i] + flows[i - gap] - flows[i]);
        }
    }
    return any != 0;
}

/* A wall a cell or two thick cannot stand, though both its faces could: it would be left as a row of teeth between a
 * walker's legs. It sheds a third of its excess to each side. */
static bool topple_one_way(window *area, int32_t gap, int16_t tallest) {
    int16_t *restrict offsets = area->offsets;
    int16_t *restrict flows = area->flows + BEFORE;
    const int16_t *restrict limits = area->straight;
    int32_t count = area->count;
    int32_t reach = 2 * gap;
    int16_t any = 0;
    for (int32_t i = reach; i < count - reach; i++) {
        int16_t height = (int16_t)(offsets[i] - dfx_max16(offsets[i - reach], offsets[i + reach]));
        int16_t limit = dfx_max16(dfx_max16(dfx_max16(limits[i - reach], limits[i - gap]), limits[i]),
                                  dfx_max16(limits[i + gap], limits[i + reach]));
        int16_t excess = (int16_t)(dfx_max16(height, tallest) - tallest);
        flows[i] = (int16_t)(limit == BLOCKED ? 0 : excess / 3);
        any |= flows[i];
    }
    if (any) {
        memset(flows, 0, (size_t)reach * sizeof *flows);
        memset(flows + count - reach, 0, 2 * (size_t)reach * sizeof *flows);
        for (int32_t i = 0; i < count; i++) {
            offsets[i] = (int16_t)(offsets[i] + flows[i - reach] + flows[i + reach] - 2 * flows[i]);
        }
    }
    return any != 0;
}

/* Takes the four ways in turn, until a whole turn has moved nothing. True if the passes ran out first. */
static bool relax(const dfx_material *material, window *area) {
    int32_t row = area->rect.columns;
    const int32_t gaps[4] = {1, row, row - 1, row + 1};
    memset(area->flows, 0, BEFORE * sizeof *area->flows);
    int16_t tallest = tallest_fin(material);
    bool toppled = false;
    for (int way = 0; way < 2 && material->repose > tallest; way++) {
        toppled = topple_one_way(area, gaps[way], tallest) || toppled;
    }
    int passes = area->count > PRINT_CELLS ? GROOVE_PASSES : PASSES;
    int still = 0;
    for (int way = 0, turns = 4 * passes; turns > 0 && still < 4; way = (way + 1) % 4) {
        bool moved = true;
        for (int repeat = 0; moved && repeat < (way < 2 ? REPEATS : 1); repeat++, turns--) {
            moved = flow_one_way(area, way < 2 ? area->straight : area->diagonal, gaps[way]);
            still = moved ? 0 : still + 1;
        }
    }
    return toppled || still < 4;
}

static dfx_result slump_window(const dfx_field *field, dfx_patch *patch, void *data) {
    const dfx_cell_rect *unsettled = data;
    const dfx_material *material = dfx_cover_material(field, *unsettled);
    if (!material->slumps) {
        return DFX_OK;
    }
    window *area = dfx_patch_scratch(patch, sizeof *area);
    area->rect = dfx_cell_rect_grow(*unsettled, MARGIN);
    area->rect.columns++;
    area->count = dfx_cell_rect_area(area->rect);
    DFX_TRY(dfx_patch_read(patch, area->rect, area->offsets, NULL));
    uint8_t held = dfx_patch_read_held(patch, area->rect, area->held);
    set_limits(material, area, held > 0);
    memcpy(area->before, area->offsets, (size_t)area->count * sizeof(int16_t));
    bool moving = relax(material, area);
    for (int32_t i = 0; i < area->count; i++) {
        area->before[i] ^= area->offsets[i];
    }
    dfx_cell_rect moved = dfx_plane_bounds(area->before, area->rect);
    DFX_TRY(dfx_patch_open(patch, moved));
    dfx_patch_write(patch, area->rect, area->offsets, moved, false);

    /* A cell on the window's edge has neighbours that it has not been compared with. */
    dfx_cell_rect inner = dfx_cell_rect_grow(*unsettled, MARGIN - 1);
    if (moving || dfx_cell_rect_area(dfx_cell_rect_unite(inner, moved)) > dfx_cell_rect_area(inner)) {
        dfx_patch_unsettle(patch, moved, 0);
    }
    /* A wall that leans on a foot falls once the foot has gone. */
    if (held > 0) {
        dfx_patch_unsettle(patch, *unsettled, held);
    }
    return DFX_OK;
}

/* Tiles that this unsettles wait for the next round. Sets how many windows there were. */
static dfx_result run_round(dfx_field *field, size_t *count) {
    dfx_store *store = field->store;
    dfx_cell_rect *due = dfx_field_scratch(field, DFX_SCRATCH_ORDER, store->unsettled_count, sizeof *due);
    if (!due) {
        return DFX_ERROR_MEMORY;
    }
    *count = 0;
    for (dfx_busy_tile *busy = store->busy; busy < store->busy + store->busy_count; busy++) {
        if (!dfx_cell_rect_is_empty(busy->unsettled) && dfx_beats_until(store, busy->due) == 0) {
            due[(*count)++] = busy->unsettled;
            dfx_store_settle(store, busy);
        }
    }
    for (size_t i = 0; i < *count; i++) {
        dfx_job job = {slump_window, NULL, dfx_cell_rect_grow(due[i], MARGIN), sizeof(window) + 16};
        job.reach.columns++;
        DFX_TRY(dfx_jobs_add(field, &job, &due[i], sizeof *due));
    }
    return dfx_jobs_finish(field);
}

/* The quarter keeps a round from hanging on the last bit of a clock that ticks at a usual frame rate. */
static double rounds_until(double time) {
    return floor(time * ROUNDS_A_SECOND + 0.25);
}

dfx_result dfx_slump(dfx_field *field, double before) {
    dfx_store *store = field->store;
    int32_t rounds = (int32_t)fmin(rounds_until(store->time) - rounds_until(before), MAX_ROUNDS);
    if (rounds == 0) {
        return DFX_OK;
    }
    /* What rests on the ground through a slow tick still holds it at the end, unless the tick is nearly a second. */
    store->beat += (uint32_t)(dfx_min(rounds, 2) + rounds / 8);
    size_t windows = 0;
    size_t count = store->unsettled_count;
    for (int32_t round = 0; round < rounds && count > 0 && (round < MAX_FULL_ROUNDS || windows < FEW_WINDOWS);
         round++) {
        DFX_TRY(run_round(field, &count));
        windows += count;
        count = store->unsettled_count > 0 ? count : 0;
    }
    return DFX_OK;
}
