/* The device, the frames, the clock, and where the hero and camera are. */
#include "game.h"

#include <cglm/cglm.h>
#include <figure.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 960, HEIGHT = 540, FRAMES = 45, FRAME_RATE = 15 };

static const char *picture_file;
static VkFramebuffer framebuffer;
static VkCommandBuffer command_buffers[GAME_FRAMES_IN_FLIGHT];
static VkFence fences[GAME_FRAMES_IN_FLIGHT];
static int frames;
static bool is_cleared;

game *game_open(int count, char **arguments) {
    static game only = {.width = WIDTH, .height = HEIGHT, .camera = {0, 3.4f, 7.5f}, .target = {0, 0.7f, 0}};
    const bool validates = count > 1 && strcmp(arguments[1], "--validate") == 0;
    const char *why = count == 2 + validates
                          ? headless_vk_open(&only.vk, validates)
                          : "Give the name of a PNG file to draw into, after --validate if you wish.";
    if (why) {
        fprintf(stderr, "%s\n", why);
        exit(1);
    }
    picture_file = arguments[count - 1];
    only.color = headless_vk_image(&only.vk, VK_FORMAT_R8G8B8A8_SRGB, WIDTH, HEIGHT, 1);
    only.depth = headless_vk_image(&only.vk, VK_FORMAT_D32_SFLOAT, WIDTH, HEIGHT, 1);
    only.render_pass = headless_vk_render_pass(&only.vk, &only.color, &only.depth, &framebuffer);
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    for (int i = 0; i < GAME_FRAMES_IN_FLIGHT; i++) {
        headless_vk_check(vkCreateFence(only.vk.device, &fence, NULL, &fences[i]));
    }
    game_load(&only);
    return &only;
}

/* An ellipse round the origin. */
static void walk(game *g) {
    const float angle = 0.4f * g->time - 1.2f;
    g->heading = atan2f(3.2f * cosf(angle), 1.2f * sinf(angle));
    glm_vec3_copy((vec3){3.2f * sinf(angle), 0, -1.2f * cosf(angle)}, g->hero);
    glm_vec3_add(g->hero, (vec3){-FIGURE_REACH, -0.1f, -FIGURE_REACH}, g->hero_min);
    glm_vec3_add(g->hero, (vec3){FIGURE_REACH, FIGURE_HEIGHT + 0.1f, FIGURE_REACH}, g->hero_max);
}

static void aim_camera(game *g) {
    const float near = 0.1f;
    const float far = 200;
    const float zoom = 1 / tanf(0.3f);
    const float projection[16] = {[0] = zoom * HEIGHT / WIDTH,
                                  [5] = -zoom,
                                  [10] = far / (near - far),
                                  [11] = -1,
                                  [14] = near * far / (near - far)};
    mat4 view;
    glm_lookat(g->camera, g->target, GLM_YUP, view);
    memcpy(g->view, view, sizeof view);
    memcpy(g->projection, projection, sizeof projection);
}

static void submit(const game *g, VkFence fence) {
    const VkSubmitInfo work = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &g->commands};
    headless_vk_check(vkEndCommandBuffer(g->commands));
    headless_vk_check(vkQueueSubmit(g->vk.queue, 1, &work, fence));
}

static void begin_commands(game *g, int slot) {
    if (command_buffers[slot]) {
        headless_vk_check(vkWaitForFences(g->vk.device, 1, &fences[slot], VK_TRUE, UINT64_MAX));
        headless_vk_check(vkResetFences(g->vk.device, 1, &fences[slot]));
        vkFreeCommandBuffers(g->vk.device, g->vk.pool, 1, &command_buffers[slot]);
    }
    g->commands = command_buffers[slot] = headless_vk_begin(&g->vk);
    headless_vk_transition(g->commands, &g->color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    headless_vk_transition(g->commands, &g->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
}

bool game_next_frame(game *g) {
    if (frames > 0) {
        submit(g, fences[(frames - 1) % GAME_FRAMES_IN_FLIGHT]);
    }
    if (frames == FRAMES) {
        headless_vk_check(vkQueueWaitIdle(g->vk.queue));
        return false;
    }
    begin_commands(g, frames++ % GAME_FRAMES_IN_FLIGHT);
    is_cleared = false;
    g->is_shown = frames > FRAMES - GAME_FRAMES_IN_FLIGHT;
    g->time_step = 1.0f / FRAME_RATE;
    g->time = (float)frames / FRAME_RATE;
    walk(g);
    aim_camera(g);
    return true;
}

void game_begin_pass(const game *g) {
    const VkRect2D whole = {.extent = {WIDTH, HEIGHT}};
    const VkRenderPassBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                         .renderPass = g->render_pass,
                                         .framebuffer = framebuffer,
                                         .renderArea = whole};
    const VkClearAttachment sky[] = {{VK_IMAGE_ASPECT_COLOR_BIT, 0, {.color.float32 = {0.34f, 0.54f, 0.79f, 1}}},
                                     {VK_IMAGE_ASPECT_DEPTH_BIT, 0, {.depthStencil.depth = 1}}};
    headless_image color = g->color;
    headless_image depth = g->depth;
    headless_vk_transition(g->commands, &color, color.image.layout); /* after the pass before */
    headless_vk_transition(g->commands, &depth, depth.image.layout);
    vkCmdBeginRenderPass(g->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(g->commands, 0, 1, &(VkViewport){0, 0, WIDTH, HEIGHT, 0, 1});
    vkCmdSetScissor(g->commands, 0, 1, &whole);
    if (!is_cleared) {
        vkCmdClearAttachments(g->commands, 2, sky, 1, &(VkClearRect){whole, 0, 1});
    }
    is_cleared = true;
}

int game_close(game *g) {
    static unsigned char pixels[HEIGHT][WIDTH][4];
    headless_vk_read(&g->vk, &g->color, pixels);
    const bool is_saved = stbi_write_png(picture_file, WIDTH, HEIGHT, 4, pixels, 0);
    if (!is_saved) {
        perror(picture_file);
    }
    game_unload(g);
    for (int i = 0; i < GAME_FRAMES_IN_FLIGHT; i++) {
        vkDestroyFence(g->vk.device, fences[i], NULL);
    }
    vkDestroyFramebuffer(g->vk.device, framebuffer, NULL);
    vkDestroyRenderPass(g->vk.device, g->render_pass, NULL);
    headless_vk_destroy_image(&g->vk, &g->color);
    headless_vk_destroy_image(&g->vk, &g->depth);
    headless_vk_close(&g->vk);
    return !is_saved || g->vk.messages > 0;
}
