#include "plan/backend.h"

void dfx_bindings_append(dfx_bindings *bindings, const dfx_bindings *more) {
    for (int to = 0, from = 0; to < DFX_MAX_INPUTS; to++) {
        if (!bindings->inputs[to].name) {
            bindings->inputs[to] = more->inputs[from++];
        }
    }
    for (int to = 0, from = 0; to < DFX_MAX_BLOCKS; to++) {
        if (!bindings->blocks[to].name) {
            bindings->blocks[to] = more->blocks[from++];
        }
    }
}

dfx_command *dfx_plan_add(dfx_backend *backend, dfx_command_kind kind) {
    dfx_plan *plan = &backend->plan;
    dfx_command *commands =
        dfx_reserve(backend->services, plan->commands, &plan->capacity, plan->count + 1, sizeof *commands);
    dfx_command *added = &backend->spare;
    if (commands) {
        plan->commands = commands;
        added = &commands[plan->count++];
    } else {
        backend->plan_result = DFX_ERROR_MEMORY;
    }
    *added = (dfx_command){.kind = kind, .draw = {.instances = 0}};
    return added;
}

static dfx_result compile_draws(dfx_backend *backend) {
    DFX_TRY(backend->plan_result);
    for (size_t i = 0; i < backend->plan.count; i++) {
        if (backend->plan.commands[i].kind == DFX_COMMAND_DRAW) {
            DFX_TRY(backend->calls->compile(backend, &backend->plan.commands[i].draw));
        }
    }
    return DFX_OK;
}

dfx_result dfx_plan_compile(dfx_backend *backend) {
    dfx_result result = compile_draws(backend);
    dfx_plan_discard(backend);
    return result;
}

dfx_result dfx_plan_run(dfx_backend *backend) {
    dfx_result result = compile_draws(backend);
    if (result == DFX_OK && backend->plan.count > 0) {
        backend->is_running = true;
        result = backend->calls->run(backend, &backend->plan);
        backend->is_running = false;
        for (size_t i = 0; i < backend->plan.count; i++) {
            dfx_command_kind kind = backend->plan.commands[i].kind;
            backend->passes += kind == DFX_COMMAND_DRAW || kind == DFX_COMMAND_COPY_DEPTH;
        }
    }
    dfx_plan_discard(backend);
    return result;
}

void dfx_plan_discard(dfx_backend *backend) {
    backend->plan.count = 0;
    backend->plan_result = DFX_OK;
}

void dfx_plan_release(dfx_backend *backend) {
    dfx_release(backend->services, backend->plan.commands);
    backend->plan = (dfx_plan){0};
}

dfx_result dfx_require_no_run(dfx_backend *backend) {
    if (backend->is_running) {
        return DFX_FAIL(backend->services, DFX_ERROR_ORDER,
                        "it was called from a draw function that the library is running. Call it before or after.");
    }
    return DFX_OK;
}

dfx_result dfx_require_closed(dfx_backend *backend) {
    DFX_TRY(dfx_require_no_run(backend));
    if (backend->is_capturing || backend->is_blending) {
        return DFX_FAIL(backend->services, DFX_ERROR_ORDER,
                        "another effect's begin is still open. Call its end first.");
    }
    return DFX_OK;
}

dfx_result dfx_capture_open(dfx_backend *backend, const dfx_capture_pass *capture) {
    DFX_TRY(backend->calls->open_capture(backend, capture));
    backend->is_capturing = true;
    return DFX_OK;
}

void dfx_capture_close(dfx_backend *backend) {
    backend->is_capturing = false;
    backend->calls->close_capture(backend);
}

bool dfx_image_is(const dfx_image *image, dfx_image_desc desc) {
    return image->object && image->desc.format == desc.format && image->desc.width == desc.width &&
           image->desc.height == desc.height;
}

dfx_result dfx_image_ensure(dfx_backend *backend, dfx_image *image, dfx_image_desc desc) {
    if (dfx_image_is(image, desc)) {
        return DFX_OK;
    }
    if (desc.width > backend->max_image_size || desc.height > backend->max_image_size) {
        return DFX_FAIL(backend->services, DFX_ERROR_LIMIT,
                        "this needs a %dx%d texture, and the GPU's limit is %d a side. Ask for less.", (int)desc.width,
                        (int)desc.height, (int)backend->max_image_size);
    }
    dfx_image_release(backend, image);
    image->desc = desc;
    dfx_result result = backend->calls->make_image(backend, image);
    if (result != DFX_OK) {
        dfx_image_release(backend, image);
    }
    return result;
}

dfx_result dfx_image_grow(dfx_backend *backend, dfx_image *image, dfx_format format, dfx_rect region) {
    const dfx_image_desc desc = {.format = format,
                                 .width = dfx_max(image->desc.width, region.x1),
                                 .height = dfx_max(image->desc.height, region.y1)};
    return dfx_image_ensure(backend, image, desc);
}

void dfx_image_release(dfx_backend *backend, dfx_image *image) {
    if (image->object) {
        backend->calls->release_image(backend, image);
    }
    *image = (dfx_image){0};
}

void dfx_readback_release(dfx_backend *backend, dfx_readback *readback) {
    if (readback->object) {
        backend->calls->release_readback(backend, readback);
    }
    *readback = (dfx_readback){0};
}
