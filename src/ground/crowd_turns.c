#include "ground/crowd_turns.h"

#include <stdlib.h>
#include <string.h>

enum { KNOWN_SHAPES = 2 * DFX_MAX_ACTORS, KNOWN_WAYS = 4 };

/* Steps of 16-bit depth. A GPU rounds the same triangle a little differently in each slot. */
enum { DEPTH_NOISE = 8 };

/* Seconds after which an actor at rest presses again, against the snow that falls round it. */
static const double REST_SECONDS = 2;

static dfx_result enqueue(dfx_services *services, dfx_turn_queue *queue, const dfx_turn *turn) {
    dfx_turn *all = dfx_reserve(services, queue->turns, &queue->capacity, queue->count + 1, sizeof *all);
    if (!all) {
        return DFX_ERROR_MEMORY;
    }
    queue->turns = all;
    all[queue->count++] = *turn;
    return DFX_OK;
}

static void remove_turns(dfx_turn_queue *queue, size_t first, size_t count) {
    queue->count -= count;
    memmove(queue->turns + first, queue->turns + first + count, (queue->count - first) * sizeof *queue->turns);
}

/* Its readback goes to the back, to be used again. */
static void remove_oldest_read(dfx_turn_queue *queue) {
    const dfx_turn_read read = queue->reads[0];
    remove_turns(queue, 0, read.turns);
    queue->sent -= read.turns;
    memmove(queue->reads, queue->reads + 1, --queue->read_count * sizeof read);
    queue->reads[queue->read_count] = read;
}

dfx_result dfx_turns_add(dfx_services *services, dfx_turns *turns, const dfx_turn *turn) {
    turns->known = turns->known ? turns->known : dfx_allocate(services, KNOWN_SHAPES, sizeof *turns->known);
    return turns->known ? enqueue(services, &turns->surveyed, turn) : DFX_ERROR_MEMORY;
}

dfx_slot_quad *dfx_turns_quads(dfx_services *services, dfx_turns *turns, size_t count) {
    dfx_slot_quad *quads =
        dfx_reserve(services, turns->quads, &turns->quad_capacity, count + DFX_QUADS_A_DRAW, sizeof *quads);
    turns->quads = quads ? quads : turns->quads;
    return quads;
}

/* ---- Sending */

/* Finds landings for as many unsent turns as one read takes. A fetch has two depths to a texel. */
static size_t lay_out(dfx_turn_queue *queue, bool is_survey, dfx_slot_quad *quads, dfx_rect *region) {
    dfx_turn *first = queue->turns + queue->sent;
    dfx_atlas atlas = {.width = DFX_CAPTURE_ATLAS_SIDE / 2, .height = DFX_CAPTURE_ATLAS_SIDE};
    size_t count = 0;
    for (dfx_turn *turn = first; turn < queue->turns + queue->count && turn->sheet == first->sheet; turn++) {
        const dfx_rect from = turn->shot.slot;
        if (!dfx_atlas_place(&atlas, (from.x1 - from.x0) / (is_survey ? DFX_SHEET_BLOCK : 2),
                             (from.y1 - from.y0) / (is_survey ? DFX_SHEET_BLOCK : 1), &turn->landing)) {
            break;
        }
        quads[count++] = dfx_slot_quad_of(turn->landing, from);
    }
    *region = atlas.used;
    return count;
}

/* If this fails, the turns stay unsent. */
static dfx_result start_read(dfx_turns *turns, dfx_captures *captures, dfx_turn_queue *queue) {
    dfx_backend *backend = captures->backend;
    const bool is_survey = queue == &turns->surveyed;
    dfx_turn_read *reads =
        dfx_reserve(backend->services, queue->reads, &queue->read_capacity, queue->read_count + 1, sizeof *reads);
    queue->reads = reads ? reads : queue->reads;
    if (!reads || !dfx_turns_quads(backend->services, turns, queue->count - queue->sent)) {
        return DFX_ERROR_MEMORY;
    }
    DFX_TRY(dfx_captures_make_packed(captures));
    dfx_turn_read *read = &reads[queue->read_count];
    const dfx_turn *first = queue->turns + queue->sent;
    read->turns = lay_out(queue, is_survey, turns->quads, &read->region);
    const dfx_draw draw = {.shader = {.fragment = is_survey ? "ground/survey.frag.glsl" : "ground/fetch.frag.glsl",
                                      .options = dfx_captures_are_reversed(captures)},
                           .bindings.inputs = {{"u_depth", &first->sheet->image}},
                           .output.color = &captures->packed,
                           .viewport = read->region};
    dfx_sheet_plan_quads(backend, draw, turns->quads, (int32_t)read->turns);
    dfx_plan_add(backend, DFX_COMMAND_READ)->read = (dfx_read){&captures->packed, read->region, &read->readback};
    DFX_TRY(dfx_plan_run(backend));
    for (size_t i = 0; !is_survey && i < read->turns; i++) {
        dfx_sheet_give_back(first[i].sheet, first[i].slot);
    }
    captures->passes++;
    captures->read_bytes += 4 * (uint64_t)dfx_rect_area(read->region);
    queue->sent += read->turns;
    queue->read_count++;
    return DFX_OK;
}

