/* The stage's dry objects and waters, as the volumes that overlap takes. */
#ifndef VIEWER_VOLUMES_H
#define VIEWER_VOLUMES_H

#include "draw/viewpoint.h"
#include "stage/stage.h"

typedef struct volumes {
    dfx_volume items[DFX_MAX_VOLUMES]; /* the dry ones first */
    uint32_t count, dry_count;
    bool warned;
} volumes;

/* A surface whose overlap is on, and has the water look. */
bool volumes_is_water(const scene_object *object);

/* Those in view. Past the library's limit it keeps the ones that look largest, and warns once. */
void volumes_find(volumes *found, const stage *set, const viewpoint *from);

#endif
