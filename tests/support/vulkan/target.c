/* The stage's device, images and render pass on Vulkan. */
#include "support/vulkan/pipeline_store.h"
#include "support/vulkan/state.h"

#include <stdlib.h>

headless_vk stage_device;
void (*stage_adjust_desc)(dfx_vk_desc *desc);

bool stage_is_vulkan(void) {
    return true;
}

/* After a crash on one of the driver's threads, cmocka lets the program end as if all were well. */
static void refuse_early_exit(void) {
    if (stage_device.device) {
        print_error("The program ended in the middle of a test.\n");
        _Exit(1);
    }
}

/* DFX_TEST_NO_LAYERS is for a machine that has a GPU but not the layers. */
int stage_set_up(void **state) {
    (void)state;
    const char *why = headless_vk_open(&stage_device, !getenv("DFX_TEST_NO_LAYERS"));
    if (why) {
        print_error("%s\n", why);
        return -1;
    }
    atexit(refuse_early_exit);
    stage_programs_set_up();
    return 0;
}

int stage_set_up_with_msaa(void **state) {
    return stage_set_up(state);
}

int stage_tear_down(void **state) {
    (void)state;
    picture_free_all();
    stage_programs_tear_down();
    store_empty(stage_device.device);
    headless_vk_close(&stage_device);
    /* cmocka would only mention a failure here. */
    if (stage_device.messages > 0) {
        print_error("The validation layers had %d messages.\n", stage_device.messages);
        exit(1);
    }
    return 0;
}

const headless *stage_context(void) {
    return NULL;
}

static bool is_dynamic(const stage *s) {
    return s->desc.state_mode == DFX_GL_STATE_LEAVE && stage_device.has_dynamic_rendering;
}

static headless_image *scene_color(const stage *s) {
    return s->vulkan->multisampled.width ? &s->vulkan->multisampled : &s->vulkan->color;
}

static VkRect2D area_of(const stage *s, const int32_t box[4]) {
    int32_t first_row =
        s->desc.y_axis == DFX_VK_Y_BOTTOM_FIRST ? box[1] : (int32_t)s->vulkan->color.height - box[1] - box[3];
    return (VkRect2D){{box[0], first_row}, {box[2], box[3]}};
}

static VkRect2D scene_area(const stage *s) {
    return area_of(s, s->frame.viewport);
}

static void begin_dynamic(const stage *s, VkRect2D area) {
    const vulkan_stage *v = s->vulkan;
    VkRenderingAttachmentInfo attachments[2];
    for (int i = 0; i < 2; i++) {
        const headless_image *image = i ? &v->depth : scene_color(s);
        attachments[i] =
            (VkRenderingAttachmentInfo){VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, .imageView = image->attachment,
                                        .imageLayout = image->image.layout};
    }
    vkCmdBeginRendering(v->commands,
                        &(VkRenderingInfo){VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = area, .layerCount = 1,
                                           .colorAttachmentCount = 1, .pColorAttachments = &attachments[0],
                                           .pDepthAttachment = &attachments[1],
                                           .pStencilAttachment = v->pass.stencil_format ? &attachments[1] : NULL});
}

