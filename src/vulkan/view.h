/* Reads and checks what the game says of its frames, images and passes. */
#ifndef DFX_VULKAN_VIEW_H
#define DFX_VULKAN_VIEW_H

#include "plan/view.h"
#include "vulkan/texture.h"

/* What a call needs of a frame besides its camera. */
enum { DFX_VK_NEEDS_DEPTH = 1, DFX_VK_NEEDS_TARGET = 2, DFX_VK_NEEDS_ONLY_FORMATS = 4 };

/* An image of the game's, as effects see it. It must not move. */
typedef struct dfx_vk_wrapped {
    dfx_image image;
    dfx_vk_texture texture;
} dfx_vk_wrapped;

/* What a view points to. */
typedef struct dfx_vk_view_objects {
    dfx_vk_wrapped scene_depth, target, patterns[DFX_MAX_PATTERN_TEXTURES];
} dfx_vk_view_objects;

/* Leaves the view complete. */
dfx_result dfx_vk_view_read(dfx_services *services, dfx_vk_view_objects *objects, dfx_view *view,
                            const dfx_vk_frame *given, uint32_t needs);

/* Equal passes come out as equal bytes. */
dfx_result dfx_vk_pass_read(dfx_services *services, dfx_vk_pass *pass, const dfx_vk_pass *given);

/* Sets *image to the wrapped texture, or to NULL if `given` is NULL or has no view. */
dfx_result dfx_vk_sampled_read(dfx_services *services, dfx_vk_wrapped *wrapped, const VkDescriptorImageInfo *given,
                               const dfx_image **image);

#endif
