/* The figure from below, as a GPU would capture it, for the cases that have none. */
#ifndef BENCH_UNDERSIDE_H
#define BENCH_UNDERSIDE_H

#include <figure.h>

enum { CAPTURE_CELLS = 64, CAPTURE_SAMPLES = 2, CAPTURE_SIDE = CAPTURE_CELLS * CAPTURE_SAMPLES };

#define CAPTURE_CELL_SIZE 0.02

/* Fills CAPTURE_SIDE squared heights, with the figure `distance` metres into its walk. */
void underside_draw(float *image, const figure_mesh *mesh, double distance);

#endif
