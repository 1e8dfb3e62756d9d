/* What a window shows, and how it is kept up with its files. No GLFW here. */
#ifndef VIEWER_SESSION_H
#define VIEWER_SESSION_H

#include "app/show.h"
#include "play/controls.h"

typedef struct session {
    const char *name; /* as on the command line */
    show *show;
    controls controls;
    frame_settings settings;
    dfx_gl_loader loader;
    double time;
    bool paused;
    problem trouble;        /* why the files on disk are not what is shown, or "" */
    uint64_t shown, latest; /* stamps of the files: when they were last loaded, and last looked at */
} session;

/* Loads the scene, which needs no GPU. Free `show` when done. */
bool session_open(session *now, const char *name, problem *why);

bool session_draw(session *now, problem *why);

/* Starts this scene from its beginning. If it cannot be shown, the old one stays and `trouble` says why. */
void session_restart(session *now, const char *name);

/* Call it a few times a second. Reloads once the scene or a model has been saved and has stopped changing. */
void session_follow_files(session *now);

#endif
