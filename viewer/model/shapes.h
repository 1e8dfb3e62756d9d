/* The shapes that a scene can name. Each adds to an empty model. */
#ifndef VIEWER_SHAPES_H
#define VIEWER_SHAPES_H

#include "model/model.h"

enum { ROUND_SIDES = 64 };

/* One metre across, and centred. */
void build_box(model *made);
void build_sphere(model *made);
void build_plane(model *made);

/* Along its longest axis, with ends as round as its least extent allows. */
void build_capsule(model *made, vec3s size);

/* These stand on the origin. */
void build_figure(model *made);
void build_tree(model *made);
void build_bush(model *made);

/* A soft cloud on a square that turns to face the camera. */
void build_puff(model *made);

#endif
