/* All four effects in one frame: tracks in the ready snow, foam on the game's own water, a hero who shows through a
 * wall, and a crowd of gold with an outline each. */
#include "game/game.h"

#include <cglm/cglm.h>
#include <depthfx/terrain.h>
#include <depthfx/vulkan_ground.h>
#include <depthfx/vulkan_overlap.h>
#include <string.h>

enum { CRATES = 2, GOLD = 4, MAP_SIDE = 161, WATERS_SET = 1 };

static const game_box wall = {{0.9f, 0.9f, 0.1f}, {3, 1.8f, 0.4f}, {0.26f, 0.24f, 0.23f}};
static const game_box crates[CRATES] = {{{3.2f, -0.3f, 2.4f}, {0.6f, 1.2f, 0.6f}, {0.3f, 0.13f, 0.05f}},
                                        {{-1.1f, 0.3f, 2.8f}, {0.8f, 0.8f, 0.8f}, {0}}};
static const game_box gold[GOLD] = {{{1.7f, 0.7f, -1.1f}, {0.3f, 0.3f, 0.3f}, {0.9f, 0.55f, 0.05f}},
                                    {{3.6f, 0.7f, -1}, {0.3f, 0.3f, 0.3f}, {0}},
                                    {{0.2f, 0.7f, 2.6f}, {0.3f, 0.3f, 0.3f}, {0}},
                                    {{-3.4f, 0.7f, 1.6f}, {0.3f, 0.3f, 0.3f}, {0}}};
static const game_box pond = {{2.9f, -0.08f, 2.4f}, {6, 0.001f, 4.4f}, {0.01f, 0.16f, 0.4f}};
static const dfx_light sunlight = {{-0.62f, 0.72f, 0.31f}, {0.85f, 0.74f, 0.58f}, {0.24f, 0.33f, 0.52f}};

static game *g;
static dfx_vk *fx;
static dfx_field *snow;
static dfx_vk_ground *ground;
static VkPipelineLayout water_layout;
static struct { VkPipeline lit, water, subject, crowd, actor; } pipelines;

static VkPipeline make_capture(dfx_vk_capture kind, const char *vertex, const char *fragment) {
    headless_pipeline pipeline;
    game_describe_pipeline(g, &pipeline, vertex, fragment);
    dfx_vk_fill_pipeline(fx, kind, DFX_DEPTH_STANDARD, &pipeline.info);
    return game_make_pipeline(g, &pipeline);
}

static void make_pipelines(void) {
    pipelines.subject = make_capture(DFX_VK_CAPTURE_SUBJECT, "depth.vert.glsl", NULL);
    pipelines.crowd = make_capture(DFX_VK_CAPTURE_CROWD, "crowd.vert.glsl", "crowd.frag.glsl");
    pipelines.actor = make_capture(DFX_VK_CAPTURE_ACTOR, "depth.vert.glsl", NULL);

    headless_pipeline pipeline;
    game_describe_pipeline(g, &pipeline, "mesh.vert.glsl", "lit.frag.glsl");
    pipelines.lit = game_make_pipeline(g, &pipeline);

    game_describe_pipeline(g, &pipeline, "mesh.vert.glsl", "water.frag.glsl");
    water_layout = game_make_layout(g, dfx_vk_descriptor_layout(fx));
    pipeline.info.layout = water_layout;
    pipeline.color.blendEnable = VK_TRUE;
    pipeline.tests.depthWriteEnable = VK_FALSE;
    pipelines.water = game_make_pipeline(g, &pipeline);
}

/* The hard ground is level, but for the pond's hollow and a bank all round. */
static bool make_snow(void) {
    static float heights[MAP_SIDE][MAP_SIDE];
    for (int row = 0; row < MAP_SIDE; row++) {
        for (int column = 0; column < MAP_SIDE; column++) {
            const float x = 0.2f * (float)column - 16;
            const float z = 0.2f * (float)row - 16;
            const float from_pond = hypotf(0.75f * (x - pond.center[0]), z - pond.center[2]) + 0.12f * sinf(2 * x + z);
            heights[row][column] =
                0.9f * (glm_smoothstep(0.2f, 2, from_pond) - 1) + 2.5f * glm_smoothstep(7, 14, hypotf(x, 1.2f * z));
        }
    }
    const dfx_height_map map = {.size = sizeof map,
                                .columns = MAP_SIDE,
                                .rows = MAP_SIDE,
                                .position = {-16, 0, -16},
                                .spacing = {0.2, 0.2},
                                .heights = heights[0]};
    const dfx_field_settings settings = {.size = sizeof settings, .depth = 0.14f};
    return dfx_field_create(&settings, NULL, &snow) == DFX_OK && dfx_field_set_height_map(snow, &map) == DFX_OK &&
           dfx_vk_create_ground(fx, snow, NULL, &ground) == DFX_OK;
}

