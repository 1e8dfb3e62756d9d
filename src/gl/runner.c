#include "gl/runner.h"

#include "gl/conventions.h"
#include "gl/depth_copy.h"
#include "gl/readback.h"
#include "gl/target.h"

/* One plan's run. The library's state is entered when a command needs it, and left for the game's own draws. */
typedef struct run {
    dfx_runner *runner;
    dfx_state saved;
    bool is_entered;
    dfx_clip_control games_control;
    dfx_stencil_state stencil;
    const dfx_texture *stencilled; /* has the framebuffer of the stencil test that is on, or NULL */
} run;

static dfx_runner *runner_of(dfx_backend *backend) {
    return (dfx_runner *)backend;
}

static bool has_stencil(const dfx_image *depth) {
    return depth && dfx_gl_format_of(depth->desc.format)->attachment == GL_DEPTH_STENCIL_ATTACHMENT;
}

static dfx_result make_image(dfx_backend *backend, dfx_image *image) {
    dfx_runner *runner = runner_of(backend);
    dfx_state saved;
    dfx_state_enter(&runner->device, &saved);
    dfx_result result = dfx_texture_make(&runner->device, image);
    dfx_state_leave(&runner->device, &saved, &runner->home);
    return result;
}

static void release_image(dfx_backend *backend, dfx_image *image) {
    dfx_texture_release(&runner_of(backend)->device, image);
}

static void release_readback(dfx_backend *backend, dfx_readback *readback) {
    dfx_pixel_buffer_release(&runner_of(backend)->device, readback);
}

static dfx_result collect(dfx_backend *backend, dfx_readback *readback, bool wait, void *pixels) {
    return dfx_pixel_buffer_collect(&runner_of(backend)->device, readback, wait, pixels);
}

static dfx_result compile(dfx_backend *backend, const dfx_draw *draw) {
    dfx_runner *runner = runner_of(backend);
    dfx_program *program = NULL;
    return dfx_program_find(&runner->device, &runner->programs, draw->shader, &draw->bindings, &program);
}

/* Within the scissor, and with the masks open. */
static void clear_depth(const dfx_gl_functions *gl, const dfx_image *image, float depth) {
    if (has_stencil(image)) {
        gl->ClearBufferfi(GL_DEPTH_STENCIL, 0, depth, 0);
    } else {
        gl->ClearBufferfv(GL_DEPTH, 0, &depth);
    }
}

static void begin_capture(dfx_runner *runner, const dfx_capture_pass *capture, dfx_rect scissor) {
    const dfx_attachments output = capture->output;
    const dfx_texture *texture = (output.color ? output.color : output.depth)->object;
    const dfx_destination destination = {.framebuffer = texture->framebuffer,
                                         .viewport = capture->aims[0].viewport,
                                         .reversed = capture->reversed,
                                         .depth_range = {capture->depth_range[0], capture->depth_range[1]}};
    dfx_state_begin_capture(&runner->device, &runner->games_raster, &destination, scissor);
    if (output.color) {
        dfx_texture_bind_output(&runner->device, output);
    }
}

static bool culls_front_faces(const dfx_gl_functions *gl) {
    int faces = GL_BACK;
    if (gl->IsEnabled(GL_CULL_FACE)) {
        gl->GetIntegerv(GL_CULL_FACE_MODE, &faces);
    }
    return faces != GL_BACK;
}

/* What does no harm is left on, since a game that caches its state cannot know of the change. */
static void begin_own_camera(dfx_runner *runner) {
    dfx_device *device = &runner->device;
    runner->games_control = dfx_clip_control_of_captures(device);
    dfx_clip_control_set_origin(device, runner->games_control, false);
    const bool is_harmless = dfx_restores_state(device) && !culls_front_faces(&device->gl);
    runner->suspended = dfx_state_suspend(device, DFX_SWITCH_DEPTH_BIAS | DFX_SWITCH_CLIP_PLANES |
                                                      (is_harmless ? 0u : DFX_SWITCH_CULLING));
}

static void end_own_camera(dfx_runner *runner) {
    dfx_device *device = &runner->device;
    if (dfx_restores_state(device) && !device->told_of_culling && culls_front_faces(&device->gl)) {
        dfx_advise(device->services, &device->told_of_culling,
                   "the draws switched on the culling of front faces, which hides the side that presses. Draw with "
                   "back faces culled, or none.");
    }
    dfx_state_resume(device, runner->suspended);
    dfx_clip_control_set_origin(device, runner->games_control, true);
}

