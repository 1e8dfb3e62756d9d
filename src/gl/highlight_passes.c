#include "gl/highlight_passes.h"

#include "gl/program.h"

#include <stdio.h>

static bool is_made(const dfx_highlight_runner *runner, const dfx_slots *slots, dfx_image image) {
    dfx_image_desc desc = dfx_highlight_image(slots, image);
    return dfx_texture_is(&runner->images[image], desc.format, desc.width, desc.height);
}

static uint32_t missing_images(const dfx_highlight_runner *runner, const dfx_slots *slots, uint32_t images) {
    for (dfx_image image = 0; image < DFX_IMAGE_COUNT; image++) {
        if ((images >> image & 1) && is_made(runner, slots, image)) {
            images &= ~(1u << image);
        }
    }
    return images;
}

static dfx_result make_image(dfx_device *device, dfx_highlight_runner *runner, const dfx_slots *slots,
                             dfx_image image) {
    dfx_image_desc desc = dfx_highlight_image(slots, image);
    DFX_TRY(dfx_texture_ensure(device, &runner->images[image], desc.format, desc.width, desc.height));
    if (image == DFX_IMAGE_ATLAS) {
        runner->atlas_drawn = (dfx_rect){0, 0, desc.width, desc.height};
    }
    if (image == DFX_IMAGE_LAYER_DEPTH) {
        device->gl.BindFramebuffer(GL_FRAMEBUFFER, runner->images[DFX_IMAGE_LAYER].framebuffer);
        device->gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, runner->images[image].name,
                                        0);
    }
    return DFX_OK;
}

static dfx_result make_images(dfx_device *device, dfx_highlight_runner *runner, const dfx_slots *slots,
                              uint32_t missing) {
    for (dfx_image image = 0; image < DFX_IMAGE_COUNT; image++) {
        if (missing >> image & 1) {
            DFX_TRY(make_image(device, runner, slots, image));
        }
    }
    return DFX_OK;
}

dfx_result dfx_highlight_prepare(dfx_device *device, dfx_highlight_runner *runner, const dfx_view *view,
                                 const dfx_slots *slots, uint32_t images) {
    uint32_t missing = missing_images(runner, slots, images);
    if (!missing) {
        return DFX_OK;
    }
    dfx_state saved;
    dfx_state_enter(device, &saved);
    dfx_result result = make_images(device, runner, slots, missing);
    dfx_state_leave(device, &saved, &view->game);
    return result;
}

dfx_rect dfx_highlight_stale_atlas(dfx_highlight_runner *runner, const dfx_view *view, const dfx_slots *slots) {
    dfx_rect stale = slots->count == slots->flushed + 1 ? runner->atlas_drawn : (dfx_rect){0};
    if (runner->atlas_reversed != view->camera.reversed) {
        stale = (dfx_rect){0, 0, slots->atlas.width, slots->atlas.height};
    }
    runner->atlas_drawn = slots->atlas.used;
    runner->atlas_reversed = view->camera.reversed;
    return stale;
}

static dfx_result build_programs(dfx_device *device, dfx_highlight_runner *runner, const dfx_pass_list *list) {
    for (int i = 0; i < list->count; i++) {
        const dfx_pass *pass = &list->passes[i];
        dfx_highlight_program *program = &runner->programs[pass->shader][pass->variant];
        const dfx_shader_desc *shader = &dfx_highlight_shaders[pass->shader];
        if (!program->name) {
            char defines[32];
            snprintf(defines, sizeof defines, "#define OPTIONS %u\n", (unsigned)pass->variant);
            DFX_TRY(dfx_program_build(device, shader->vertex, shader->fragment, defines, dfx_highlight_samplers,
                                      DFX_SAMPLED_IMAGES, &program->name));
            program->view_location = device->gl.GetUniformLocation(program->name, "u_view");
            program->pass_location = device->gl.GetUniformLocation(program->name, "u_pass");
        }
    }
    return DFX_OK;
}

static void upload_slots(dfx_device *device, const dfx_texture *table, const dfx_slots *slots, int32_t first) {
    int32_t row = first / DFX_SLOTS_IN_ROW;
    dfx_rect region = {0, row, dfx_min(slots->count, DFX_SLOTS_IN_ROW) * DFX_SLOT_TEXELS,
                       dfx_round_up(slots->count, DFX_SLOTS_IN_ROW) / DFX_SLOTS_IN_ROW};
    if (!dfx_rect_is_empty(region)) {
        dfx_texture_upload(device, table, region, slots->items + row * DFX_SLOTS_IN_ROW);
    }
}

