/* Props for the demos with snow. Each stands on the origin, and faces +Z. */
#ifndef VIEWER_WINTER_H
#define VIEWER_WINTER_H

#include "model/model.h"

#define DEER_HEIGHT 1.6f
#define DEER_STRIDE 1.1f /* metres walked in the clip "walk" */

void build_sledge(model *made);
void build_snowy_pine(model *made);
void build_distant_pine(model *made); /* the same in a sixth of the triangles */
void build_stag(model *made);
void build_hind(model *made);

#endif
