/* Builds the highlights' pipelines from the SPIR-V in the library, and makes a field, which is no part of the back end.
 */
#include "headless_vulkan.h"

#include <depthfx/vulkan_ground.h>
#include <stdio.h>

int main(void) {
    headless_vk vk;
    const char *why = headless_vk_open(&vk, false);
    if (why) {
        fprintf(stderr, "%s\n", why);
        return 1;
    }
    const dfx_vk_desc desc = headless_vk_describe(&vk, 2);
    const dfx_vk_frame frame = {.size = sizeof frame,
                                .view = {1, [5] = 1, [10] = 1, [15] = 1},
                                .projection = {1, [5] = 1, [10] = -0.1f, [15] = 1},
                                .viewport = {0, 0, 64, 64},
                                .scene_depth.format = VK_FORMAT_D32_SFLOAT,
                                .target.format = VK_FORMAT_R8G8B8A8_UNORM};
    dfx_vk *fx = NULL;
    dfx_field *snow = NULL;
    const bool works =
        dfx_vk_create(&desc, &fx) == DFX_OK && dfx_vk_prepare(fx, &frame) == DFX_OK &&
        dfx_field_create(&(dfx_field_settings){.size = sizeof(dfx_field_settings)}, NULL, &snow) == DFX_OK;
    dfx_field_destroy(snow);
    dfx_vk_destroy(fx);
    headless_vk_close(&vk);
    return !works;
}
