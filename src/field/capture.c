/* dfx_field_press_capture. A rigid capture is swept as heights above the ground, so its groove follows the terrain
 * even where the capture does not show it. */
#include "field/press.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_IN_DECK_CELLS = 8 /* that a foot may sink into a deck under a layer thinner than this */ };

/* Captures have no parts; this keeps them apart from an actor's shapes. */
static const uint32_t CAPTURE_PART = UINT32_MAX;

static dfx_result check_capture(const dfx_field *field, dfx_services *services, const dfx_capture *capture,
                                double position[3]) {
    DFX_TRY(dfx_check_enum(services, "flags", capture->flags, DFX_PRESS_FLAGS, "dfx_press_flag"));
    DFX_TRY(dfx_check_range(services, "first_cell[0]", capture->first_cell[0], -DFX_MAX_CELL, DFX_MAX_CELL));
    DFX_TRY(dfx_check_range(services, "first_cell[1]", capture->first_cell[1], -DFX_MAX_CELL, DFX_MAX_CELL));
    DFX_TRY(dfx_check_range(services, "columns", capture->columns, 1, DFX_MAX_PRESS_CELLS));
    DFX_TRY(dfx_check_range(services, "rows", capture->rows, 1, DFX_MAX_PRESS_CELLS));
    DFX_TRY(dfx_check_range(services, "samples", capture->samples, 0, DFX_MAX_SAMPLES));
    DFX_TRY(dfx_check_range(services, "top", capture->top, -DFX_NO_HEIGHT, DFX_NO_HEIGHT));
    DFX_TRY(dfx_check_range(services, "age", capture->age, 0, DFX_MAX_CLOCK));
    DFX_TRY(dfx_check_range(services, "level", capture->level, -1e15, 1e15));
    if (!capture->underside) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT, "underside is NULL. Pass columns * rows * samples^2 heights.");
    }
    if (!(capture->flags & DFX_PRESS_RIGID)) {
        return DFX_OK;
    }
    memcpy(position, capture->position, sizeof capture->position);
    return dfx_field_check_reach(field, services, "position", capture->position, position);
}

static bool any_below(const float *heights, int32_t count, float ceiling) {
    int32_t below = 0;
    for (int32_t i = 0; i < count; i++) {
        below |= heights[i] < ceiling ? -1 : 0;
    }
    return below != 0;
}

/* The cells in which anything lies below `ceiling`. */
static dfx_cell_rect cells_below(const dfx_capture *capture, float ceiling, int32_t *restrict columns_seen) {
    int32_t samples = (int32_t)capture->samples;
    int32_t width = (int32_t)capture->columns * samples;
    int32_t first_row = -1;
    int32_t last_row = -1;
    memset(columns_seen, 0, (size_t)width * sizeof *columns_seen);
    for (int32_t row = 0; row < (int32_t)capture->rows * samples; row++) {
        const float *restrict heights = capture->underside + row * width;
        if (!any_below(heights, width, ceiling)) {
            continue;
        }
        for (int32_t i = 0; i < width; i++) {
            columns_seen[i] |= heights[i] < ceiling ? -1 : 0;
        }
        first_row = first_row < 0 ? row : first_row;
        last_row = row;
    }
    if (first_row < 0) {
        return (dfx_cell_rect){0};
    }
    int32_t left = 0;
    int32_t right = width - 1;
    while (!columns_seen[left]) {
        left++;
    }
    while (!columns_seen[right]) {
        right--;
    }
    return (dfx_cell_rect){capture->first_cell[0] + left / samples, capture->first_cell[1] + first_row / samples,
                           right / samples - left / samples + 1, last_row / samples - first_row / samples + 1};
}

/* Above this nothing can touch the layer. Only a plane's highest point is known cheaply. */
static float ceiling_of(const dfx_field *field, const dfx_capture *capture, dfx_cell_rect whole) {
    const dfx_base *plane = dfx_terrain_plane(field);
    if (capture->ground || capture->flags & DFX_PRESS_RIGID || !plane) {
        return DFX_LEAST_NO_HEIGHT;
    }
    dfx_cell_rect corner = {whole.x + (plane->slope[0] > 0 ? whole.columns : -1),
                            whole.z + (plane->slope[1] > 0 ? whole.rows : -1), 1, 1};
    float highest = 0;
    dfx_imprint_probe(field, corner, capture->level + field->origin[1], &highest);
    return highest + (float)dfx_imprint_ceiling(&field->material, dfx_store_crest(field->store, whole));
}

