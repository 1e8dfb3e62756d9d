#include "gl/state.h"

#include <string.h>

/* Those of OpenGL ES come first, here and in pixel_store. The DFX_SWITCH bits follow this order. */
static const uint32_t switches[] = {GL_CULL_FACE,           GL_STENCIL_TEST,       GL_DITHER,
                                    GL_POLYGON_OFFSET_FILL, GL_SAMPLE_COVERAGE,    GL_SAMPLE_ALPHA_TO_COVERAGE,
                                    GL_FRAMEBUFFER_SRGB,    GL_COLOR_LOGIC_OP,     GL_DEPTH_CLAMP,
                                    GL_POLYGON_SMOOTH,      GL_SAMPLE_MASK,        GL_SAMPLE_ALPHA_TO_ONE,
                                    GL_CLIP_DISTANCE0,      GL_CLIP_DISTANCE0 + 1, GL_CLIP_DISTANCE0 + 2,
                                    GL_CLIP_DISTANCE0 + 3,  GL_CLIP_DISTANCE0 + 4, GL_CLIP_DISTANCE0 + 5,
                                    GL_CLIP_DISTANCE0 + 6,  GL_CLIP_DISTANCE0 + 7};
static const uint32_t pixel_store[DFX_PIXEL_STORE_SETTINGS] = {
    GL_PACK_ALIGNMENT,   GL_UNPACK_ALIGNMENT, GL_PACK_ROW_LENGTH,    GL_UNPACK_ROW_LENGTH, GL_PACK_SKIP_ROWS,
    GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS, GL_PACK_SWAP_BYTES,   GL_UNPACK_SWAP_BYTES};
static const uint32_t blend_settings[6] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                           GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static int switch_count(const dfx_device *device) {
    return dfx_is_es(device) ? 6 : (int)(sizeof switches / sizeof *switches);
}

static int pixel_store_count(const dfx_device *device) {
    return dfx_is_es(device) ? 8 : DFX_PIXEL_STORE_SETTINGS;
}

static void set_switch(const dfx_gl_functions *gl, uint32_t name, bool on) {
    (on ? gl->Enable : gl->Disable)(name);
}

/* Blending and colour masks are set for draw buffer 0 alone where that is possible: a query sees only that one, so
 * the others could not be put back. */
static void set_blend_switch(const dfx_device *device, bool on) {
    if (dfx_is_es(device) || (!on && !dfx_restores_state(device))) {
        set_switch(&device->gl, GL_BLEND, on);
    } else {
        (on ? device->gl.Enablei : device->gl.Disablei)(GL_BLEND, 0);
    }
}

static void save_blend_settings(const dfx_gl_functions *gl, int settings[6]) {
    for (int i = 0; i < 6; i++) {
        gl->GetIntegerv(blend_settings[i], &settings[i]);
    }
}

static bool blend_switch(const dfx_device *device) {
    return dfx_is_es(device) ? device->gl.IsEnabled(GL_BLEND) : device->gl.IsEnabledi(GL_BLEND, 0);
}

static void set_blend_settings(const dfx_gl_functions *gl, const int settings[6]) {
    const uint32_t *s = (const uint32_t *)settings;
    if (gl->BlendFuncSeparatei) {
        gl->BlendFuncSeparatei(0, s[0], s[1], s[2], s[3]);
        gl->BlendEquationSeparatei(0, s[4], s[5]);
    } else {
        gl->BlendFuncSeparate(s[0], s[1], s[2], s[3]);
        gl->BlendEquationSeparate(s[4], s[5]);
    }
}

static void set_color_mask(const dfx_device *device, const uint8_t mask[4]) {
    if (dfx_is_es(device)) {
        device->gl.ColorMask(mask[0], mask[1], mask[2], mask[3]);
    } else {
        device->gl.ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    }
}

static const dfx_state plain = {.color_mask = {1, 1, 1, 1}, .polygon_mode = {GL_FILL}, .pixel_store = {1, 1}};

/* Sets what seldom differs between the game and the library. Each call that changes nothing still costs the driver a
 * look at that state before the next draw, so with `from` known, those are left out. */
