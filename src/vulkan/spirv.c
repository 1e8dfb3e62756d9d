#include "vulkan/spirv.h"

#include <string.h>

#include "dfx_spirv.h"

/* From the SPIR-V specification. An instruction's first word has its length above its opcode. */
enum { BOUND_WORD = 3, HEADER_WORDS = 5, LENGTH_SHIFT = 16, OPCODE_MASK = 0xFFFF };
enum {
    OP_NAME = 5,
    OP_MEMBER_NAME = 6,
    OP_ENTRY_POINT = 15,
    OP_TYPE_INT = 21,
    OP_TYPE_IMAGE = 25,
    OP_TYPE_SAMPLED_IMAGE = 27,
    OP_TYPE_STRUCT = 30,
    OP_TYPE_POINTER = 32,
    OP_FUNCTION = 54,
    OP_FUNCTION_CALL = 57,
    OP_VARIABLE = 59,
    OP_LOAD = 61,
    OP_ACCESS_CHAIN = 65,
    OP_DECORATE = 71
};
enum { LOCATION = 30, BINDING = 33, DESCRIPTOR_SET = 34 };
enum { STORAGE_SAMPLER = 0, STORAGE_INPUT = 1, STORAGE_BLOCK = 2, STORAGE_OUTPUT = 3, STORAGE_PRIVATE = 6 };

/* The build's own output, so it is trusted to be well formed and to have its names. */
typedef struct code {
    const uint32_t *words;
    size_t count;
} code;

#define EACH_INSTRUCTION(at, source)                                                                                   \
    for (const uint32_t *(at) = (source).words + HEADER_WORDS; (at) < (source).words + (source).count;                 \
         (at) += *(at) >> LENGTH_SHIFT)

static uint32_t opcode(const uint32_t *instruction) {
    return *instruction & OPCODE_MASK;
}

/* The first instruction outside functions of this kind with the id as that operand, or one of zeros. */
static const uint32_t *find(code source, uint32_t kind, int operand, uint32_t id) {
    static const uint32_t none[4];
    EACH_INSTRUCTION(at, source) {
        if (opcode(at) == kind && at[operand] == id) {
            return at;
        }
        if (opcode(at) == OP_FUNCTION) {
            break;
        }
    }
    return none;
}

static const char *name_of(code source, uint32_t id) {
    return (const char *)&find(source, OP_NAME, 1, id)[2];
}

static uint32_t storage_of(code source, uint32_t variable) {
    return find(source, OP_VARIABLE, 2, variable)[3];
}

static bool is_used(code source, uint32_t variable) {
    EACH_INSTRUCTION(at, source) {
        if ((opcode(at) == OP_LOAD || opcode(at) == OP_ACCESS_CHAIN) && at[3] == variable) {
            return true;
        }
        for (uint32_t i = 4; opcode(at) == OP_FUNCTION_CALL && i < *at >> LENGTH_SHIFT; i++) {
            if (at[i] == variable) {
                return true;
            }
        }
    }
    return false;
}

static dfx_vk_binding describe(code source, uint32_t variable) {
    uint32_t type = find(source, OP_TYPE_POINTER, 1, find(source, OP_VARIABLE, 2, variable)[1])[3];
    if (storage_of(source, variable) == STORAGE_BLOCK) {
        return (dfx_vk_binding){.name = (const char *)&find(source, OP_MEMBER_NAME, 1, type)[3]};
    }
    uint32_t image = find(source, OP_TYPE_SAMPLED_IMAGE, 1, type)[2];
    const uint32_t *integer = find(source, OP_TYPE_INT, 1, find(source, OP_TYPE_IMAGE, 1, image)[2]);
    dfx_vk_texel texel = !*integer ? DFX_VK_TEXEL_FLOAT : integer[3] ? DFX_VK_TEXEL_INT : DFX_VK_TEXEL_UINT;
    return (dfx_vk_binding){name_of(source, variable), texel};
}

/* False: the set is full. What is never read goes past the set's end, where it needs no descriptor. */
static bool place_binding(code source, uint32_t variable, dfx_vk_binding *bindings, uint32_t *binding) {
    if (!is_used(source, variable)) {
        *binding = DFX_VK_BINDINGS + variable;
        return true;
    }
    const dfx_vk_binding wanted = describe(source, variable);
    bool is_block = storage_of(source, variable) == STORAGE_BLOCK;
    uint32_t end = is_block ? DFX_VK_SET_BLOCKS : DFX_VK_BINDINGS;
    for (*binding = is_block ? 0 : DFX_VK_SET_BLOCKS; *binding < end; ++*binding) {
        if (!bindings[*binding].name || strcmp(bindings[*binding].name, wanted.name) == 0) {
            bindings[*binding] = wanted;
            return true;
        }
    }
    return false;
}

static bool find_varying(code source, uint32_t storage, const char *name, uint32_t *location) {
    EACH_INSTRUCTION(at, source) {
        if (opcode(at) == OP_DECORATE && at[2] == LOCATION && storage_of(source, at[1]) == storage &&
            strcmp(name_of(source, at[1]), name) == 0) {
            *location = at[3];
            return true;
        }
    }
    return false;
}

static bool is_unread_output(code vertex, code fragment, uint32_t variable) {
    uint32_t location = 0;
    return storage_of(vertex, variable) == STORAGE_OUTPUT &&
           find_varying(vertex, STORAGE_OUTPUT, name_of(vertex, variable), &location) &&
           !find_varying(fragment, STORAGE_INPUT, name_of(vertex, variable), &location);
}

