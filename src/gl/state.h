/* Saves the game's GL state, sets a known one, and puts the game's back: all of it round the library's draws, and a
 * part round the game's own. */
#ifndef DFX_GL_STATE_H
#define DFX_GL_STATE_H

#include "gl/device.h"

enum { DFX_TEXTURE_UNITS = DFX_MAX_INPUTS, DFX_PIXEL_STORE_SETTINGS = 10 };

/* Where the game draws. With DFX_GL_STATE_LEAVE, it is what the library binds on its way out. */
typedef struct dfx_destination {
    uint32_t framebuffer;
    dfx_rect viewport;
    bool reversed;
    float depth_range[2]; /* both 0: 0 to 1 */
    dfx_clip_control control;
} dfx_destination;

/* The part of the state that says where draws land and how their depth is kept. */
typedef struct dfx_raster_state {
    int framebuffer;
    int viewport[4];
    int scissor_box[4];
    float depth_range[2];
    int depth_function;
    uint8_t depth_mask;
    bool scissor_test, depth_test, discard;
} dfx_raster_state;

/* Bits of dfx_state.switches. */
enum {
    DFX_SWITCH_CULLING = 1 << 0,
    DFX_SWITCH_STENCIL = 1 << 1,
    DFX_SWITCH_DEPTH_BIAS = 1 << 3,
    DFX_SWITCH_CLIP_PLANES = 0xFF << 12
};

typedef struct dfx_state {
    dfx_raster_state raster;
    uint32_t switches; /* a bit for each that is on */
    bool blend;
    int blend_settings[6];
    uint8_t color_mask[4];
    int polygon_mode[2];
    int read_framebuffer, program, vertex_array, pack_buffer, unpack_buffer, active_texture;
    int units; /* that have been saved, from 0 */
    int textures[DFX_TEXTURE_UNITS], samplers[DFX_TEXTURE_UNITS];
    int pixel_store[DFX_PIXEL_STORE_SETTINGS];
    uint32_t deleted_textures; /* the device's count, when this was saved */
} dfx_state;

/* The part of the state that a transparent surface changes. */
typedef struct dfx_blended_state {
    int program;
    float depth_range[2];
    int depth_function;
    uint8_t depth_mask;
    bool depth_test, blend;
    int blend_settings[6];
} dfx_blended_state;

/* The part of the state that a capture into a stencil or a colour image changes too. */
typedef struct dfx_stencil_state {
    int faces[2][7];
    bool test, blend;
    uint8_t color_mask[4];
} dfx_stencil_state;

/* Between these two the library may draw, upload and read back. It starts with every switch off, colour and depth
 * writes on, a depth range of 0 to 1, tightly packed pixels, no pixel buffer, the empty vertex array, and texture unit
 * 0 active. It may change those, the framebuffers, viewport, scissor, depth function, program and unit 0. Of the
 * switches, it may leave sRGB writes on. */
void dfx_state_enter(dfx_device *device, dfx_state *saved);
void dfx_state_leave(dfx_device *device, const dfx_state *saved, const dfx_destination *game);

/* DFX_BLEND_OVER takes premultiplied alpha. */
void dfx_state_blend(dfx_device *device, dfx_blend blend);
/* Units are taken in order. */
void dfx_state_bind_texture(dfx_device *device, dfx_state *saved, int unit, uint32_t texture, dfx_filter filter);
void dfx_state_viewport(const dfx_device *device, dfx_rect viewport);
void dfx_state_scissor(const dfx_device *device, dfx_rect box);

/* Between these two the game's own draws write their depth into a framebuffer. They stand outside dfx_state_enter and
 * dfx_state_leave. */
void dfx_state_begin_capture(dfx_device *device, dfx_raster_state *saved, const dfx_destination *capture,
                             dfx_rect scissor);
void dfx_state_end_capture(dfx_device *device, const dfx_raster_state *saved, const dfx_destination *game);

/* Between these two the stencil test is on, its settings may change, and colour is written without blending. A
 * framebuffer with a stencil is bound for both, since GL clamps the reference that it reports to the bits there are. */
void dfx_state_begin_stencil(dfx_device *device, dfx_stencil_state *saved, uint32_t on_pass);
void dfx_state_end_stencil(dfx_device *device, const dfx_stencil_state *saved);

/* Between these two the game's own draws blend premultiplied colour and test depth without writing it, and the library
 * may change the program. They stand outside dfx_state_enter and dfx_state_leave, as do the next two. */
void dfx_state_begin_blended(dfx_device *device, dfx_blended_state *saved, const dfx_destination *game);
void dfx_state_end_blended(dfx_device *device, const dfx_blended_state *saved);

/* Switches off those of these bits, and returns the ones to switch on again: with DFX_GL_STATE_LEAVE, none. */
uint32_t dfx_state_suspend(const dfx_device *device, uint32_t which);
void dfx_state_resume(const dfx_device *device, uint32_t which);

/* Leaves a texture on a unit, with its own filters, for the game's next draws. */
void dfx_state_lend_texture(dfx_device *device, int unit, uint32_t texture);
void dfx_state_restore_program(const dfx_device *device, int program);

#endif
