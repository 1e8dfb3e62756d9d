/* Finds the storeys over a grid of points. They are numbered from the lowest, so that a floor keeps its number under a
 * deck and its tracks have no seam there. */
#include "field/cover.h"
#include "field/state.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK_HEIGHTS = 1024,
    STACK_DEPTH = 2 * DFX_MAX_STOREYS,
    /* How far past its end a storey takes the tracks of the ground that it joins, so that shaders may blur the seam. */
    SEAM_CELLS = 24,
    SEAM_STEP = 4
};

/* In depths of the layer. A surface with less room over it is buried. */
static const double HEADROOM = 1.5;

typedef struct stacking {
    const dfx_field *field;
    dfx_probe probe;
    dfx_stack stack;
} stacking;

static void stack_part(void *user, const dfx_part *part) {
    const stacking *work = user;
    if (part->base.kind == DFX_BASE_MESH) {
        dfx_base_stack_mesh(&part->base, &work->probe, &work->stack);
        return;
    }
    float heights[BLOCK_HEIGHTS];
    dfx_base_probe(&part->base, work->field->origin, &work->probe, heights);
    for (int32_t i = 0; i < work->probe.columns * work->probe.rows; i++) {
        if (heights[i] < DFX_LEAST_NO_HEIGHT) {
            dfx_stack_add(&work->stack, i, heights[i], true);
        }
    }
}

/* Moves the surfaces that count to the front of a point's stack, and gives their number. */
static int32_t keep_storeys(float *heights, int32_t depth, int32_t most, float headroom) {
    int32_t count = heights[0] > -DFX_LEAST_NO_HEIGHT;
    for (int32_t i = 1; i < depth && count < most && heights[i] > -DFX_LEAST_NO_HEIGHT; i++) {
        if (heights[count - 1] - heights[i] > headroom) {
            heights[count++] = heights[i];
        }
    }
    return count;
}

/* A `storey` of -1 asks for all. */
static void probe_block(const dfx_field *field, int32_t storey, const dfx_probe *whole, dfx_cell_rect block,
                        float *heights) {
    const dfx_terrain *terrain = &field->terrain;
    int32_t depth = terrain->storeys > 1 ? STACK_DEPTH : 1;
    float stacked[BLOCK_HEIGHTS];
    for (int32_t i = 0; i < dfx_cell_rect_area(block) * depth; i++) {
        stacked[i] = -DFX_NO_HEIGHT;
    }
    stacking work = {field, dfx_probe_part(whole, block), {stacked, depth, (float)(field->material.cell_size / 8)}};
    dfx_parts_visit(&terrain->grounds, dfx_probe_area(&work.probe), stack_part, &work);
    float *stack = stacked;
    for (int32_t z = block.z; z < block.z + block.rows; z++) {
        for (int32_t x = block.x; x < block.x + block.columns; x++, stack += depth) {
            int32_t count =
                keep_storeys(stack, depth, terrain->storeys, (float)(HEADROOM * field->material.depth_setting));
            float *found = heights + z * whole->columns + x;
            if (storey >= 0) {
                *found = count > 0 ? stack[dfx_max(count - 1 - storey, 0)] : DFX_NO_HEIGHT;
            }
            for (int32_t i = 0; storey < 0 && i < terrain->storeys; i++) {
                found[i * whole->columns * whole->rows] = i < count ? stack[count - 1 - i] : DFX_NO_HEIGHT;
            }
        }
    }
}

void dfx_terrain_probe(const dfx_field *field, int32_t storey, const dfx_probe *probe, float *heights) {
    const dfx_terrain *terrain = &field->terrain;
    if (terrain->storeys == 1 && terrain->grounds.only) {
        dfx_base_probe(&terrain->grounds.only->base, field->origin, probe, heights);
        return;
    }
    int32_t points = BLOCK_HEIGHTS / (terrain->storeys > 1 ? STACK_DEPTH : 1);
    int32_t columns = dfx_min(probe->columns, points / dfx_min(probe->rows, 16));
    int32_t rows = points / columns;
    const dfx_cell_rect whole = {0, 0, probe->columns, probe->rows};
    for (int32_t z = 0; z < probe->rows; z += rows) {
        for (int32_t x = 0; x < probe->columns; x += columns) {
            probe_block(field, storey, probe, dfx_cell_rect_intersect(whole, (dfx_cell_rect){x, z, columns, rows}),
                        heights);
        }
    }
}

void dfx_terrain_probe_all(const dfx_field *field, const dfx_probe *probe, float *heights) {
    dfx_terrain_probe(field, -1, probe, heights);
}

const dfx_base *dfx_terrain_plane(const dfx_field *field) {
    const dfx_part *only = field->terrain.grounds.only;
    return only && only->base.kind == DFX_BASE_PLANE ? &only->base : NULL;
}

