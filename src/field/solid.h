/* The underside of a sphere, capsule or box that moves in a straight line. */
#ifndef DFX_FIELD_SOLID_H
#define DFX_FIELD_SOLID_H

#include "field/grid.h"

enum { DFX_SOLID_SAMPLES = 2 /* along a cell's side */ };

/* Every point center + a * axes[0] + b * axes[1] + ..., for weights from -1 to 1, grown by a radius. A sphere has
 * no axis, a capsule one and a box three; motion adds another. Lengths are in cells. */
typedef struct dfx_solid {
    float center[3]; /* from the corner of the image's first cell */
    float axes[4][3];
    int axis_count;
    float radius; /* 0 for a box */
} dfx_solid;

/* How far it reaches from its centre along a world axis. */
float dfx_solid_extent(const dfx_solid *solid, int axis);

/* Draws the underside's heights times `cell_size` into an image of `columns` by `rows` cells. */
void dfx_solid_draw(const dfx_solid *solid, float *image, int32_t columns, int32_t rows, float cell_size);

#endif
