/* All that effects know of a graphics API. A back end starts its own state with a dfx_backend, and fills in `calls`. */
#ifndef DFX_PLAN_BACKEND_H
#define DFX_PLAN_BACKEND_H

#include "core/layer.h"
#include "core/services.h"
#include "plan/plan.h"

typedef struct dfx_backend dfx_backend;

/* Each reports its own errors. */
typedef struct dfx_backend_calls {
    const char *prefix; /* of its public functions, for messages: "dfx_gl" */
    /* Sets image->object for image->desc, with undefined contents. */
    dfx_result (*make_image)(dfx_backend *backend, dfx_image *image);
    /* The GPU may still be using these two. */
    void (*release_image)(dfx_backend *backend, dfx_image *image);
    void (*release_readback)(dfx_backend *backend, dfx_readback *readback);
    /* Builds the program of a draw, if it has not yet. Images need not be made, but have their formats. */
    dfx_result (*compile)(dfx_backend *backend, const dfx_draw *draw);
    /* Every draw has been compiled. */
    dfx_result (*run)(dfx_backend *backend, const dfx_plan *plan);
    /* A capture of one aim and no `draw`, for a game that draws between a begin and an end. */
    dfx_result (*open_capture)(dfx_backend *backend, const dfx_capture_pass *capture);
    void (*close_capture)(dfx_backend *backend);
    /* Of a pending read: DFX_OK with the pixels copied, or DFX_NOT_READY. After anything but the latter it is idle. */
    dfx_result (*collect)(dfx_backend *backend, dfx_readback *readback, bool wait, void *pixels);
} dfx_backend_calls;

struct dfx_backend {
    const dfx_backend_calls *calls;
    dfx_services *services;
    int32_t max_image_size;
    uint64_t bytes;    /* held on the GPU; the back end counts them */
    dfx_layer *layers; /* of its grounds */

    dfx_plan plan;
    dfx_result plan_result; /* of listing it */
    dfx_command spare;      /* stands in for a command that there was no memory for */
    uint32_t passes;        /* draws and copies so far */
    bool is_running;        /* so a call comes from inside one of the game's draw functions */
    bool is_capturing;      /* the game's draws are being sent to an image of the library's */
    bool is_blending;       /* they are being given overlap's ready material */
};

/* A zeroed command at the end of the plan, valid until the next. A lack of memory fails dfx_plan_run. */
dfx_command *dfx_plan_add(dfx_backend *backend, dfx_command_kind kind);
/* These two empty the plan. Nothing is run unless all of it could be listed and compiled. */
dfx_result dfx_plan_run(dfx_backend *backend);
dfx_result dfx_plan_compile(dfx_backend *backend);
void dfx_plan_discard(dfx_backend *backend);
void dfx_plan_release(dfx_backend *backend);

/* Before a call lists anything. */
dfx_result dfx_require_no_run(dfx_backend *backend);
/* Before a begin. Each puts back at its end what it saved, so no two may be open at once. */
dfx_result dfx_require_closed(dfx_backend *backend);

dfx_result dfx_capture_open(dfx_backend *backend, const dfx_capture_pass *capture);
void dfx_capture_close(dfx_backend *backend);

bool dfx_image_is(const dfx_image *image, dfx_image_desc desc);
/* Does nothing if it already is so. Otherwise its contents are undefined afterwards. */
dfx_result dfx_image_ensure(dfx_backend *backend, dfx_image *image, dfx_image_desc desc);
/* The same, for one that holds `region` and is no smaller than before. */
dfx_result dfx_image_grow(dfx_backend *backend, dfx_image *image, dfx_format format, dfx_rect region);
/* These two take one that was never made. */
void dfx_image_release(dfx_backend *backend, dfx_image *image);
void dfx_readback_release(dfx_backend *backend, dfx_readback *readback);

#endif
