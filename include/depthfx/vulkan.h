/* The Vulkan back end (1.1 or later, with no extension or feature): an instance, its frames, and highlights.
 *
 *     dfx_vk_next_frame(fx, commands);                     after waiting for the frame's fence
 *     draw_scene(commands);                                as before, hero included
 *     dfx_vk_highlight(fx, commands, &frame, &highlights); calls the game's function to draw the hero again
 *
 * The library records into the game's command buffers. It submits nothing and never waits. Submit all that it records,
 * in the order of the calls, to one graphics queue. A call that records is made outside any render pass unless it says
 * otherwise, and changes the bound graphics pipeline, descriptor sets, push constants, viewport, scissor and stencil
 * reference. It takes each image of the game's in the layout that the game names, leaves it in that layout, and has
 * its own barriers before and after. */
#ifndef DEPTHFX_VULKAN_H
#define DEPTHFX_VULKAN_H

#include "frame.h"
#include "highlight.h"

#include <vulkan/vulkan_core.h>

#define DFX_VK_MAX_FRAMES_IN_FLIGHT 6

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dfx_vk dfx_vk;

/* A piece of device memory from the game's allocator. */
typedef struct dfx_vk_memory {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped; /* the address of `offset`, for as long as the piece lasts, if it was asked to be host-visible */
    void *handle; /* the allocator's own, such as a VmaAllocation */
} dfx_vk_memory;

typedef enum dfx_vk_flag {
    /* The library begins its passes with vkCmdBeginRendering, which the device must have enabled. */
    DFX_VK_DYNAMIC_RENDERING = 1
} dfx_vk_flag;

typedef struct dfx_vk_desc {
    uint32_t size;
    uint32_t flags;                 /* dfx_vk_flag bits */
    VkPipelineCache pipeline_cache; /* may be VK_NULL_HANDLE */
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    PFN_vkGetInstanceProcAddr loader;
    const dfx_host *host;                   /* copied */
    const VkAllocationCallbacks *callbacks; /* copied; may be NULL */
    /* Give both or neither; without them each image and buffer has a vkAllocateMemory of its own. The memory must have
     * all of `properties`. Buffers are the requests that are host-visible, and the rest are optimally tiled images. */
    VkResult (*allocate)(void *user, const VkMemoryRequirements *needs, VkMemoryPropertyFlags properties,
                         dfx_vk_memory *memory);
    void (*release)(void *user, const dfx_vk_memory *memory);
    void *user;
    size_t frames_in_flight; /* 1 to DFX_VK_MAX_FRAMES_IN_FLIGHT: see dfx_vk_next_frame */
} dfx_vk_desc;

/* One level-0 layer of a 2D image of the game's. */
typedef struct dfx_vk_image {
    VkImage image;
    VkImageView view;
    VkFormat format;      /* the view's */
    VkImageLayout layout; /* before the call, and after it */
    uint32_t samples;     /* 0 selects 1 */
    uint32_t layer;       /* that the view shows */
} dfx_vk_image;

/* How the game gets its picture the right way up. */
typedef enum dfx_vk_y_axis {
    DFX_VK_Y_DOWN = 0,             /* Vulkan's own: the projection puts the top of the picture at clip y = -1 */
    DFX_VK_Y_FLIPPED_VIEWPORT = 1, /* the top is at clip y = 1, and the viewport has a negative height */
    DFX_VK_Y_BOTTOM_FIRST = 2      /* the top is at clip y = 1, and the image is upside down, as in OpenGL */
} dfx_vk_y_axis;

/* One view of the scene, as the game drew it. Split screen is one of these for each viewport. */
typedef struct dfx_vk_frame {
    uint32_t size;
    uint32_t y_axis;      /* a dfx_vk_y_axis */
    float view[16];       /* world to view */
    float projection[16]; /* view to clip, with depth from 0 to 1: perspective, orthographic, off-axis or oblique */
    int32_t viewport[4];  /* x, y, width and height from the images' first row, all positive */
    /* Made with VK_IMAGE_USAGE_SAMPLED_BIT, stored by the scene's pass, and viewed with the depth aspect alone. */
    dfx_vk_image scene_depth;
    dfx_vk_image target;  /* the colour attachment that highlights are blended onto */
    uint32_t color_space; /* the target's dfx_color_space; an _SRGB format is always DFX_COLOR_LINEAR */
    uint32_t depth_mode;  /* a dfx_depth_mode */
    float log_depth_far;  /* for DFX_DEPTH_LOG */
    float display_scale;  /* device pixels for each pixel of a style, up to 8; 0 selects 1 */
    float dimming;        /* 0 to 1: every style is drawn at an intensity of 1 - dimming */
    uint32_t flags;       /* dfx_frame_flag bits */
    uint64_t number;      /* tags this frame's measurements with its low 32 bits; 0 selects the count of frames */
    /* For highlights its stencil is scene_depth's, which must have the target's size and samples. */
    dfx_clipping clipping;
    /* Where scene_depth holds the view, if not at `viewport`: for an upscaler or dynamic resolution. */
    int32_t depth_viewport[4];
    float depth_range[2]; /* the minDepth and maxDepth of the scene's viewport; zeros select 0 and 1 */
    /* For DFX_PATTERN_TEXTURE: combined image samplers, ready for fragment shaders, read in the frame's color_space. */
    VkDescriptorImageInfo pattern_textures[DFX_MAX_PATTERN_TEXTURES];
} dfx_vk_frame;

