/* What a scene does to a layer as time passes: its weather and its edits. */
#ifndef VIEWER_WEATHER_H
#define VIEWER_WEATHER_H

#include "scene/scene.h"

/* Errors go to the field's host. */
bool weather_follow(dfx_field *field, const scene_snow *described, double time);

/* Makes the edits that are due, from the one that `done` counts up to. */
bool weather_edit(dfx_field *field, const scene_snow *described, double time, int *done);

#endif
