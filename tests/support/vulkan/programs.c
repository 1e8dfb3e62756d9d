/* The stage's own shaders, pipelines and draws on Vulkan. */
#include "support/vulkan/glsl.h"
#include "support/vulkan/pipeline_store.h"
#include "support/vulkan/state.h"

enum { MOST_PROGRAMS = 32, MOST_DRAWS = 1 << 15, LIBRARYS_SET = 1 };

typedef enum feed { FEED_NOTHING, FEED_OVERLAP, FEED_GROUND, FEED_CUTOUTS } feed;

typedef struct program {
    GLuint name; /* 0: this place is free */
    glsl_program source;
    VkShaderModule modules[GLSL_STAGES];
    char uniforms[GLSL_BLOCK_BYTES];
    feed feed;
    dfx_overlap overlap;
    uint32_t view;
} program;

static struct {
    program programs[MOST_PROGRAMS];
    GLuint last_name;
    headless_buffer uniforms; /* a block for each draw */
    uint32_t draws;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool pool;
    VkDescriptorSet set;
} all;

void stage_programs_set_up(void) {
    VkDevice device = stage_device.device;
    const VkDescriptorType type = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
    const VkDescriptorSetLayoutCreateInfo layout = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1,
        .pBindings = &(VkDescriptorSetLayoutBinding){0, type, 1, VK_SHADER_STAGE_ALL_GRAPHICS}};
    const VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1,
                                             .poolSizeCount = 1, .pPoolSizes = &(VkDescriptorPoolSize){type, 1}};
    headless_vk_check(vkCreateDescriptorSetLayout(device, &layout, NULL, &all.set_layout));
    headless_vk_check(vkCreateDescriptorPool(device, &pool, NULL, &all.pool));
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, all.pool, 1,
                                             &all.set_layout};
    headless_vk_check(vkAllocateDescriptorSets(device, &set, &all.set));
    all.uniforms = headless_vk_buffer(&stage_device, NULL, (size_t)MOST_DRAWS * GLSL_BLOCK_BYTES);
    const VkWriteDescriptorSet write = {
        VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = all.set, .descriptorCount = 1, .descriptorType = type,
        .pBufferInfo = &(VkDescriptorBufferInfo){all.uniforms.buffer, 0, GLSL_BLOCK_BYTES}};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
}

void stage_programs_tear_down(void) {
    for (int i = 0; i < MOST_PROGRAMS; i++) {
        stage_delete_program(all.programs[i].name);
    }
    headless_vk_destroy_buffer(&stage_device, &all.uniforms);
    vkDestroyDescriptorPool(stage_device.device, all.pool, NULL);
    vkDestroyDescriptorSetLayout(stage_device.device, all.set_layout, NULL);
}

void stage_programs_open(stage *s) {
    const VkDescriptorSetLayout sets[] = {all.set_layout, dfx_vk_descriptor_layout(s->vulkan->fx)};
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 2,
                                               .pSetLayouts = sets};
    headless_vk_check(vkCreatePipelineLayout(stage_device.device, &layout, NULL, &s->vulkan->layout));
}

void stage_programs_close(stage *s) {
    store_keep_layout(s->vulkan->layout);
}

static program *program_named(GLuint name) {
    program *found = all.programs;
    while (found->name != name) {
        assert_true(++found < all.programs + MOST_PROGRAMS);
    }
    return found;
}

GLuint stage_program(const char *defines, const char *vertex, const char *fragment) {
    *program_named(0) = (program){++all.last_name, glsl_parse(defines, vertex, fragment)};
    return all.last_name;
}

void stage_delete_program(GLuint name) {
    program *deleted = program_named(name);
    for (int i = 0; i < GLSL_STAGES; i++) {
        vkDestroyShaderModule(stage_device.device, deleted->modules[i], NULL);
    }
    glsl_release(&deleted->source);
    *deleted = (program){0};
}

void stage_feed_program(const stage *s, const dfx_overlap *overlap) {
    program *fed = program_named(s->program);
    fed->feed = overlap ? FEED_OVERLAP : FEED_GROUND;
    fed->overlap = overlap ? *overlap : fed->overlap;
}

void stage_feed_cutouts(const stage *s, uint32_t view) {
    program *fed = program_named(s->program);
    fed->feed = FEED_CUTOUTS;
    fed->view = view;
}

static void set_uniform(const stage *s, const char *name, const void *values, int count) {
    program *used = program_named(s->program);
    const glsl_name *uniform = glsl_find(&used->source.uniforms, name);
    if (uniform) {
        memcpy(used->uniforms + uniform->place, values, (size_t)count * 4);
    }
}