static dfx_result open_capture(dfx_backend *backend, const dfx_capture_pass *capture) {
    dfx_runner *runner = runner_of(backend);
    bool clears = !dfx_rect_is_empty(capture->stale);
    begin_capture(runner, capture, clears ? capture->stale : capture->aims[0].scissor);
    if (clears) {
        clear_depth(&runner->device.gl, capture->output.depth, capture->reversed ? 0.0f : 1.0f);
        dfx_state_scissor(&runner->device, capture->aims[0].scissor);
    }
    runner->has_own_camera = capture->has_own_camera;
    if (runner->has_own_camera) {
        begin_own_camera(runner);
    }
    return DFX_OK;
}

static void close_capture(dfx_backend *backend) {
    dfx_runner *runner = runner_of(backend);
    if (runner->has_own_camera) {
        end_own_camera(runner);
        runner->has_own_camera = false;
    }
    runner->is_away = runner->may_stay && !dfx_restores_state(&runner->device);
    runner->may_stay = false;
    if (!runner->is_away) {
        dfx_state_end_capture(&runner->device, &runner->games_raster, &runner->home);
    }
}

void dfx_runner_go_home(dfx_runner *runner) {
    if (runner->is_away && !runner->device.backend.is_capturing) {
        close_capture(&runner->device.backend);
    }
}

static void run_capture(dfx_runner *runner, const dfx_capture_pass *capture) {
    dfx_device *device = &runner->device;
    const dfx_gl_functions *gl = &device->gl;
    const bool stencils = has_stencil(capture->output.depth);
    const bool clears = !dfx_rect_is_empty(capture->stale);
    const dfx_destination home = runner->home;
    dfx_stencil_state games_stencil;
    begin_capture(runner, capture, clears ? capture->stale : capture->aims[0].scissor);
    if (stencils) {
        dfx_state_begin_stencil(device, &games_stencil, GL_REPLACE);
    }
    if (clears) {
        clear_depth(gl, capture->output.depth, capture->reversed ? 0.0f : 1.0f);
    }
    for (int32_t i = 0; i < capture->count; i++) {
        const dfx_aim *aim = &capture->aims[i];
        if (!stencils) {
            dfx_state_viewport(device, aim->viewport);
        } else if (i == 0 || aim->stencil != aim[-1].stencil) {
            gl->StencilFuncSeparate(GL_FRONT_AND_BACK, GL_ALWAYS, (int)aim->stencil, UINT8_MAX);
        }
        dfx_state_scissor(device, aim->scissor);
        gl->DepthMask(1); /* the last subject may have ended with a transparent part */
        capture->draw(capture->user, aim->index);
    }
    if (stencils) {
        dfx_state_end_stencil(device, &games_stencil);
    }
    runner->home = home; /* the game may have called the library */
    dfx_state_end_capture(device, &runner->games_raster, &home);
}

static void end_stencil(run *now) {
    if (now->stencilled) {
        dfx_state_end_stencil(&now->runner->device, &now->stencil);
        now->stencilled = NULL;
    }
}

static void begin_stencil(run *now, const dfx_texture *output) {
    if (!now->stencilled) {
        dfx_state_begin_stencil(&now->runner->device, &now->stencil, GL_KEEP);
        now->stencilled = output;
    }
}

static void run_clear(run *now, const dfx_clear *clear) {
    dfx_device *device = &now->runner->device;
    const dfx_gl_functions *gl = &device->gl;
    const dfx_attachments output = clear->output;
    const dfx_texture *texture = dfx_texture_bind_output(device, output);
    if (has_stencil(output.depth)) {
        begin_stencil(now, texture); /* for its mask */
    }
    gl->Enable(GL_SCISSOR_TEST);
    dfx_state_scissor(device, clear->region);
    const uint32_t type = output.color ? dfx_gl_format_of(output.color->desc.format)->type : GL_NONE;
    if (type == GL_UNSIGNED_INT) {
        gl->ClearBufferuiv(GL_COLOR, 0, (const uint32_t[4]){0});
    } else if (type == GL_SHORT) {
        gl->ClearBufferiv(GL_COLOR, 0, (const int[4]){0});
    } else if (output.color) {
        gl->ClearBufferfv(GL_COLOR, 0, (const float[4]){0});
    }
    if (output.depth && clear->keeps_depth) {
        gl->ClearBufferiv(GL_STENCIL, 0, (const int[1]){0});
    } else if (output.depth) {
        clear_depth(gl, output.depth, clear->depth);
    }
    gl->Disable(GL_SCISSOR_TEST);
    end_stencil(now);
}

static void set_depth_test(const dfx_gl_functions *gl, dfx_depth_test test) {
    static const uint32_t functions[] = {[DFX_DEPTH_TEST_ALWAYS] = GL_ALWAYS,
                                         [DFX_DEPTH_TEST_GREATER] = GL_GREATER,
                                         [DFX_DEPTH_TEST_GREATER_OR_EQUAL] = GL_GEQUAL,
                                         [DFX_DEPTH_TEST_LESS_OR_EQUAL] = GL_LEQUAL};
    if (test == DFX_DEPTH_TEST_OFF) {
        gl->Disable(GL_DEPTH_TEST);
    } else {
        gl->Enable(GL_DEPTH_TEST);
        gl->DepthFunc(functions[test]);
    }
}

