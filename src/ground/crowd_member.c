#include "ground/crowd_member.h"

#include "core/arguments.h"

#include <depthfx/terrain.h>

#include <math.h>
#include <string.h>

/* In cells. */
enum {
    FORGIVEN = 4, /* below a box that is a little tight, as for a lone actor */
    LEAST_SLACK = 2,
    MOST_SLACK = 14,
    MOST_LEAD = 32,
    HEIGHT_GRAIN = 4, /* a region's floor and ceiling are multiples of this, so an actor at rest looks the same */
    PROBE_SPACING = 8,
    MOST_PROBES = 32, /* along a side */
    MOST_CELLS_AT_TWO_SAMPLES = 256
};

dfx_member dfx_member_new(uint32_t id, size_t place) {
    /* The golden ratio spreads a new crowd's turns evenly over the updates. */
    const float credit = (float)fmod((double)place * 0.618034, 1);
    return (dfx_member){.id = id, .share = 1.0f / 16, .credit = credit, .slack = LEAST_SLACK};
}

bool dfx_member_move(dfx_member *member, const dfx_actor *actor, const dfx_field_info *info) {
    const bool is_new = member->box.most[0] == member->box.least[0];
    const double cells_a_unit = 1 / info->cell_size;
    bool is_inside = true;
    bool has_moved = false;
    for (int axis = 0; axis < 3; axis++) {
        const double zero = member->zero[axis] = (actor->origin[axis] + info->origin[axis]) * cells_a_unit;
        const double least = zero + actor->min[axis] * cells_a_unit;
        const double most = zero + actor->max[axis] * cells_a_unit;
        member->step[axis] = is_new ? 0 : (least + most - member->box.least[axis] - member->box.most[axis]) / 2;
        member->box.least[axis] = least;
        member->box.most[axis] = most;
        is_inside = is_inside && least >= member->region.least[axis] && most <= member->region.most[axis];
        has_moved = has_moved || fabs(member->step[axis]) > 0.01;
    }
    /* A turn that gathered several places of a rigid actor could not be swept. */
    const bool is_swept = actor->flags & DFX_PRESS_RIGID && (has_moved || is_new || actor->flags & DFX_PRESS_TELEPORT);
    member->flags = actor->flags | (member->is_aloft ? DFX_PRESS_TELEPORT : 0);
    member->credit = is_swept ? 1 : member->credit;
    member->turn.moves += is_swept;
    if (member->has_region && !is_inside && !is_swept && member->credit < 0.5f) {
        member->slack = dfx_min(member->slack + LEAST_SLACK, MOST_SLACK);
    }
    return member->has_region && is_inside && !is_swept && member->turn.shot.generation == info->generation;
}

/* Whole blocks of a sheet, with what is left over shared between both ends. */
static void span_axis(dfx_member *member, int axis, int32_t samples) {
    const double width = ceil(member->box.most[axis]) - floor(member->box.least[axis]);
    const double room = (double)DFX_SHEET_STRIP / samples - width;
    const double ahead = member->flags & DFX_PRESS_RIGID ? 0 : member->step[axis] * (1 / member->share - 1);
    const double lead = fmin(fmin(floor(fabs(ahead) + 0.5), MOST_LEAD), room - 2);
    const int32_t wanted = (int32_t)(width + fmin(lead + 2 * member->slack, room));
    const int32_t cells = dfx_round_up(wanted, DFX_SHEET_BLOCK / samples);
    member->region.least[axis] =
        floor(member->box.least[axis]) - floor((cells - width - lead) / 2) - (ahead < 0) * lead;
    member->region.most[axis] = member->region.least[axis] + cells;
}

/* In cells over the region's floor: the highest ground that is not above the region, or -INFINITY. Between two probes
 * the ground may rise by as much again as it does from one to the next. */
static dfx_result find_ground(const dfx_cell_box *region, dfx_field *field, const dfx_field_info *info, double *found) {
    const double cell = info->cell_size;
    const double sides[2] = {region->most[0] - region->least[0], region->most[2] - region->least[2]};
    const double spacing = fmax(PROBE_SPACING, fmax(sides[0], sides[1]) / (MOST_PROBES - 2));
    const float top = (float)((region->most[1] - region->least[1]) * cell);
    dfx_terrain_grid grid = {
        .size = sizeof grid,
        .columns = (uint32_t)ceil(sides[0] / spacing) + 1,
        .rows = (uint32_t)ceil(sides[1] / spacing) + 1,
        .first = {region->least[0] * cell - info->origin[0], region->least[2] * cell - info->origin[2]},
        .spacing = spacing * cell};
    float heights[MOST_PROBES * MOST_PROBES];
    float highest = -INFINITY;
    for (; grid.storey < info->storeys; grid.storey++) {
        DFX_TRY(dfx_field_read_heights(field, &grid, region->least[1] * cell - info->origin[1], heights));
        for (uint32_t z = 0, i = 0; z < grid.rows; z++) {
            for (uint32_t x = 0; x < grid.columns; x++, i++) {
                const float rise = dfx_maxf(fabsf(heights[i] - heights[i - (x > 0)]),
                                            fabsf(heights[i] - heights[i - (z > 0) * grid.columns]));
                highest =
                    heights[i] <= top ? dfx_maxf(highest, heights[i] + dfx_minf(rise, top - heights[i])) : highest;
            }
        }
    }
    *found = highest / cell;
    return DFX_OK;
}

