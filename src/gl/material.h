/* Overlap's ready material, between dfx_gl_begin_surface and dfx_gl_end_surface. */
#ifndef DFX_GL_MATERIAL_H
#define DFX_GL_MATERIAL_H

#include "gl/state.h"

/* What is compiled into a program. */
typedef struct dfx_ready_material_variant {
    uint32_t normal_attribute, uv_attribute, color_attribute; /* 0: not read */
    uint32_t look, lit, srgb, log_depth;
} dfx_ready_material_variant;

typedef struct dfx_ready_material_program {
    dfx_ready_material_variant variant;
    uint32_t name;
} dfx_ready_material_program;

typedef struct dfx_ready_material {
    dfx_ready_material_program *programs; /* built when first needed */
    size_t count, capacity;
    dfx_blended_state games;
} dfx_ready_material;

void dfx_ready_material_release(dfx_device *device, dfx_ready_material *material);

#endif
