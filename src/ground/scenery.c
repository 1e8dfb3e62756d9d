#include "ground/scenery.h"

#include "core/arguments.h"

#include <float.h>
#include <string.h>

static dfx_result check_fog(dfx_services *services, const dfx_fog *fog) {
    DFX_TRY(dfx_check_enum(services, "fog.mode", fog->mode, DFX_FOG_EXP2, "dfx_fog_mode"));
    DFX_TRY(dfx_check_color(services, "fog.color", (const float[]){fog->color[0], fog->color[1], fog->color[2], 1}));
    DFX_TRY(dfx_check_range(services, "fog.start", fog->start, 0, FLT_MAX));
    DFX_TRY(dfx_check_range(services, "fog.end", fog->end, 0, FLT_MAX));
    DFX_TRY(dfx_check_range(services, "fog.density", fog->density, 0, FLT_MAX));
    if (fog->mode == DFX_FOG_LINEAR && fog->end - fog->start < FLT_MIN) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "fog.end is not beyond fog.start. Pass the distance at which linear fog hides everything.");
    }
    return DFX_OK;
}

dfx_result dfx_scenery_check(dfx_services *services, dfx_ground_look *look) {
    DFX_TRY(check_fog(services, &look->fog));
    DFX_TRY(dfx_check_range(services, "cascade_count", look->cascade_count, 0, DFX_MAX_CASCADES));
    DFX_TRY(dfx_check_range(services, "shadow_bias", look->shadow_bias, 0, FLT_MAX));
    look->cascade_count = look->cascade_count ? look->cascade_count : 1;
    for (dfx_cascade *cascade = look->cascades; cascade < look->cascades + look->cascade_count; cascade++) {
        float *area = cascade->area;
        if (area[0] == 0 && area[1] == 0 && area[2] == 0 && area[3] == 0) {
            area[2] = area[3] = 1;
        }
        DFX_TRY(dfx_check_finite(services, "a cascade's matrix", cascade->matrix, 16));
        for (int axis = 0; axis < 2; axis++) {
            DFX_TRY(dfx_check_range(services, "a cascade's x or y, as a share of the map,", area[axis], 0, 1));
            DFX_TRY(dfx_check_range(services, "a cascade's width or height, as a share of the map,", area[axis + 2],
                                    1e-4, 1.0001 - area[axis]));
        }
    }
    return DFX_OK;
}

void dfx_scenery_describe_fog(dfx_scenery *scenery, const dfx_fog *fog, const dfx_view *view) {
    if (fog->mode == DFX_FOG_NONE) {
        return;
    }
    memcpy(scenery->fog_color, fog->color, sizeof scenery->fog_color);
    scenery->fog_mode = (float)fog->mode;
    scenery->fog_start = fog->start;
    scenery->fog_rate = fog->mode == DFX_FOG_LINEAR ? 1 / (fog->end - fog->start) : fog->density;
    for (int axis = 0; axis < 3; axis++) {
        scenery->eye[axis] = (float)view->camera.position[axis];
    }
}

dfx_result dfx_scenery_describe_shadows(dfx_services *services, dfx_scenery *scenery, const dfx_ground_look *look,
                                        const dfx_view *view, const float to_sun[3]) {
    const float depth_offset = view->clip_depth == DFX_CLIP_ZERO_TO_ONE ? 0.0f : 0.5f;
    const float scales[4] = {0.5f, view->flips_y ? -0.5f : 0.5f, 1 - depth_offset, 1};
    const float offsets[4] = {0.5f, 0.5f, depth_offset, 0};
    scenery->cascade_count = (float)look->cascade_count;
    scenery->shadow_bias = look->shadow_bias;
    for (uint32_t i = 0; i < look->cascade_count; i++) {
        const float *matrix = look->cascades[i].matrix;
        const float rise = matrix[2] * to_sun[0] + matrix[6] * to_sun[1] + matrix[10] * to_sun[2];
        if (rise == 0) {
            return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                            "cascades[%u].matrix does not look along the sun's rays. Pass the projection times the "
                            "view that drew the shadow map.",
                            (unsigned)i);
        }
        for (int entry = 0; entry < 16; entry++) {
            const int row = entry % 4;
            scenery->cascades[i].rows[row][entry / 4] =
                matrix[entry] * scales[row] + matrix[entry - row + 3] * offsets[row];
        }
        memcpy(scenery->cascades[i].area, look->cascades[i].area, sizeof look->cascades[i].area);
        scenery->cascades[i].to_sun = rise > 0 ? 1.0f : -1.0f;
    }
    return DFX_OK;
}