static dfx_result skip_surveys(dfx_services *services, dfx_turns *turns) {
    dfx_turn_queue *queue = &turns->surveyed;
    dfx_result result = DFX_OK;
    size_t moved = 0;
    while (moved < queue->count && (result = enqueue(services, &turns->fetched, &queue->turns[moved])) == DFX_OK) {
        moved++;
    }
    if (moved > 0) {
        remove_turns(queue, 0, moved);
        queue->sent = queue->read_count = 0;
    }
    return result;
}

dfx_result dfx_turns_send(dfx_turns *turns, dfx_captures *captures, bool at_once) {
    if (at_once) {
        DFX_TRY(skip_surveys(captures->backend->services, turns));
    }
    while (turns->fetched.sent < turns->fetched.count) {
        DFX_TRY(start_read(turns, captures, &turns->fetched));
    }
    while (turns->surveyed.sent < turns->surveyed.count) {
        DFX_TRY(start_read(turns, captures, &turns->surveyed));
    }
    return DFX_OK;
}

/* ---- Surveys */

static uint64_t mix(uint64_t key, uint64_t value) {
    key = (key ^ value) * 0x9E3779B97F4A7C15u;
    return key ^ key >> 29;
}

/* The texels of its slot that were drawn to, and what they hold. See shaders/ground/survey.frag.glsl. */
static dfx_rect read_survey(const dfx_turn *turn, const uint8_t *texels, int32_t width, dfx_known_shape *shape) {
    const dfx_capture *capture = &turn->shot.capture;
    const dfx_rect landing = turn->landing;
    dfx_rect drawn = {0};
    int32_t blocks = 0;
    uint64_t level = 0;
    memcpy(&level, &capture->level, sizeof level);
    uint64_t key = mix(mix(mix(capture->actor + 1ull, level), turn->shot.generation), turn->moves);
    key = mix(mix(key, (uint32_t)capture->first_cell[0]), (uint32_t)capture->first_cell[1]);
    for (int32_t y = landing.y0; y < landing.y1; y++) {
        for (int32_t x = landing.x0; x < landing.x1; x++) {
            const uint8_t *texel = texels + 4 * (y * width + x);
            const dfx_rect part = {texel[0] & 15, texel[1] & 15, (texel[0] >> 4) + 1, (texel[1] >> 4) + 1};
            if (!dfx_rect_is_empty(part)) {
                const dfx_rect placed =
                    dfx_rect_move(part, (x - landing.x0) * DFX_SHEET_BLOCK, (y - landing.y0) * DFX_SHEET_BLOCK);
                drawn = dfx_rect_unite(drawn, placed);
                key = mix(key, (uint64_t)placed.x0 << 40 | (uint64_t)placed.y0 << 16 | texel[1] * 256u | texel[0]);
                shape->depths[blocks++ % DFX_SHAPE_SUMS] += texel[3] * 256 + texel[2];
            }
        }
    }
    shape->key = key;
    shape->time = turn->shot.time;
    return drawn;
}

static bool is_news(dfx_turns *turns, const dfx_turn *turn, const dfx_known_shape *shape) {
    const uint64_t key = shape->key;
    dfx_known_shape *ways = turns->known + key % (KNOWN_SHAPES / KNOWN_WAYS) * KNOWN_WAYS;
    dfx_known_shape *known = ways;
    for (int i = 1; i < KNOWN_WAYS && known->key != key; i++) {
        known = ways[i].key == key || ways[i].time < known->time ? &ways[i] : known;
    }
    const double lasts = turn->shot.capture.flags & DFX_PRESS_RIGID ? DFX_LONGEST_TURN : REST_SECONDS;
    bool is_known = known->key == key && shape->time - known->time < lasts;
    for (int i = 0; i < DFX_SHAPE_SUMS; i++) {
        is_known = is_known && abs(shape->depths[i] - known->depths[i]) <= DEPTH_NOISE;
    }
    *known = is_known ? *known : *shape;
    return !is_known;
}

