/* Scenery for the water demo, with the sea at y = 0. */
#ifndef VIEWER_COAST_H
#define VIEWER_COAST_H

#include "model/model.h"

/* The height of the island and the sea bed round it. */
float island_height(float x, float z);

void build_island(model *made);
void build_palm(model *made);  /* 4.5 m, leaning towards +X */
void build_jetty(model *made); /* 6 m along +Z from its origin, its deck at y = 0.7 */
void build_boat(model *made);  /* 4.4 m along X, its waterline at y = 0 */
void build_buoy(model *made);
void build_fish(model *made); /* 0.6 m, facing +Z */

#endif
