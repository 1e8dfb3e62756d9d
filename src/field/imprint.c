#include "field/imprint.h"

double dfx_imprint_ceiling(const dfx_material *material, int32_t crest) {
    return material->depth + (crest + (int32_t)material->cell_steps) * material->height_step;
}

void dfx_imprint_probe(const dfx_field *field, dfx_cell_rect rect, double level, float *heights) {
    double cell = field->material.cell_size;
    int32_t storey = dfx_storey_of(rect.z);
    rect.z -= dfx_storey_shift(storey);
    dfx_probe probe = {{(rect.x + 0.5) * cell, level, (rect.z + 0.5) * cell}, cell, rect.columns, rect.rows};
    dfx_terrain_probe(field, storey, &probe, heights);
}

void dfx_imprint_widen(float *restrict wide, const float *restrict heights, int32_t columns, int32_t samples) {
    if (samples == 2) {
        for (int32_t i = 0; i < columns; i++) {
            wide[2 * i] = wide[2 * i + 1] = heights[i];
        }
        return;
    }
    for (int32_t sample = 0; sample < samples; sample++) {
        for (int32_t i = 0; i < columns; i++) {
            wide[i * samples + sample] = heights[i];
        }
    }
}

void dfx_imprint_row(const dfx_material *material, int16_t *restrict row, const float *restrict underside,
                     const float *restrict ground, int32_t count, float top) {
    float steps_a_unit = (float)(1 / material->height_step);
    int32_t depth = material->depth_steps;
    float clear = (float)(DFX_CLEAR + depth);
    float highest_ground = dfx_minf(top, DFX_LEAST_NO_HEIGHT / 2);
    for (int32_t i = 0; i < count; i++) {
        /* A NaN fails each comparison, and so presses nothing. */
        float clearance = dfx_maxf(dfx_minf((underside[i] - ground[i]) * steps_a_unit + 0.5f, clear), 0);
        row[i] = (int16_t)((int32_t)(ground[i] <= highest_ground ? clearance : clear) - depth);
    }
}

/* A cell that is partly covered is pressed by that part, which keeps slanted edges smooth. One that no sample
 * presses below the level keeps its lowest, which may still cut a rim. */
static inline void average_cells(int16_t *restrict cells, const int16_t *restrict heights, int32_t columns,
                                 int32_t samples) {
    for (int32_t column = 0; column < columns; column++) {
        int16_t lowest = DFX_CLEAR;
        int32_t sum = 0;
        for (int32_t row = 0; row < samples; row++) {
            for (int32_t i = 0; i < samples; i++) {
                int16_t height = heights[(row * columns + column) * samples + i];
                lowest = dfx_min16(lowest, height);
                sum += dfx_min16(height, 0);
            }
        }
        cells[column] = (int16_t)(dfx_max16(lowest, 0) + sum / (samples * samples));
    }
}

static void average(const dfx_imprint *imprint, const dfx_target *target) {
    dfx_cell_rect rect = imprint->rect;
    dfx_plane_fill(target->offsets, dfx_cell_rect_area(target->rect), DFX_CLEAR);
    for (int32_t row = 0; row < rect.rows; row++) {
        int16_t *cells = &target->offsets[dfx_cell_rect_index(target->rect, rect.x, rect.z + row)];
        const int16_t *heights = &imprint->heights[row * rect.columns * imprint->samples * imprint->samples];
        /* The usual counts are spelt out so that their loops are vectorised. */
        if (imprint->samples == 1) {
            average_cells(cells, heights, rect.columns, 1);
        } else if (imprint->samples == 2) {
            average_cells(cells, heights, rect.columns, 2);
        } else {
            average_cells(cells, heights, rect.columns, imprint->samples);
        }
    }
}

/* Breaks the edge away outwards, so nothing is left inside the shape. The result depends only on the imprint and the
 * place, so a foot that stands still changes nothing. */
static void round_shoulder(const dfx_material *material, const dfx_target *target, int16_t fallen) {
    int32_t count = dfx_cell_rect_area(target->rect);
    int16_t *restrict offsets = target->offsets;
    int16_t *restrict spread = target->spare[0];
    int16_t *restrict noise = target->spare[1];
    for (int32_t i = 0; i < count; i++) {
        spread[i] = (int16_t)(-2 * dfx_min16(offsets[i], 0));
    }
    dfx_plane_blur(spread, noise, target->rect, DFX_SHOULDER_CELLS);
    dfx_material_noise(material, target->rect, noise);

    /* Shares are in 15 bits; `spread` is doubled to match. */
    int16_t share = (int16_t)(material->softness * (INT16_MAX / 2.0f));
    int16_t variation = (int16_t)((float)share * material->roughness / DFX_NOISE_PEAK);
    int16_t negligible = (int16_t)(material->cell_steps / 12 + 2);
    for (int32_t i = 0; i < count; i++) {
        int16_t local_share = (int16_t)(dfx_min16((int16_t)(share + noise[i] * variation), INT16_MAX / 2) * 2);
        int16_t shoulder = (int16_t)(negligible - (int16_t)(spread[i] * local_share >> 16));
        int16_t offset = dfx_min16(offsets[i], (int16_t)(shoulder < 0 ? shoulder : DFX_CLEAR));
        offsets[i] = dfx_max16(offset, dfx_min16((int16_t)(dfx_min16(offset, 0) + fallen), 0));
    }
}

dfx_target dfx_imprint_target(const dfx_material *material, dfx_patch *patch, const dfx_imprint *imprint,
                              int16_t fallen) {
    dfx_cell_rect rect = dfx_cell_rect_grow(imprint->rect, DFX_SHOULDER_CELLS);
    size_t count = (size_t)dfx_cell_rect_area(rect);
    int16_t *planes = dfx_patch_scratch(patch, DFX_TARGET_PLANES * count * sizeof *planes);
    dfx_target target = {rect, planes, {planes + count, planes + 2 * count}};
    average(imprint, &target);
    round_shoulder(material, &target, fallen);
    return target;
}
