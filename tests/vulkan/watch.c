#include "vulkan/watch.h"

#include "support/vulkan/pipeline_store.h"
#include "support/vulkan/state.h"

vulkan_watch watch;

#define REAL(name) ((PFN_vk##name)real_loader()(device, "vk" #name))

static PFN_vkGetDeviceProcAddr real_loader(void) {
    return (PFN_vkGetDeviceProcAddr)store_loader(stage_device.instance, "vkGetDeviceProcAddr");
}

static bool fails(void) {
    watch.calls++;
    return watch.fail_at &&
           (watch.calls == watch.fail_at || (watch.calls > watch.fail_at && watch.failure == VK_ERROR_DEVICE_LOST));
}

/* They go no further: the store's objects outlive the instance. */
static void check_callbacks(const VkAllocationCallbacks *given) {
    watch.wrong_callbacks +=
        given && watch.callbacks ? given->pUserData != watch.callbacks->pUserData : given != watch.callbacks;
}

static VkResult count_made(VkResult result, const VkAllocationCallbacks *callbacks) {
    check_callbacks(callbacks);
    watch.made += result == VK_SUCCESS;
    watch.live += result == VK_SUCCESS;
    return result;
}

/* A call that fails may leave anything in its result. */
#define CREATE(name, info_type, kind)                                                                                  \
    static VKAPI_ATTR VkResult VKAPI_CALL name(VkDevice device, const info_type *info,                                 \
                                               const VkAllocationCallbacks *callbacks, Vk##kind *made) {               \
        memset(made, 0xA5, sizeof(Vk##kind));                                                                          \
        watch.memories += info->sType == VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO;                                       \
        return count_made(fails() ? watch.failure : REAL(name)(device, info, NULL, made), callbacks);                  \
    }

#define DESTROY(name, kind)                                                                                            \
    static VKAPI_ATTR void VKAPI_CALL name(VkDevice device, Vk##kind object, const VkAllocationCallbacks *callbacks) { \
        if (object) {                                                                                                  \
            check_callbacks(callbacks);                                                                                \
            watch.live--;                                                                                              \
            REAL(name)(device, object, NULL);                                                                          \
        }                                                                                                              \
    }

#define BIND(name, kind)                                                                                               \
    static VKAPI_ATTR VkResult VKAPI_CALL name(VkDevice device, Vk##kind object, VkDeviceMemory memory,                \
                                               VkDeviceSize offset) {                                                  \
        return fails() ? watch.failure : REAL(name)(device, object, memory, offset);                                   \
    }

#define MEMORY_KINDS(X) X(Buffer) X(Image) X(ImageView) X(Sampler) X(Framebuffer)
#define PIPELINE_KINDS(X) X(DescriptorPool) X(DescriptorSetLayout) X(PipelineLayout) X(RenderPass) X(ShaderModule)
#define KINDS(X) MEMORY_KINDS(X) PIPELINE_KINDS(X)
#define PAIR(kind) CREATE(Create##kind, Vk##kind##CreateInfo, kind) DESTROY(Destroy##kind, kind)

KINDS(PAIR)
CREATE(AllocateMemory, VkMemoryAllocateInfo, DeviceMemory)
DESTROY(FreeMemory, DeviceMemory)
DESTROY(DestroyPipeline, Pipeline)
BIND(BindBufferMemory, Buffer)
BIND(BindImageMemory, Image)

static VKAPI_ATTR VkResult VKAPI_CALL CreateGraphicsPipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                                              const VkGraphicsPipelineCreateInfo *info,
                                                              const VkAllocationCallbacks *callbacks,
                                                              VkPipeline *made) {
    assert_int_equal(count, 1);
    *made = VK_NULL_HANDLE;
    watch.pipelines++;
    watch.wrong_caches += cache != watch.cache;
    return count_made(fails() ? watch.failure : REAL(CreateGraphicsPipelines)(device, cache, 1, info, NULL, made),
                      callbacks);
}

static VKAPI_ATTR VkResult VKAPI_CALL MapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                                                VkDeviceSize size, VkMemoryMapFlags flags, void **mapped) {
    return fails() ? watch.failure : REAL(MapMemory)(device, memory, offset, size, flags, mapped);
}

static VKAPI_ATTR VkResult VKAPI_CALL AllocateDescriptorSets(VkDevice device, const VkDescriptorSetAllocateInfo *info,
                                                             VkDescriptorSet *sets) {
    return fails() ? watch.failure : REAL(AllocateDescriptorSets)(device, info, sets);
}

#define ROW(name) {"vk" #name, (PFN_vkVoidFunction)(name)},
#define ROWS(kind) ROW(Create##kind) ROW(Destroy##kind)
#define MEMORY_CALLS(X) X(AllocateMemory) X(FreeMemory) X(MapMemory) X(BindBufferMemory) X(BindImageMemory)
#define OTHERS(X) MEMORY_CALLS(X) X(CreateGraphicsPipelines) X(DestroyPipeline) X(AllocateDescriptorSets)

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_loader(VkDevice device, const char *name) {
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } watched[] = {KINDS(ROWS) OTHERS(ROW)};
    if (watch.withheld && strncmp(name, watch.withheld, strlen(watch.withheld)) == 0) {
        return NULL;
    }
    for (int i = 0; i < COUNT_OF(watched); i++) {
        if (strcmp(name, watched[i].name) == 0) {
            return watched[i].function;
        }
    }
    if (strncmp(name, "vkCreate", 8) == 0 || strncmp(name, "vkAllocate", 10) == 0) {
        fail_msg("%s is not watched", name);
    }
    watch.waits_and_submits += strstr(name, "Wait") || strstr(name, "Queue");
    return real_loader()(device, name);
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL loader(VkInstance instance, const char *name) {
    return strcmp(name, "vkGetDeviceProcAddr") == 0 ? (PFN_vkVoidFunction)device_loader : store_loader(instance, name);
}

void watch_desc(dfx_vk_desc *desc) {
    desc->loader = loader;
    desc->pipeline_cache = watch.cache;
    desc->callbacks = watch.callbacks;
}

int watch_set_up(void **state) {
    (void)state;
    watch = (vulkan_watch){0};
    stage_adjust_desc = watch_desc;
    return 0;
}
