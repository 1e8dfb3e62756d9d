/* What stands behind a dfx_vk, and how its public calls begin. */
#ifndef DFX_VULKAN_INSTANCE_H
#define DFX_VULKAN_INSTANCE_H

#include "cutout/cutter.h"
#include "highlight/highlighter.h"
#include "overlap/snapshot.h"
#include "vulkan/runner.h"
#include "vulkan/view.h"

struct dfx_vk {
    dfx_services services;
    dfx_vk_runner runner;
    dfx_highlighter highlighter;
    dfx_cutter cutter;
    dfx_snapshot snapshot;
    uint64_t snapshot_frame;
    dfx_vk_view_objects snapshotted, objects; /* the latter of any other call */
};

/* Names the call for messages. It refuses a NULL instance. */
dfx_result dfx_vk_enter(dfx_vk *fx, const char *call);
/* Then, for a call that needs memory of this frame. */
dfx_result dfx_vk_require_frame(dfx_vk *fx);
/* Or for one that records commands of the library's own, with the images of these objects, which may be NULL. */
dfx_result dfx_vk_record_into(dfx_vk *fx, VkCommandBuffer commands, dfx_vk_view_objects *objects);

/* These two hand the bindings of a public include to the game. */
dfx_result dfx_vk_bind_for_game(dfx_vk *fx, VkCommandBuffer commands, VkPipelineLayout layout, uint32_t set,
                                const dfx_bindings *bindings);
dfx_result dfx_vk_describe_for_game(dfx_vk *fx, const dfx_bindings *bindings, dfx_vk_shader_inputs *inputs);

#endif
