/* A scene named on the command line, loaded and ready to draw. */
#ifndef VIEWER_SHOW_H
#define VIEWER_SHOW_H

#include "draw/renderer.h"

typedef struct show {
    scene scene;
    stage stage;
    renderer renderer;
} show;

/* `name` is a demo's, or a scene or model file's. It needs no GPU. NULL on failure. */
show *show_load(const char *name, problem *why);

/* Needs a current context, which must then last until show_free. */
bool show_start(show *loaded, dfx_gl_loader loader, int samples, problem *why);

/* Takes NULL. */
void show_free(show *loaded);

#endif
