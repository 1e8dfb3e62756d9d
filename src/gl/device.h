/* The game's OpenGL context: its functions, its limits, and the few objects that every effect uses. */
#ifndef DFX_GL_DEVICE_H
#define DFX_GL_DEVICE_H

#include "gl/functions.h"
#include "plan/backend.h"

#include <depthfx/gl.h>

enum { DFX_MOST_DRAW_BUFFERS = 16, DFX_KNOWN_TARGETS = 32 };

/* What the game has told glClipControl. */
typedef struct dfx_clip_control {
    bool is_upper_left, is_zero_to_one;
} dfx_clip_control;

typedef struct dfx_known_clip_control {
    uint64_t key; /* of what it was asked for; 0: nothing yet */
    dfx_clip_control control;
} dfx_known_clip_control;

typedef struct dfx_device {
    dfx_backend backend;
    dfx_gl_functions gl;
    dfx_services *services;
    bool es;
    bool restores_state; /* otherwise a steady frame must ask GL nothing */
    int version;         /* 33 for 3.3 */
    int max_draw_buffers;
    bool has_passing_samples; /* EXT_multisampled_render_to_texture, whose samples last for one pass */
    /* After this, a draw may sample an attachment that it does not write. NULL where OpenGL lacks it. */
    void(DFX_GL_CALL *texture_barrier)(void);
    uint32_t vertex_array;                    /* empty: vertex shaders work from gl_VertexID */
    uint32_t nearest_sampler;                 /* overrides the filter and compare mode of the game's textures */
    uint32_t probe;                           /* a framebuffer that the game's textures are attached to for a moment */
    uint32_t made_textures, deleted_textures; /* so far */
    /* For each format that a depth buffer has seemed to have, the one that it could last be copied to; or 0. */
    dfx_format copy_formats[DFX_FORMAT_DEPTH32F_STENCIL8 + 1];
    uint32_t single_targets[DFX_KNOWN_TARGETS]; /* framebuffers with one colour attachment */
    dfx_known_clip_control target_controls[DFX_KNOWN_TARGETS], capture_control;
    bool told_of_range, told_of_planes, told_of_buffers, told_of_culling;
} dfx_device;

/* A host that always has OpenGL ES and DFX_GL_STATE_LEAVE may define DFX_GL_ONLY_ES_LEAVE, which drops the rest. */
#ifdef DFX_GL_ONLY_ES_LEAVE
enum { DFX_GL_IS_GENERAL = 0 };
#else
enum { DFX_GL_IS_GENERAL = 1 };
#endif

static inline bool dfx_is_es(const dfx_device *device) {
    return !DFX_GL_IS_GENERAL || device->es;
}

static inline bool dfx_restores_state(const dfx_device *device) {
    return DFX_GL_IS_GENERAL && device->restores_state;
}

dfx_result dfx_device_init(dfx_device *device, dfx_services *services, const dfx_gl_desc *desc);
void dfx_device_release(dfx_device *device);

/* The first step of dfx_device_init, alone in loader.c: a host that knows its context may link its own. */
dfx_result dfx_device_load(dfx_device *device, dfx_gl_loader loader);

/* Reports DFX_ERROR_GPU if the context is lost. It asks GL. */
dfx_result dfx_device_check_context(dfx_device *device);

/* Refuses one of the game's GL objects, unless the cause is that a lost context knows none. */
#define DFX_REFUSE_OBJECT(device, ...)                                                                                 \
    (dfx_device_check_context(device) == DFX_OK ? DFX_FAIL((device)->services, DFX_ERROR_ARGUMENT, __VA_ARGS__)        \
                                                : DFX_ERROR_GPU)

#endif
