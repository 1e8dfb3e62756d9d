/* The game that the Vulkan examples add depthfx to: a device, two frames in flight, a camera, a hero who walks, and
 * boxes. It opens no window: it plays three seconds and saves a PNG.
 *
 *     vulkan_highlight [--validate] PICTURE.png */
#ifndef EXAMPLES_VULKAN_GAME_H
#define EXAMPLES_VULKAN_GAME_H

#include <headless_vulkan.h>

enum { GAME_FRAMES_IN_FLIGHT = 2 };

typedef struct game {
    headless_vk vk;
    VkCommandBuffer commands;    /* of this frame */
    headless_image color, depth; /* sRGB and floats; attachments between passes */
    VkRenderPass render_pass;
    int width, height;
    float time, time_step;
    float camera[3], target[3];     /* yours to move */
    float view[16], projection[16]; /* of this frame, with Y down and depth from 0 to 1 */
    float hero[3], heading;         /* where it stands, and radians from +Z towards +X */
    float hero_min[3], hero_max[3]; /* a box round it */
    bool is_shown;                  /* false on the way to the picture: the frame need not be drawn */
} game;

typedef struct game_box {
    float center[3], size[3], color[3];
} game_box;

/* Exits if there is no Vulkan 1.1. */
game *game_open(int count, char **arguments);
/* Submits the last frame, waits for the one before it, and begins the next. False: time to stop; the GPU is idle. */
bool game_next_frame(game *g);
/* The exit status. */
int game_close(game *g);

/* Begins the scene's render pass, which the first of a frame clears. */
void game_begin_pass(const game *g);

/* Set 0 is the game's own. `second_set` may be VK_NULL_HANDLE. This and pipelines last until the game closes. */
VkPipelineLayout game_make_layout(const game *g, VkDescriptorSetLayout second_set);
/* An opaque one for the scene's pass, from files of examples/vulkan/shaders. `fragment` may be NULL. */
void game_describe_pipeline(const game *g, headless_pipeline *pipeline, const char *vertex, const char *fragment);
VkPipeline game_make_pipeline(const game *g, const headless_pipeline *pipeline);

void game_draw_hero(const game *g, VkPipeline pipeline);
void game_draw_hero_from(const game *g, VkPipeline pipeline, const float view[16], const float projection[16]);
/* Up to twelve, as the instances of one draw, all in the colour of the first. */
void game_draw_boxes(const game *g, VkPipeline pipeline, const game_box *boxes, uint32_t count);

/* For game.c. */
void game_load(const game *g);
void game_unload(const game *g);

#endif