static void set_rare(const dfx_device *device, const dfx_state *from, const dfx_state *to) {
    const dfx_gl_functions *gl = &device->gl;
    for (int i = 0; i < switch_count(device); i++) {
        if (!from || ((from->switches ^ to->switches) >> i & 1)) {
            set_switch(gl, switches[i], to->switches >> i & 1);
        }
    }
    for (int i = 0; i < pixel_store_count(device); i++) {
        if (!from || from->pixel_store[i] != to->pixel_store[i]) {
            gl->PixelStorei(pixel_store[i], to->pixel_store[i]);
        }
    }
    if (!from || memcmp(from->color_mask, to->color_mask, sizeof to->color_mask) != 0) {
        set_color_mask(device, to->color_mask);
    }
    if (!dfx_is_es(device) && (!from || from->polygon_mode[0] != to->polygon_mode[0])) {
        gl->PolygonMode(GL_FRONT_AND_BACK, (uint32_t)to->polygon_mode[0]);
    }
}

static void set_depth_range(const dfx_device *device, const float range[2]) {
    if (dfx_is_es(device)) {
        device->gl.DepthRangef(range[0], range[1]);
    } else {
        device->gl.DepthRange(range[0], range[1]);
    }
}

static float far_end(const dfx_destination *destination) {
    const float *range = destination->depth_range;
    return range[0] == 0 && range[1] == 0 ? 1 : range[1];
}

static void save_raster(const dfx_gl_functions *gl, dfx_raster_state *state) {
    gl->GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &state->framebuffer);
    gl->GetIntegerv(GL_VIEWPORT, state->viewport);
    gl->GetIntegerv(GL_SCISSOR_BOX, state->scissor_box);
    gl->GetFloatv(GL_DEPTH_RANGE, state->depth_range);
    gl->GetIntegerv(GL_DEPTH_FUNC, &state->depth_function);
    gl->GetBooleanv(GL_DEPTH_WRITEMASK, &state->depth_mask);
    state->scissor_test = gl->IsEnabled(GL_SCISSOR_TEST);
    state->depth_test = gl->IsEnabled(GL_DEPTH_TEST);
    state->discard = gl->IsEnabled(GL_RASTERIZER_DISCARD);
}

static void set_raster(const dfx_device *device, const dfx_raster_state *state) {
    const dfx_gl_functions *gl = &device->gl;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, (uint32_t)state->framebuffer);
    gl->Viewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
    gl->Scissor(state->scissor_box[0], state->scissor_box[1], state->scissor_box[2], state->scissor_box[3]);
    set_depth_range(device, state->depth_range);
    gl->DepthFunc((uint32_t)state->depth_function);
    gl->DepthMask(state->depth_mask);
    set_switch(gl, GL_SCISSOR_TEST, state->scissor_test);
    set_switch(gl, GL_DEPTH_TEST, state->depth_test);
    set_switch(gl, GL_RASTERIZER_DISCARD, state->discard);
}

/* Ordinary depth-tested drawing into a destination, inside `scissor` unless that is empty. */
static void aim(const dfx_device *device, const dfx_destination *destination, dfx_rect scissor) {
    dfx_rect view = destination->viewport;
    const dfx_raster_state state = {
        .framebuffer = (int)destination->framebuffer,
        .viewport = {view.x0, view.y0, view.x1 - view.x0, view.y1 - view.y0},
        .scissor_box = {scissor.x0, scissor.y0, scissor.x1 - scissor.x0, scissor.y1 - scissor.y0},
        .depth_range = {destination->depth_range[0], far_end(destination)},
        .depth_function = destination->reversed ? GL_GEQUAL : GL_LEQUAL,
        .depth_mask = 1,
        .scissor_test = !dfx_rect_is_empty(scissor),
        .depth_test = true};
    set_raster(device, &state);
}

