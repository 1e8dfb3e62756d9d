#include "highlight/shared.h"

#include <string.h>

dfx_result dfx_shared_add(dfx_services *services, dfx_shared *shared, const dfx_placed *members, uint32_t count,
                          uint32_t index, bool is_crowd) {
    dfx_shared_draw draw = {.members = members, .count = count, .index = index, .is_crowd = is_crowd};
    for (uint32_t i = 0; i < count; i++) {
        draw.body = dfx_rect_is_empty(members[i].body) ? draw.body : dfx_rect_unite(draw.body, members[i].body);
    }
    if (dfx_rect_is_empty(draw.body)) {
        return DFX_OK;
    }
    dfx_shared_draw *draws =
        dfx_reserve(services, shared->draws, &shared->draw_capacity, shared->count + 1, sizeof *draws);
    if (!draws) {
        return DFX_ERROR_MEMORY;
    }
    shared->draws = draws;
    draws[shared->count++] = draw;
    shared->subjects += count;
    return DFX_OK;
}

/* Takes the least stencil value that no draw in these cells has. 0: there is none. */
static uint32_t take_stencil(dfx_shared *shared, dfx_rect cells) {
    uint64_t taken = 0;
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            taken |= shared->taken[y][x];
        }
    }
    const uint64_t bit = ~taken & (taken + 1);
    for (int32_t y = cells.y0; y < cells.y1; y++) {
        for (int32_t x = cells.x0; x < cells.x1; x++) {
            shared->taken[y][x] |= bit;
        }
    }
    uint32_t stencil = 0;
    for (uint64_t rest = bit; rest; rest >>= 1) {
        stencil++;
    }
    return stencil;
}

/* Leaves `order` with the draws by round, then subjects before crowds, then by stencil value. */
static void deal_stencils(dfx_shared *shared, dfx_rect screen) {
    const int32_t side = dfx_max(screen.x1, screen.y1) / DFX_GRID_SIDE + 1;
    uint32_t round = 0;
    memset(shared->taken, 0, sizeof shared->taken);
    for (size_t i = 0; i < shared->count; i++) {
        dfx_shared_draw *draw = &shared->draws[i];
        const dfx_rect body = draw->body;
        const dfx_rect cells = {body.x0 / side, body.y0 / side, (body.x1 - 1) / side + 1, (body.y1 - 1) / side + 1};
        while ((draw->stencil = take_stencil(shared, cells)) == 0) {
            memset(shared->taken, 0, sizeof shared->taken);
            round++;
        }
        draw->round = round;
        shared->order[i] = (dfx_ranked){.key = (uint64_t)round << 16 | (draw->is_crowd ? 256u : 0u) | draw->stencil,
                                        .tie = i,
                                        .index = (uint32_t)i};
    }
    dfx_sort(shared->order, shared->count);
}

static dfx_shared_draw *draw_at(const dfx_shared *shared, size_t place) {
    return &shared->draws[shared->order[place].index];
}

static void add_slots(dfx_shared *shared, dfx_slots *slots, dfx_tallies *tallies) {
    dfx_shared_batch *batch = &shared->batch;
    *batch = (dfx_shared_batch){.first = slots->count};
    for (size_t place = 0; place < shared->count; place++) {
        dfx_shared_draw *draw = draw_at(shared, place);
        draw->first_slot = slots->count;
        shared->aims[place] = (dfx_aim){dfx_slots_to_shared(slots, dfx_slots_screen(slots)),
                                        dfx_slots_to_shared(slots, draw->body), draw->stencil, draw->index};
        for (const dfx_placed *member = draw->members; member < draw->members + draw->count; member++) {
            dfx_slot *slot = dfx_slots_add_shared(slots, &member->slot, member->body);
            if (!dfx_rect_is_empty(member->body)) {
                dfx_tally tally = member->tally;
                tally.is_shared = true;
                dfx_tallies_add(tallies, slot, tally);
                batch->region = dfx_rect_unite(batch->region, dfx_slot_extent(slots, slot));
                batch->reach = dfx_max(batch->reach, dfx_slot_reach(slot));
            }
        }
    }
    batch->end = slots->count;
    batch->reach += batch->reach > 0; /* an edge may lie up to a pixel from the last pixel's centre */
}

/* Floats have the order of their bits, once the sign is folded in. */
static uint64_t sortable(float depth) {
    uint32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1u << 31;
}

