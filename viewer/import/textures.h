/* The images that a scene file lays on its shapes. */
#ifndef VIEWER_TEXTURES_H
#define VIEWER_TEXTURES_H

#include "stage/stage.h"

/* Gives each shape that has a texture_file its image. Call it once, before the stage is drawn. */
bool import_textures(stage *set, problem *why);

#endif