static dfx_result run_draw(run *now, const dfx_draw *draw) {
    dfx_device *device = &now->runner->device;
    const dfx_gl_functions *gl = &device->gl;
    dfx_program *program = NULL;
    DFX_TRY(dfx_program_find(device, &now->runner->programs, draw->shader, &draw->bindings, &program));
    const dfx_texture *output = dfx_texture_bind_output(device, draw->output);
    const bool is_target = output->serial == 0;
    dfx_target_state games_target;
    if (is_target) {
        DFX_TRY(dfx_target_open(device, &games_target, output, draw->viewport, &now->saved));
    }
    if (is_target && draw->follows_game) {
        dfx_target_advise_on_planes(device, output, now->saved.switches);
        dfx_target_advise_on_buffers(device, &games_target);
    }
    if (draw->stencil) {
        begin_stencil(now, output);
        gl->StencilFuncSeparate(GL_FRONT_AND_BACK, GL_EQUAL, (int)draw->stencil, UINT8_MAX);
    }
    dfx_state_viewport(device, draw->viewport);
    set_depth_test(gl, draw->depth_test);
    dfx_state_blend(device, draw->blend);
    if (!dfx_is_es(device) && output->is_linear) {
        gl->Enable(GL_FRAMEBUFFER_SRGB);
    }
    for (int i = 0; i < DFX_MAX_INPUTS && draw->bindings.inputs[i].name; i++) {
        const dfx_image *image = draw->bindings.inputs[i].image;
        dfx_state_bind_texture(device, &now->saved, i, dfx_texture_name(image),
                               image ? image->desc.filter : DFX_FILTER_NEAREST);
    }
    /* The game's target may have an input attached: its depth. */
    if (is_target && device->texture_barrier) {
        device->texture_barrier();
    }
    dfx_program_use(device, program, &draw->bindings, 0);
    gl->Uniform4iv(program->pass, DFX_PASS_VECTORS, draw->pass[0]);
    dfx_clip_control_set_origin(device, now->games_control, draw->follows_game);
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, draw->vertices, draw->instances);
    dfx_clip_control_set_origin(device, now->games_control, true);
    if (is_target) {
        dfx_target_close(device, &games_target);
    }
    return DFX_OK;
}

static void set_entered(run *now, bool entered) {
    if (entered && !now->is_entered) {
        dfx_state_enter(&now->runner->device, &now->saved);
    } else if (!entered && now->is_entered) {
        dfx_state_leave(&now->runner->device, &now->saved, &now->runner->home);
    }
    now->is_entered = entered;
}

static dfx_result run_command(run *now, const dfx_command *command) {
    dfx_device *device = &now->runner->device;
    if (command->kind != DFX_COMMAND_DRAW || !command->draw.stencil) {
        end_stencil(now);
    }
    set_entered(now, command->kind != DFX_COMMAND_CAPTURE);
    switch (command->kind) {
    case DFX_COMMAND_UPLOAD:
        dfx_texture_upload(device, &command->upload);
        break;
    case DFX_COMMAND_CLEAR:
        run_clear(now, &command->clear);
        break;
    case DFX_COMMAND_COPY_DEPTH:
        return dfx_copy_depth(device, &command->copy_depth);
    case DFX_COMMAND_CAPTURE:
        run_capture(now->runner, &command->capture);
        break;
    case DFX_COMMAND_DRAW:
        return run_draw(now, &command->draw);
    case DFX_COMMAND_READ:
        return dfx_pixel_buffer_read(device, &command->read);
    }
    return DFX_OK;
}

static dfx_result run_plan(dfx_backend *backend, const dfx_plan *plan) {
    dfx_runner *runner = runner_of(backend);
    run now = {.runner = runner,
               .games_control =
                   dfx_restores_state(&runner->device) ? dfx_clip_control_ask(&runner->device) : runner->home.control};
    dfx_result result = DFX_OK;
    for (size_t i = 0; i < plan->count && result == DFX_OK; i++) {
        result = run_command(&now, &plan->commands[i]);
    }
    end_stencil(&now);
    set_entered(&now, false);
    runner->is_away = false;
    return result;
}

const dfx_backend_calls dfx_gl_calls = {.prefix = "dfx_gl",
                                        .make_image = make_image,
                                        .release_image = release_image,
                                        .release_readback = release_readback,
                                        .compile = compile,
                                        .run = run_plan,
                                        .open_capture = open_capture,
                                        .close_capture = close_capture,
                                        .collect = collect};
