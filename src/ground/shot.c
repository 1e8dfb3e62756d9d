#include "ground/shot.h"

#include "core/arguments.h"
#include "ground/space.h"

#include <math.h>
#include <string.h>

enum {
    MOST_CELLS = 1000,
    MOST_CELLS_AT_TWO_SAMPLES = 256,
    NOTHING = UINT16_MAX /* in a sheet; smaller is nearer to the camera */
};

/* The game's axis that is nearest to one of the field's, for messages. */
static int nearest_axis(const double axis[3]) {
    int nearest = fabs(axis[1]) > fabs(axis[0]);
    return fabs(axis[2]) > fabs(axis[nearest]) ? 2 : nearest;
}

dfx_result dfx_shot_read_actor(dfx_services *services, dfx_actor *actor, const dfx_actor *given,
                               const dfx_field_info *info) {
    dfx_actor world;
    DFX_TRY(DFX_READ_STRUCT(services, &world, given, dfx_actor, origin));
    DFX_TRY(dfx_check_enum(services, "flags", world.flags, DFX_PRESS_TELEPORT | DFX_PRESS_RIGID, "dfx_press_flag"));
    DFX_TRY(dfx_check_finite(services, "min", world.min, 3));
    DFX_TRY(dfx_check_finite(services, "max", world.max, 3));
    *actor = world;
    dfx_own_point(info, world.origin, actor->origin);
    dfx_own_box(info, world.min, world.max, actor->min, actor->max);
    for (int axis = 0; axis < 3; axis++) {
        DFX_TRY(dfx_check_range(services, "origin", world.origin[axis], -1e15, 1e15));
        double extent = (double)actor->max[axis] - actor->min[axis];
        int named = world.max[axis] < world.min[axis] ? axis : nearest_axis(info->axes[axis]);
        if (world.max[axis] < world.min[axis] || (extent == 0 && axis != 1)) {
            return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "max[%d] is not above min[%d]. Pass a box round the actor.",
                            named, named);
        }
        if (!(extent <= MOST_CELLS * info->cell_size * (axis == 1 ? 4 : 1))) {
            return DFX_FAIL(services, DFX_ERROR_LIMIT,
                            "the box measures %g along %c. Keep it to %d cells (%g) across and four times that high, "
                            "or capture the actor in parts.",
                            extent, "XYZ"[named], MOST_CELLS, MOST_CELLS * info -> cell_size);
        }
    }
    return DFX_OK;
}

dfx_result dfx_shot_init(dfx_services *services, dfx_shot *shot, dfx_field *field, const dfx_actor *given) {
    dfx_field_info info = {.size = sizeof info};
    dfx_actor actor;
    DFX_TRY(dfx_field_get_info(field, &info));
    DFX_TRY(dfx_shot_read_actor(services, &actor, given, &info));
    *shot = (dfx_shot){.capture = {.size = sizeof shot->capture, .actor = actor.id, .flags = actor.flags},
                       .time = info.time,
                       .generation = info.generation};
    memcpy(shot->axes, info.axes, sizeof shot->axes);
    int32_t cells[2];
    for (int axis = 0; axis < 3; axis++) {
        double zero = actor.origin[axis] + info.origin[axis];
        shot->capture.position[axis] = zero + ((double)actor.min[axis] + actor.max[axis]) / 2;
        if (axis == 1) {
            continue;
        }
        double first = floor((zero + actor.min[axis]) / info.cell_size) - 1;
        DFX_TRY(dfx_check_range(services, "origin + min, in cells,", first, -1e9, 1e9));
        shot->capture.first_cell[axis / 2] = (int32_t)first;
        cells[axis / 2] = (int32_t)(ceil((zero + actor.max[axis]) / info.cell_size) + 1 - first);
        shot->corner[axis] = first * info.cell_size - zero;
    }
    int32_t samples = dfx_max(cells[0], cells[1]) <= MOST_CELLS_AT_TWO_SAMPLES ? 2 : 1;
    shot->capture.columns = (uint32_t)dfx_round_up(cells[0], 2 / samples); /* depths come back in pairs */
    shot->capture.rows = (uint32_t)cells[1];
    shot->capture.samples = (uint32_t)samples;
    shot->slot = (dfx_rect){0, 0, (int32_t)shot->capture.columns * samples, cells[1] * samples};

    /* The margin forgives a box that is a little tight. The base matters down to where a rim could reach the actor. */
    double margin = 4 * info.cell_size;
    shot->corner[1] = actor.max[1] + margin;
    shot->heights[DFX_FROM_BELOW] = (float)(shot->corner[1] - actor.min[1] + margin);
    shot->heights[DFX_FROM_ABOVE] = shot->heights[DFX_FROM_BELOW] + (float)(3 * info.depth);
    shot->capture.top = shot->heights[DFX_FROM_BELOW];
    shot->capture.level = actor.origin[1] + info.origin[1] + shot->corner[1] - shot->capture.top;
    return DFX_OK;
}

