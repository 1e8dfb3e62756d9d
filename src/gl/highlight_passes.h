/* Runs the highlight passes, and owns their images and programs. */
#ifndef DFX_GL_HIGHLIGHT_PASSES_H
#define DFX_GL_HIGHLIGHT_PASSES_H

#include "gl/view.h"
#include "highlight/passes.h"

typedef struct dfx_highlight_program {
    uint32_t name;
    int view_location, pass_location;
} dfx_highlight_program;

/* All zero: nothing made yet. Images and programs are made when a pass first needs them. */
typedef struct dfx_highlight_runner {
    dfx_texture images[DFX_IMAGE_COUNT];
    dfx_highlight_program programs[DFX_HIGHLIGHT_SHADERS][DFX_SHADER_VARIANTS];
    dfx_rect atlas_drawn;      /* the part of the atlas that is not clear */
    bool atlas_reversed;       /* what it was cleared for */
    dfx_depth_copy depth_copy; /* for a view that needs one */
} dfx_highlight_runner;

/* Makes the images whose bits are set, at their present sizes. Stands outside dfx_state_enter and dfx_state_leave. */
dfx_result dfx_highlight_prepare(dfx_device *device, dfx_highlight_runner *runner, const dfx_view *view,
                                 const dfx_slots *slots, uint32_t images);

/* The part of the atlas to clear before the newest slot is drawn. Clearing all at once, before the first slot, costs
 * less than a clear for each. */
dfx_rect dfx_highlight_stale_atlas(dfx_highlight_runner *runner, const dfx_view *view, const dfx_slots *slots);

/* Draws nothing if it fails. Stands between dfx_state_enter and dfx_state_leave. */
dfx_result dfx_highlight_run(dfx_device *device, dfx_highlight_runner *runner, const dfx_view *view,
                             const dfx_slots *slots, const dfx_pass_list *list);

void dfx_highlight_runner_release(dfx_device *device, dfx_highlight_runner *runner);

#endif