static void shorten_interface(code vertex, code fragment, uint32_t *entry_point) {
    const uint32_t length = *entry_point >> LENGTH_SHIFT;
    uint32_t kept = 4 + (uint32_t)strlen((const char *)&entry_point[3]) / 4;
    for (uint32_t i = kept; i < length; i++) {
        entry_point[kept] = entry_point[i];
        kept += !is_unread_output(vertex, fragment, entry_point[i]);
    }
    *entry_point = kept << LENGTH_SHIFT | OP_ENTRY_POINT;
}

/* Copies a vertex shader, with each output that the fragment shader lacks made a plain variable: the validation layers
 * would warn the game of it. Every type of pointer to an output, but for gl_PerVertex, gains a private twin whose id is
 * `bound` higher. */
static size_t copy_without_unread_outputs(code vertex, code fragment, uint32_t *copy) {
    const uint32_t bound = vertex.words[BOUND_WORD];
    memcpy(copy, vertex.words, HEADER_WORDS * sizeof *copy);
    copy[BOUND_WORD] = 2 * bound;
    uint32_t *to = copy + HEADER_WORDS;
    EACH_INSTRUCTION(at, vertex) {
        if (opcode(at) == OP_DECORATE && is_unread_output(vertex, fragment, at[1])) {
            continue;
        }
        memcpy(to, at, (*at >> LENGTH_SHIFT) * sizeof *at);
        if (opcode(at) == OP_ENTRY_POINT) {
            shorten_interface(vertex, fragment, to);
        } else if (opcode(at) == OP_TYPE_POINTER && at[2] == STORAGE_OUTPUT &&
                   !*find(vertex, OP_TYPE_STRUCT, 1, at[3])) {
            to += *at >> LENGTH_SHIFT;
            memcpy(to, (const uint32_t[]){*at, at[1] + bound, STORAGE_PRIVATE, at[3]}, sizeof(uint32_t[4]));
        } else if (opcode(at) == OP_VARIABLE && at[3] == STORAGE_OUTPUT && is_unread_output(vertex, fragment, at[2])) {
            to[1] += bound;
            to[3] = STORAGE_PRIVATE;
        } else if (opcode(at) == OP_ACCESS_CHAIN && is_unread_output(vertex, fragment, at[3])) {
            to[1] += bound;
        }
        to += *to >> LENGTH_SHIFT;
    }
    return (size_t)(to - copy);
}

/* Returns the name of what could not be linked, or NULL. */
static const char *patch(code source, code vertex, dfx_vk_binding *bindings, uint32_t *copy) {
    EACH_INSTRUCTION(at, source) {
        if (opcode(at) != OP_DECORATE) {
            continue;
        }
        uint32_t *value = &copy[at - source.words + 3];
        bool is_linked = true;
        if (at[2] == DESCRIPTOR_SET) {
            *value = 0;
        } else if (at[2] == BINDING) {
            is_linked = place_binding(source, at[1], bindings, value);
        } else if (at[2] == LOCATION && source.words != vertex.words && storage_of(source, at[1]) == STORAGE_INPUT) {
            is_linked = find_varying(vertex, STORAGE_OUTPUT, name_of(source, at[1]), value);
        }
        if (!is_linked) {
            return name_of(source, at[1]);
        }
    }
    return NULL;
}

static dfx_result find_code(dfx_vk_device *device, const char *name, code *found) {
    for (size_t i = 0; i < sizeof dfx_spirv / sizeof *dfx_spirv; i++) {
        if (strcmp(dfx_spirv[i].name, name) == 0) {
            *found = (code){dfx_spirv[i].words, dfx_spirv[i].bytes / sizeof(uint32_t)};
            return DFX_OK;
        }
    }
    return DFX_FAIL(device->services, DFX_ERROR_GPU, "the library was built without %s. Build it again.", name);
}

static dfx_result make_module(dfx_vk_device *device, code source, code vertex, code fragment, dfx_vk_binding *bindings,
                              VkShaderModule *module) {
    /* The patched code, then room for twice as much. */
    uint32_t *copy = dfx_allocate(device->services, 3 * source.count, sizeof *copy);
    if (!copy) {
        return DFX_ERROR_MEMORY;
    }
    memcpy(copy, source.words, source.count * sizeof *copy);
    const char *unlinked = patch(source, vertex, bindings, copy);
    code linked = {copy, source.count};
    if (source.words == vertex.words) {
        linked = (code){copy + source.count, copy_without_unread_outputs(linked, fragment, copy + source.count)};
    }
    const VkShaderModuleCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = linked.count * sizeof *copy,
                                           .pCode = linked.words};
    dfx_result result =
        unlinked ? DFX_FAIL(device->services, DFX_ERROR_GPU,
                            "\"%s\" in one of the library's shaders cannot be linked. Please report this.", unlinked)
                 : DFX_VK_CREATE(device, ShaderModule, &info, module);
    dfx_release(device->services, copy);
    return result;
}

dfx_result dfx_vk_link(dfx_vk_device *device, const dfx_shader *shader, VkShaderModule modules[2],
                       dfx_vk_binding bindings[DFX_VK_BINDINGS]) {
    code vertex;
    code fragment;
    memset(bindings, 0, DFX_VK_BINDINGS * sizeof *bindings);
    modules[0] = modules[1] = VK_NULL_HANDLE;
    DFX_TRY(find_code(device, shader->vertex, &vertex));
    DFX_TRY(find_code(device, shader->fragment, &fragment));
    DFX_TRY(make_module(device, vertex, vertex, fragment, bindings, &modules[0]));
    return make_module(device, fragment, vertex, fragment, bindings, &modules[1]);
}