/* A render pass of the game's that the library draws inside. Only its first colour attachment is written. */
typedef struct dfx_vk_pass {
    uint32_t size;
    uint32_t samples; /* 0 selects 1 */
    /* VK_NULL_HANDLE for dynamic rendering. Before destroying it, call dfx_vk_forget_pass. */
    VkRenderPass render_pass;
    uint32_t subpass;
    uint32_t color_count; /* of the colour attachments, up to 8; 0 selects 1 */
    /* These three are for dynamic rendering, as in VkPipelineRenderingCreateInfo. */
    VkFormat color_formats[8];
    VkFormat depth_format;
    VkFormat stencil_format;
} dfx_vk_pass;

typedef struct dfx_vk_stats {
    uint32_t size;
    uint32_t subjects;  /* on screen in the last dfx_vk_highlight */
    uint32_t passes;    /* draws of the library's own in it */
    uint32_t flushes;   /* times that it emptied the atlas */
    uint64_t gpu_bytes; /* held now in images and buffers */
} dfx_vk_stats;

enum { DFX_VK_SHADER_TEXTURES = 2 };

/* What a shader with one of the GLSL includes reads, for a renderer with descriptor sets of its own. */
typedef struct dfx_vk_shader_inputs {
    uint32_t size;
    uint32_t byte_count;
    const void *bytes;             /* what `buffer` holds, for a buffer of the game's; they last for this frame */
    VkDescriptorBufferInfo buffer; /* a uniform buffer, for the include's first binding, in this frame */
    VkDescriptorImageInfo images[DFX_VK_SHADER_TEXTURES]; /* combined image samplers, for the bindings that follow */
} dfx_vk_shader_inputs;

DFX_API dfx_result dfx_vk_create(const dfx_vk_desc *desc, dfx_vk **fx);

/* Takes NULL. The GPU must have finished all that was recorded, or the device be lost. */
DFX_API void dfx_vk_destroy(dfx_vk *fx);

/* The message of the latest error, or "". */
DFX_API const char *dfx_vk_message(const dfx_vk *fx);

DFX_API dfx_result dfx_vk_get_stats(dfx_vk *fx, dfx_vk_stats *stats);

/* Once for each of the game's frames, before any other call that records. It tells the library that the GPU has
 * finished the frame `frames_in_flight` before this one: its memory is used again, and its measurements and captures
 * are in. */
DFX_API dfx_result dfx_vk_next_frame(dfx_vk *fx, VkCommandBuffer commands);

/* Optional: tells the library that the GPU has finished all that was recorded, as after vkQueueWaitIdle. */
DFX_API dfx_result dfx_vk_idle(dfx_vk *fx);

/* Drops the pipelines that were built for a dfx_vk_pass with this render pass. */
DFX_API dfx_result dfx_vk_forget_pass(dfx_vk *fx, VkRenderPass render_pass);

/* ---- The game's pipelines */

typedef enum dfx_vk_capture {
    DFX_VK_CAPTURE_SUBJECT = 0, /* subjects, blockers and cuttable things. It needs no fragment shader */
    DFX_VK_CAPTURE_CROWD = 1,   /* crowds, with the shaders that depthfx/crowd.glsl describes */
    DFX_VK_CAPTURE_ACTOR = 2    /* actors and bases. A shadow map's depth bias and front-face culling are dropped */
} dfx_vk_capture;

/* Turns the description of one of the game's pipelines into that of a pipeline for the library's captures. It keeps the
 * stages, layout, vertex input, input assembly and, but for actors, rasterisation. It sets renderPass, subpass and
 * pNext, and points the viewport, multisample, depth-stencil, blend and dynamic states at the instance's own, which
 * last as long as it does. `capture` is a dfx_vk_capture, and `depth_mode` the dfx_depth_mode of the frames or the
 * ground. */
DFX_API dfx_result dfx_vk_fill_pipeline(dfx_vk *fx, uint32_t capture, uint32_t depth_mode,
                                        VkGraphicsPipelineCreateInfo *pipeline);

/* For the pipeline layout of a shader with a ground, overlap or cut-out include: the layout of the set that
 * dfx_vk_bind_ground, dfx_vk_bind_overlap and dfx_vk_bind_cutouts bind. It is the instance's. */
DFX_API VkDescriptorSetLayout dfx_vk_descriptor_layout(const dfx_vk *fx);

/* ---- Highlights */

/* Builds every pipeline that highlights can need in frames like this one, so that the first causes no hitch. Of the
 * frame's images it reads only the formats and samples. */
DFX_API dfx_result dfx_vk_prepare(dfx_vk *fx, const dfx_vk_frame *frame);

/* A whole view's highlights, once the scene's depth is complete. The game's functions record into `commands`, inside a
 * pass of the library's. Each binds a pipeline from dfx_vk_fill_pipeline and all that it needs, and draws with the
 * scene's own camera. Returns the first error. A refused subject costs no other. */
DFX_API dfx_result dfx_vk_highlight(dfx_vk *fx, VkCommandBuffer commands, const dfx_vk_frame *frame,
                                    const dfx_highlights *highlights);

/* The newest measurement of the subject with this id, from a frame that the GPU has finished. DFX_NOT_READY until the
 * first has come back. */
DFX_API dfx_result dfx_vk_get_visibility(dfx_vk *fx, uint32_t id, dfx_visibility *visibility);

/* After a frame with DFX_FRAME_MASKS, a VK_FORMAT_R8G8_UNORM image of the viewport's size: red where a subject is
 * visible, green where one is hidden. Otherwise all zero. It is the library's, ready for any shader to sample in
 * VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, in commands recorded before the next dfx_vk_highlight. */
DFX_API dfx_vk_image dfx_vk_masks(const dfx_vk *fx);

#ifdef __cplusplus
}
#endif
#endif