static void clear(dfx_device *device, const dfx_pass *pass) {
    const dfx_gl_functions *gl = &device->gl;
    const float zero[4] = {0};
    if (pass->merge == DFX_MERGE_NEAREST) {
        gl->ClearBufferuiv(GL_COLOR, 0, (const uint32_t[4]){0});
        gl->ClearBufferfv(GL_DEPTH, 0, zero);
    } else {
        gl->ClearBufferfv(GL_COLOR, 0, zero);
    }
}

static void bind_output(dfx_device *device, const dfx_highlight_runner *runner, const dfx_view *view,
                        const dfx_pass *pass) {
    const dfx_gl_functions *gl = &device->gl;
    const dfx_texture *image = &runner->images[pass->output];
    bool target = pass->output == DFX_IMAGE_TARGET;
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target ? view->game.framebuffer : image->framebuffer);
    dfx_state_viewport(device, target ? view->game.viewport : (dfx_rect){0, 0, image->width, image->height});
    if (pass->clears) {
        clear(device, pass);
    }
    (pass->merge == DFX_MERGE_NEAREST || pass->merge == DFX_MERGE_RESET ? gl->Enable : gl->Disable)(GL_DEPTH_TEST);
    gl->DepthFunc(pass->merge == DFX_MERGE_RESET ? GL_ALWAYS : GL_GREATER);
    dfx_state_blend(device, pass->merge == DFX_MERGE_OVER  ? DFX_BLEND_OVER
                            : pass->merge == DFX_MERGE_MAX ? DFX_BLEND_MAX
                                                           : DFX_BLEND_OFF);
}

static dfx_result bind_inputs(dfx_device *device, dfx_highlight_runner *runner, const dfx_view *view,
                              const dfx_slots *slots) {
    uint32_t scene_depth = view->frame.scene_depth;
    if (view->needs_copy) {
        if (slots->flushed == 0) {
            DFX_TRY(dfx_view_copy_depth(device, view, &runner->depth_copy));
        }
        scene_depth = runner->depth_copy.texture.name;
    }
    for (int unit = 0; unit < DFX_SAMPLED_IMAGES; unit++) {
        dfx_state_bind_texture(device, unit, unit == DFX_IMAGE_SCENE_DEPTH ? scene_depth : runner->images[unit].name);
    }
    return DFX_OK;
}

dfx_result dfx_highlight_run(dfx_device *device, dfx_highlight_runner *runner, const dfx_view *view,
                             const dfx_slots *slots, const dfx_pass_list *list) {
    const dfx_gl_functions *gl = &device->gl;
    uint32_t missing = missing_images(runner, slots, list->images);
    DFX_TRY(make_images(device, runner, slots, missing));
    DFX_TRY(build_programs(device, runner, list));
    upload_slots(device, &runner->images[DFX_IMAGE_SLOTS], slots, missing >> DFX_IMAGE_SLOTS & 1 ? 0 : slots->flushed);
    DFX_TRY(bind_inputs(device, runner, view, slots));

    if (device->texture_barrier) {
        device->texture_barrier();
    }
    float constants[DFX_VIEW_VECTORS][4];
    dfx_highlight_view_constants(&view->camera, constants);
    if (!device->es && view->frame.color_space == DFX_COLOR_LINEAR) {
        gl->Enable(GL_FRAMEBUFFER_SRGB);
    }
    for (int i = 0; i < list->count; i++) {
        const dfx_pass *pass = &list->passes[i];
        const dfx_highlight_program *program = &runner->programs[pass->shader][pass->variant];
        bind_output(device, runner, view, pass);
        gl->UseProgram(program->name);
        gl->Uniform4fv(program->view_location, DFX_VIEW_VECTORS, constants[0]);
        gl->Uniform4iv(program->pass_location, DFX_PASS_VECTORS, pass->constants[0]);
        dfx_device_draw_quads(device, pass->quads);
    }
    return DFX_OK;
}

void dfx_highlight_runner_release(dfx_device *device, dfx_highlight_runner *runner) {
    for (int i = 0; i < DFX_IMAGE_COUNT; i++) {
        dfx_texture_release(device, &runner->images[i]);
    }
    for (int i = 0; i < DFX_HIGHLIGHT_SHADERS; i++) {
        for (int variant = 0; variant < DFX_SHADER_VARIANTS; variant++) {
            device->gl.DeleteProgram(runner->programs[i][variant].name);
        }
    }
    dfx_texture_release(device, &runner->depth_copy.texture);
}
