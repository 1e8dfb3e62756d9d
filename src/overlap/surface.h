/* Overlap's ready material: the program and the inputs that a back end gives to the game's own draws. They blend
 * premultiplied colour, and test depth without writing it. */
#ifndef DFX_OVERLAP_SURFACE_H
#define DFX_OVERLAP_SURFACE_H

#include "overlap/snapshot.h"

/* The fields are those of dfx_gl_surface. */
typedef struct dfx_surface_desc {
    float model[16];
    uint32_t normal_attribute, uv_attribute, color_attribute;
    const dfx_image *texture; /* may be NULL */
    dfx_light light;
} dfx_surface_desc;

/* `bindings` points into it. */
typedef struct dfx_surface {
    dfx_shader shader; /* shaders/overlap/options.glsl lays out its options */
    dfx_bindings bindings;
    /* The columns of mesh to clip, then of the matrix that turns normals into the world's, then the clip planes. */
    float shape[7 + DFX_MAX_CLIP_PLANES][4];
    float light[3][4]; /* the direction towards it, its colour, and the ambient colour */
} dfx_surface;

/* Checks what the game gave, and fills in `surface`. */
dfx_result dfx_surface_describe(dfx_backend *backend, dfx_snapshot *snapshot, const dfx_overlap *overlap,
                                dfx_surface_desc desc, dfx_surface *surface);

#endif
