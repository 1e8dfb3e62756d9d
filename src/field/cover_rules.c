#include "field/cover_rules.h"

#include "field/cover.h"

#include <math.h>

enum { MAX_MARGIN = DFX_MAX_EDGE_CELLS / DFX_COVER_CELLS + 1, MAX_SIDE = DFX_COVER_BLOCK + 2 * MAX_MARGIN };

/* Every storey's ground over a block and its margin. */
typedef struct survey {
    const dfx_terrain *terrain;
    float spacing;
    float step; /* a drop of this much beyond the slope's own is a brink */
    int32_t margin;
    int32_t columns;
    int32_t count;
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

/* In points, to the nearest where the surface has ended or is bare; more than the margin if there is none. */
static float distance_to_edge(const survey *near, int32_t point, float height, float slope) {
    int32_t margin = near->margin;
    int32_t least = (margin + 1) * (margin + 1);
    float fall = (slope + 0.5f) * near->spacing;
    for (int32_t z = -margin; z <= margin; z++) {
        for (int32_t x = -margin; x <= margin; x++) {
            int32_t other = point + z * near->columns + x;
            int32_t squared = x * x + z * z;
            if (squared >= least) {
                continue;
            }
            int32_t storey = nearest_storey(near, other, height);
            float drop = height - near->heights[storey * near->count + other] - near->step;
            if (!is_ground(-drop) || (drop > 0 && drop * drop > fall * fall * (float)squared) ||
                is_bare(near, storey, other)) {
                least = squared;
            }
        }
    }
    return sqrtf((float)least);
}

static float share_kept(const survey *near, int32_t point, float height) {
    const dfx_terrain *terrain = near->terrain;
    if (!is_ground(height)) {
        return terrain->rules.edge_width > 0 ? 0.0f : 1.0f;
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
    if (terrain->rules.edge_width > 0 && kept > 0) {
        /* The edge lies somewhere short of that point: no layer is left standing at it. */
        float distance = (distance_to_edge(near, point, height, slope) - 1) * near->spacing;
        float inside = near->spacing > 2 * terrain->rules.edge_width ? 1 : distance / terrain->rules.edge_width;
        kept *= inside < 1 ? inside * (2 - inside) : 1;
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
    dfx_terrain_probe_all(field, &wide, near.heights);
    for (int32_t z = 0; z < probe->rows; z++) {
        for (int32_t x = 0; x < probe->columns; x++, grounds++, kept++) {
            int32_t point = dfx_cell_rect_index(points, x, z);
            *grounds = ground_at(&near, storey, point);
            *kept = applies ? share_kept(&near, point, *grounds) : 1;
        }
    }
}
