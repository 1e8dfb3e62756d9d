#include "support/vulkan/pipeline_store.h"

#include "support/testing.h"

#include <headless_vulkan.h>

enum { MOST_NOTES = 1 << 14, MOST_KEPT = 1 << 12 };

static struct {
    struct {
        const void *handle;
        uint64_t hash;
    } notes[MOST_NOTES]; /* a ring; a handle that the driver gives out again is found at its newest */
    struct {
        uint64_t hash;
        VkPipeline handle;
    } pipelines[MOST_KEPT];
    VkPipelineLayout layouts[MOST_KEPT]; /* a pipeline may need its own for as long as it lasts */
    uint32_t note_count, pipeline_count, layout_count;
    int requests;
} store;

uint64_t store_hash(uint64_t hash, const void *bytes, size_t size) {
    hash = hash ? hash : 0xCBF29CE484222325u;
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3u;
    }
    return hash;
}

#define HASH_ARRAY(items, count) (hash = store_hash(hash, items, (count) * sizeof *(items)))
#define HASH_FIELDS(from, first, last)                                                                                 \
    (hash =                                                                                                            \
         store_hash(hash, &(from)->first, (size_t)((const char *)(&(from)->last + 1) - (const char *)&(from)->first)))

static void note_hash(const void *handle, uint64_t hash) {
    const uint32_t place = store.note_count++ % MOST_NOTES;
    store.notes[place].handle = handle;
    store.notes[place].hash = hash;
}

void store_note(const void *handle, const void *bytes, size_t size) {
    note_hash(handle, store_hash(0, bytes, size));
}

static const uint64_t *noted(const void *handle) {
    for (uint32_t age = 1; age <= MOST_NOTES; age++) {
        if (store.notes[(store.note_count - age) % MOST_NOTES].handle == handle) {
            return &store.notes[(store.note_count - age) % MOST_NOTES].hash;
        }
    }
    fail_msg("the store was not told of a module or a render pass");
    return NULL;
}

static uint64_t hash_of_pass(uint64_t hash, const VkGraphicsPipelineCreateInfo *info) {
    const VkPipelineRenderingCreateInfo *rendering = info->pNext;
    if (info->renderPass) {
        HASH_ARRAY(noted(info->renderPass), 1);
        return HASH_ARRAY(&info->subpass, 1);
    }
    HASH_ARRAY(rendering->pColorAttachmentFormats, rendering->colorAttachmentCount);
    return HASH_FIELDS(rendering, depthAttachmentFormat, stencilAttachmentFormat);
}

static uint64_t hash_of(const VkGraphicsPipelineCreateInfo *info) {
    uint64_t hash = hash_of_pass(0, info);
    for (const VkPipelineShaderStageCreateInfo *it = info->pStages; it < info->pStages + info->stageCount; it++) {
        HASH_ARRAY(noted(it->module), 1);
        if (it->pSpecializationInfo) {
            hash = store_hash(hash, it->pSpecializationInfo->pData, it->pSpecializationInfo->dataSize);
        }
    }
    const VkPipelineVertexInputStateCreateInfo *mesh = info->pVertexInputState;
    HASH_ARRAY(mesh->pVertexBindingDescriptions, mesh->vertexBindingDescriptionCount);
    HASH_ARRAY(mesh->pVertexAttributeDescriptions, mesh->vertexAttributeDescriptionCount);
    HASH_FIELDS(info->pInputAssemblyState, topology, primitiveRestartEnable);
    HASH_FIELDS(info->pRasterizationState, depthClampEnable, lineWidth);
    HASH_FIELDS(info->pMultisampleState, rasterizationSamples, minSampleShading);
    HASH_FIELDS(info->pDepthStencilState, depthTestEnable, maxDepthBounds);
    HASH_ARRAY(info->pColorBlendState->pAttachments, info->pColorBlendState->attachmentCount);
    return HASH_ARRAY(info->pDynamicState->pDynamicStates, info->pDynamicState->dynamicStateCount);
}

VkPipeline store_pipeline(VkDevice device, const VkGraphicsPipelineCreateInfo *info) {
    const uint64_t hash = hash_of(info);
    uint32_t place = 0;
    while (place < store.pipeline_count && store.pipelines[place].hash != hash) {
        place++;
    }
    if (place == store.pipeline_count) {
        assert_true(store.pipeline_count++ < MOST_KEPT);
        store.pipelines[place].hash = hash;
        headless_vk_check(vkCreateGraphicsPipelines(device, NULL, 1, info, NULL, &store.pipelines[place].handle));
    }
    return store.pipelines[place].handle;
}

int store_count_requests(void) {
    return store.requests;
}

void store_empty(VkDevice device) {
    while (store.pipeline_count > 0) {
        vkDestroyPipeline(device, store.pipelines[--store.pipeline_count].handle, NULL);
    }
    while (store.layout_count > 0) {
        vkDestroyPipelineLayout(device, store.layouts[--store.layout_count], NULL);
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL create_module(VkDevice device, const VkShaderModuleCreateInfo *info,
                                                    const VkAllocationCallbacks *callbacks, VkShaderModule *made) {
    VkResult result = vkCreateShaderModule(device, info, callbacks, made);
    store_note(*made, info->pCode, info->codeSize);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pass(VkDevice device, const VkRenderPassCreateInfo *info,
                                                  const VkAllocationCallbacks *callbacks, VkRenderPass *made) {
    VkResult result = vkCreateRenderPass(device, info, callbacks, made);
    store_note(*made, info->pAttachments, info->attachmentCount * sizeof *info->pAttachments);
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL create_pipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                                       const VkGraphicsPipelineCreateInfo *infos,
                                                       const VkAllocationCallbacks *callbacks, VkPipeline *made) {
    (void)cache;
    (void)callbacks;
    for (uint32_t i = 0; i < count; i++) {
        store.requests++;
        made[i] = store_pipeline(device, &infos[i]);
    }
    return VK_SUCCESS;
}

static VKAPI_ATTR void VKAPI_CALL keep_pipeline(VkDevice device, VkPipeline pipeline,
                                                const VkAllocationCallbacks *callbacks) {
    (void)device;
    (void)pipeline;
    (void)callbacks;
}

void store_keep_layout(VkPipelineLayout layout) {
    assert_true(store.layout_count < MOST_KEPT);
    store.layouts[store.layout_count++] = layout;
}

static VKAPI_ATTR void VKAPI_CALL keep_layout(VkDevice device, VkPipelineLayout layout,
                                              const VkAllocationCallbacks *callbacks) {
    (void)device;
    (void)callbacks;
    store_keep_layout(layout);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_loader(VkDevice device, const char *name) {
    return strcmp(name, "vkCreateShaderModule") == 0        ? (PFN_vkVoidFunction)create_module
           : strcmp(name, "vkCreateRenderPass") == 0        ? (PFN_vkVoidFunction)create_pass
           : strcmp(name, "vkCreateGraphicsPipelines") == 0 ? (PFN_vkVoidFunction)create_pipelines
           : strcmp(name, "vkDestroyPipeline") == 0         ? (PFN_vkVoidFunction)keep_pipeline
           : strcmp(name, "vkDestroyPipelineLayout") == 0   ? (PFN_vkVoidFunction)keep_layout
                                                            : vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL store_loader(VkInstance instance, const char *name) {
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)device_loader
                                                    : vkGetInstanceProcAddr(instance, name);
}
