/* Builds programs from the embedded shader files, in the context's dialect. */
#ifndef DFX_GL_PROGRAM_H
#define DFX_GL_PROGRAM_H

#include "gl/device.h"

/* `vertex` and `fragment` are paths below shaders/. The files get a #version line, highp defaults, and `defines` (may
 * be NULL) put before them. samplers[i] is given texture unit i. Leaves the program in use. */
dfx_result dfx_program_build(dfx_device *device, const char *vertex, const char *fragment, const char *defines,
                             const char *const *samplers, int sampler_count, uint32_t *program);

/* Between these two a program of the game's is in use, so that its inputs can be set. It is refused unless it has
 * `uniform`, which comes with the public `include`. */
dfx_result dfx_program_borrow(dfx_device *device, uint32_t program, const char *uniform, const char *include,
                              int *games);
void dfx_program_give_back(const dfx_device *device, uint32_t program, int games);

#endif