/* With no `texels`, the survey was lost, and all is fetched. */
static dfx_result follow_survey(dfx_turns *turns, dfx_captures *captures, dfx_turn *turn, const uint8_t *texels) {
    if (texels) {
        dfx_known_shape shape = {0};
        const dfx_rect drawn = read_survey(turn, texels, turns->surveyed.reads->region.x1, &shape);
        /* The field must hear where a rigid actor is even when it touches nothing. */
        if ((dfx_rect_is_empty(drawn) && !(turn->shot.capture.flags & DFX_PRESS_RIGID)) ||
            !is_news(turns, turn, &shape)) {
            dfx_sheet_give_back(turn->sheet, turn->slot);
            return DFX_OK;
        }
        dfx_shot_crop(&turn->shot, &captures->conventions, dfx_rect_is_empty(drawn) ? (dfx_rect){0, 0, 1, 1} : drawn);
    }
    dfx_result result = enqueue(captures->backend->services, &turns->fetched, turn);
    if (result != DFX_OK) {
        dfx_sheet_give_back(turn->sheet, turn->slot);
    }
    return result;
}

/* ---- Collecting */

static dfx_result press_fetched(dfx_turn_queue *queue, dfx_captures *captures) {
    const dfx_turn_read *read = queue->reads;
    dfx_ranked *order = dfx_captures_order(captures, read->turns);
    if (!order) {
        return DFX_ERROR_MEMORY;
    }
    for (size_t i = 0; i < read->turns; i++) {
        order[i] = dfx_shot_rank(&queue->turns[i].shot, i);
    }
    dfx_sort(order, read->turns);
    const dfx_sheet sheets[DFX_SIDES] = {{captures->depths, 2 * read->region.x1}};
    dfx_result outcome = DFX_OK;
    for (size_t i = 0; i < read->turns; i++) {
        dfx_turn *turn = &queue->turns[order[i].index];
        turn->shot.slot = (dfx_rect){2 * turn->landing.x0, turn->landing.y0, 2 * turn->landing.x1, turn->landing.y1};
        const dfx_result pressed = dfx_captures_press(captures, &turn->shot, sheets);
        outcome = pressed == DFX_OK ? outcome : pressed;
    }
    return outcome;
}

static dfx_result collect_queue(dfx_turns *turns, dfx_captures *captures, dfx_turn_queue *queue, bool wait) {
    dfx_backend *backend = captures->backend;
    dfx_result outcome = DFX_OK;
    for (; queue->read_count > 0; remove_oldest_read(queue)) {
        dfx_turn_read *read = queue->reads;
        void *texels = dfx_captures_depths(captures, 2 * (size_t)dfx_rect_area(read->region));
        if (!texels) {
            return DFX_ERROR_MEMORY;
        }
        dfx_result result = backend->calls->collect(backend, &read->readback, wait, texels);
        if (result == DFX_NOT_READY) {
            return wait ? result : outcome;
        }
        for (size_t i = 0; queue == &turns->surveyed && i < read->turns; i++) {
            const dfx_result followed =
                follow_survey(turns, captures, &queue->turns[i], result == DFX_OK ? texels : NULL);
            outcome = followed == DFX_OK ? outcome : followed;
        }
        result = result == DFX_OK && queue == &turns->fetched ? press_fetched(queue, captures) : result;
        outcome = result == DFX_OK ? outcome : result;
    }
    return outcome;
}

dfx_result dfx_turns_collect(dfx_turns *turns, dfx_captures *captures, bool wait) {
    const dfx_result pressed = collect_queue(turns, captures, &turns->fetched, wait);
    const dfx_result surveyed = collect_queue(turns, captures, &turns->surveyed, wait);
    return pressed != DFX_OK ? pressed : surveyed;
}

static void release_queue(dfx_turn_queue *queue, dfx_backend *backend) {
    for (size_t i = 0; i < queue->read_capacity; i++) {
        dfx_readback_release(backend, &queue->reads[i].readback);
    }
    dfx_release(backend->services, queue->reads);
    dfx_release(backend->services, queue->turns);
}

void dfx_turns_release(dfx_turns *turns, dfx_backend *backend) {
    release_queue(&turns->surveyed, backend);
    release_queue(&turns->fetched, backend);
    dfx_release(backend->services, turns->known);
    dfx_release(backend->services, turns->quads);
}