/* A ground's cameras come ready for Vulkan. */
void stage_set_floats(stage *s, const char *name, const float *values, int count) {
    float matrix[16];
    if (count == 16 && s->vulkan->output != TO_ACTOR && (strstr(name, "clip") || strstr(name, "projection"))) {
        stage_convert_clip(s, memcpy(matrix, values, sizeof matrix));
        values = matrix;
    }
    set_uniform(s, name, values, count);
}

void stage_set_ints(stage *s, const char *name, const int *values, int count) {
    set_uniform(s, name, values, count);
}

static VkShaderModule module_of(program *used, glsl_stage which) {
    used->modules[which] =
        used->modules[which] ? used->modules[which] : glsl_compile(&stage_device, &used->source, which);
    return used->modules[which];
}

static void build_pipeline(const stage *s, stage_pipeline *built) {
    const vulkan_stage *v = s->vulkan;
    program *used = program_named(built->key.program);
    bool has_color = v->output == TO_SCENE || v->output == TO_CROWD;
    headless_pipeline plain;
    headless_vk_describe_pipeline(&plain, &v->pass, v->layout, module_of(used, GLSL_VERTEX),
                                  module_of(used, has_color ? GLSL_FRAGMENT : GLSL_FRAGMENT_WITHOUT_COLOR));
    plain.assembly.topology = built->key.topology == GL_TRIANGLES ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST
                                                                  : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    plain.raster.cullMode = !v->culling ? 0 : v->culling == GL_BACK ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_FRONT_BIT;
    plain.raster.frontFace = s->desc.y_axis == DFX_VK_Y_BOTTOM_FIRST ? VK_FRONT_FACE_CLOCKWISE : plain.raster.frontFace;
    plain.tests.depthTestEnable = v->depth_test != GL_NONE;
    plain.tests.depthCompareOp = v->depth_test ? v->depth_test - GL_NEVER : 0; /* the two APIs list them in one order */
    plain.tests.depthWriteEnable = !built->key.blended;
    plain.color.blendEnable = built->key.blended;
    VkPipelineDepthStencilStateCreateInfo tests;
    if (v->output != TO_SCENE) {
        static const dfx_vk_capture captures[] = {[TO_SUBJECT] = DFX_VK_CAPTURE_SUBJECT,
                                                  [TO_CROWD] = DFX_VK_CAPTURE_CROWD,
                                                  [TO_ACTOR] = DFX_VK_CAPTURE_ACTOR};
        assert_ok(dfx_vk_fill_pipeline(v->fx, captures[v->output], s->frame.depth_mode, &plain.info));
        tests = *plain.info.pDepthStencilState;
        tests.depthWriteEnable = !built->key.blended;
        plain.info.pDepthStencilState = &tests;
    }
    built->handle = store_pipeline(stage_device.device, &plain.info);
}

static VkPipeline find_pipeline(const stage *s, GLenum topology, bool blended) {
    vulkan_stage *v = s->vulkan;
    stage_pipeline wanted = {{s->program, v->output, topology, v->depth_test, v->culling, blended}};
    for (int i = 0; i < v->pipeline_count; i++) {
        if (memcmp(&v->pipelines[i].key, &wanted.key, sizeof wanted.key) == 0) {
            return v->pipelines[i].handle;
        }
    }
    assert_true(v->pipeline_count < STAGE_PIPELINES);
    build_pipeline(s, &wanted);
    v->pipelines[v->pipeline_count++] = wanted;
    return wanted.handle;
}

void stage_draw_vertices(stage *s, GLenum topology, int vertices, int instances, bool blended) {
    vulkan_stage *v = s->vulkan;
    const program *used = program_named(s->program);
    if (v->output == TO_SCENE) {
        stage_set_in_pass(s, true);
        stage_aim(s);
    }
    /* A ring, which no test comes near to filling between two waits. */
    const uint32_t offset = all.draws++ % MOST_DRAWS * GLSL_BLOCK_BYTES;
    memcpy((char *)all.uniforms.bytes + offset, used->uniforms, GLSL_BLOCK_BYTES);
    vkCmdBindPipeline(v->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, find_pipeline(s, topology, blended));
    vkCmdBindDescriptorSets(v->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, v->layout, 0, 1, &all.set, 1, &offset);
    if (used->feed == FEED_OVERLAP) {
        dfx_vk_bind_overlap(v->fx, v->commands, v->layout, LIBRARYS_SET, &used->overlap);
    } else if (used->feed == FEED_CUTOUTS) {
        dfx_vk_bind_cutouts(v->fx, v->commands, v->layout, LIBRARYS_SET, used->view);
    } else if (used->feed == FEED_GROUND) {
        assert_ok(dfx_vk_bind_ground(v->ground, v->commands, v->layout, LIBRARYS_SET));
    }
    vkCmdDraw(v->commands, vertices, instances, 0, 0);
}
