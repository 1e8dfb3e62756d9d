/* Keeps draws to the game's framebuffer to its first draw buffer, and inside the frame's clipping. */
#ifndef DFX_GL_TARGET_H
#define DFX_GL_TARGET_H

#include "gl/state.h"
#include "gl/texture.h"

/* What dfx_target_open changed. */
typedef struct dfx_target_state {
    uint32_t draw_buffers[DFX_MOST_DRAW_BUFFERS];
    int buffer_count; /* up to the last that is in use; 0 where GL was not asked */
    bool masks_buffers, scissors, stencils;
    bool scissor_test;
    int scissor_box[4];
    dfx_stencil_state stencil;
} dfx_target_state;

/* The framebuffer is bound for drawing, for both. `games` may be NULL: it is the state that dfx_state_enter set aside,
 * whose scissor and stencil tests count too if it was in the middle of drawing this viewport. A failure changes
 * nothing. */
dfx_result dfx_target_open(dfx_device *device, dfx_target_state *saved, const dfx_texture *target, dfx_rect viewport,
                           const dfx_state *games);
void dfx_target_close(dfx_device *device, const dfx_target_state *saved);

/* For a draw with one of the library's ready materials. `switches` are the game's that are on. */
void dfx_target_advise_on_planes(dfx_device *device, const dfx_texture *target, uint32_t switches);
void dfx_target_advise_on_buffers(dfx_device *device, const dfx_target_state *opened);

#endif
