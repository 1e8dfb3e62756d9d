/* Builds programs from the embedded shader files, in the context's dialect, and gives programs their inputs. */
#ifndef DFX_GL_PROGRAM_H
#define DFX_GL_PROGRAM_H

#include "gl/device.h"

typedef struct dfx_program {
    dfx_shader shader;
    uint32_t name;
    int blocks[DFX_MAX_BLOCKS], pass; /* locations */
    bool has_units;                   /* its samplers have been given theirs */
} dfx_program;

/* All zero: empty. */
typedef struct dfx_programs {
    dfx_program *items;
    size_t count, capacity;
} dfx_programs;

/* Builds it the first time, and changes no state. The pointer lasts until the next call. */
dfx_result dfx_program_find(dfx_device *device, dfx_programs *programs, dfx_shader shader, const dfx_bindings *bindings,
                            dfx_program **program);
/* Puts it in use, with the blocks' values. Input i is read from `first_unit` + i, which is the same every time. */
void dfx_program_use(const dfx_device *device, dfx_program *program, const dfx_bindings *bindings, int first_unit);
void dfx_programs_release(dfx_device *device, dfx_programs *programs);

/* Leaves the inputs' textures bound from `first_unit` on, for the game's next draws. */
void dfx_lend_inputs(dfx_device *device, const dfx_bindings *bindings, int first_unit);

/* Sets the inputs of a program of the game's. It is refused unless it has the first block, which comes with the public
 * `include`. */
dfx_result dfx_program_feed(dfx_device *device, uint32_t program, const char *include, const dfx_bindings *bindings,
                            int first_unit);

/* The same inputs, for the game to bind. */
dfx_result dfx_describe_inputs(dfx_device *device, const dfx_bindings *bindings, dfx_gl_shader_inputs *inputs);

#endif
