/* Wraps the game's draws in captures, and brings them back to the field in order, without waiting. */
#ifndef DFX_GROUND_CAPTURES_H
#define DFX_GROUND_CAPTURES_H

#include "ground/shot.h"
#include "plan/backend.h"

enum { DFX_MOMENTS = 8 };

typedef enum dfx_open_kind { DFX_OPEN_ACTOR, DFX_OPEN_BASE, DFX_OPEN_ACTORS } dfx_open_kind;

typedef struct dfx_sheet_read {
    dfx_readback readback;
    int32_t width;
    size_t start; /* among the moment's depths */
} dfx_sheet_read;

/* All that was captured between two updates. */
typedef struct dfx_moment {
    dfx_shot *shots;
    size_t shot_count, shot_capacity;
    dfx_sheet_read *sheets;
    size_t sheet_count, sheet_capacity;
    size_t depth_count;
} dfx_moment;

typedef struct dfx_captures {
    dfx_backend *backend;
    dfx_field *field;
    dfx_conventions conventions;
    dfx_image depth[DFX_SIDES], packed;
    dfx_atlas atlas;
    size_t first_unsent;       /* the open moment's first shot that is still in the atlas */
    dfx_rect shown[DFX_SIDES]; /* the parts of `depth` that were last sent, for the debug view */
    dfx_moment moments[DFX_MOMENTS];
    uint32_t oldest, in_flight; /* the moment after those in flight is open */
    bool is_open, base_may_follow;
    dfx_open_kind open_kind;
    /* Working memory for pressing a moment. */
    dfx_ranked *order;
    uint16_t *depths;
    float *heights;
    dfx_limbs limbs;
    size_t order_capacity, depth_capacity, height_capacity;
    uint64_t pressed, passes, read_bytes;
} dfx_captures;

bool dfx_captures_are_reversed(const dfx_captures *captures);

/* DFX_NOT_READY: there is nothing to draw. */
dfx_result dfx_captures_begin_actor(dfx_captures *captures, const dfx_actor *actor, dfx_capture_camera *camera);
dfx_result dfx_captures_begin_base(dfx_captures *captures, dfx_capture_camera *camera);
void dfx_captures_end(dfx_captures *captures);

/* Closes the open moment, if it has shots, and starts reading it. That runs the plan, with all that was listed before.
 */
dfx_result dfx_captures_send(dfx_captures *captures);

/* Presses the moments that have come back. */
dfx_result dfx_captures_collect(dfx_captures *captures, bool wait);

/* What crowds share with lone actors: the image that is read back, working memory or NULL, and the press. */
dfx_result dfx_captures_make_packed(dfx_captures *captures);
dfx_ranked *dfx_captures_order(dfx_captures *captures, size_t count);
uint16_t *dfx_captures_depths(dfx_captures *captures, size_t count);
dfx_result dfx_captures_press(dfx_captures *captures, const dfx_shot *shot, const dfx_sheet sheets[DFX_SIDES]);

void dfx_captures_release(dfx_captures *captures);

#endif