static void save(const dfx_device *device, dfx_state *state) {
    const dfx_gl_functions *gl = &device->gl;
    save_raster(gl, &state->raster);
    for (int i = 0; i < switch_count(device); i++) {
        state->switches |= gl->IsEnabled(switches[i]) ? 1u << i : 0;
    }
    state->blend = blend_switch(device);
    save_blend_settings(gl, state->blend_settings);
    for (int i = 0; i < pixel_store_count(device); i++) {
        gl->GetIntegerv(pixel_store[i], &state->pixel_store[i]);
    }
    gl->GetBooleanv(GL_COLOR_WRITEMASK, state->color_mask);
    if (!dfx_is_es(device)) {
        gl->GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    }
    gl->GetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &state->read_framebuffer);
    gl->GetIntegerv(GL_CURRENT_PROGRAM, &state->program);
    gl->GetIntegerv(GL_VERTEX_ARRAY_BINDING, &state->vertex_array);
    gl->GetIntegerv(GL_PIXEL_PACK_BUFFER_BINDING, &state->pack_buffer);
    gl->GetIntegerv(GL_PIXEL_UNPACK_BUFFER_BINDING, &state->unpack_buffer);
    gl->GetIntegerv(GL_ACTIVE_TEXTURE, &state->active_texture);
}

static void select_unit(const dfx_device *device, dfx_state *state, int unit) {
    device->gl.ActiveTexture(GL_TEXTURE0 + (uint32_t)unit);
    if (unit == state->units && dfx_restores_state(device)) {
        device->gl.GetIntegerv(GL_TEXTURE_BINDING_2D, &state->textures[unit]);
        device->gl.GetIntegerv(GL_SAMPLER_BINDING, &state->samplers[unit]);
        state->units++;
    }
}

static void restore(const dfx_device *device, const dfx_state *state) {
    const dfx_gl_functions *gl = &device->gl;
    set_raster(device, &state->raster);
    if (!dfx_is_es(device)) {
        gl->Disable(GL_FRAMEBUFFER_SRGB);
    }
    set_rare(device, &plain, state);
    set_blend_switch(device, state->blend);
    set_blend_settings(gl, state->blend_settings);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, (uint32_t)state->read_framebuffer);
    dfx_state_restore_program(device, state->program);
    gl->BindVertexArray((uint32_t)state->vertex_array);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, (uint32_t)state->pack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, (uint32_t)state->unpack_buffer);
    for (uint32_t unit = 0; unit < (uint32_t)state->units; unit++) {
        /* The game may have had one of the library's bound, which a resize has replaced. */
        const uint32_t texture = (uint32_t)state->textures[unit];
        bool is_gone = device->deleted_textures != state->deleted_textures && texture && !gl->IsTexture(texture);
        gl->ActiveTexture(GL_TEXTURE0 + unit);
        gl->BindTexture(GL_TEXTURE_2D, is_gone ? 0 : texture);
        gl->BindSampler(unit, (uint32_t)state->samplers[unit]);
    }
    gl->ActiveTexture((uint32_t)state->active_texture);
}

static void switch_all_off(const dfx_device *device) {
    for (int i = 0; i < switch_count(device); i++) {
        device->gl.Disable(switches[i]);
    }
    set_blend_switch(device, false);
}

void dfx_state_enter(dfx_device *device, dfx_state *saved) {
    const dfx_gl_functions *gl = &device->gl;
    *saved = (dfx_state){.deleted_textures = device->deleted_textures};
    if (dfx_restores_state(device)) {
        save(device, saved);
    }
    set_rare(device, dfx_restores_state(device) ? saved : NULL, &plain);
    set_blend_switch(device, false);
    gl->Disable(GL_SCISSOR_TEST);
    gl->Disable(GL_DEPTH_TEST);
    gl->Disable(GL_RASTERIZER_DISCARD);
    gl->DepthMask(1);
    set_depth_range(device, (const float[]){0, 1});
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    gl->BindVertexArray(device->vertex_array);
    select_unit(device, saved, 0);
}

void dfx_state_leave(dfx_device *device, const dfx_state *saved, const dfx_destination *game) {
    const dfx_gl_functions *gl = &device->gl;
    if (dfx_restores_state(device)) {
        restore(device, saved);
        return;
    }
    switch_all_off(device);
    gl->ColorMask(1, 1, 1, 1);
    aim(device, game, (dfx_rect){0});
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, game->framebuffer);
    gl->UseProgram(0);
    gl->BindVertexArray(0);
    /* A sampler left bound would override the filters of a game that has never heard of samplers. */
    for (uint32_t unit = 0; unit < DFX_TEXTURE_UNITS; unit++) {
        gl->BindSampler(unit, 0);
    }
    gl->ActiveTexture(GL_TEXTURE0);
}

