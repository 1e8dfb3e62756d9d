#include "core/light.h"

#include "core/arguments.h"

#include <string.h>

dfx_result dfx_light_complete(dfx_services *services, dfx_light *light) {
    DFX_TRY(dfx_check_finite(services, "light.to_sun", light->to_sun, 3));
    bool has_color = false;
    for (int i = 0; i < 3; i++) {
        DFX_TRY(dfx_check_range(services, "light.sun_color", light->sun_color[i], 0, DFX_MAX_COLOR));
        DFX_TRY(dfx_check_range(services, "light.sky_color", light->sky_color[i], 0, DFX_MAX_COLOR));
        has_color = has_color || light->sun_color[i] > 0 || light->sky_color[i] > 0;
    }
    if (!has_color) {
        memcpy(light->sun_color, (const float[]){1.05f, 0.92f, 0.72f}, sizeof light->sun_color);
        memcpy(light->sky_color, (const float[]){0.33f, 0.42f, 0.58f}, sizeof light->sky_color);
    }
    return DFX_OK;
}
