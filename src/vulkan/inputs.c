#include "vulkan/inputs.h"

#include <string.h>

static dfx_result make_sampler(dfx_vk_device *device, VkFilter filter, VkSampler *sampler) {
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = filter,
                                      .minFilter = filter,
                                      .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};
    return DFX_VK_CREATE(device, Sampler, &info, sampler);
}

dfx_result dfx_vk_inputs_open(dfx_vk_device *device, dfx_vk_inputs *inputs, dfx_vk_texture **textures) {
    static const dfx_format formats[] = {[DFX_VK_TEXEL_FLOAT] = DFX_FORMAT_RGBA8,
                                         [DFX_VK_TEXEL_UINT] = DFX_FORMAT_R32UI,
                                         [DFX_VK_TEXEL_INT] = DFX_FORMAT_RGBA16I};
    for (int texel = 0; texel < DFX_VK_TEXELS; texel++) {
        inputs->blanks[texel].desc = (dfx_image_desc){.format = formats[texel], .width = 1, .height = 1};
        DFX_TRY(dfx_vk_texture_make(device, textures, &inputs->blanks[texel]));
    }
    DFX_TRY(make_sampler(device, VK_FILTER_NEAREST, &inputs->nearest));
    return make_sampler(device, VK_FILTER_LINEAR, &inputs->linear);
}

void dfx_vk_inputs_start(dfx_vk_device *device, dfx_vk_inputs *inputs) {
    for (int texel = 0; texel < DFX_VK_TEXELS; texel++) {
        dfx_vk_texture *blank = inputs->blanks[texel].object;
        if (blank->use == DFX_VK_USE_NONE) {
            dfx_vk_texture_use_alone(device, blank, DFX_VK_USE_UPLOAD);
            device->vk.CmdClearColorImage(device->commands, blank->image.image, dfx_vk_texture_layout(blank),
                                          &(VkClearColorValue){{0}}, 1,
                                          &(VkImageSubresourceRange){blank->aspects, 0, 1, 0, 1});
        }
    }
}

void dfx_vk_inputs_sweep(dfx_vk_device *device, dfx_vk_inputs *inputs, bool all) {
    dfx_vk_scratch_sweep(device, &inputs->scratch, all);
    if (all) {
        DFX_VK_DESTROY(device, Sampler, inputs->nearest);
        DFX_VK_DESTROY(device, Sampler, inputs->linear);
    }
}

static VkDescriptorImageInfo describe_image(const dfx_vk_inputs *inputs, const dfx_image *image, dfx_vk_texel texel) {
    const dfx_vk_texture *texture = image ? image->object : NULL;
    if (!texture || texture->use == DFX_VK_USE_NONE) {
        image = &inputs->blanks[texel];
        texture = image->object;
    }
    VkSampler sampler = image->desc.filter == DFX_FILTER_GAMES    ? texture->sampler
                        : image->desc.filter == DFX_FILTER_LINEAR ? inputs->linear
                                                                  : inputs->nearest;
    return (VkDescriptorImageInfo){sampler, texture->image.view, dfx_vk_texture_layout(texture)};
}

static const dfx_image *image_named(const dfx_bindings *bindings, const char *name) {
    for (int i = 0; name && i < DFX_MAX_INPUTS && bindings->inputs[i].name; i++) {
        if (strcmp(bindings->inputs[i].name, name) == 0) {
            return bindings->inputs[i].image;
        }
    }
    return NULL;
}

/* One that a draw leaves out is zeros, as on OpenGL, for code that its options switch off. */
static dfx_block block_named(const dfx_bindings *bindings, const char *name) {
    static const float zeros[4];
    for (int i = 0; name && i < DFX_MAX_BLOCKS && bindings->blocks[i].name; i++) {
        if (strcmp(bindings->blocks[i].name, name) == 0 && bindings->blocks[i].vectors > 0) {
            return bindings->blocks[i];
        }
    }
    return (dfx_block){name, zeros, 1};
}

