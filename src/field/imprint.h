/* An imprint is what shapes and captures have in common: the height of an underside, in steps from the untouched
 * level, at several samples a cell. */
#ifndef DFX_FIELD_IMPRINT_H
#define DFX_FIELD_IMPRINT_H

#include "field/state.h"

enum {
    DFX_CLEAR = INT16_MAX, /* nothing is over this sample */
    DFX_MAX_SAMPLES = 4,
    DFX_TARGET_PLANES = 3, /* of scratch */
    DFX_SHOULDER_CELLS = 2 /* how far a dent's rounded edge reaches beyond what made it */
};

typedef struct dfx_imprint {
    dfx_cell_rect rect;
    int32_t samples; /* along a cell's side */
    int16_t *heights;
} dfx_imprint;

/* How far above the base anything can matter to a press, in world units, where no offset is higher than `crest`. */
double dfx_imprint_ceiling(const dfx_material *material, int32_t crest);

/* The base's heights at the centres of the cells, in world units up from `level` in field space. */
void dfx_imprint_probe(const dfx_field *field, dfx_cell_rect rect, double level, float *heights);

/* Repeats each of a row's `columns` heights `samples` times. */
void dfx_imprint_widen(float *wide, const float *heights, int32_t columns, int32_t samples);

/* Converts a row of samples. All heights are in world units from one level; `top` is the actor's highest point. */
void dfx_imprint_row(const dfx_material *material, int16_t *row, const float *underside, const float *ground,
                     int32_t count, float top);

/* The offsets to which the imprint presses cells down: its samples averaged, and its edge rounded. */
typedef struct dfx_target {
    dfx_cell_rect rect;
    int16_t *offsets;
    int16_t *spare[2]; /* planes of the same size */
} dfx_target;

/* `fallen` is the refill since the imprint was made. Its heights are spent. */
dfx_target dfx_imprint_target(const dfx_material *material, dfx_patch *patch, const dfx_imprint *imprint,
                              int16_t fallen);

#endif
