/* How thick the layer is at each place, and what it is made of. Tiles hold offsets from the local untouched level, so
 * only a press needs the thickness. Like the terrain, it may be read from any thread. */
#ifndef DFX_FIELD_COVER_H
#define DFX_FIELD_COVER_H

#include "field/imprint.h"

enum { DFX_MAX_EDGE_CELLS = 50 };

bool dfx_cover_varies(const dfx_field *field);

/* Checks and copies a map, and leaves `base->position` to the caller. */
dfx_result dfx_cover_copy_map(dfx_base *base, dfx_services *services, const dfx_cover_map *map);

/* Gives the other presets a material with the field's cell size and depth. */
dfx_result dfx_cover_make_materials(dfx_field *field);
/* For a change of settings: before it, so that nothing fails later; and after. */
dfx_result dfx_cover_reserve_materials(dfx_field *field);
void dfx_cover_renew_materials(dfx_field *field);

/* The probe's Y is the field's origin's. */
void dfx_cover_read(const dfx_field *field, int32_t storey, const dfx_probe *probe, dfx_cover *covers);

/* Blended from the lattice, but for `ground`. `thickening` is the slope that the thickness adds along X and Z. */
dfx_cover dfx_cover_at(const dfx_field *field, int32_t storey, const double place[3], double thickening[2]);

/* The preset with the largest share. */
uint32_t dfx_cover_preset(const dfx_field *field, const dfx_cover *cover);

/* What the layer is mostly made of in the middle of `rect`. */
const dfx_material *dfx_cover_material(const dfx_field *field, dfx_cell_rect rect);

/* Makes an imprint's heights count from the local untouched level, where they counted from the full depth. */
void dfx_cover_thin(const dfx_field *field, const dfx_imprint *imprint);

#endif
