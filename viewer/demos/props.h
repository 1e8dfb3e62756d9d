/* Scenery for the demos. A builder is an object's build_prop, and its prop stands on the origin. */
#ifndef VIEWER_PROPS_H
#define VIEWER_PROPS_H

#include "model/model.h"

void build_wall(model *made);     /* ruined, 4.2 m along X and up to 2.4 m high, with a window */
void build_low_wall(model *made); /* 3 m along X, 1 m high */
void build_cottage(model *made);  /* 4.4 by 3.4 m, its door towards +Z */
void build_crate(model *made);    /* 0.8 m */
void build_barrel(model *made);
void build_chest(model *made);
void build_rock(model *made); /* about 1 m across */
void build_pine(model *made); /* 5 m */
void build_grass(model *made);
void build_flowers(model *made);
void build_footpath(model *made); /* flagstones, winding 11 m along +Z */
void build_fence(model *made);    /* 4.4 m along X */
void build_rubble(model *made);

#endif
