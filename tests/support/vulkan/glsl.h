/* Turns a test's OpenGL shaders into SPIR-V, with plain glslangValidator -V. Only the test's own declarations change,
 * so the library's includes are compiled as a game would compile them. */
#ifndef TESTS_VULKAN_GLSL_H
#define TESTS_VULKAN_GLSL_H

#include <headless_vulkan.h>

enum { GLSL_NAMES = 24, GLSL_BLOCK_BYTES = 512 };

typedef struct glsl_name {
    char type[16], name[48];
    int place; /* a uniform's offset, or a location */
} glsl_name;

typedef struct glsl_names {
    glsl_name all[GLSL_NAMES];
    int count;
} glsl_names;

/* The uniforms are one block, at binding 0 of set 0. */
typedef struct glsl_program {
    char *defines, *texts[2];
    glsl_names uniforms, varyings;
} glsl_program;

typedef enum glsl_stage { GLSL_VERTEX, GLSL_FRAGMENT, GLSL_FRAGMENT_WITHOUT_COLOR, GLSL_STAGES } glsl_stage;

glsl_program glsl_parse(const char *defines, const char *vertex, const char *fragment);
void glsl_release(glsl_program *program);
/* NULL if there is none. */
const glsl_name *glsl_find(const glsl_names *names, const char *name);

/* Results are kept in the folder $DFX_TEST_SPIRV, or one of the build's, under a hash of their source. */
VkShaderModule glsl_compile(const headless_vk *vk, const glsl_program *program, glsl_stage stage);

#endif
