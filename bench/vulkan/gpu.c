/* gpu.h on Vulkan 1.3, with dynamic rendering. Between steps the scene's images are attachments, as a game's are once
 * it has drawn, and a pass has a barrier only where an image changes its use. */
#include "scene.h"

#include <string.h>

enum { MOST_INPUT_SETS = 32, BALLAST_DRAWS = 8 };

typedef struct vk_target {
    headless_image color, depth;
    VkExtent2D size;
} vk_target;

typedef struct vk_pipeline {
    gpu_pipeline_desc desc;
    VkPipeline handle;
} vk_pipeline;

typedef struct input_set {
    gpu_target inputs[GPU_INPUTS];
    VkDescriptorSet handle;
} input_set;

typedef struct transitions {
    VkImageMemoryBarrier barriers[GPU_INPUTS + 2];
    uint32_t count;
    VkPipelineStageFlags before, after;
} transitions;

static struct {
    vk_target targets[GPU_TARGETS];
    vk_pipeline pipelines[GPU_PIPELINES];
    input_set sets[MOST_INPUT_SETS];
    int target_count, pipeline_count, set_count;
    VkDescriptorPool pool;
    VkSampler nearest;
    vk_layout screen_layout;
    VkPipelineLayout mesh_layout;
    gpu_target ballast;
    gpu_pipeline ballast_pipeline;
    const vk_pipeline *in_use;
    bool in_pass;
} gpu;

static gpu_target make_target(gpu_target_kind kind, int width, int height) {
    bench_require(++gpu.target_count < GPU_TARGETS, "too many targets.");
    vk_target *made = &gpu.targets[gpu.target_count];
    made->size = (VkExtent2D){(uint32_t)width, (uint32_t)height};
    if (vk_color_format(kind)) {
        made->color = headless_vk_image(&vk, vk_color_format(kind), made->size.width, made->size.height, 1);
    }
    if (vk_depth_format(kind)) {
        made->depth = headless_vk_image(&vk, vk_depth_format(kind), made->size.width, made->size.height, 1);
    }
    return gpu.target_count;
}

static VkPipelineLayout layout_of(const gpu_pipeline_desc *desc) {
    return desc->shape == GPU_SCREEN ? gpu.screen_layout.pipeline : gpu.mesh_layout;
}

static gpu_pipeline make_pipeline(const gpu_pipeline_desc *desc) {
    bench_require(++gpu.pipeline_count < GPU_PIPELINES, "too many pipelines.");
    gpu.pipelines[gpu.pipeline_count] = (vk_pipeline){*desc, vk_pipeline_make(desc, layout_of(desc), NULL)};
    return gpu.pipeline_count;
}

static void load(const lineup *scene) {
    const VkDescriptorPoolSize sizes[] = {{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, MOST_INPUT_SETS * GPU_INPUTS},
                                          {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1}};
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = MOST_INPUT_SETS + 1,
                                             .poolSizeCount = 2,
                                             .pPoolSizes = sizes};
    headless_vk_check(vkCreateDescriptorPool(vk.device, &pool, NULL, &gpu.pool));
    const VkSamplerCreateInfo nearest = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO};
    headless_vk_check(vkCreateSampler(vk.device, &nearest, NULL, &gpu.nearest));
    gpu.screen_layout =
        vk_layout_make(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_SHADER_STAGE_FRAGMENT_BIT, GPU_INPUTS);
    gpu.mesh_layout = vk_scene_load(scene, gpu.pool);
    make_target(GPU_SCENE, scene->width, scene->height);
    gpu.ballast = make_target(GPU_SCENE, 512, 512);
    gpu.ballast_pipeline = make_pipeline(&(gpu_pipeline_desc){.shape = GPU_SCREEN, .fragment = "ballast.frag.glsl"});
}

static void unload(void) {
    for (int i = 1; i <= gpu.target_count; i++) {
        headless_vk_destroy_image(&vk, &gpu.targets[i].color);
        headless_vk_destroy_image(&vk, &gpu.targets[i].depth);
    }
    for (int i = 1; i <= gpu.pipeline_count; i++) {
        vkDestroyPipeline(vk.device, gpu.pipelines[i].handle, NULL);
    }
    vk_scene_unload();
    vk_layout_free(&gpu.screen_layout);
    vkDestroySampler(vk.device, gpu.nearest, NULL);
    vkDestroyDescriptorPool(vk.device, gpu.pool, NULL);
    memset(&gpu, 0, sizeof gpu);
}

static headless_image *sampled_image(gpu_target target) {
    return gpu.targets[target].depth.memory ? &gpu.targets[target].depth : &gpu.targets[target].color;
}

