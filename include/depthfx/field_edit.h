/* Changes a field by hand: a restart, a plough, a groomer or a shovel.
 *
 *     double load = 0;
 *     dfx_field_dig(snow, &(dfx_brush){sizeof(dfx_brush), .position = {x, y, z}, .radius = 0.2f}, 0.1f, &load);
 *     dfx_field_heap(snow, &(dfx_brush){sizeof(dfx_brush), .position = {x + 1, y, z}, .radius = 0.3f}, load);
 *
 * What an edit leaves is a track like any other: it slumps, refills, and goes into saves and packets. */
#ifndef DEPTHFX_FIELD_EDIT_H
#define DEPTHFX_FIELD_EDIT_H

#include "field.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Erases the tracks of every storey in an area of any size: the least X and Z, then the most. NULL is a restart: it
 * erases all, and forgets where actors were, the captures on their way and the packets that it has applied. */
DFX_API dfx_result dfx_field_clear(dfx_field *field, const double area[4]);

/* A rectangle on the ground that has grown by a radius: a disc, a blade or a strip, from 2 to DFX_MAX_PRESS_CELLS cells
 * across. Where there is no base it does nothing. */
typedef struct dfx_brush {
    uint32_t size;
    uint32_t actor;     /* whom queries name for what it digs */
    double position[3]; /* of the centre; its height picks the storey, as for dfx_field_query_at */
    float direction[3]; /* along which half_size[0] lies; all zero selects the first level axis */
    float radius;
    float half_size[2];
} dfx_brush;

/* Lowers the surface by `depth`, or to the base, and makes no rim. Sets `volume`, unless NULL, to what it took away. */
DFX_API dfx_result dfx_field_dig(dfx_field *field, const dfx_brush *brush, float depth, double *volume);

/* Adds `volume`, in world units cubed, as a loose heap that is highest in the middle. */
DFX_API dfx_result dfx_field_heap(dfx_field *field, const dfx_brush *brush, double volume);

/* Brings dents and rims back to the untouched level. */
DFX_API dfx_result dfx_field_smooth(dfx_field *field, const dfx_brush *brush);

#ifdef __cplusplus
}
#endif
#endif