void dfx_state_blend(dfx_device *device, dfx_blend blend) {
    set_blend_switch(device, blend != DFX_BLEND_OFF);
    if (blend != DFX_BLEND_OFF) {
        int equation = blend == DFX_BLEND_MAX ? GL_MAX : GL_FUNC_ADD;
        const int settings[6] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, equation, equation};
        set_blend_settings(&device->gl, settings);
    }
}

void dfx_state_bind_texture(dfx_device *device, dfx_state *saved, int unit, uint32_t texture, dfx_filter filter) {
    select_unit(device, saved, unit);
    device->gl.BindTexture(GL_TEXTURE_2D, texture);
    device->gl.BindSampler((uint32_t)unit, filter == DFX_FILTER_NEAREST ? device->nearest_sampler : 0);
}

void dfx_state_viewport(const dfx_device *device, dfx_rect viewport) {
    device->gl.Viewport(viewport.x0, viewport.y0, viewport.x1 - viewport.x0, viewport.y1 - viewport.y0);
}

void dfx_state_scissor(const dfx_device *device, dfx_rect box) {
    device->gl.Scissor(box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0);
}

void dfx_state_begin_capture(dfx_device *device, dfx_raster_state *saved, const dfx_destination *capture,
                             dfx_rect scissor) {
    if (dfx_restores_state(device)) {
        save_raster(&device->gl, saved);
    }
    aim(device, capture, scissor);
}

void dfx_state_end_capture(dfx_device *device, const dfx_raster_state *saved, const dfx_destination *game) {
    if (dfx_restores_state(device)) {
        set_raster(device, saved);
    } else {
        aim(device, game, (dfx_rect){0});
    }
}

void dfx_state_begin_stencil(dfx_device *device, dfx_stencil_state *saved, uint32_t on_pass) {
    static const uint32_t names[2][7] = {{GL_STENCIL_FUNC, GL_STENCIL_REF, GL_STENCIL_VALUE_MASK, GL_STENCIL_FAIL,
                                          GL_STENCIL_PASS_DEPTH_FAIL, GL_STENCIL_PASS_DEPTH_PASS, GL_STENCIL_WRITEMASK},
                                         {GL_STENCIL_BACK_FUNC, GL_STENCIL_BACK_REF, GL_STENCIL_BACK_VALUE_MASK,
                                          GL_STENCIL_BACK_FAIL, GL_STENCIL_BACK_PASS_DEPTH_FAIL,
                                          GL_STENCIL_BACK_PASS_DEPTH_PASS, GL_STENCIL_BACK_WRITEMASK}};
    const dfx_gl_functions *gl = &device->gl;
    *saved = (dfx_stencil_state){
        .faces = {{GL_ALWAYS, 0, -1, GL_KEEP, GL_KEEP, GL_KEEP, -1}, {GL_ALWAYS, 0, -1, GL_KEEP, GL_KEEP, GL_KEEP, -1}},
        .color_mask = {1, 1, 1, 1}};
    if (dfx_restores_state(device)) {
        for (int i = 0; i < 14; i++) {
            gl->GetIntegerv(names[i / 7][i % 7], &saved->faces[i / 7][i % 7]);
        }
        gl->GetBooleanv(GL_COLOR_WRITEMASK, saved->color_mask);
        saved->test = gl->IsEnabled(GL_STENCIL_TEST);
        saved->blend = blend_switch(device);
    }
    gl->Enable(GL_STENCIL_TEST);
    gl->StencilOpSeparate(GL_FRONT_AND_BACK, GL_KEEP, GL_KEEP, on_pass);
    gl->StencilMaskSeparate(GL_FRONT_AND_BACK, UINT8_MAX);
    set_color_mask(device, plain.color_mask);
    set_blend_switch(device, false);
}