static bool is_mirrored(const dfx_shot *shot) {
    const double(*axes)[3] = shot->axes;
    double volume = 0;
    for (int i = 0; i < 3; i++) {
        volume +=
            axes[0][i] * (axes[1][(i + 1) % 3] * axes[2][(i + 2) % 3] - axes[1][(i + 2) % 3] * axes[2][(i + 1) % 3]);
    }
    return volume < 0;
}

/* A camera that is not mirrored sees +Z up from below, and down from above. */
bool dfx_shot_is_upside_down(const dfx_shot *shot, dfx_side side, const dfx_conventions *conventions) {
    return ((side == DFX_FROM_ABOVE) != (conventions->left_handed != 0)) != is_mirrored(shot);
}

void dfx_shot_camera(const dfx_shot *shot, dfx_side side, double cell_size, const dfx_conventions *conventions,
                     dfx_capture_camera *camera) {
    double half_width = shot->capture.columns * cell_size / 2;
    double half_length = shot->capture.rows * cell_size / 2;
    float height = shot->heights[side];
    float backward = side == DFX_FROM_ABOVE ? 1.0f : -1.0f;
    double eye_y = side == DFX_FROM_ABOVE ? shot->corner[1] : shot->corner[1] - height;
    *camera = (dfx_capture_camera){.size = sizeof *camera};
    /* The view never mirrors, even where the field's axes do, so the game's triangles keep their winding. */
    float upward = is_mirrored(shot) ? backward : -backward;
    for (int axis = 0; axis < 3; axis++) {
        camera->view[4 * axis] = (float)shot->axes[0][axis];
        camera->view[4 * axis + 1] = upward * (float)shot->axes[2][axis];
        camera->view[4 * axis + 2] = backward * (float)shot->axes[1][axis];
    }
    camera->view[15] = 1;
    camera->view[12] = (float)-(shot->corner[0] + half_width);
    camera->view[13] = -upward * (float)(shot->corner[2] + half_length);
    camera->view[14] = -backward * (float)eye_y;

    float least = conventions->clip_depth == DFX_CLIP_ZERO_TO_ONE ? 0.0f : -1.0f;
    float near = conventions->depth_mode == DFX_DEPTH_REVERSED ? 1 : least;
    float far = conventions->depth_mode == DFX_DEPTH_REVERSED ? least : 1;
    camera->projection[0] = (float)(1 / half_width);
    camera->projection[5] = (float)((conventions->left_handed ? -1 : 1) / half_length);
    camera->projection[10] = (near - far) / height;
    camera->projection[14] = near;
    camera->projection[15] = 1;
}

void dfx_shot_crop(dfx_shot *shot, const dfx_conventions *conventions, dfx_rect texels) {
    /* Depths come back in pairs, and a cell has one sample a side or two. */
    const dfx_rect kept = {texels.x0 & ~1, texels.y0 & ~1, dfx_round_up(texels.x1, 2), dfx_round_up(texels.y1, 2)};
    const int32_t samples = (int32_t)shot->capture.samples;
    const bool upside_down = dfx_shot_is_upside_down(shot, DFX_FROM_BELOW, conventions);
    shot->capture.first_cell[0] += kept.x0 / samples;
    shot->capture.first_cell[1] += (upside_down ? shot->slot.y1 - shot->slot.y0 - kept.y1 : kept.y0) / samples;
    shot->capture.columns = (uint32_t)((kept.x1 - kept.x0) / samples);
    shot->capture.rows = (uint32_t)((kept.y1 - kept.y0) / samples);
    shot->slot = dfx_rect_move(kept, shot->slot.x0, shot->slot.y0);
}

dfx_ranked dfx_shot_rank(const dfx_shot *shot, size_t index) {
    dfx_ranked rank = {.tie = shot->capture.actor, .index = (uint32_t)index};
    /* Doubles that are not negative have the order of their bits. */
    memcpy(&rank.key, &shot->time, sizeof rank.key);
    return rank;
}

static void decode_row(const uint16_t *restrict depths, int32_t count, float nearest, float step,
                       float *restrict heights) {
    for (int32_t x = 0; x < count; x++) {
        heights[x] = nearest + step * (float)depths[x] + (float)(depths[x] == NOTHING) * DFX_NO_HEIGHT;
    }
}

