/* Changing an actor's model while the stage plays. */
#ifndef VIEWER_RECAST_H
#define VIEWER_RECAST_H

#include "stage/stage.h"

/* Makes an actor another object, of SHAPE_MODEL, where it stands. The stage takes `made` over, and frees it on failure,
 * when the actor is as it was. No renderer may hold the stage meanwhile. */
bool stage_recast(stage *set, actor *player, const scene_object *object, model made, problem *why);

#endif
