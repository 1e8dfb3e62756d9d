/* Image files that are no part of a model: a land's heights, a layer's thickness and materials, and styles' patterns.
 */
#ifndef VIEWER_MAPS_H
#define VIEWER_MAPS_H

#include "base/problem.h"
#include "scene/scene.h"

/* Reads every picture of the scene that names a file, at up to 16 bits. */
bool import_maps(scene *world, problem *why);

#endif