/* Written once, in a frame that is not timed. */
static VkDescriptorSet set_for(const gpu_target inputs[GPU_INPUTS]) {
    for (int i = 0; i < gpu.set_count; i++) {
        if (memcmp(gpu.sets[i].inputs, inputs, sizeof gpu.sets[i].inputs) == 0) {
            return gpu.sets[i].handle;
        }
    }
    bench_require(gpu.set_count < MOST_INPUT_SETS, "too many sets of inputs.");
    input_set *made = &gpu.sets[gpu.set_count++];
    memcpy(made->inputs, inputs, sizeof made->inputs);
    made->handle = vk_layout_allocate(&gpu.screen_layout, gpu.pool);
    for (uint32_t i = 0; i < GPU_INPUTS; i++) {
        /* Mesa 22's software driver reads even the descriptors that no shader uses. */
        const gpu_target input = inputs[i] ? inputs[i] : gpu.ballast;
        const VkDescriptorImageInfo image = {gpu.nearest, sampled_image(input)->image.view,
                                             VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = made->handle,
                                            .dstBinding = i,
                                            .descriptorCount = 1,
                                            .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                            .pImageInfo = &image};
        vkUpdateDescriptorSets(vk.device, 1, &write, 0, NULL);
    }
    return made->handle;
}

typedef struct image_use {
    VkPipelineStageFlags stages;
    VkAccessFlags reads, writes;
} image_use;

static image_use use_in(VkImageLayout layout) {
    if (layout == VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL) {
        return (image_use){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT, VK_ACCESS_COLOR_ATTACHMENT_READ_BIT,
                           VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT};
    }
    if (layout == VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL) {
        return (image_use){VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                           VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT, VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT};
    }
    return (image_use){VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT, 0};
}

static void add_barrier(transitions *list, headless_image *image, VkImageLayout layout) {
    const VkFormat format = image->image.format;
    const VkImageAspectFlags aspects = format < VK_FORMAT_D16_UNORM ? VK_IMAGE_ASPECT_COLOR_BIT
                                       : format == VK_FORMAT_D32_SFLOAT
                                           ? VK_IMAGE_ASPECT_DEPTH_BIT
                                           : VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT;
    const image_use before = use_in(image->image.layout);
    const image_use after = use_in(layout);
    list->barriers[list->count++] = (VkImageMemoryBarrier){.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                                           .srcAccessMask = before.writes,
                                                           .dstAccessMask = after.reads | after.writes,
                                                           .oldLayout = image->image.layout,
                                                           .newLayout = layout,
                                                           .image = image->image.image,
                                                           .subresourceRange = {aspects, 0, 1, 0, 1}};
    list->before |= before.stages;
    list->after |= after.stages;
    image->image.layout = layout;
}

static void need_layout(transitions *list, headless_image *image, VkImageLayout layout) {
    if (image->memory && image->image.layout != layout) {
        add_barrier(list, image, layout);
    }
}

static void end_pass(const transitions *list) {
    if (gpu.in_pass) {
        vkCmdEndRendering(vk_commands);
    }
    gpu.in_pass = false;
    if (list->count) {
        vkCmdPipelineBarrier(vk_commands, list->before, list->after, 0, 0, NULL, 0, NULL, list->count, list->barriers);
    }
}

static void use(gpu_pipeline pipeline) {
    const vk_pipeline *chosen = &gpu.pipelines[pipeline];
    if (gpu.in_use != chosen) {
        gpu.in_use = chosen;
        vkCmdPushConstants(vk_commands, layout_of(&chosen->desc), VK_BOTH_STAGES, 0, VK_VIEW_BYTES, chosen->desc.view);
        if (chosen->desc.shape == GPU_SCREEN) {
            vkCmdBindPipeline(vk_commands, VK_PIPELINE_BIND_POINT_GRAPHICS, chosen->handle);
        }
    }
}

static VkRect2D vulkan_rect(dfx_rect box) {
    return (VkRect2D){{box.x0, box.y0}, {(uint32_t)(box.x1 - box.x0), (uint32_t)(box.y1 - box.y0)}};
}

static void set_window(dfx_rect viewport, dfx_rect scissor) {
    const VkRect2D view = vulkan_rect(viewport);
    const VkRect2D cut = vulkan_rect(scissor);
    vkCmdSetViewport(vk_commands, 0, 1,
                     &(VkViewport){(float)view.offset.x, (float)view.offset.y, (float)view.extent.width,
                                   (float)view.extent.height, 0, 1});
    vkCmdSetScissor(vk_commands, 0, 1, &cut);
}

static VkRenderingAttachmentInfo attach(const headless_image *image, bool clears, VkClearValue value) {
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = image->attachment,
                                       .imageLayout = image->image.layout,
                                       .loadOp = clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                                       .clearValue = value};
}

