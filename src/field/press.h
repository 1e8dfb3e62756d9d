/* Presses an imprint into the field. */
#ifndef DFX_FIELD_PRESS_H
#define DFX_FIELD_PRESS_H

#include "field/imprint.h"

typedef struct dfx_stroke {
    uint32_t actor;
    double age;       /* seconds since it happened */
    double motion[3]; /* over this piece of a sweep, in cells */
} dfx_stroke;

/* It presses wholly or, without memory, not at all. */
dfx_result dfx_press_imprint(dfx_field *field, const dfx_imprint *imprint, const dfx_stroke *stroke);

#endif