void dfx_state_end_stencil(dfx_device *device, const dfx_stencil_state *saved) {
    const dfx_gl_functions *gl = &device->gl;
    for (int i = 0; i < 2; i++) {
        const uint32_t face = i == 0 ? GL_FRONT : GL_BACK;
        const uint32_t *s = (const uint32_t *)saved->faces[i];
        gl->StencilFuncSeparate(face, s[0], (int)s[1], s[2]);
        gl->StencilOpSeparate(face, s[3], s[4], s[5]);
        gl->StencilMaskSeparate(face, s[6]);
    }
    set_switch(gl, GL_STENCIL_TEST, saved->test);
    set_color_mask(device, saved->color_mask);
    set_blend_switch(device, saved->blend);
}

void dfx_state_begin_blended(dfx_device *device, dfx_blended_state *saved, const dfx_destination *game) {
    const dfx_gl_functions *gl = &device->gl;
    const uint32_t depth_function = game->reversed ? GL_GEQUAL : GL_LEQUAL;
    const float range[2] = {game->depth_range[0], far_end(game)};
    *saved = (dfx_blended_state){.depth_range = {range[0], range[1]},
                                 .depth_function = (int)depth_function,
                                 .depth_mask = 1,
                                 .depth_test = true};
    if (dfx_restores_state(device)) {
        gl->GetIntegerv(GL_CURRENT_PROGRAM, &saved->program);
        gl->GetFloatv(GL_DEPTH_RANGE, saved->depth_range);
        gl->GetIntegerv(GL_DEPTH_FUNC, &saved->depth_function);
        gl->GetBooleanv(GL_DEPTH_WRITEMASK, &saved->depth_mask);
        saved->depth_test = gl->IsEnabled(GL_DEPTH_TEST);
        saved->blend = blend_switch(device);
        save_blend_settings(gl, saved->blend_settings);
    }
    gl->Enable(GL_DEPTH_TEST);
    set_depth_range(device, range);
    gl->DepthFunc(depth_function);
    gl->DepthMask(0);
    dfx_state_blend(device, DFX_BLEND_OVER);
}

void dfx_state_end_blended(dfx_device *device, const dfx_blended_state *saved) {
    const dfx_gl_functions *gl = &device->gl;
    dfx_state_restore_program(device, saved->program);
    set_switch(gl, GL_DEPTH_TEST, saved->depth_test);
    set_depth_range(device, saved->depth_range);
    gl->DepthFunc((uint32_t)saved->depth_function);
    gl->DepthMask(saved->depth_mask);
    set_blend_switch(device, saved->blend);
    if (dfx_restores_state(device)) {
        set_blend_settings(gl, saved->blend_settings);
    }
}

uint32_t dfx_state_suspend(const dfx_device *device, uint32_t which) {
    uint32_t were_on = 0;
    for (int i = 0; i < switch_count(device); i++) {
        if ((which >> i & 1) && (!dfx_restores_state(device) || device->gl.IsEnabled(switches[i]))) {
            device->gl.Disable(switches[i]);
            were_on |= 1u << i;
        }
    }
    return dfx_restores_state(device) ? were_on : 0;
}

void dfx_state_resume(const dfx_device *device, uint32_t which) {
    for (int i = 0; which >> i; i++) {
        if (which >> i & 1) {
            device->gl.Enable(switches[i]);
        }
    }
}

void dfx_state_lend_texture(dfx_device *device, int unit, uint32_t texture) {
    const dfx_gl_functions *gl = &device->gl;
    int active = GL_TEXTURE0;
    if (dfx_restores_state(device)) {
        gl->GetIntegerv(GL_ACTIVE_TEXTURE, &active);
    }
    gl->ActiveTexture(GL_TEXTURE0 + (uint32_t)unit);
    gl->BindTexture(GL_TEXTURE_2D, texture);
    gl->BindSampler((uint32_t)unit, 0);
    gl->ActiveTexture((uint32_t)active);
}

void dfx_state_restore_program(const dfx_device *device, int program) {
    /* A program that the game deleted while it was in use is gone now. */
    bool exists = program && device->gl.IsProgram((uint32_t)program);
    device->gl.UseProgram(exists ? (uint32_t)program : 0);
}
