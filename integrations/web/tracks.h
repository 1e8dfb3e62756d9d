/* Carries a demo's tracks from one renderer to the next, across a lost context. */
#ifndef WEB_TRACKS_H
#define WEB_TRACKS_H

#include "draw/snow.h"

typedef struct kept_tracks {
    struct kept_layer {
        void *save;
        size_t bytes;
    } * layers;
    int count;
    int64_t tick;
} kept_tracks;

void tracks_keep(kept_tracks *kept, const snow *cover);

/* Into the layers of the same scene, if any are kept. It empties `kept`. */
void tracks_restore(kept_tracks *kept, snow *cover);
void tracks_free(kept_tracks *kept);

#endif
