#include "survey.h"

#include <math.h>
#include <stdlib.h>

/* Returns whether there is any ground. */
static bool read_storey(const ground_survey *survey, dfx_terrain_grid grid, int storey, float *heights) {
    grid.storey = (uint32_t)storey;
    const bool was_read = dfx_field_read_heights(survey->field, &grid, survey->level, heights) == DFX_OK;
    bool has_ground = false;
    for (uint32_t i = 0; i < grid.columns * grid.rows; i++) {
        const bool is_ground = was_read && heights[i] < DFX_NO_HEIGHT / 10;
        heights[i] = is_ground ? heights[i] / (float)grid.spacing : INFINITY;
        has_ground |= is_ground;
    }
    return has_ground;
}

bool ground_survey_take(ground_survey *survey) {
    const size_t count = (size_t)survey->side * (size_t)survey->side;
    const int own = (int)survey->grid.storey;
    survey->heights = calloc((size_t)(survey->storeys + 1) * count, sizeof(float));
    if (!survey->heights) {
        return false;
    }
    survey->own = survey->heights + (size_t)own * count;
    survey->slopes = survey->heights + (size_t)survey->storeys * count;
    if (!read_storey(survey, survey->grid, own, survey->own)) {
        return false;
    }
    bool has_ground = true;
    for (int storey = 0; storey < survey->storeys; storey++) {
        float *heights = survey->heights + (size_t)storey * count;
        for (size_t i = 0; !has_ground && i < count; i++) {
            heights[i] = INFINITY;
        }
        has_ground = has_ground && (storey == own || read_storey(survey, survey->grid, storey, heights));
    }
    for (int z = 1; z < survey->side - 1; z++) {
        for (int point = z * survey->side + 1; point < (z + 1) * survey->side - 1; point++) {
            survey->slopes[point] =
                isfinite(survey->own[point]) ? ground_survey_slope(survey, point, survey->own[point]) : 0;
        }
    }
    return true;
}

void ground_survey_probe(const ground_survey *survey, const float place[2], float *heights) {
    dfx_terrain_grid one = survey->grid;
    one.columns = one.rows = 1;
    one.first[0] += place[0] * one.spacing;
    one.first[1] += place[1] * one.spacing;
    bool has_ground = true;
    for (int storey = 0; storey < survey->storeys; storey++) {
        heights[storey] = INFINITY;
        has_ground = has_ground && read_storey(survey, one, storey, heights + storey);
    }
}

void ground_survey_stack(const ground_survey *survey, int point, float *heights) {
    for (int storey = 0; storey < survey->storeys; storey++) {
        heights[storey] = survey->heights[storey * survey->side * survey->side + point];
    }
}

/* To the nearest storey, up or down. */
static float climb_to(const ground_survey *survey, int point, float height) {
    float least = INFINITY;
    for (int storey = 0; storey < survey->storeys; storey++) {
        const float climb = fabsf(survey->heights[storey * survey->side * survey->side + point] - height);
        least = climb < least ? climb : least;
    }
    return least;
}

/* By the gentler side, as the field does, since the other may be a wall or a drop. */
float ground_survey_slope(const ground_survey *survey, int point, float height) {
    float squared = 0;
    for (int axis = 0; axis < 2; axis++) {
        const int gap = axis == 0 ? 1 : survey->side;
        const float before = climb_to(survey, point - gap, height);
        const float after = climb_to(survey, point + gap, height);
        const float climb = before < after ? before : after;
        squared += isfinite(climb) ? climb * climb : 0;
    }
    return sqrtf(squared);
}
