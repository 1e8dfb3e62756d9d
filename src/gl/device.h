/* The game's OpenGL context: its functions, its limits, and the few objects that every effect uses. */
#ifndef DFX_GL_DEVICE_H
#define DFX_GL_DEVICE_H

#include "core/services.h"
#include "gl/functions.h"

#include <depthfx/gl.h>

typedef struct dfx_device {
    dfx_gl_functions gl;
    dfx_services *services;
    bool es;
    bool restores_state; /* otherwise a steady frame must ask GL nothing */
    int version;         /* 33 for 3.3 */
    int32_t max_texture_size;
    /* After this, a draw may sample an attachment that it does not write. NULL where OpenGL lacks it. */
    void(DFX_GL_CALL *texture_barrier)(void);
    uint32_t vertex_array;    /* empty: vertex shaders work from gl_VertexID */
    uint32_t nearest_sampler; /* overrides the filter and compare mode of the game's textures */
    uint32_t probe;           /* a framebuffer that the game's textures are attached to for a moment */
    uint64_t bytes;           /* of textures and buffers */
    uint32_t passes;          /* draws and blits since the instance last reset it */
} dfx_device;

dfx_result dfx_device_init(dfx_device *device, dfx_services *services, const dfx_gl_desc *desc);
void dfx_device_release(dfx_device *device);

/* One pass: `count` quads, each a strip of four vertices, with the program and framebuffer that are bound. */
void dfx_device_draw_quads(dfx_device *device, int32_t count);

#endif
