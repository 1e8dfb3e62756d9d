#include "field/cover_rules.h"

#include "field/cover.h"

#include <math.h>

enum { MAX_MARGIN = DFX_MAX_EDGE_CELLS / DFX_COVER_CELLS + 1, MAX_SIDE = DFX_COVER_BLOCK + 2 * MAX_MARGIN };

/* At an edge, half the cone is beyond it. The layer ends a little sooner, so that blending leaves no wall there. */
static const float BARE_SHARE = 0.31f;

typedef struct tap {
    int32_t offset;
    float distance; /* in points */
    float weight;
} tap;

/* Every storey's ground over a block and its margin. */
typedef struct survey {
    const dfx_terrain *terrain;
    float spacing;
    float step; /* a drop of this much beyond the slope's own is a brink */
    int32_t margin;
    int32_t columns;
    int32_t count;
    int32_t tap_count;
    float total_weight;
    tap taps[(2 * MAX_MARGIN + 1) * (2 * MAX_MARGIN + 1)];
    float heights[DFX_MAX_STOREYS * MAX_SIDE * MAX_SIDE];
} survey;

static bool is_ground(float height) {
    return height < DFX_LEAST_NO_HEIGHT;
}

static bool is_bare(const survey *near, int32_t storey, int32_t point) {
    return near->terrain->rules.flags & DFX_COVER_BARE_UNDER_ROOFS && storey + 1 < near->terrain->storeys &&
           is_ground(near->heights[(storey + 1) * near->count + point]);
}

/* The storey at `point` that carries on a surface at `height`. It may have another number. */
static int32_t nearest_storey(const survey *near, int32_t point, float height) {
    int32_t best = 0;
    for (int32_t storey = 1; storey < near->terrain->storeys; storey++) {
        if (fabsf(near->heights[storey * near->count + point] - height) <
            fabsf(near->heights[best * near->count + point] - height)) {
            best = storey;
        }
    }
    return best;
}

static float rise_to(const survey *near, int32_t point, float height) {
    return near->heights[nearest_storey(near, point, height) * near->count + point] - height;
}

/* The gentler side counts, so that a wall or a brink makes no slope of the ground beside it. */
static float slope_at(const survey *near, int32_t point, float height) {
    float squared = 0;
    for (int axis = 0; axis < 2; axis++) {
        int32_t gap = axis == 0 ? 1 : near->columns;
        float rise = dfx_minf(fabsf(rise_to(near, point - gap, height)), fabsf(rise_to(near, point + gap, height)));
        squared += is_ground(rise) ? rise * rise : 0;
    }
    return sqrtf(squared) / near->spacing;
}

/* The share of a cone round the point in which the surface has ended or is bare. Unlike the distance to the nearest
 * such point, it shows no steps along a slanted edge. */
static float share_beyond_edge(const survey *near, int32_t point, float height, float slope) {
    float fall = (slope + 0.5f) * near->spacing;
    float beyond = 0;
    for (const tap *each = near->taps; each < near->taps + near->tap_count; each++) {
        int32_t other = point + each->offset;
        int32_t storey = nearest_storey(near, other, height);
        float drop = height - near->heights[storey * near->count + other];
        if (!is_ground(-drop) || drop > near->step + fall * each->distance || is_bare(near, storey, other)) {
            beyond += each->weight;
        }
    }
    return beyond / near->total_weight;
}

/* A grid too coarse for the edge's width gets none. */
static void list_taps(survey *near, float edge_width) {
    float radius = 2 * edge_width >= near->spacing ? edge_width / near->spacing + 0.75f : 1;
    near->tap_count = 0;
    near->total_weight = radius;
    for (int32_t z = -near->margin; z <= near->margin; z++) {
        for (int32_t x = -near->margin; x <= near->margin; x++) {
            float distance = sqrtf((float)(x * x + z * z));
            if (distance > 0 && distance < radius) {
                near->taps[near->tap_count++] = (tap){z * near->columns + x, distance, radius - distance};
                near->total_weight += radius - distance;
            }
        }
    }
}

static float share_kept(const survey *near, int32_t point, float height) {
    const dfx_terrain *terrain = near->terrain;
    if (!is_ground(height)) {
        return near->tap_count > 0 ? 0.0f : 1.0f;
    }
    if (is_bare(near, nearest_storey(near, point, height), point)) {
        return 0;
    }
    float slope = slope_at(near, point, height);
    float kept = 1;
    if (terrain->rules.steepest > 0) {
        float held = dfx_minf(dfx_maxf((terrain->slopes[1] - slope) / (terrain->slopes[1] - terrain->slopes[0]), 0), 1);
        kept = held * held * (3 - 2 * held);
    }
    if (near->tap_count > 0 && kept > 0) {
        kept *= dfx_maxf(1 - share_beyond_edge(near, point, height, slope) / BARE_SHARE, 0);
    }
    return kept;
}

/* One point past its end, an upper storey runs on over the ground that it joins. */
static float ground_at(const survey *near, int32_t storey, int32_t point) {
    const float *own = near->heights + storey * near->count;
    for (int32_t i = 0; storey > 0 && near->margin > 0 && !is_ground(own[point]) && i < 9; i++) {
        float beside = own[point + (i / 3 - 1) * near->columns + i % 3 - 1];
        float rise = is_ground(beside) ? rise_to(near, point, beside) : DFX_NO_HEIGHT;
        if (fabsf(rise) <= dfx_minf(near->step + near->spacing, 3 * near->step)) {
            return beside + rise;
        }
    }
    return own[point];
}

void dfx_cover_rules_survey(const dfx_field *field, int32_t storey, const dfx_probe *probe, bool applies,
                            float *grounds, float *kept) {
    const dfx_cover_rules *rules = &field->terrain.rules;
    survey near;
    near.terrain = &field->terrain;
    near.spacing = (float)probe->spacing;
    near.step = (float)(field->material.depth / 2);
    near.margin = applies && storey > 0;
    applies = applies && dfx_cover_rules_apply(rules);
    if (applies) {
        near.margin = (int32_t)fmin(fmax(ceil(rules->edge_width / probe->spacing), 1), MAX_MARGIN);
    }
    const dfx_cell_rect points = dfx_cell_rect_grow((dfx_cell_rect){0, 0, probe->columns, probe->rows}, near.margin);
    const dfx_probe wide = dfx_probe_part(probe, points);
    near.columns = points.columns;
    near.count = dfx_cell_rect_area(points);
    list_taps(&near, applies ? rules->edge_width : 0);
    dfx_terrain_probe_all(field, &wide, near.heights);
    for (int32_t z = 0; z < probe->rows; z++) {
        for (int32_t x = 0; x < probe->columns; x++, grounds++, kept++) {
            int32_t point = dfx_cell_rect_index(points, x, z);
            *grounds = ground_at(&near, storey, point);
            *kept = applies ? share_kept(&near, point, *grounds) : 1;
        }
    }
}