/* A box is loose, so it may reach through a deck that its actor walks under. What lies well below a deck is under it.
 */
static void spare_deck(const dfx_material *material, int16_t *restrict row, const float *restrict underside,
                       const float *restrict deck, int32_t count) {
    const float deepest = (float)fmax(material->depth, DEEPEST_IN_DECK_CELLS * material->cell_size);
    for (int32_t i = 0; i < count; i++) {
        row[i] = (int16_t)(deck[i] - underside[i] > deepest ? DFX_CLEAR : row[i]);
    }
}

/* The imprint's rectangle is empty if the capture shows nothing. */
static dfx_result make_imprint(dfx_field *field, const dfx_capture *capture, dfx_imprint *imprint) {
    int32_t samples = (int32_t)capture->samples;
    dfx_cell_rect whole = {capture->first_cell[0], capture->first_cell[1], (int32_t)capture->columns,
                           (int32_t)capture->rows};
    int32_t stride = whole.columns * samples;
    void *memory = dfx_field_scratch(field, DFX_SCRATCH_HEIGHTS, (size_t)dfx_cell_rect_area(whole) + (size_t)stride,
                                     sizeof(float));
    if (!memory) {
        return DFX_ERROR_MEMORY;
    }
    dfx_cell_rect rect = cells_below(capture, ceiling_of(field, capture, whole), memory);
    *imprint = (dfx_imprint){.rect = rect, .samples = samples};
    if (dfx_cell_rect_is_empty(rect)) {
        return DFX_OK;
    }
    rect.columns = dfx_min(dfx_whole_vectors(rect.columns), whole.x + whole.columns - rect.x);
    imprint->rect = rect;
    int32_t width = rect.columns * samples;
    imprint->heights = dfx_field_scratch(field, DFX_SCRATCH_IMPRINT,
                                         (size_t)width * (size_t)rect.rows * (size_t)samples, sizeof(int16_t));
    if (!imprint->heights) {
        return DFX_ERROR_MEMORY;
    }
    float *base_row = memory;
    float *base = base_row + stride;
    if (!capture->ground) {
        dfx_imprint_probe(field, rect, capture->level + field->origin[1], base);
    }
    float top = capture->top != 0 ? capture->top : DFX_NO_HEIGHT;
    for (int32_t row = 0; row < rect.rows * samples; row++) {
        int32_t first = ((rect.z - whole.z) * samples + row) * stride + (rect.x - whole.x) * samples;
        if (!capture->ground && row % samples == 0) {
            dfx_imprint_widen(base_row, base + row / samples * rect.columns, rect.columns, samples);
        }
        const float *ground = capture->ground ? capture->ground + first : base_row;
        dfx_imprint_row(&field->material, imprint->heights + row * width, capture->underside + first, ground, width,
                        top);
        if (dfx_storey_of(whole.z) > 0) {
            spare_deck(&field->material, imprint->heights + row * width, capture->underside + first, ground, width);
        }
    }
    return DFX_OK;
}

/* ---- Sweeping. Offsets along X and Z count samples, and along Y height steps. */

static int32_t nearest(double value) {
    return (int32_t)floor(value + 0.5);
}

static dfx_cell_rect in_samples(dfx_cell_rect cells, dfx_cell_rect from, int32_t samples) {
    return (dfx_cell_rect){(cells.x - from.x) * samples, (cells.z - from.z) * samples, cells.columns * samples,
                           cells.rows * samples};
}

/* Lowers `to` to `from`, moved by `offset`. */
static void stamp(int16_t *restrict to, dfx_cell_rect to_rect, const int16_t *restrict from, dfx_cell_rect from_rect,
                  const int32_t offset[3], int16_t floor) {
    from_rect.x += offset[0];
    from_rect.z += offset[2];
    dfx_cell_rect part = dfx_cell_rect_intersect(to_rect, from_rect);
    int32_t rise = offset[1];
    for (int32_t z = part.z; z < part.z + part.rows; z++) {
        int16_t *lowest = to + dfx_cell_rect_index(to_rect, part.x, z);
        const int16_t *heights = from + dfx_cell_rect_index(from_rect, part.x, z);
        for (int32_t i = 0; i < part.columns; i++) {
            int32_t height = heights[i] == DFX_CLEAR ? DFX_CLEAR : dfx_max(heights[i] + rise, floor);
            lowest[i] = (int16_t)dfx_min(lowest[i], height);
        }
    }
}

