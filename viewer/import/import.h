/* Model files, through Assimp. */
#ifndef VIEWER_IMPORT_H
#define VIEWER_IMPORT_H

#include "base/problem.h"
#include "model/model.h"

/* Whether the name ends as a glTF, GLB, FBX or OBJ file's does. */
bool import_knows(const char *file);

/* A model_importer. It warns on standard error of whatever it cannot show rightly. */
bool import_model(model *made, const char *file, problem *why);

bool import_image_file(model_image *image, const char *file, problem *why);

#endif
