/* What the ready ground takes from the game's scene: its fog and its shadow map. */
#ifndef DFX_GROUND_SCENERY_H
#define DFX_GROUND_SCENERY_H

#include "plan/view.h"

#include <depthfx/ground.h>

/* The uniform vectors of shaders/ground/scenery.glsl. */
typedef struct dfx_scenery {
    float fog_color[3], fog_mode;
    float fog_start, fog_rate, cascade_count, shadow_bias;
    float eye[3], unused;
    struct {
        float rows[4][4]; /* to the cascade's own square from 0 to 1, and to stored depth */
        float area[4];
        float to_sun, unused[3]; /* 1 if depth grows towards the sun, or -1 */
    } cascades[DFX_MAX_CASCADES];
} dfx_scenery;

/* Fills in defaults too. */
dfx_result dfx_scenery_check(dfx_services *services, dfx_ground_look *look);

void dfx_scenery_describe_fog(dfx_scenery *scenery, const dfx_fog *fog, const dfx_view *view);
dfx_result dfx_scenery_describe_shadows(dfx_services *services, dfx_scenery *scenery, const dfx_ground_look *look,
                                        const dfx_view *view, const float to_sun[3]);

#endif