/* Presses the imprint everywhere from `end` back to `end + back`. Each pass doubles the number of copies. */
static dfx_result press_piece(dfx_field *field, const dfx_imprint *imprint, const double end[3], const double back[3],
                              const dfx_stroke *stroke) {
    int32_t samples = imprint->samples;
    dfx_cell_rect ends[2] = {imprint->rect, imprint->rect};
    for (int i = 0; i < 2; i++) {
        ends[i].x += nearest((end[0] + i * back[0]) / samples);
        ends[i].z += nearest((end[2] + i * back[2]) / samples);
    }
    dfx_cell_rect rect = dfx_cell_rect_grow(dfx_cell_rect_unite(ends[0], ends[1]), 2);
    dfx_cell_rect area = in_samples(rect, imprint->rect, samples);
    size_t count = (size_t)dfx_cell_rect_area(area);
    int16_t *smear = dfx_field_scratch(field, DFX_SCRATCH_SMEAR, 2 * count, sizeof *smear);
    if (!smear) {
        return DFX_ERROR_MEMORY;
    }
    int16_t floor = (int16_t)-field->material.depth_steps;
    int32_t offset[3] = {nearest(end[0]), nearest(end[1]), nearest(end[2])};
    dfx_plane_fill(smear, dfx_cell_rect_area(area), DFX_CLEAR);
    stamp(smear, area, imprint->heights, in_samples(imprint->rect, imprint->rect, samples), offset, floor);

    int32_t copies = dfx_max(nearest(fmax(fabs(back[0]), fabs(back[2]))), 1);
    for (int32_t done = 0; done < copies;) {
        int32_t reached = dfx_min(2 * done + 1, copies);
        for (int axis = 0; axis < 3; axis++) {
            offset[axis] = nearest(back[axis] * reached / copies) - nearest(back[axis] * done / copies);
        }
        memcpy(smear + count, smear, count * sizeof *smear);
        stamp(smear, area, smear + count, area, offset, floor);
        done = reached;
    }
    return dfx_press_imprint(field, &(dfx_imprint){rect, samples, smear}, stroke);
}

static dfx_result sweep_imprint(dfx_field *field, const dfx_imprint *imprint, dfx_stroke stroke, const dfx_pose *from,
                                const dfx_pose *to) {
    double cell = field->material.cell_size;
    const double travel[3] = {(to->position[0] - from->position[0]) / cell,
                              (to->position[1] - from->position[1]) / field->material.cell_steps,
                              (to->position[2] - from->position[2]) / cell};
    double distance = sqrt(travel[0] * travel[0] + travel[2] * travel[2]);
    if (from->position[1] == DFX_CLEAR) {
        return dfx_press_imprint(field, imprint, &stroke);
    }
    int32_t pieces = 1 + (int32_t)(distance / DFX_PIECE_CELLS);
    stroke.seconds = fmax(to->time - from->time, 0) / pieces;
    double back[3];
    for (int axis = 0; axis < 3; axis++) {
        stroke.motion[axis] = travel[axis] / pieces;
        back[axis] = -stroke.motion[axis] * (axis == 1 ? (double)field->material.cell_steps : imprint->samples);
    }
    if (distance * imprint->samples <= 1) {
        return dfx_press_imprint(field, imprint, &stroke);
    }
    double age = stroke.age;
    for (int32_t later = pieces - 1; later >= 0; later--) {
        stroke.age = age + fmax(to->time - from->time, 0) * later / pieces;
        const double end[3] = {back[0] * later, back[1] * later, back[2] * later};
        DFX_TRY(press_piece(field, imprint, end, back, &stroke));
    }
    return DFX_OK;
}

/* The lowest height that two of `count` samples, `apart` from each other, both reach. */
static int16_t lowest_pair(const int16_t *heights, int32_t count, int32_t apart) {
    int16_t lowest = DFX_CLEAR;
    for (int32_t i = apart; i < count; i++) {
        lowest = dfx_min16(lowest, dfx_max16(heights[i - apart], heights[i]));
    }
    return lowest;
}

