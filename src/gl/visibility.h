/* Brings each frame's pixel counts back from the GPU, and keeps them by id. */
#ifndef DFX_GL_VISIBILITY_H
#define DFX_GL_VISIBILITY_H

#include "gl/readback.h"
#include "highlight/measurements.h"

/* Large, so it is allocated when a game first gives a subject an id. */
typedef struct dfx_visibility_queue dfx_visibility_queue;

/* Makes *queue if it is NULL. */
dfx_result dfx_visibility_ensure(dfx_device *device, dfx_visibility_queue **queue);
void dfx_visibility_release(dfx_device *device, dfx_visibility_queue *queue);

/* The frame's `index`th measured subject has this id. */
void dfx_visibility_expect(dfx_visibility_queue *queue, int32_t index, uint32_t id);
/* `frame` gives the sequence and number here and below. */
void dfx_visibility_off_screen(dfx_visibility_queue *queue, dfx_measurement frame, uint32_t id);

/* Starts reading the counts of `subjects`; with every readback busy the frame goes unmeasured rather than waiting.
 * Stands between dfx_state_enter and dfx_state_leave. */
dfx_result dfx_visibility_send(dfx_device *device, dfx_visibility_queue *queue, const dfx_texture *counts,
                               int32_t subjects, dfx_measurement frame);

/* Takes a NULL queue. */
dfx_result dfx_visibility_collect(dfx_device *device, dfx_visibility_queue *queue, bool wait);

#endif
