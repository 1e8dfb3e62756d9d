/* The device's functions that the back end calls, without their "vk". All are Vulkan 1.0's. */
#ifndef DFX_VULKAN_FUNCTIONS_H
#define DFX_VULKAN_FUNCTIONS_H

#define DFX_VK_FUNCTIONS(X)                                                                                            \
    X(AllocateDescriptorSets)                                                                                          \
    X(AllocateMemory)                                                                                                  \
    X(BindBufferMemory)                                                                                                \
    X(BindImageMemory)                                                                                                 \
    X(CmdBeginRenderPass)                                                                                              \
    X(CmdBindDescriptorSets)                                                                                           \
    X(CmdBindPipeline)                                                                                                 \
    X(CmdClearAttachments)                                                                                             \
    X(CmdClearColorImage)                                                                                              \
    X(CmdCopyBufferToImage)                                                                                            \
    X(CmdCopyImageToBuffer)                                                                                            \
    X(CmdDraw)                                                                                                         \
    X(CmdEndRenderPass)                                                                                                \
    X(CmdPipelineBarrier)                                                                                              \
    X(CmdPushConstants)                                                                                                \
    X(CmdSetScissor)                                                                                                   \
    X(CmdSetStencilReference)                                                                                          \
    X(CmdSetViewport)                                                                                                  \
    X(CreateBuffer)                                                                                                    \
    X(CreateDescriptorPool)                                                                                            \
    X(CreateDescriptorSetLayout)                                                                                       \
    X(CreateFramebuffer)                                                                                               \
    X(CreateGraphicsPipelines)                                                                                         \
    X(CreateImage)                                                                                                     \
    X(CreateImageView)                                                                                                 \
    X(CreatePipelineLayout)                                                                                            \
    X(CreateRenderPass)                                                                                                \
    X(CreateSampler)                                                                                                   \
    X(CreateShaderModule)                                                                                              \
    X(DestroyBuffer)                                                                                                   \
    X(DestroyDescriptorPool)                                                                                           \
    X(DestroyDescriptorSetLayout)                                                                                      \
    X(DestroyFramebuffer)                                                                                              \
    X(DestroyImage)                                                                                                    \
    X(DestroyImageView)                                                                                                \
    X(DestroyPipeline)                                                                                                 \
    X(DestroyPipelineLayout)                                                                                           \
    X(DestroyRenderPass)                                                                                               \
    X(DestroySampler)                                                                                                  \
    X(DestroyShaderModule)                                                                                             \
    X(FreeMemory)                                                                                                      \
    X(GetBufferMemoryRequirements)                                                                                     \
    X(GetImageMemoryRequirements)                                                                                      \
    X(MapMemory)                                                                                                       \
    X(ResetDescriptorPool)                                                                                             \
    X(UpdateDescriptorSets)

#endif
