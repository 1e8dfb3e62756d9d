#include "device.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#define DEFINE(name) PFN_##name name;
BENCH_VK_FUNCTIONS(DEFINE)

headless_vk vk;
VkCommandBuffer vk_commands;

static struct {
    VkQueryPool queries;
    bench_step warm_up;
} timer;

static PFN_vkVoidFunction exported(void *library, const char *name) {
    void *address = dlsym(library, name);
    PFN_vkVoidFunction function;
    memcpy(&function, &address, sizeof address);
    return function;
}

/* The driver's own function, where it has one, saves the loader's jump: the library calls that too. */
static PFN_vkVoidFunction direct(const char *name, PFN_vkVoidFunction loaders) {
    PFN_vkVoidFunction drivers = strncmp(name, "vkCmd", 5) == 0 ? vkGetDeviceProcAddr(vk.device, name) : NULL;
    return drivers ? drivers : loaders;
}

void vk_open(bench *run) {
    if (vk.device) {
        return;
    }
    /* Never closed: drivers leave threads and exit handlers behind. */
    void *library = dlopen("libvulkan.so.1", RTLD_NOW);
    bench_require(library, "libvulkan.so.1 could not be loaded. Install Vulkan's loader (on Debian: libvulkan1).");
#define LOAD(name) name = (PFN_##name)exported(library, #name);
    BENCH_VK_FUNCTIONS(LOAD)
    const char *why = headless_vk_open(&vk, run->validates);
    bench_require(!why, why);
    bench_require(vk.has_dynamic_rendering, "the baselines need Vulkan 1.3.");
#define LOAD_DIRECT(name) name = (PFN_##name)direct(#name, (PFN_vkVoidFunction)(name));
    BENCH_VK_FUNCTIONS(LOAD_DIRECT)
    run->software = vk.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    fprintf(stderr, "depthfx %s on %s, Vulkan %u.%u\n", dfx_version(), vk.properties.deviceName,
            VK_API_VERSION_MAJOR(vk.properties.apiVersion), VK_API_VERSION_MINOR(vk.properties.apiVersion));
    const VkQueryPoolCreateInfo pair = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, .queryType = VK_QUERY_TYPE_TIMESTAMP, .queryCount = 2};
    headless_vk_check(vkCreateQueryPool(vk.device, &pair, NULL, &timer.queries));
}

void vk_close(void) {
    if (vk.device) {
        vkDestroyQueryPool(vk.device, timer.queries, NULL);
        headless_vk_close(&vk);
        bench_require(vk.messages == 0, "the validation layers found a fault.");
    }
}

/* One command buffer serves every frame and keeps its memory, as a game's do. */
static void begin_commands(void) {
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    if (vk_commands) {
        headless_vk_check(vkBeginCommandBuffer(vk_commands, &begin));
    } else {
        vk_commands = headless_vk_begin(&vk);
    }
}

static void wait_for_all_before(void) {
    const VkMemoryBarrier all = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                 .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                 .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(vk_commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 1,
                         &all, 0, NULL, 0, NULL);
}

static void finish_commands(void) {
    const VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &vk_commands};
    wait_for_all_before();
    headless_vk_check(vkEndCommandBuffer(vk_commands));
    headless_vk_check(vkQueueSubmit(vk.queue, 1, &submit, VK_NULL_HANDLE));
    headless_vk_check(vkQueueWaitIdle(vk.queue));
}

void vk_run(bench_step step, void *user) {
    begin_commands();
    step(user);
    finish_commands();
}

static double record(bench_step step, void *user) {
    const double start = bench_now_ms();
    step(user);
    return bench_now_ms() - start;
}

/* The CPU's time is that of recording: the game submits its command buffer in any case. */
static bench_time time_on_gpu(bench_step step, void *user, double busy_ms) {
    (void)busy_ms; /* nothing runs until all is recorded */
    begin_commands();
    vkCmdResetQueryPool(vk_commands, timer.queries, 0, 2);
    timer.warm_up(NULL);
    wait_for_all_before();
    vkCmdWriteTimestamp(vk_commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer.queries, 0);
    const double cpu_ms = record(step, user);
    vkCmdWriteTimestamp(vk_commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, timer.queries, 1);
    finish_commands();
    uint64_t ticks[2];
    headless_vk_check(vkGetQueryPoolResults(vk.device, timer.queries, 0, 2, sizeof ticks, ticks, sizeof *ticks,
                                            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT));
    return (bench_time){(double)(ticks[1] - ticks[0]) * vk.properties.limits.timestampPeriod / 1e6, cpu_ms};
}

static bench_time time_in_software(bench_step step, void *user, double busy_ms) {
    (void)busy_ms;
    const double start = bench_now_ms();
    begin_commands();
    const double cpu_ms = record(step, user);
    finish_commands();
    return (bench_time){bench_now_ms() - start, cpu_ms};
}

bench_time vk_time(bench *run, bench_step warm_up, bench_step step, void *user) {
    timer.warm_up = warm_up;
    return bench_time_frames(run, run->software ? time_in_software : time_on_gpu, step, user);
}

static VkDeviceMemory allocate_on_gpu(const VkMemoryRequirements *needs) {
    VkPhysicalDeviceMemoryProperties heaps;
    vkGetPhysicalDeviceMemoryProperties(vk.physical_device, &heaps);
    VkMemoryAllocateInfo request = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs->size};
    for (uint32_t type = heaps.memoryTypeCount; type-- > 0;) {
        if (needs->memoryTypeBits >> type & 1 &&
            heaps.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) {
            request.memoryTypeIndex = type;
        }
    }
    VkDeviceMemory memory = VK_NULL_HANDLE;
    headless_vk_check(vkAllocateMemory(vk.device, &request, NULL, &memory));
    return memory;
}

headless_buffer vk_static_buffer(const void *bytes, size_t size) {
    const VkBufferCreateInfo desc = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = size,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                                              VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT};
    headless_buffer made = {0};
    VkMemoryRequirements needs;
    headless_vk_check(vkCreateBuffer(vk.device, &desc, NULL, &made.buffer));
    vkGetBufferMemoryRequirements(vk.device, made.buffer, &needs);
    made.memory = allocate_on_gpu(&needs);
    headless_vk_check(vkBindBufferMemory(vk.device, made.buffer, made.memory, 0));
    headless_buffer staged = headless_vk_buffer(&vk, bytes, size);
    begin_commands();
    vkCmdCopyBuffer(vk_commands, staged.buffer, made.buffer, 1, &(VkBufferCopy){.size = size});
    finish_commands();
    headless_vk_destroy_buffer(&vk, &staged);
    return made;
}
