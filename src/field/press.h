/* Presses an imprint into the field. */
#ifndef DFX_FIELD_PRESS_H
#define DFX_FIELD_PRESS_H

#include "field/imprint.h"

typedef struct dfx_stroke {
    uint32_t actor;
    uint32_t part;
    double seconds;   /* that this piece of a sweep took; 0 if unknown */
    double age;       /* seconds since it happened */
    double motion[3]; /* over this piece of a sweep, in cells */
} dfx_stroke;

/* What a press took from the surface, in cells and height steps. */
typedef struct dfx_cut {
    int64_t volume;
    double center[2];
    float radius;
    int16_t deepest;
} dfx_cut;

/* The start of the data of a job that presses. */
typedef struct dfx_press {
    dfx_stroke stroke;
    const dfx_material *material;
    int32_t most_rim_cells;
    int64_t compacted; /* by it, in cells times steps */
    dfx_cut cut;       /* measured only for a listener */
} dfx_press;

/* Fills in the rest of a press that has its stroke, and all of its job but `run`. It will be over `rect`. */
dfx_job dfx_press_plan(const dfx_field *field, dfx_press *press, dfx_cell_rect rect);

/* For a job's `run`. It presses wholly or, without memory, not at all. */
dfx_result dfx_press_run(const dfx_field *field, dfx_patch *patch, const dfx_imprint *imprint, dfx_press *press);

/* All of that, at once. */
dfx_result dfx_press_imprint(dfx_field *field, const dfx_imprint *imprint, const dfx_stroke *stroke);

/* To the field's listener, for a press with a cut. */
void dfx_report_displacement(const dfx_field *field, const dfx_press *press);

/* Logs why a press is left out, which `checks` holds, unless that has lately been logged for this actor. */
void dfx_press_refuse(dfx_field *field, const dfx_services *checks, const char *what, uint32_t actor);
/* Services for checking a press, which keep their first message and log nothing. */
void dfx_press_begin_checks(dfx_services *checks);

#endif
