#include "gl/target.h"

#include "plan/view.h"

/* A game may change its draw buffers at any time, but seldom its attachments. So DFX_GL_STATE_LEAVE remembers the
 * framebuffers that have only one, and never asks about those again. */
static bool is_known_single(dfx_device *device, uint32_t framebuffer) {
    uint32_t *known = &device->single_targets[framebuffer % DFX_KNOWN_TARGETS];
    if (*known != framebuffer) {
        for (int i = 1; i < device->max_draw_buffers; i++) {
            if (dfx_is_attached(&device->gl, GL_COLOR_ATTACHMENT0 + (uint32_t)i)) {
                return false;
            }
        }
        *known = framebuffer;
    }
    return true;
}

static void mask_other_buffers(const dfx_device *device, uint8_t on) {
    for (int i = 1; i < device->max_draw_buffers; i++) {
        device->gl.ColorMaski((uint32_t)i, on, on, on, on);
    }
}

/* A buffer that a shader has no output for gets undefined values, and WebGL refuses the draw. */
static dfx_result keep_to_first_buffer(dfx_device *device, dfx_target_state *saved, uint32_t framebuffer) {
    const dfx_gl_functions *gl = &device->gl;
    if (framebuffer == 0 ||
        (!dfx_restores_state(device) && dfx_is_es(device) && is_known_single(device, framebuffer))) {
        return DFX_OK;
    }
    if (!dfx_restores_state(device) && !dfx_is_es(device)) {
        saved->masks_buffers = true;
        mask_other_buffers(device, 0);
        return DFX_OK;
    }
    for (int i = 0; i < device->max_draw_buffers; i++) {
        gl->GetIntegerv(GL_DRAW_BUFFER0 + (uint32_t)i, (int *)&saved->draw_buffers[i]);
        saved->buffer_count = saved->draw_buffers[i] == GL_NONE ? saved->buffer_count : i + 1;
    }
    if (saved->buffer_count > 1 && saved->draw_buffers[0] == GL_NONE) {
        return DFX_FAIL(device->services, DFX_ERROR_ARGUMENT,
                        "the first draw buffer of framebuffer %u is GL_NONE. Effects draw to that one alone: pass a "
                        "framebuffer that has the picture there.",
                        (unsigned)framebuffer);
    }
    if (saved->buffer_count > 1) {
        gl->DrawBuffers(1, saved->draw_buffers);
    }
    return DFX_OK;
}

static bool has_stencil(const dfx_gl_functions *gl, uint32_t framebuffer) {
    const uint32_t attachment = framebuffer ? GL_STENCIL_ATTACHMENT : GL_STENCIL;
    return dfx_is_attached(gl, attachment) &&
           dfx_attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
}

static dfx_rect rect_of(const int box[4]) {
    /* A game's way to say "no limit" may be the largest int. */
    return (dfx_rect){box[0], box[1], box[0] + dfx_min(box[2], INT32_MAX - dfx_max(box[0], 0)),
                      box[1] + dfx_min(box[3], INT32_MAX - dfx_max(box[1], 0))};
}

/* What is left over from another view, or from a pass over the whole screen, says nothing of this one. */
static bool is_drawing(const dfx_state *games, uint32_t framebuffer, dfx_rect viewport) {
    const dfx_raster_state *raster = &games->raster;
    const dfx_rect own = rect_of(raster->viewport);
    return raster->depth_test && (uint32_t)raster->framebuffer == framebuffer && own.x0 == viewport.x0 &&
           own.y0 == viewport.y0 && own.x1 == viewport.x1 && own.y1 == viewport.y1;
}

static void begin_scissor(dfx_device *device, dfx_target_state *saved, dfx_rect box) {
    const dfx_gl_functions *gl = &device->gl;
    saved->scissors = true;
    if (dfx_restores_state(device)) {
        saved->scissor_test = gl->IsEnabled(GL_SCISSOR_TEST);
        gl->GetIntegerv(GL_SCISSOR_BOX, saved->scissor_box);
    }
    box = saved->scissor_test ? dfx_rect_intersect(box, rect_of(saved->scissor_box)) : box;
    gl->Enable(GL_SCISSOR_TEST);
    dfx_state_scissor(device, dfx_rect_is_empty(box) ? (dfx_rect){0} : box);
}

dfx_result dfx_target_open(dfx_device *device, dfx_target_state *saved, const dfx_texture *target, dfx_rect viewport,
                           const dfx_state *games) {
    const dfx_gl_functions *gl = &device->gl;
    const dfx_clipping *clipping = &target->clipping;
    const bool follows = games && dfx_restores_state(device) && is_drawing(games, target->framebuffer, viewport);
    *saved =
        (dfx_target_state){.stencils = clipping->stencil_mask || (follows && (games->switches & DFX_SWITCH_STENCIL))};
    saved->stencils = saved->stencils && (!dfx_restores_state(device) || has_stencil(gl, target->framebuffer));
    if (clipping->stencil_mask && !saved->stencils) {
        return DFX_REFUSE_OBJECT(device, "clipping.stencil_mask is set, but framebuffer %u has no stencil. Attach one.",
                                 (unsigned)target->framebuffer);
    }
    DFX_TRY(keep_to_first_buffer(device, saved, target->framebuffer));
    const dfx_rect box = dfx_clipping_box(clipping, viewport);
    if (follows && games->raster.scissor_test) {
        begin_scissor(device, saved, dfx_rect_intersect(box, rect_of(games->raster.scissor_box)));
    } else if (dfx_rect_area(box) < dfx_rect_area(viewport)) {
        begin_scissor(device, saved, box);
    }
    if (saved->stencils) {
        dfx_state_begin_stencil(device, &saved->stencil, GL_KEEP);
    }
    if (clipping->stencil_mask) {
        gl->StencilFuncSeparate(GL_FRONT_AND_BACK, GL_EQUAL, (int)clipping->stencil_value, clipping->stencil_mask);
    }
    return DFX_OK;
}

void dfx_target_close(dfx_device *device, const dfx_target_state *saved) {
    const dfx_gl_functions *gl = &device->gl;
    if (saved->stencils) {
        dfx_state_end_stencil(device, &saved->stencil);
    }
    if (saved->scissors) {
        (saved->scissor_test ? gl->Enable : gl->Disable)(GL_SCISSOR_TEST);
        gl->Scissor(saved->scissor_box[0], saved->scissor_box[1], saved->scissor_box[2], saved->scissor_box[3]);
    }
    if (saved->masks_buffers) {
        mask_other_buffers(device, 1);
    } else if (saved->buffer_count > 1) {
        gl->DrawBuffers(saved->buffer_count, saved->draw_buffers);
    }
}

void dfx_target_advise_on_planes(dfx_device *device, const dfx_texture *target, uint32_t switches) {
    if ((switches & DFX_SWITCH_CLIP_PLANES) && !dfx_clipping_has_planes(&target->clipping)) {
        dfx_advise(device->services, &device->told_of_planes,
                   "GL_CLIP_DISTANCE is on, but only your own shaders know its plane, so this is drawn uncut. Put the "
                   "plane in the frame's clipping.clip_planes.");
    }
}

void dfx_target_advise_on_buffers(dfx_device *device, const dfx_target_state *opened) {
    if (opened->buffer_count > 1) {
        dfx_advise(device->services, &device->told_of_buffers,
                   "target has %d draw buffers, and the ready ground puts its lit colour in the first alone. If that "
                   "is a G-buffer, draw the ground after lighting, or fill it from dfx_ground_material_at.",
                   opened->buffer_count);
    }
}