/* Subjects at one depth go by their places on the screen, so that the order of the list does not matter. */
static void rank_slots(const dfx_shared *shared, dfx_slots *slots, dfx_ranked *order) {
    size_t count = 0;
    for (const dfx_shared_draw *draw = shared->draws; draw < shared->draws + shared->count; draw++) {
        for (uint32_t i = 0; i < draw->count; i++) {
            const dfx_placed *member = &draw->members[i];
            order[count++] =
                (dfx_ranked){sortable(member->depth), (uint64_t)member->body.y0 << 32 | (uint32_t)member->body.x0,
                             (uint32_t)draw->first_slot + i};
        }
    }
    dfx_sort(order, count);
    for (size_t rank = 0; rank < count; rank++) {
        slots->items[order[rank].index].flags += (float)(rank << DFX_SLOT_ORDER_SHIFT);
    }
}

static void plan_owners(const dfx_shared *shared, dfx_passes *passes, size_t first, size_t end) {
    for (size_t next = first; first < end; first = next) {
        const dfx_shared_draw *draw = draw_at(shared, first);
        do {
            next++;
        } while (next < end && !draw->is_crowd && shared->order[next].key == shared->order[first].key);
        const dfx_placement placement = {.chosen = {draw->first_slot, draw->first_slot + (int32_t)(next - first), 0, 0},
                                         .at = draw->is_crowd ? DFX_AT_SHARED : DFX_AT_CAPTURE,
                                         .region = draw->body,
                                         .setting = (int32_t)draw->count};
        dfx_passes_add(passes, DFX_PASS_OWNER, placement)->stencil = draw->stencil;
    }
}

static void plan_rounds(const dfx_shared *shared, dfx_passes *passes, const dfx_highlights *game) {
    dfx_backend *backend = passes->backend;
    const dfx_image *depth = dfx_passes_image(passes, DFX_IMAGE_SHARED);
    const dfx_attachments owners = {dfx_passes_image(passes, DFX_IMAGE_OWNERS), NULL};
    /* Whole texels of four rows. */
    dfx_rect region = dfx_slots_to_shared(&passes->slots, shared->batch.region);
    region = (dfx_rect){region.x0, region.y0 / 4 * 4, region.x1, dfx_round_up(region.y1, 4)};
    for (size_t first = 0, end = 0, round_start = 0; first < shared->count; first = end) {
        const dfx_shared_draw *draw = draw_at(shared, first);
        while (end < shared->count && shared->order[end].key >> 8 == shared->order[first].key >> 8) {
            end++;
        }
        const dfx_image *members = draw->is_crowd ? dfx_passes_image(passes, DFX_IMAGE_MEMBERS) : NULL;
        dfx_plan_add(backend, DFX_COMMAND_CAPTURE)->capture =
            (dfx_capture_pass){.output = {members, depth},
                               .reversed = passes->view->camera.reversed,
                               .flips_y = passes->view->flips_y,
                               .depth_range = {passes->view->depth_range[0], passes->view->depth_range[1]},
                               .stale = first == 0 ? region : (dfx_rect){0},
                               .aims = shared->aims + first,
                               .count = (int32_t)(end - first),
                               .draw = draw->is_crowd ? game->draw_crowd : game->draw_subject,
                               .user = game->user};
        if (end < shared->count && draw_at(shared, end)->round == draw->round) {
            continue;
        }
        if (round_start == 0) {
            dfx_plan_add(backend, DFX_COMMAND_CLEAR)->clear = (dfx_clear){.output = owners, .region = region};
        }
        plan_owners(shared, passes, round_start, end);
        round_start = end;
        if (end < shared->count) {
            dfx_plan_add(backend, DFX_COMMAND_CLEAR)->clear =
                (dfx_clear){.output.depth = depth, .region = region, .keeps_depth = true};
        }
    }
}

dfx_result dfx_shared_capture(dfx_shared *shared, dfx_passes *passes, dfx_tallies *tallies,
                              const dfx_highlights *game) {
    dfx_services *services = passes->backend->services;
    DFX_TRY(dfx_slots_reserve(services, &passes->slots, shared->subjects));
    dfx_ranked *order =
        dfx_reserve(services, shared->order, &shared->order_capacity, shared->count + shared->subjects, sizeof *order);
    shared->order = order ? order : shared->order;
    dfx_aim *aims =
        order ? dfx_reserve(services, shared->aims, &shared->aim_capacity, shared->count, sizeof *aims) : NULL;
    if (!aims) {
        return DFX_ERROR_MEMORY;
    }
    shared->aims = aims;
    deal_stencils(shared, dfx_slots_screen(&passes->slots));
    add_slots(shared, &passes->slots, tallies);
    rank_slots(shared, &passes->slots, order + shared->count);
    plan_rounds(shared, passes, game);
    return DFX_OK;
}

void dfx_shared_release(dfx_services *services, dfx_shared *shared) {
    dfx_release(services, shared->draws);
    dfx_release(services, shared->order);
    dfx_release(services, shared->aims);
}