/* The height by whose change a sweep rises and falls. A lone low sample may be a thin tip, or a rasteriser's error on a
 * face seen edge-on. So any height from it up to the lowest pair is possible, and the nearest to the last is taken. */
static double height_of(const dfx_imprint *imprint, const dfx_pose *last) {
    if (!imprint->heights) {
        return DFX_CLEAR;
    }
    int32_t width = imprint->rect.columns * imprint->samples;
    int32_t count = width * imprint->rect.rows * imprint->samples;
    int16_t lone = dfx_plane_lowest(imprint->heights, count, DFX_CLEAR);
    int16_t pair = dfx_min16(lowest_pair(imprint->heights, count, 1), lowest_pair(imprint->heights, count, width));
    return pair == DFX_CLEAR ? lone : fmax(lone, fmin(last ? last->position[1] : pair, pair));
}

/* The capture's cells are those of the storey's band. A sweep never passes from one storey to another. */
static dfx_result press_storey(dfx_field *field, const dfx_capture *capture, int32_t storey, dfx_pose now) {
    dfx_imprint imprint;
    DFX_TRY(make_imprint(field, capture, &imprint));
    dfx_pose last = now;
    if (capture->flags & DFX_PRESS_RIGID) {
        uint32_t part = CAPTURE_PART - (uint32_t)storey;
        now.position[1] = height_of(&imprint, dfx_sweeps_find(&field->sweeps, capture->actor, part));
        DFX_TRY(dfx_sweeps_move(field, capture->actor, part, capture->flags, &now, &last));
    }
    if (dfx_cell_rect_is_empty(imprint.rect)) {
        return DFX_OK;
    }
    dfx_stroke stroke = {.actor = capture->actor, .age = capture->age};
    return sweep_imprint(field, &imprint, stroke, &last, &now);
}

/* A bit for each storey that the capture may press. */
static uint32_t storeys_reached(const dfx_field *field, const dfx_capture *capture) {
    if (field->terrain.storeys == 1) {
        return 1;
    }
    const dfx_cell_rect whole = {capture->first_cell[0], capture->first_cell[1], (int32_t)capture->columns,
                                 (int32_t)capture->rows};
    float lowest = DFX_NO_HEIGHT;
    for (uint32_t i = 0; i < capture->columns * capture->rows * capture->samples * capture->samples; i++) {
        lowest = dfx_minf(capture->underside[i], lowest);
    }
    /* With its own ground, or no known top, an actor presses only what it stands on. */
    bool stands = capture->ground || capture->top == 0;
    double level = capture->level + field->origin[1];
    return dfx_terrain_storeys_reached(field, whole, level + lowest,
                                       level + (stands ? lowest + field->material.depth : capture->top));
}

dfx_result dfx_field_press_capture(dfx_field *field, const dfx_capture *capture) {
    DFX_TRY(dfx_field_enter(field, __func__));
    dfx_capture given;
    DFX_TRY(DFX_READ_STRUCT(&field->services, &given, capture, dfx_capture, ground));
    given.samples = given.samples ? given.samples : 1;
    dfx_pose now = {.time = field->store->time - given.age, .is_capture = true};
    dfx_services checks;
    dfx_press_begin_checks(&checks);
    if (check_capture(field, &checks, &given, now.position) != DFX_OK) {
        dfx_press_refuse(field, &checks, "capture", given.actor);
        return checks.first_error;
    }
    uint32_t reached = storeys_reached(field, &given);
    for (int32_t storey = 0; storey < field->terrain.storeys; storey++) {
        dfx_capture shifted = given;
        if (reached >> storey & 1) {
            shifted.first_cell[1] += dfx_storey_shift(storey);
            DFX_TRY(press_storey(field, &shifted, storey, now));
        } else if (given.flags & DFX_PRESS_RIGID) {
            dfx_pose clear = now;
            dfx_pose last;
            clear.position[1] = DFX_CLEAR;
            DFX_TRY(dfx_sweeps_move(field, given.actor, CAPTURE_PART - (uint32_t)storey, given.flags, &clear, &last));
        }
    }
    return DFX_OK;
}
