/* A hero who shows through a wall, with an outline. */
#include "game/game.h"

#include <depthfx/vulkan.h>
#include <string.h>

static const dfx_style hero_style = {.size = sizeof(dfx_style),
                                     .fill_color = {1, 0.3f, 0, 1},
                                     .pattern = DFX_PATTERN_CHECKER,
                                     .outline_color = {1, 1, 1, 1},
                                     .hidden_outline_color = {1, 0.3f, 0, 1}};
static const game_box lawn = {{0, -0.5f, 0}, {14, 1, 9}, {0.17f, 0.28f, 0.12f}};
static const game_box wall = {{0.9f, 0.85f, 0}, {2.6f, 1.7f, 0.35f}, {0.42f, 0.4f, 0.37f}};

static VkPipeline capture;

static void draw_subject(void *user, uint32_t index) {
    (void)index;
    game_draw_hero(user, capture); /* the game's own draw, with another pipeline */
}

static void highlight(dfx_vk *fx, game *g) {
    dfx_vk_frame frame = {.size = sizeof frame,
                          .viewport = {0, 0, g->width, g->height},
                          .scene_depth = g->depth.image,
                          .target = g->color.image};
    memcpy(frame.view, g->view, sizeof frame.view);
    memcpy(frame.projection, g->projection, sizeof frame.projection);

    dfx_mark hero = {.size = sizeof hero, .style = &hero_style};
    memcpy(hero.min, g->hero_min, sizeof hero.min);
    memcpy(hero.max, g->hero_max, sizeof hero.max);

    const dfx_highlights all = {
        .size = sizeof all, .subject_count = 1, .subjects = &hero, .draw_subject = draw_subject, .user = g};
    dfx_vk_highlight(fx, g->commands, &frame, &all);
}

int main(int count, char **arguments) {
    game *g = game_open(count, arguments);
    headless_pipeline pipeline;
    game_describe_pipeline(g, &pipeline, "mesh.vert.glsl", "lit.frag.glsl");
    VkPipeline lit = game_make_pipeline(g, &pipeline);

    const dfx_vk_desc desc = {.size = sizeof desc,
                              .instance = g->vk.instance,
                              .physical_device = g->vk.physical_device,
                              .device = g->vk.device,
                              .loader = vkGetInstanceProcAddr,
                              .frames_in_flight = GAME_FRAMES_IN_FLIGHT};
    dfx_vk *fx = NULL;
    if (dfx_vk_create(&desc, &fx) != DFX_OK) {
        return 1;
    }
    game_describe_pipeline(g, &pipeline, "depth.vert.glsl", NULL);
    dfx_vk_fill_pipeline(fx, DFX_VK_CAPTURE_SUBJECT, DFX_DEPTH_STANDARD, &pipeline.info);
    capture = game_make_pipeline(g, &pipeline);

    while (game_next_frame(g)) {
        dfx_vk_next_frame(fx, g->commands);
        if (g->is_shown) {
            game_begin_pass(g);
            game_draw_boxes(g, lit, &lawn, 1);
            game_draw_boxes(g, lit, &wall, 1);
            game_draw_hero(g, lit);
            vkCmdEndRenderPass(g->commands);
            highlight(fx, g);
        }
    }
    dfx_vk_destroy(fx);
    return game_close(g);
}
