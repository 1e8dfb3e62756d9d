/* Scenery for the demos. A builder is an object's build_prop, and its prop stands on the origin. */
#ifndef VIEWER_PROPS_H
#define VIEWER_PROPS_H

#include "model/model.h"
#include "scene/scene.h"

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

void demo_add_prop(scene *world, void (*build)(model *), vec3s position, float turn);

/* Adds `count` copies of the object in one draw, strewn at y = 0 between two distances from its position. */
void demo_scatter(scene *world, scene_object object, int count, float nearest, float farthest, uint32_t seed);

/* Sky, haze, a meadow that is flat for 34 m round the origin, and woods. */
void demo_countryside(scene *world);

/* A looped walk round an ellipse about `centre`, starting `phase` of the way round from +Z. It runs towards +X there
 * unless a radius is negative. */
path demo_round_walk(scene *world, vec3s centre, float radius_x, float radius_z, float phase);

const dfx_style *demo_keep_style(scene *world, dfx_style style, color fill, color outline, color hidden_outline);

#endif