uint32_t dfx_terrain_storeys_reached(const dfx_field *field, dfx_cell_rect rect, double low, double high) {
    enum { SIDE = 16 };
    if (field->terrain.storeys == 1 || rect.z < -DFX_STOREY_REACH || rect.z > DFX_STOREY_REACH) {
        return 1;
    }
    if (!(fabs(low) < DFX_LEAST_NO_HEIGHT)) {
        return 0;
    }
    const dfx_material *material = &field->material;
    double cell = material->cell_size;
    rect = dfx_cell_rect_grow(rect, SEAM_CELLS);
    /* Rims reach up by about a depth, and the ground may climb on the way to the seam. */
    float least = (float)(-2 * material->depth - SEAM_CELLS * cell / 2);
    float most = (float)(high - low + SEAM_CELLS * cell / 2);
    uint32_t reached = 0;
    for (int32_t z = 0; z < rect.rows; z += SIDE * SEAM_STEP) {
        for (int32_t x = 0; x < rect.columns; x += SIDE * SEAM_STEP) {
            const dfx_probe probe = {{(rect.x + x) * cell, low, (rect.z + z) * cell},
                                     SEAM_STEP * cell,
                                     dfx_min((rect.columns - x) / SEAM_STEP + 1, SIDE),
                                     dfx_min((rect.rows - z) / SEAM_STEP + 1, SIDE)};
            float heights[DFX_MAX_STOREYS * SIDE * SIDE];
            dfx_terrain_probe_all(field, &probe, heights);
            const float *height = heights;
            for (int32_t storey = 0; storey < field->terrain.storeys; storey++) {
                for (int32_t i = 0; i < probe.columns * probe.rows; i++, height++) {
                    reached |= (uint32_t)(*height >= least && *height <= most) << storey;
                }
            }
        }
    }
    return reached;
}

/* From three heights in a line, of which the outer two may be missing. */
static double slope_of(float before, float here, float after, double spacing) {
    bool has_before = before < DFX_LEAST_NO_HEIGHT;
    bool has_after = after < DFX_LEAST_NO_HEIGHT;
    double rise = (double)(has_after ? after : here) - (has_before ? before : here);
    return rise / (has_before && has_after ? 2 * spacing : spacing);
}

bool dfx_terrain_find_spot(const dfx_field *field, const double place[3], dfx_spot *spot) {
    const dfx_part *only = field->terrain.grounds.only;
    double cell = field->material.cell_size;
    float heights[9] = {0};
    dfx_probe probe = {{place[0], only ? only->base.position[1] : field->origin[1], place[2]}, cell / 2, 1, 1};
    dfx_terrain_probe_all(field, &probe, heights);
    *spot = (dfx_spot){0};
    if (heights[0] >= DFX_LEAST_NO_HEIGHT) {
        return false;
    }
    /* A foot that a physics engine lets sink a little into a deck still stands on it. */
    double ceiling = fmin(place[1] - probe.first[1] + field->material.depth / 2, DFX_LEAST_NO_HEIGHT / 2);
    int32_t storeys = fabs(place[2]) < DFX_STOREY_REACH * cell ? field->terrain.storeys : 1;
    while (spot->storey + 1 < storeys && heights[spot->storey + 1] <= ceiling) {
        spot->storey++;
    }
    /* Measured again from that height, a float has bits to spare. */
    double level = probe.first[1] + heights[spot->storey];
    probe = (dfx_probe){{place[0] - probe.spacing, level, place[2] - probe.spacing}, probe.spacing, 3, 3};
    dfx_terrain_probe(field, spot->storey, &probe, heights);
    float here = heights[4] < DFX_LEAST_NO_HEIGHT ? heights[4] : 0;
    for (int i = 0; i < 9 && field->terrain.storeys > 1; i++) {
        heights[i] = fabsf(heights[i] - here) < HEADROOM * field->material.depth_setting ? heights[i] : DFX_NO_HEIGHT;
    }
    double thickening[2];
    spot->cover = dfx_cover_at(field, spot->storey, place, thickening);
    spot->height = level + here;
    spot->slope[0] = slope_of(heights[3], here, heights[5], probe.spacing) + thickening[0];
    spot->slope[1] = slope_of(heights[1], here, heights[7], probe.spacing) + thickening[1];
    return true;
}

void dfx_terrain_complete_sample(const dfx_field *field, const double place[3], const dfx_spot *spot,
                                 dfx_field_sample *sample) {
    double normal[3] = {sample->normal[0], sample->normal[1], sample->normal[2]};
    dfx_space_world_direction(&field->space, normal, normal);
    for (int axis = 0; axis < 3; axis++) {
        sample->normal[axis] = (float)normal[axis];
    }
    if (!sample->covered) {
        return;
    }
    double thickness = spot->cover.thickness * field->material.depth;
    /* Slump may have dug below a thin layer, and so may cover that has thinned since. */
    sample->dent = dfx_minf(sample->dent, (float)thickness);
    sample->ground_height = spot->height - field->origin[1];
    sample->height = sample->ground_height + fmax(thickness + sample->height, 0);
    sample->thickness = (float)thickness;
    sample->storey = (uint32_t)spot->storey;
    sample->preset = dfx_cover_preset(field, &spot->cover);
    sample->shares[DFX_FIELD_SNOW] = spot->cover.snow;
    sample->shares[DFX_FIELD_SAND] = spot->cover.sand;
    sample->shares[DFX_FIELD_MUD] = spot->cover.mud;
    const double own[3] = {place[0] - field->origin[0], sample->height, place[2] - field->origin[2]};
    dfx_space_world_point(&field->space, own, sample->position);
}
