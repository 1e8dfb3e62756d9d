/* Scene files. */
#ifndef VIEWER_READER_H
#define VIEWER_READER_H

#include "base/problem.h"
#include "scene/scene.h"

enum {
    MAX_SCENE_MEGABYTES = 16,
    MAX_OBJECTS = 20000,
    MAX_STYLES = 4096,
    MAX_PATH_KEYS = 100000,
    MAX_INSTANCES = 10000
};

/* Opens no file: `file` is the name for messages, and where relative paths start. The text need not end in a zero.
 * On failure the scene is left empty. */
bool scene_read(scene *world, const char *file, const char *text, size_t bytes, problem *why);

#endif
