/* Records plans into the command buffer of the call that is running. */
#ifndef DFX_VULKAN_RUNNER_H
#define DFX_VULKAN_RUNNER_H

#include "plan/view.h"
#include "vulkan/inputs.h"
#include "vulkan/rendering.h"
#include "vulkan/transfer.h"

enum { DFX_VK_GAMES_IMAGES = 2 };

typedef struct dfx_vk_runner {
    dfx_backend backend; /* first, so that one pointer stands for both */
    dfx_vk_device device;
    dfx_vk_texture *textures;
    dfx_vk_read *reads;
    dfx_vk_inputs inputs;
    dfx_vk_rendering rendering;
    dfx_vk_pipelines pipelines;

    dfx_vk_texture *games[DFX_VK_GAMES_IMAGES]; /* that the running call may use; each may be NULL */
    /* Not NULL while a plan is to be drawn inside this pass of the game's. It holds only draws to the game's target. */
    const dfx_vk_pass *games_pass;
    bool flips_y;          /* for its draws that follow the game */
    float depth_range[2];  /* likewise */
    dfx_clipping clipping; /* for the running call's draws to the game's target */
} dfx_vk_runner;

/* Takes zeroed memory, and cleans up if it fails. */
dfx_result dfx_vk_runner_open(dfx_vk_runner *runner, dfx_services *services, const dfx_vk_desc *desc);
/* Destroys what no frame needs any more, or with `all` everything. */
void dfx_vk_runner_sweep(dfx_vk_runner *runner, bool all);
/* Records the barriers that bring all images to rest. */
void dfx_vk_runner_rest(dfx_vk_runner *runner);

/* For draws that follow the game. */
void dfx_vk_runner_follow(dfx_vk_runner *runner, const dfx_view *view);

/* The pass of the game's captures. */
dfx_result dfx_vk_runner_describe_capture(dfx_vk_runner *runner, bool is_crowd, dfx_vk_pass *pass);

/* Builds the pipeline that copies this scene depth. */
dfx_result dfx_vk_runner_compile_copy(dfx_vk_runner *runner, const dfx_image *scene_depth);

/* Binds a pipeline and its inputs, and sets the viewport and the scissor, for draws that the caller records. */
dfx_result dfx_vk_runner_bind(dfx_vk_runner *runner, const dfx_draw *draw, const dfx_vk_recipe *recipe);

#endif
