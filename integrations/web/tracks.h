/* Carries a demo's tracks from one renderer to the next, across a lost context or a change of settings. */
#ifndef WEB_TRACKS_H
#define WEB_TRACKS_H

#include "draw/snow.h"

typedef struct kept_tracks {
    struct kept_layer {
        void *save;
        size_t bytes;
        spray_cloud *cloud; /* or NULL */
    } * layers;
    int count;
    int64_t tick;
} kept_tracks;

/* A `cover` that has not run leaves what is kept as it is. */
void tracks_keep(kept_tracks *kept, const snow *cover);

/* Into the layers of the same scene, if any are kept. It empties `kept`, unless it fails. */
bool tracks_restore(kept_tracks *kept, snow *cover, problem *why);
void tracks_free(kept_tracks *kept);

#endif
