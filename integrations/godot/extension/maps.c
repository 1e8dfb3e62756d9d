/* What shapes the layer besides faces: a height map, and shares of the depth from a picture or vertex colours. The
 * library's own maps lie along its axes, and a node may be turned, so these are callbacks. */
#include "ground.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { HEIGHTS_PART = 1, RUN = 256 };

static void find_in_grid(const ground_map *map, double x, double z, double at[2]) {
    for (int axis = 0; axis < 2; axis++) {
        at[axis] = map->to_grid[axis][0] * x + map->to_grid[axis][1] * z + map->to_grid[axis][2];
    }
}

/* The outer samples go on without end. */
static double blend(const ground_map *map, const double at[2]) {
    const double x = fmin(fmax(at[0], 0), (double)(map->columns - 1));
    const double z = fmin(fmax(at[1], 0), (double)(map->rows - 1));
    const size_t column = (size_t)fmin(x, (double)(map->columns - 2));
    const size_t row = (size_t)fmin(z, (double)(map->rows - 2));
    const float *first = map->samples + row * map->columns + column;
    const float *second = first + map->columns;
    const double along = x - (double)column;
    const double upper = first[0] + along * ((double)first[1] - first[0]);
    const double lower = second[0] + along * ((double)second[1] - second[0]);
    return upper + (z - (double)row) * (lower - upper);
}

static bool lies_on(const ground_map *map, const double at[2]) {
    const double slack = map->border + 1e-6;
    return at[0] >= -slack && at[1] >= -slack && at[0] <= (double)(map->columns - 1) + slack &&
           at[1] <= (double)(map->rows - 1) + slack;
}

static void write_heights(void *user, const dfx_terrain_grid *grid, float *heights) {
    const ground_map *map = user;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t column = 0; column < grid->columns; column++) {
            double at[2];
            find_in_grid(map, grid->first[0] + column * grid->spacing, grid->first[1] + row * grid->spacing, at);
            /* Godot marks a hole with what is no number. */
            const double height = lies_on(map, at) ? map->level + map->scale * blend(map, at) : NAN;
            *heights++ = fabs(height) < 1e9 ? (float)height : DFX_NO_HEIGHT;
        }
    }
}

static float to_share(double value) {
    return (float)fmin(fmax(value, 0), 1);
}

/* `run` is part of one row. */
static void thin_run(const ground *self, const dfx_terrain_grid *run, dfx_cover *covers) {
    float raised[RUN];
    const bool has_colors = self->raised && dfx_field_read_heights(self->raised, run, 0, raised) == DFX_OK;
    for (uint32_t i = 0; i < run->columns; i++) {
        const float rise = has_colors ? (raised[i] - covers[i].ground) / GROUND_SHARE_RISE : NAN;
        /* Any other surface is not this one's twin. */
        if (covers[i].ground < 1e29f && rise > -0.1f && rise < 1.1f) {
            covers[i].thickness *= to_share(rise);
        }
        if (self->shares.samples) {
            double at[2];
            find_in_grid(&self->shares, run->first[0] + i * run->spacing, run->first[1], at);
            covers[i].thickness *= to_share(blend(&self->shares, at));
        }
    }
}

static void thin_cover(void *user, const dfx_terrain_grid *grid, dfx_cover *covers) {
    dfx_terrain_grid run = *grid;
    run.rows = 1;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t column = 0; column < grid->columns; column += RUN) {
            run.columns = grid->columns - column < RUN ? grid->columns - column : RUN;
            run.first[0] = grid->first[0] + column * grid->spacing;
            run.first[1] = grid->first[1] + row * grid->spacing;
            thin_run(user, &run, covers + (size_t)row * grid->columns + column);
        }
    }
}

void ground_apply_rules(ground *self) {
    self->rules.size = sizeof self->rules;
    self->rules.callback = self->raised || self->shares.samples ? thin_cover : NULL;
    self->rules.user = self;
    dfx_field_set_cover(self->field, &self->rules);
}

void ground_set_cover(void *instance, engine_call *call) {
    ground *self = instance;
    const float steepest = (float)call->numbers[0];
    const float edge_width = (float)call->numbers[1];
    if (steepest != self->rules.steepest || edge_width != self->rules.edge_width) {
        self->rules.steepest = steepest;
        self->rules.edge_width = edge_width;
        ground_apply_rules(self);
    }
}

/* The numbers are the columns, the border, and the three columns and the origin of a transform. */
static bool take_map(ground_map *map, const engine_call *call) {
    const double *across = call->numbers + 2;
    const double *along = call->numbers + 8;
    const double *origin = call->numbers + 11;
    const double area = across[0] * along[2] - along[0] * across[2];
    const size_t columns = (size_t)ground_whole(call->numbers[0], 2, INT32_MAX);
    const size_t rows = call->bytes[0].count / sizeof(float) / columns;
    free(map->samples);
    *map = (ground_map){0};
    if (rows < 2 || area == 0) {
        return false;
    }
    *map = (ground_map){
        .samples = malloc(columns * rows * sizeof(float)),
        .columns = columns,
        .rows = rows,
        .border = call->numbers[1],
        .to_grid = {{along[2] / area, -along[0] / area, (along[0] * origin[2] - along[2] * origin[0]) / area},
                    {-across[2] / area, across[0] / area, (across[2] * origin[0] - across[0] * origin[2]) / area}},
        .scale = call->numbers[6],
        .level = origin[1]};
    if (!map->samples) {
        engine_log_error("depthfx: there is no memory for a ground's map.");
        return false;
    }
    memcpy(map->samples, call->bytes[0].data, columns * rows * sizeof(float));
    return true;
}

void ground_set_heights(void *instance, engine_call *call) {
    ground *self = instance;
    const ground_map *map = &self->heights;
    dfx_field_remove_part(self->field, HEIGHTS_PART);
    if (!take_map(&self->heights, call)) {
        return;
    }
    const dfx_height_source source = {
        .size = sizeof source, .part = HEIGHTS_PART, .callback = write_heights, .user = &self->heights};
    dfx_field_set_height_source(self->field, &source);
    float least = INFINITY;
    float most = -INFINITY;
    for (size_t i = 0; i < map->columns * map->rows; i++) {
        const float sample = map->samples[i];
        least = sample < least && isfinite(sample) ? sample : least;
        most = sample > most && isfinite(sample) ? sample : most;
    }
    if (least <= most) {
        engine_return_copy(call, (const double[]){least, most}, sizeof(double[2]));
    }
}

void ground_set_shares(void *instance, engine_call *call) {
    ground *self = instance;
    take_map(&self->shares, call);
    ground_apply_rules(self);
    dfx_field_refresh_terrain(self->field, NULL);
}
