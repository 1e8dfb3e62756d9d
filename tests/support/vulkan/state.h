/* What the stage holds on Vulkan. Tests of that back end alone may use it too. */
#ifndef TESTS_VULKAN_STATE_H
#define TESTS_VULKAN_STATE_H

#include "support/stage.h"

#include <depthfx/vulkan_cutout.h>
#include <depthfx/vulkan_ground.h>
#include <depthfx/vulkan_overlap.h>
#include <headless_vulkan.h>

enum { STAGE_FRAMES_IN_FLIGHT = 2, STAGE_PIPELINES = 64, STAGE_TEXTURES = 4, STAGE_BUFFERS = 64 };

typedef enum stage_output { TO_SCENE, TO_SUBJECT, TO_CROWD, TO_ACTOR } stage_output;

typedef struct stage_pipeline {
    struct {
        GLuint program;
        stage_output output;
        GLenum topology, depth_test, culling;
        int blended;
    } key;
    VkPipeline handle;
} stage_pipeline;

typedef struct kept_mark {
    dfx_style style;
    solid *shapes;
    int count;
} kept_mark;

typedef struct vulkan_stage {
    dfx_vk *fx;
    dfx_vk_ground *ground;
    VkCommandBuffer commands; /* always recording */

    headless_image color, multisampled, depth;
    dfx_vk_pass pass;
    VkFramebuffer framebuffer;
    bool is_in_pass;
    stage_output output;
    GLenum depth_test, culling;

    VkPipelineLayout layout;
    stage_pipeline pipelines[STAGE_PIPELINES];
    int pipeline_count;
    headless_image textures[STAGE_TEXTURES];
    VkSampler sampler;
    headless_buffer buffers[STAGE_BUFFERS]; /* that the commands use */
    int buffer_count;

    dfx_mark *marks;
    kept_mark *kept, blockers;
    uint32_t mark_count;
} vulkan_stage;

extern headless_vk stage_device;

/* Not NULL: it may change the description of each stage's instance. */
extern void (*stage_adjust_desc)(dfx_vk_desc *desc);

/* Submits the commands, waits for them, and begins others. */
void stage_finish(const stage *s);
/* The same, then dfx_vk_next_frame. */
void stage_next_frame(const stage *s);
/* stage_clear without that. */
void stage_clear_in_frame(stage *s);
/* Begins or ends the scene's render pass, unless that is done. */
void stage_set_in_pass(const stage *s, bool is_in_pass);

/* s->frame, for Vulkan. */
dfx_vk_frame stage_frame(const stage *s);
/* From OpenGL's clip space to that of the stage's y_axis. */
void stage_convert_clip(const stage *s, float matrix[16]);
/* Sets the viewport and scissor of the scene. */
void stage_aim(const stage *s);
/* The image's rows, from the bottom of the picture. */
void stage_read_image(const stage *s, headless_image *image, void *pixels, size_t pixel_bytes);
VkDescriptorImageInfo stage_describe_texture(const stage *s, GLuint texture);

/* ---- programs.c */

void stage_programs_set_up(void);
void stage_programs_tear_down(void);
void stage_programs_open(stage *s);
void stage_programs_close(stage *s);
/* What s->program's include reads at its draws: this overlap, or with NULL the ground. */
void stage_feed_program(const stage *s, const dfx_overlap *overlap);
void stage_feed_cutouts(const stage *s, uint32_t view);

#endif
