/* Rays against the scenery: what is solid and holds its shape. */
#ifndef VIEWER_CAST_H
#define VIEWER_CAST_H

#include "stage/stage.h"

/* The share of `way` at which it first meets the front of a face, as the stage is posed; INFINITY if it meets none. */
float stage_cast(const stage *set, const actor *ignored, vec3s from, vec3s way);

#endif
