/* Checks a game's list of cut-outs, and fills in its defaults. */
#ifndef DFX_CUTOUT_SUBJECTS_H
#define DFX_CUTOUT_SUBJECTS_H

#include "core/camera.h"

#include <depthfx/cutout.h>

/* list->subjects then points to `subjects`, and list->up has length 1. */
dfx_result dfx_cutouts_read(dfx_services *services, const dfx_camera *camera, dfx_cutouts *list,
                            dfx_cutout subjects[DFX_MAX_CUTOUTS], const dfx_cutouts *given);

dfx_result dfx_check_cutout_view(dfx_services *services, uint32_t view);

#endif