static size_t bytes_of(dfx_block block) {
    return (size_t)block.vectors * sizeof(float[4]);
}

static VkWriteDescriptorSet write_of(VkDescriptorSet set, uint32_t binding, const VkDescriptorBufferInfo *buffer,
                                     const VkDescriptorImageInfo *image) {
    return (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                  .dstSet = set,
                                  .dstBinding = binding,
                                  .descriptorCount = 1,
                                  .descriptorType = buffer ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                           : VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                  .pImageInfo = image,
                                  .pBufferInfo = buffer};
}

dfx_result dfx_vk_inputs_make_set(dfx_vk_device *device, dfx_vk_inputs *inputs, VkDescriptorSetLayout layout,
                                  const dfx_vk_pipeline *pipeline, const dfx_bindings *bindings, VkDescriptorSet *set) {
    VkDescriptorBufferInfo buffers[DFX_VK_SET_BLOCKS];
    VkDescriptorImageInfo images[DFX_VK_BINDINGS];
    VkWriteDescriptorSet writes[DFX_VK_BINDINGS];
    DFX_TRY(dfx_vk_scratch_set(device, &inputs->scratch, layout, set));
    /* Those that the shaders lack are written too: Mesa 22's software driver reads every descriptor of a set. */
    for (uint32_t i = 0; i < DFX_VK_SET_BLOCKS; i++) {
        const char *name = pipeline->bindings[i].name;
        if (name || i == 0) {
            const dfx_block block = block_named(bindings, name);
            DFX_TRY(dfx_vk_scratch_write(device, &inputs->scratch, block.values, bytes_of(block), &buffers[i], NULL));
        }
        writes[i] = write_of(*set, i, &buffers[name ? i : 0], NULL);
    }
    for (uint32_t i = DFX_VK_SET_BLOCKS; i < DFX_VK_BINDINGS; i++) {
        const dfx_vk_binding *binding = &pipeline->bindings[i];
        images[i] = describe_image(inputs, image_named(bindings, binding->name), binding->texel);
        writes[i] = write_of(*set, i, NULL, &images[i]);
    }
    device->vk.UpdateDescriptorSets(device->handle, DFX_VK_BINDINGS, writes, 0, NULL);
    return DFX_OK;
}

dfx_result dfx_vk_inputs_describe(dfx_vk_device *device, dfx_vk_inputs *inputs, const dfx_bindings *bindings,
                                  dfx_vk_shader_inputs *described) {
    const dfx_block block = bindings->blocks[0];
    *described = (dfx_vk_shader_inputs){.byte_count = (uint32_t)bytes_of(block)};
    for (int i = 0; i < DFX_VK_SHADER_TEXTURES; i++) {
        described->images[i] = describe_image(inputs, bindings->inputs[i].image, DFX_VK_TEXEL_FLOAT);
    }
    return dfx_vk_scratch_write(device, &inputs->scratch, block.values, bytes_of(block), &described->buffer,
                                &described->bytes);
}

dfx_result dfx_vk_inputs_make_games_set(dfx_vk_device *device, dfx_vk_inputs *inputs, VkDescriptorSetLayout layout,
                                        const dfx_bindings *bindings, VkDescriptorSet *set) {
    dfx_vk_shader_inputs described;
    DFX_TRY(dfx_vk_inputs_describe(device, inputs, bindings, &described));
    DFX_TRY(dfx_vk_scratch_set(device, &inputs->scratch, layout, set));
    VkWriteDescriptorSet writes[1 + DFX_VK_SHADER_TEXTURES] = {write_of(*set, 0, &described.buffer, NULL)};
    for (uint32_t i = 0; i < DFX_VK_SHADER_TEXTURES; i++) {
        writes[1 + i] = write_of(*set, 1 + i, NULL, &described.images[i]);
    }
    device->vk.UpdateDescriptorSets(device->handle, 1 + DFX_VK_SHADER_TEXTURES, writes, 0, NULL);
    return DFX_OK;
}