void stage_set_in_pass(const stage *s, bool is_in_pass) {
    vulkan_stage *v = s->vulkan;
    if (v->is_in_pass && !is_in_pass) {
        (is_dynamic(s) ? vkCmdEndRendering : vkCmdEndRenderPass)(v->commands);
    } else if (!v->is_in_pass && is_in_pass) {
        const VkRect2D area = {.extent = {v->color.width, v->color.height}};
        headless_vk_transition(v->commands, scene_color(s), VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
        headless_vk_transition(v->commands, &v->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
        const VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL, v->pass.render_pass,
                                             v->framebuffer, area};
        is_dynamic(s) ? begin_dynamic(s, area) : vkCmdBeginRenderPass(v->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    }
    v->is_in_pass = is_in_pass;
}

void stage_finish(const stage *s) {
    vulkan_stage *v = s->vulkan;
    stage_set_in_pass(s, false);
    headless_vk_finish(&stage_device, v->commands);
    while (v->buffer_count > 0) {
        headless_vk_destroy_buffer(&stage_device, &v->buffers[--v->buffer_count]);
    }
    v->commands = headless_vk_begin(&stage_device);
}

void stage_next_frame(const stage *s) {
    stage_finish(s);
    assert_ok(dfx_vk_next_frame(s->vulkan->fx, s->vulkan->commands));
}

static void release_target(stage *s) {
    vulkan_stage *v = s->vulkan;
    stage_finish(s);
    v->pipeline_count = 0;
    assert_ok(dfx_vk_forget_pass(v->fx, v->pass.render_pass));
    vkDestroyFramebuffer(stage_device.device, v->framebuffer, NULL);
    vkDestroyRenderPass(stage_device.device, v->pass.render_pass, NULL);
    headless_vk_destroy_image(&stage_device, &v->color);
    headless_vk_destroy_image(&stage_device, &v->multisampled);
    headless_vk_destroy_image(&stage_device, &v->depth);
}

static VkFormat format_of(GLenum format) {
    static const uint32_t pairs[][2] = {{GL_RGBA8, VK_FORMAT_R8G8B8A8_UNORM},
                                        {GL_SRGB8_ALPHA8, VK_FORMAT_R8G8B8A8_SRGB},
                                        {GL_RGBA16F, VK_FORMAT_R16G16B16A16_SFLOAT},
                                        {GL_DEPTH_COMPONENT16, VK_FORMAT_D16_UNORM},
                                        {GL_DEPTH_COMPONENT24, VK_FORMAT_X8_D24_UNORM_PACK32},
                                        {GL_DEPTH_COMPONENT32F, VK_FORMAT_D32_SFLOAT},
                                        {GL_DEPTH24_STENCIL8, VK_FORMAT_D24_UNORM_S8_UINT},
                                        {GL_DEPTH32F_STENCIL8, VK_FORMAT_D32_SFLOAT_S8_UINT}};
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i][0] == format) {
            return pairs[i][1];
        }
    }
    fail_msg("the stage has no Vulkan format for 0x%X", format);
    return VK_FORMAT_UNDEFINED;
}

static void clear_rect(const stage *s, VkRect2D area, const float color[4]) {
    const VkClearAttachment both[] = {
        {VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color.float32 = {color[0], color[1], color[2], color[3]}}},
        {VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil.depth = stage_is_reversed(s) ? 0 : 1}}};
    stage_set_in_pass(s, true);
    vkCmdClearAttachments(s->vulkan->commands, 2, both, 1, &(VkClearRect){area, 0, 1});
}

