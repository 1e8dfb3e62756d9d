/* Turns slots into passes. docs/architecture.md walks through them. */
#ifndef DFX_HIGHLIGHT_PASSES_H
#define DFX_HIGHLIGHT_PASSES_H

#include "core/camera.h"
#include "core/pass.h"
#include "highlight/slots.h"

/* The first DFX_SAMPLED_IMAGES are bound to the units of the same numbers. */
typedef enum dfx_image {
    DFX_IMAGE_SCENE_DEPTH, /* the game's */
    DFX_IMAGE_SLOTS,
    DFX_IMAGE_ATLAS,
    DFX_IMAGE_BLOCKERS,
    DFX_IMAGE_CLASSES,
    DFX_IMAGE_WORDS,
    DFX_IMAGE_ROWS,
    DFX_IMAGE_GUIDE,
    DFX_IMAGE_LAYER,
    DFX_IMAGE_DEBUG,
    DFX_IMAGE_LAYER_DEPTH,
    DFX_IMAGE_COUNTS,
    DFX_IMAGE_MASKS,
    DFX_IMAGE_TARGET, /* the game's */
    DFX_IMAGE_COUNT
} dfx_image;

enum {
    DFX_SAMPLED_IMAGES = DFX_IMAGE_DEBUG + 1,
    DFX_HIGHLIGHT_SHADERS = 15,
    DFX_VIEW_VECTORS = 6,
    DFX_MAX_PASSES = 16,
    DFX_COUNTS_PER_SUBJECT = 8, /* texels of DFX_IMAGE_COUNTS, each (covered, hidden, 0, 0), for the CPU to add up */
    DFX_COUNTS_IN_ROW = 256
};

extern const dfx_shader_desc dfx_highlight_shaders[DFX_HIGHLIGHT_SHADERS];
extern const char *const dfx_highlight_samplers[DFX_SAMPLED_IMAGES];

/* shaders/highlight/constants.glsl has the first four. */
enum {
    DFX_OPTION_SRGB = 1,
    DFX_OPTION_OFFSET_DEPTH = 2,
    DFX_OPTION_BLOCKERS = 4,
    DFX_OPTION_LOG_DEPTH = 8,
    DFX_OPTION_MASKS = 16,
    DFX_OPTION_DEBUG_VIEW = 32,
    DFX_OPTION_DIRECT = 64, /* a pass to the target may sample scene depth */
    DFX_SHADER_VARIANTS = DFX_OPTION_MASKS
};

typedef struct dfx_pass_list {
    dfx_pass passes[DFX_MAX_PASSES];
    int count;
    uint32_t images; /* a bit for each that the passes need */
} dfx_pass_list;

/* The passes that empty the atlas; with `last`, also those that finish the frame. May mark slots as alone. */
void dfx_highlight_plan(dfx_pass_list *list, dfx_slots *slots, uint32_t options, bool last);

dfx_image_desc dfx_highlight_image(const dfx_slots *slots, dfx_image image);

/* The uniforms that all passes of a frame share. */
void dfx_highlight_view_constants(const dfx_camera *camera, float constants[DFX_VIEW_VECTORS][4]);

#endif