static void describe_shot(dfx_member *member, const dfx_field_info *info, int32_t samples) {
    const dfx_cell_box *region = &member->region;
    const int32_t columns = (int32_t)(region->most[0] - region->least[0]);
    const int32_t rows = (int32_t)(region->most[2] - region->least[2]);
    const double bottom = region->least[1] - FORGIVEN;
    member->turn.slot = (dfx_rect){0, 0, columns * samples, rows * samples};
    member->turn.shot = (dfx_shot){.capture = {.size = sizeof(dfx_capture),
                                               .actor = member->id,
                                               .first_cell = {(int32_t)region->least[0], (int32_t)region->least[2]},
                                               .columns = (uint32_t)columns,
                                               .rows = (uint32_t)rows,
                                               .samples = (uint32_t)samples,
                                               .level = bottom * info->cell_size},
                                   .generation = info->generation,
                                   .heights = {(float)((member->ceiling - bottom) * info->cell_size)}};
    memcpy(member->turn.shot.axes, info->axes, sizeof info->axes);
}

dfx_result dfx_member_choose_region(dfx_services *services, dfx_member *member, dfx_field *field,
                                    const dfx_field_info *info, double rim) {
    const dfx_cell_box *box = &member->box;
    dfx_cell_box *region = &member->region;
    member->has_region = false;
    DFX_TRY(dfx_check_range(services, "origin + min, in cells,", box->least[0], -1e9, 1e9));
    DFX_TRY(dfx_check_range(services, "origin + min, in cells,", box->least[2], -1e9, 1e9));
    const double width = fmax(box->most[0] - box->least[0], box->most[2] - box->least[2]);
    const int32_t samples = width <= MOST_CELLS_AT_TWO_SAMPLES && member->share >= 0.2f ? 2 : 1;
    span_axis(member, 0, samples);
    span_axis(member, 2, samples);
    const double climb = fmin(fmax(member->step[1] / member->share, -MOST_LEAD), MOST_LEAD);
    region->least[1] = floor((box->least[1] - member->slack + fmin(climb, 0)) / HEIGHT_GRAIN) * HEIGHT_GRAIN;
    region->most[1] = box->most[1] + member->slack + fmax(climb, 0);
    double ground = 0;
    DFX_TRY(find_ground(region, field, info, &ground));
    /* A sweep lowers a rigid actor's shape to where it has been. */
    const double reach = (info->depth * (member->flags & DFX_PRESS_RIGID ? 2 : 1) + rim) / info->cell_size + 1;
    const double ceiling = fmin(region->least[1] + ground + reach, region->most[1] + FORGIVEN);
    member->ceiling = ceil(ceiling / HEIGHT_GRAIN) * HEIGHT_GRAIN;
    member->since = info->time;
    member->has_region = true;
    describe_shot(member, info, samples);
    return DFX_OK;
}

bool dfx_member_may_touch(const dfx_member *member) {
    return member->has_region && member->box.least[1] - FORGIVEN < member->ceiling;
}

dfx_member_entry dfx_member_draw(dfx_member *member, const dfx_field_info *info, const dfx_conventions *conventions) {
    dfx_shot *shot = &member->turn.shot;
    const dfx_cell_box *region = &member->region;
    const double cell = info->cell_size;
    shot->time = info->time;
    shot->is_pile = shot->capture.top > 0;
    shot->capture.flags |= member->flags;
    shot->capture.top =
        dfx_maxf(shot->capture.top, (float)((member->box.most[1] + FORGIVEN) * cell - shot->capture.level));
    dfx_member_entry entry = {0};
    for (int axis = 0; axis < 3; axis++) {
        const double half = (region->most[axis] - region->least[axis]) / 2;
        shot->capture.position[axis] = (member->box.least[axis] + member->box.most[axis]) / 2 * cell;
        entry.corner[axis] =
            (float)((region->least[axis] + (axis == 1 ? -FORGIVEN : half) - member->zero[axis]) * cell);
        entry.scale[axis] = 1 / (axis == 1 ? shot->heights[DFX_FROM_BELOW] : (float)(half * cell));
    }
    const dfx_rect slot = member->turn.slot;
    const float side = (float)member->turn.sheet->side;
    entry.slot[0] = (float)(slot.x0 + slot.x1) / side - 1;
    entry.slot[1] = (float)(slot.y0 + slot.y1) / side - 1;
    entry.slot[2] = (float)(slot.x1 - slot.x0) / side;
    entry.slot[3] =
        (float)(slot.y1 - slot.y0) / (dfx_shot_is_upside_down(shot, DFX_FROM_BELOW, conventions) ? -side : side);
    return entry;
}