/* The slot's rows in the order of the field's. */
static const uint16_t *row_of(const dfx_shot *shot, dfx_sheet sheet, bool upside_down, int32_t z) {
    return sheet.depths + (upside_down ? shot->slot.y1 - 1 - z : shot->slot.y0 + z) * sheet.width + shot->slot.x0;
}

/* The cells in which anything was drawn; most of a walker's box is empty. One cell if there are none, since the field
 * must still hear where a rigid actor is. */
static dfx_rect drawn_cells(const dfx_shot *shot, dfx_sheet sheet, bool upside_down) {
    const int32_t samples = (int32_t)shot->capture.samples;
    const int32_t width = shot->slot.x1 - shot->slot.x0;
    uint16_t columns[DFX_CAPTURE_ATLAS_SIDE];
    memset(columns, 0xFF, (size_t)width * sizeof *columns);
    dfx_rect drawn = {0, INT32_MAX, width, 0};
    for (int32_t z = 0; z < shot->slot.y1 - shot->slot.y0; z++) {
        const uint16_t *restrict depths = row_of(shot, sheet, upside_down, z);
        uint16_t row = NOTHING;
        for (int32_t x = 0; x < width; x++) {
            columns[x] &= depths[x];
            row &= depths[x];
        }
        if (row != NOTHING) {
            drawn.y0 = dfx_min(drawn.y0, z / samples);
            drawn.y1 = z / samples + 1;
        }
    }
    while (drawn.x0 < drawn.x1 && columns[drawn.x0] == NOTHING) {
        drawn.x0++;
    }
    while (drawn.x0 < drawn.x1 && columns[drawn.x1 - 1] == NOTHING) {
        drawn.x1--;
    }
    return dfx_rect_is_empty(drawn) ? (dfx_rect){0, 0, 1, 1}
                                    : (dfx_rect){drawn.x0 / samples, drawn.y0, (drawn.x1 - 1) / samples + 1, drawn.y1};
}

static void decode(const dfx_shot *shot, dfx_side side, dfx_sheet sheet, bool upside_down, dfx_rect cells,
                   float *heights) {
    const int32_t samples = (int32_t)shot->capture.samples;
    const int32_t width = (cells.x1 - cells.x0) * samples;
    const float nearest = side == DFX_FROM_ABOVE ? shot->capture.top : 0;
    const float step = (side == DFX_FROM_ABOVE ? -1.0f : 1.0f) * shot->heights[side] / NOTHING;
    for (int32_t z = cells.y0 * samples; z < cells.y1 * samples; z++, heights += width) {
        decode_row(row_of(shot, sheet, upside_down, z) + cells.x0 * samples, width, nearest, step, heights);
    }
}

dfx_result dfx_shot_press(const dfx_shot *shot, dfx_field *field, const dfx_sheet sheets[DFX_SIDES],
                          const dfx_conventions *conventions, float *heights, dfx_limbs *limbs) {
    dfx_field_info info = {.size = sizeof info};
    DFX_TRY(dfx_field_get_info(field, &info));
    if (info.generation != shot->generation) {
        return DFX_OK; /* the tracks that it belongs with have been replaced */
    }
    dfx_capture capture = shot->capture;
    capture.age = (float)(info.time - shot->time);
    capture.level -= info.origin[1];
    for (int axis = 0; axis < 3; axis++) {
        capture.position[axis] -= info.origin[axis];
    }
    const dfx_rect cells =
        drawn_cells(shot, sheets[DFX_FROM_BELOW], dfx_shot_is_upside_down(shot, DFX_FROM_BELOW, conventions));
    capture.first_cell[0] += cells.x0;
    capture.first_cell[1] += cells.y0;
    capture.columns = (uint32_t)(cells.x1 - cells.x0);
    capture.rows = (uint32_t)(cells.y1 - cells.y0);
    float *const decoded[DFX_SIDES] = {heights, heights + dfx_rect_area(shot->slot)};
    for (dfx_side side = 0; side < DFX_SIDES && sheets[side].depths; side++) {
        decode(shot, side, sheets[side], dfx_shot_is_upside_down(shot, side, conventions), cells, decoded[side]);
    }
    capture.underside = decoded[DFX_FROM_BELOW];
    capture.ground = sheets[DFX_FROM_ABOVE].depths ? decoded[DFX_FROM_ABOVE] : NULL;
    DFX_TRY(shot->is_pile ? DFX_OK : dfx_limbs_sweep(limbs, field, &info, &capture));
    return dfx_field_press_capture(field, &capture);
}
