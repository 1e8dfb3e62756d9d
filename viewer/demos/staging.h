/* What the demos are put together with: props, walkers, styles and a setting. */
#ifndef VIEWER_STAGING_H
#define VIEWER_STAGING_H

#include "model/model.h"
#include "scene/scene.h"

void demo_add_prop(scene *world, void (*build)(model *), vec3s position, float turn);

/* A figure that faces along its route. The pointer lasts until the next object is added. */
scene_object *demo_add_walker(scene *world, const char *name, uint32_t coat, path route);

/* Adds `count` copies of the object in one draw, strewn at y = 0 between two distances from its position. */
void demo_scatter(scene *world, scene_object object, int count, float nearest, float farthest, uint32_t seed);

/* Sky, haze, a meadow that is flat for 34 m round the origin, and woods. */
void demo_countryside(scene *world);

/* A looped walk round an ellipse about `center`, starting `phase` of the way round from +Z. It runs towards +X there
 * unless a radius is negative. */
path demo_round_walk(scene *world, vec3s center, float radius_x, float radius_z, float phase);

const dfx_style *demo_keep_style(scene *world, dfx_style style, color fill, color outline, color hidden_outline);

#endif