void stage_resize(stage *s) {
    vulkan_stage *v = s->vulkan;
    const stage_desc *desc = &s->desc;
    const int samples = desc->samples > 1 ? desc->samples : 1;
    release_target(s);
    v->color = headless_vk_image(&stage_device, format_of(desc->color_format), desc->width, desc->height, 1);
    v->depth = headless_vk_image(&stage_device, format_of(desc->depth_format), desc->width, desc->height, samples);
    if (samples > 1) {
        v->multisampled = headless_vk_image(&stage_device, v->color.image.format, desc->width, desc->height, samples);
    }
    v->pass = (dfx_vk_pass){sizeof v->pass, samples, .color_formats = {v->color.image.format},
                            .depth_format = v->depth.image.format};
    v->pass.stencil_format = v->pass.depth_format > VK_FORMAT_S8_UINT ? v->pass.depth_format : VK_FORMAT_UNDEFINED;
    if (!is_dynamic(s)) {
        v->pass.render_pass = headless_vk_render_pass(&stage_device, scene_color(s), &v->depth, &v->framebuffer);
        const uint32_t shape[] = {v->color.image.format, v->depth.image.format, samples};
        store_note(v->pass.render_pass, shape, sizeof shape);
    }
    memcpy(s->frame.viewport, (int32_t[]){0, 0, desc->width, desc->height}, sizeof s->frame.viewport);
    headless_vk_transition(v->commands, &v->color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    clear_rect(s, scene_area(s), (float[4]){0});
}

void stage_open_api(stage *s) {
    vulkan_stage *v = s->vulkan = calloc(1, sizeof *v);
    const char *y_axis = getenv("DFX_TEST_Y_AXIS");
    s->desc.y_axis = y_axis ? strtoul(y_axis, NULL, 10) : s->desc.y_axis;
    dfx_vk_desc desc = headless_vk_describe(&stage_device, STAGE_FRAMES_IN_FLIGHT);
    desc.flags = is_dynamic(s) ? DFX_VK_DYNAMIC_RENDERING : 0;
    desc.host = &s->host.host;
    desc.loader = store_loader;
    if (stage_adjust_desc) {
        stage_adjust_desc(&desc);
    }
    assert_ok(dfx_vk_create(&desc, &v->fx));
    v->commands = headless_vk_begin(&stage_device);
    headless_vk_check(vkCreateSampler(
        stage_device.device, &(VkSamplerCreateInfo){VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO}, NULL, &v->sampler));
    stage_programs_open(s);
}

void stage_close_api(stage *s) {
    vulkan_stage *v = s->vulkan;
    release_target(s);
    headless_vk_finish(&stage_device, v->commands);
    stage_programs_close(s);
    vkDestroySampler(stage_device.device, v->sampler, NULL);
    dfx_vk_destroy(v->fx);
    free(v);
    const int messages = stage_device.messages;
    stage_device.messages = 0;
    assert_int_equal(messages, 0);
}

void stage_clear_in_frame(stage *s) {
    lens_describe(&s->desc.camera, s->desc.depth, &s->frame);
    s->vulkan->depth_test = stage_is_reversed(s) ? GL_GREATER : GL_LESS;
    clear_rect(s, scene_area(s), s->desc.background);
}

void stage_clear(stage *s) {
    stage_next_frame(s);
    stage_clear_in_frame(s);
}

void stage_set_depth_test(stage *s, GLenum function) {
    s->vulkan->depth_test = function;
}

void stage_set_culling(stage *s, GLenum faces) {
    s->vulkan->culling = faces;
}

void stage_fill_stencil(stage *s, const int32_t box[4], int value) {
    const VkClearAttachment stencil = {VK_IMAGE_ASPECT_STENCIL_BIT, 0, {.depthStencil.stencil = value}};
    stage_set_in_pass(s, true);
    vkCmdClearAttachments(s->vulkan->commands, 1, &stencil, 1, &(VkClearRect){area_of(s, box), 0, 1});
}

void stage_aim(const stage *s) {
    const VkRect2D area = scene_area(s);
    VkViewport viewport = {area.offset.x,      area.offset.y,          area.extent.width,
                           area.extent.height, s->desc.depth_range[0], stage_far_depth(s)};
    if (s->desc.y_axis == DFX_VK_Y_FLIPPED_VIEWPORT) {
        viewport.y += viewport.height;
        viewport.height = -viewport.height;
    }
    vkCmdSetViewport(s->vulkan->commands, 0, 1, &viewport);
    vkCmdSetScissor(s->vulkan->commands, 0, 1, &area);
}

void stage_convert_clip(const stage *s, float matrix[16]) {
    for (float *column = matrix; column < matrix + 16; column += 4) {
        column[1] = s->desc.y_axis == DFX_VK_Y_DOWN ? -column[1] : column[1];
        column[2] = s->frame.clip_depth == DFX_CLIP_ZERO_TO_ONE ? column[2] : (column[2] + column[3]) / 2;
    }
}

dfx_vk_frame stage_frame(const stage *s) {
    const dfx_gl_frame *given = &s->frame;
    const VkRect2D area = scene_area(s);
    dfx_vk_frame frame = {.size = sizeof frame,
                          .y_axis = s->desc.y_axis,
                          .viewport = {area.offset.x, area.offset.y, area.extent.width, area.extent.height},
                          .scene_depth = s->vulkan->depth.image,
                          .target = s->vulkan->color.image,
                          .color_space = given->color_space,
                          .depth_mode = given->depth_mode,
                          .log_depth_far = given->log_depth_far,
                          .display_scale = given->display_scale,
                          .dimming = given->dimming,
                          .flags = given->flags,
                          .number = given->number,
                          .clipping = given->clipping,
                          .depth_range = {given->depth_range[0], given->depth_range[1]}};
    memcpy(frame.depth_viewport, given->depth_viewport, sizeof frame.depth_viewport);
    frame.depth_viewport[1] = given->depth_viewport[3] ? area_of(s, given->depth_viewport).offset.y : 0;
    frame.clipping.scissor[1] = given->clipping.scissor[3] ? area_of(s, given->clipping.scissor).offset.y : 0;
    for (int i = 0; i < DFX_MAX_PATTERN_TEXTURES; i++) {
        frame.pattern_textures[i] = stage_describe_texture(s, given->pattern_textures[i]);
    }
    memcpy(frame.view, given->view, sizeof frame.view);
    memcpy(frame.projection, given->projection, sizeof frame.projection);
    stage_convert_clip(s, frame.projection);
    return frame;
}

void stage_resolve(stage *s) {
    vulkan_stage *v = s->vulkan;
    stage_set_in_pass(s, false);
    if (!v->multisampled.width) {
        return;
    }
    const VkImageSubresourceLayers whole = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
    const VkImageResolve region = {whole, {0}, whole, {0}, {v->color.width, v->color.height, 1}};
    headless_vk_transition(v->commands, &v->multisampled, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    headless_vk_transition(v->commands, &v->color, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdResolveImage(v->commands, v->multisampled.image.image, v->multisampled.image.layout, v->color.image.image,
                      v->color.image.layout, 1, &region);
}

void stage_read_image(const stage *s, headless_image *image, void *pixels, size_t pixel_bytes) {
    const size_t row = image->width * pixel_bytes;
    char *rows = malloc(row * image->height);
    stage_finish(s);
    headless_vk_read(&stage_device, image, rows);
    for (size_t y = 0; y < image->height; y++) {
        size_t from = s->desc.y_axis == DFX_VK_Y_BOTTOM_FIRST ? y : image->height - 1 - y;
        memcpy((char *)pixels + y * row, rows + from * row, row);
    }
    free(rows);
}

static float from_half(uint16_t half) {
    int exponent = half >> 10 & 31;
    return ldexpf((half & 1023) + (exponent ? 1024 : 0), (exponent ? exponent : 1) - 25) * (half >> 15 ? -1.0f : 1.0f);
}

void stage_read_floats(const stage *s, int x, int y, float pixel[4]) {
    headless_image *color = &s->vulkan->color;
    uint16_t(*halves)[4] = malloc(sizeof *halves * color->width * color->height);
    stage_read_image(s, color, halves, sizeof *halves);
    for (int i = 0; i < 4; i++) {
        pixel[i] = from_half(halves[y * color->width + x][i]);
    }
    free(halves);
}

picture stage_read(const stage *s) {
    picture shot = picture_make(s->vulkan->color.width, s->vulkan->color.height);
    assert_int_not_equal(s->vulkan->color.image.format, VK_FORMAT_R16G16B16A16_SFLOAT);
    stage_read_image(s, &s->vulkan->color, shot.bytes, 4);
    return shot;
}

GLuint stage_texture(stage *s, int width, int height, const void *texels) {
    vulkan_stage *v = s->vulkan;
    GLuint place = 0;
    while (v->textures[place].width) {
        assert_true(++place < STAGE_TEXTURES);
    }
    headless_image *image = &v->textures[place];
    *image = headless_vk_image(&stage_device, VK_FORMAT_R8G8B8A8_UNORM, width, height, 1);
    stage_finish(s);
    headless_buffer *staged = &v->buffers[v->buffer_count++];
    *staged = headless_vk_buffer(&stage_device, texels, (size_t)width * height * 4);
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {width, height, 1}};
    headless_vk_transition(v->commands, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    vkCmdCopyBufferToImage(v->commands, staged->buffer, image->image.image, image->image.layout, 1, &whole);
    headless_vk_transition(v->commands, image, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return place + 1;
}

void stage_delete_texture(stage *s, GLuint texture) {
    stage_finish(s);
    headless_vk_destroy_image(&stage_device, &s->vulkan->textures[texture - 1]);
}

VkDescriptorImageInfo stage_describe_texture(const stage *s, GLuint texture) {
    if (!texture) {
        return (VkDescriptorImageInfo){0};
    }
    const dfx_vk_image *image = &s->vulkan->textures[texture - 1].image;
    return (VkDescriptorImageInfo){s->vulkan->sampler, image->view, image->layout};
}