static void press_snow(void) {
    dfx_field_advance(snow, g->time_step);
    dfx_actor hero = {.size = sizeof hero, .id = 1};
    glm_vec3_copy(g->hero_min, hero.min);
    glm_vec3_copy(g->hero_max, hero.max);
    dfx_capture_camera below = {.size = sizeof below};
    if (dfx_vk_begin_actor(ground, g->commands, &hero, &below)) {
        game_draw_hero_from(g, pipelines.actor, below.view, below.projection);
        dfx_vk_end_actor(ground);
    }
    dfx_vk_update_ground(ground, g->commands, &(dfx_ground_view){.size = sizeof(dfx_ground_view)});
}

static void draw_solids(const dfx_vk_frame *frame) {
    const dfx_ground_look look = {.size = sizeof look, .area = {-16, -16, 16, 16}, .light = sunlight};
    const dfx_vk_pass pass = {.size = sizeof pass, .render_pass = g->render_pass};
    dfx_vk_prepare_ground(ground, g->commands, &look);
    game_begin_pass(g);
    game_draw_hero(g, pipelines.lit);
    game_draw_boxes(g, pipelines.lit, &wall, 1);
    game_draw_boxes(g, pipelines.lit, crates, CRATES);
    game_draw_boxes(g, pipelines.lit, gold, GOLD);
    dfx_vk_draw_ground(ground, g->commands, &pass, frame, NULL, NULL);
    vkCmdEndRenderPass(g->commands);
}

static void draw_pond(const dfx_vk_frame *frame) {
    dfx_overlap foam = {.size = sizeof foam};
    dfx_overlap_set_preset(&foam, DFX_OVERLAP_WATER);
    foam.distance = 0.25f;
    foam.clarity = 0.6f;
    foam.pattern_size = 0.25f;
    foam.time = g->time;
    dfx_vk_snapshot_depth(fx, g->commands, frame);
    game_begin_pass(g);
    dfx_vk_bind_overlap(fx, g->commands, water_layout, WATERS_SET, &foam);
    game_draw_boxes(g, pipelines.water, &pond, 1);
    vkCmdEndRenderPass(g->commands);
}

static void draw_hero(void *user, uint32_t index) {
    (void)index;
    game_draw_hero(user, pipelines.subject);
}

static void draw_gold(void *user, uint32_t index) {
    (void)index;
    game_draw_boxes(user, pipelines.crowd, gold, GOLD);
}

static void draw_highlights(const dfx_vk_frame *frame) {
    const dfx_style hero_style = {.size = sizeof hero_style, .fill_color = {0.02f, 0.6f, 1, 1}};
    const dfx_style gold_style = {.size = sizeof gold_style,
                                  .outline_color = {1, 0.2f, 0, 1},
                                  .hidden_outline_color = {1, 0.8f, 0.1f, 1},
                                  .outline_width = 3,
                                  .glow_width = 6};
    dfx_mark hero = {.size = sizeof hero, .style = &hero_style};
    glm_vec3_copy(g->hero_min, hero.min);
    glm_vec3_copy(g->hero_max, hero.max);
    dfx_mark pieces[GOLD];
    for (int i = 0; i < GOLD; i++) {
        game_box piece = gold[i];
        pieces[i] = (dfx_mark){.size = sizeof(dfx_mark), .style = &gold_style};
        glm_vec3_subs(piece.center, piece.size[0] / 2, pieces[i].min);
        glm_vec3_adds(piece.center, piece.size[0] / 2, pieces[i].max);
    }
    const dfx_crowd crowd = {.size = sizeof crowd, .count = GOLD, .members = pieces};
    const dfx_highlights all = {.size = sizeof all,
                                .subject_count = 1,
                                .subjects = &hero,
                                .draw_subject = draw_hero,
                                .crowd_count = 1,
                                .crowds = &crowd,
                                .draw_crowd = draw_gold,
                                .user = g};
    dfx_vk_highlight(fx, g->commands, frame, &all);
}

int main(int count, char **arguments) {
    g = game_open(count, arguments);
    glm_vec3_copy((vec3){0, 5.4f, 9.8f}, g->camera);
    glm_vec3_copy((vec3){0, 0.2f, 0.8f}, g->target);
    const dfx_vk_desc desc = headless_vk_describe(&g->vk, GAME_FRAMES_IN_FLIGHT);
    if (dfx_vk_create(&desc, &fx) != DFX_OK || !make_snow()) {
        return 1;
    }
    make_pipelines();
    while (game_next_frame(g)) {
        /* One description of the frame serves every effect. */
        dfx_vk_frame frame = {.size = sizeof frame,
                              .viewport = {0, 0, g->width, g->height},
                              .scene_depth = g->depth.image,
                              .target = g->color.image};
        memcpy(frame.view, g->view, sizeof frame.view);
        memcpy(frame.projection, g->projection, sizeof frame.projection);
        dfx_vk_next_frame(fx, g->commands);
        press_snow();
        if (g->is_shown) {
            draw_solids(&frame);
            draw_pond(&frame);
            draw_highlights(&frame);
        }
    }
    dfx_vk_destroy_ground(ground);
    dfx_field_destroy(snow);
    dfx_vk_destroy(fx);
    return game_close(g);
}