static void prepare_images(const gpu_pass *pass, bool tests_depth) {
    vk_target *target = &gpu.targets[pass->target];
    transitions list = {0};
    for (int i = 0; i < GPU_INPUTS; i++) {
        need_layout(&list, sampled_image(pass->inputs[i]), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    }
    if (tests_depth) {
        need_layout(&list, &target->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    }
    /* An earlier pass of the step may have drawn on it. */
    if (target->color.memory && gpu.in_pass) {
        add_barrier(&list, &target->color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    }
    need_layout(&list, &target->color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    end_pass(&list);
}

static void begin_pass(const gpu_pass *pass, gpu_pipeline first) {
    const vk_target *target = &gpu.targets[pass->target];
    const bool tests_depth = gpu.pipelines[first].desc.depth != GPU_NO_DEPTH;
    const bool has_color = target->color.memory != VK_NULL_HANDLE;
    const dfx_rect whole = {0, 0, (int32_t)target->size.width, (int32_t)target->size.height};
    const dfx_rect area = pass->area.x1 > 0 ? pass->area : whole;
    prepare_images(pass, tests_depth);
    const VkClearValue far = {.depthStencil = {1, 0}};
    const VkRenderingAttachmentInfo color = attach(&target->color, pass->clear == GPU_CLEAR_ALL, (VkClearValue){0});
    const VkRenderingAttachmentInfo depth = attach(&target->depth, pass->clear == GPU_CLEAR_ALL, far);
    const VkRenderingAttachmentInfo stencil = attach(&target->depth, pass->clear != GPU_KEEP, far);
    const VkRenderingInfo rendering = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                       .renderArea = vulkan_rect(area),
                                       .layerCount = 1,
                                       .colorAttachmentCount = has_color,
                                       .pColorAttachments = &color,
                                       .pDepthAttachment = tests_depth ? &depth : NULL,
                                       .pStencilAttachment = tests_depth && has_color ? &stencil : NULL};
    vkCmdBeginRendering(vk_commands, &rendering);
    gpu.in_pass = true;
    set_window(whole, area);
    use(first);
    if (!tests_depth) {
        VkDescriptorSet set = set_for(pass->inputs);
        vkCmdBindDescriptorSets(vk_commands, VK_PIPELINE_BIND_POINT_GRAPHICS, gpu.screen_layout.pipeline, 0, 1, &set, 0,
                                NULL);
    }
}

static void end_passes(void) {
    transitions list = {0};
    need_layout(&list, &gpu.targets[GPU_SCENE_TARGET].depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    end_pass(&list);
    gpu.in_use = NULL;
}

static void draw_screen(const int32_t numbers[GPU_DRAW_NUMBERS]) {
    vkCmdPushConstants(vk_commands, gpu.screen_layout.pipeline, VK_BOTH_STAGES, VK_VIEW_BYTES, VK_DRAW_BYTES, numbers);
    vkCmdDraw(vk_commands, 4, 1, 0, 0);
}

static void draw_figure(int index) {
    vk_scene_draw_figure(gpu.in_use->handle, index);
}

static void draw_units(void) {
    vk_scene_draw_units(gpu.in_use->handle);
}

static void draw_boxes(void) {
    vk_scene_draw_boxes(gpu.in_use->handle);
}

/* In a game, a highlight does not have to wake the GPU. */
static void draw_ballast(void *user) {
    (void)user;
    begin_pass(&(gpu_pass){.target = gpu.ballast}, gpu.ballast_pipeline);
    for (int i = 0; i < BALLAST_DRAWS; i++) {
        draw_screen((int32_t[GPU_DRAW_NUMBERS]){0});
    }
    end_passes();
}

static bench_time time_step(bench *run, bench_step step, void *user) {
    return vk_time(run, draw_ballast, step, user);
}

static uint8_t *read_scene(void) {
    vk_target *scene = &gpu.targets[GPU_SCENE_TARGET];
    uint8_t *pixels = bench_allocate((size_t)scene->size.width * scene->size.height, 4);
    headless_vk_read(&vk, &scene->color, pixels);
    return pixels;
}

static gpu_library_cost time_library(bench *run, const dfx_mark *marks, gpu_way way) {
    (void)way;
    const vk_target *scene = &gpu.targets[GPU_SCENE_TARGET];
    return vk_scene_time_library(run, marks, scene->color.image, scene->depth.image);
}

const gpu_api gpu_vulkan = {.clip_depth = DFX_CLIP_ZERO_TO_ONE,
                            .open = vk_open,
                            .close = vk_close,
                            .load = load,
                            .unload = unload,
                            .make_target = make_target,
                            .make_pipeline = make_pipeline,
                            .begin_pass = begin_pass,
                            .end_passes = end_passes,
                            .use = use,
                            .set_window = set_window,
                            .draw_screen = draw_screen,
                            .draw_figure = draw_figure,
                            .draw_units = draw_units,
                            .draw_boxes = draw_boxes,
                            .run = vk_run,
                            .time = time_step,
                            .read_scene = read_scene,
                            .time_library = time_library};
