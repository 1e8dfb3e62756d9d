#include "vulkan/runner.h"

enum { COVER_VERTICES = 4, MOST_UPLOADS_TOGETHER = 64 };

/* What a command draws to. Neighbours that agree on this share a pass. */
typedef struct targets {
    dfx_vk_texture *color, *depth;
    bool keeps_depth;
} targets;

static dfx_vk_runner *runner_of(dfx_backend *backend) {
    return (dfx_vk_runner *)backend;
}

static dfx_vk_texture *texture_of(const dfx_image *image) {
    return image ? image->object : NULL;
}

static dfx_result make_image(dfx_backend *backend, dfx_image *image) {
    return dfx_vk_texture_make(&runner_of(backend)->device, &runner_of(backend)->textures, image);
}

static void release_image(dfx_backend *backend, dfx_image *image) {
    dfx_vk_runner *runner = runner_of(backend);
    dfx_vk_rendering_forget(&runner->device, &runner->rendering, image->object);
    texture_of(image)->released = runner->device.frame + 1;
}

static void release_readback(dfx_backend *backend, dfx_readback *readback) {
    (void)backend;
    ((dfx_vk_read *)readback->object)->is_released = true;
}

/* Waiting is the game's business: it has not even submitted the read, perhaps. */
static dfx_result collect(dfx_backend *backend, dfx_readback *readback, bool wait, void *pixels) {
    (void)wait;
    return dfx_vk_read_collect(&runner_of(backend)->device, readback, pixels);
}

static bool is_to_game(const dfx_draw *draw) {
    const dfx_vk_texture *color = texture_of(draw->output.color);
    return draw->follows_game || (color && color->is_games);
}

static dfx_vk_texture *games_stencil(const dfx_draw *draw) {
    const dfx_vk_texture *color = texture_of(draw->output.color);
    return color ? color->stencil : NULL;
}

/* Its depth image may then be an input too. */
static bool only_tests_stencil(const dfx_draw *draw) {
    return (draw->stencil != 0 || games_stencil(draw)) && draw->depth_test == DFX_DEPTH_TEST_OFF;
}

static dfx_result recipe_of(dfx_vk_runner *runner, const dfx_draw *draw, dfx_vk_recipe *recipe) {
    const uint32_t own_mask = draw->stencil ? UINT8_MAX : 0;
    const bool is_cut = runner->games_pass || games_stencil(draw);
    *recipe = (dfx_vk_recipe){.options = draw->shader.options,
                              .blend = draw->blend,
                              .depth_test = draw->depth_test,
                              .keeps_depth = only_tests_stencil(draw),
                              .stencil_mask = (uint16_t)(is_cut ? runner->clipping.stencil_mask : own_mask),
                              .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    if (runner->games_pass) {
        recipe->pass = *runner->games_pass;
        return DFX_OK;
    }
    const dfx_attachments output = draw->output;
    const dfx_vk_texture *color = texture_of(output.color);
    dfx_vk_formats formats = {.samples = color ? color->image.samples : 1, .keeps_depth = recipe->keeps_depth};
    if (output.color) {
        formats.color = color ? color->image.format : dfx_vk_format_of(&runner->device, output.color->desc.format);
    }
    if (output.depth) {
        formats.depth = dfx_vk_format_of(&runner->device, output.depth->desc.format);
    } else if (games_stencil(draw)) {
        formats.depth = games_stencil(draw)->image.format;
    }
    return dfx_vk_rendering_describe(&runner->device, &runner->rendering, formats, &recipe->pass);
}

static dfx_result compile(dfx_backend *backend, const dfx_draw *draw) {
    dfx_vk_runner *runner = runner_of(backend);
    dfx_vk_recipe recipe;
    const dfx_vk_pipeline *pipeline = NULL;
    DFX_TRY(recipe_of(runner, draw, &recipe));
    return dfx_vk_pipeline_find(&runner->device, &runner->pipelines, &draw->shader, &recipe, &pipeline);
}

void dfx_vk_runner_follow(dfx_vk_runner *runner, const dfx_view *view) {
    runner->flips_y = view->flips_y;
    runner->depth_range[0] = view->depth_range[0];
    runner->depth_range[1] = view->depth_range[1];
    runner->clipping = view->clipping;
}

static void aim(dfx_vk_device *device, dfx_rect viewport, bool flips_y, const float range[2], dfx_rect scissor,
                uint32_t stencil) {
    const float height = (float)(viewport.y1 - viewport.y0);
    const VkViewport placed = {.x = (float)viewport.x0,
                               .y = (float)(flips_y ? viewport.y1 : viewport.y0),
                               .width = (float)(viewport.x1 - viewport.x0),
                               .height = flips_y ? -height : height,
                               .minDepth = range[0],
                               .maxDepth = range[0] == 0 && range[1] == 0 ? 1 : range[1]};
    const VkRect2D kept = dfx_vk_rect(scissor);
    device->vk.CmdSetViewport(device->commands, 0, 1, &placed);
    device->vk.CmdSetScissor(device->commands, 0, 1, &kept);
    device->vk.CmdSetStencilReference(device->commands, VK_STENCIL_FACE_FRONT_AND_BACK, stencil);
}

static dfx_rect clip_to(dfx_rect rect, const dfx_vk_texture *texture) {
    return !texture ? rect
                    : dfx_rect_intersect(
                          rect, (dfx_rect){0, 0, (int32_t)texture->extent.width, (int32_t)texture->extent.height});
}

static dfx_rect clip_to_output(dfx_rect rect, dfx_attachments output) {
    return clip_to(clip_to(rect, texture_of(output.color)), texture_of(output.depth));
}

dfx_result dfx_vk_runner_bind(dfx_vk_runner *runner, const dfx_draw *draw, const dfx_vk_recipe *recipe) {
    dfx_vk_device *device = &runner->device;
    const dfx_vk_functions *vk = &device->vk;
    dfx_vk_pipelines *pipelines = &runner->pipelines;
    const dfx_vk_pipeline *pipeline = NULL;
    VkDescriptorSet set = VK_NULL_HANDLE;
    if (recipe->stencil_mask && !recipe->pass.render_pass && !recipe->pass.stencil_format) {
        return DFX_FAIL(device->services, DFX_ERROR_ARGUMENT,
                        "clipping.stencil_mask is set, but pass has no stencil_format. Pass that of its attachment.");
    }
    DFX_TRY(dfx_vk_pipeline_find(device, pipelines, &draw->shader, recipe, &pipeline));
    DFX_TRY(dfx_vk_inputs_make_set(device, &runner->inputs, pipelines->set_layout, pipeline, &draw->bindings, &set));
    vk->CmdBindPipeline(device->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline->handle);
    vk->CmdBindDescriptorSets(device->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines->layout, 0, 1, &set, 0,
                              NULL);
    vk->CmdPushConstants(device->commands, pipelines->layout, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
                         0, sizeof draw->pass, draw->pass);
    const dfx_rect scissor = clip_to_output(draw->viewport, draw->output);
    aim(device, draw->viewport, draw->follows_game && runner->flips_y,
        draw->follows_game ? runner->depth_range : (const float[]){0, 1},
        is_to_game(draw) ? dfx_clipping_box(&runner->clipping, scissor) : scissor,
        is_to_game(draw) ? runner->clipping.stencil_value : draw->stencil);
    return DFX_OK;
}

static dfx_result record_draw(dfx_vk_runner *runner, const dfx_draw *draw) {
    dfx_vk_recipe recipe;
    if (dfx_rect_is_empty(clip_to_output(draw->viewport, draw->output))) {
        return DFX_OK;
    }
    DFX_TRY(recipe_of(runner, draw, &recipe));
    DFX_TRY(dfx_vk_runner_bind(runner, draw, &recipe));
    runner->device.vk.CmdDraw(runner->device.commands, (uint32_t)draw->vertices, (uint32_t)draw->instances, 0, 0);
    return DFX_OK;
}

static void record_clear(dfx_vk_device *device, const dfx_clear *clear) {
    const dfx_attachments output = clear->output;
    const VkImageAspectFlags aspects = output.depth ? texture_of(output.depth)->aspects : 0;
    const VkClearAttachment both[2] = {{.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT},
                                       {.aspectMask = clear->keeps_depth ? VK_IMAGE_ASPECT_STENCIL_BIT : aspects,
                                        .clearValue.depthStencil.depth = clear->depth}};
    const dfx_rect region = clip_to_output(clear->region, output);
    if (!dfx_rect_is_empty(region)) {
        device->vk.CmdClearAttachments(device->commands, output.color && output.depth ? 2 : 1, &both[!output.color], 1,
                                       &(VkClearRect){dfx_vk_rect(region), 0, 1});
    }
}

/* With no `draw`, the game draws after this returns. */
static void record_capture(dfx_vk_device *device, const dfx_capture_pass *capture) {
    record_clear(device, &(dfx_clear){.output.depth = capture->output.depth,
                                      .region = clip_to_output(capture->stale, capture->output),
                                      .depth = capture->reversed ? 0.0f : 1.0f});
    for (int32_t i = 0; i < capture->count; i++) {
        const dfx_aim *next = &capture->aims[i];
        aim(device, next->viewport, capture->flips_y, capture->depth_range,
            clip_to_output(next->scissor, capture->output), next->stencil);
        if (capture->draw) {
            capture->draw(capture->user, next->index);
        }
    }
}

/* A draw needs no more of the game's image than that it can be sampled, and takes one sample of several. */
static dfx_draw draw_of_copy(const dfx_depth_copy *copy) {
    bool is_multisampled = texture_of(copy->source)->image.samples > 1;
    return (dfx_draw){.shader = {.vertex = "vulkan/copy.vert.glsl",
                                 .fragment = is_multisampled ? "vulkan/one_sample.frag.glsl" : "vulkan/copy.frag.glsl"},
                      .bindings.inputs = {{"u_depth", copy->source}},
                      .pass = {{texture_of(copy->source)->sample}},
                      .output.color = copy->copy,
                      .viewport = copy->region,
                      .vertices = COVER_VERTICES,
                      .instances = 1};
}

dfx_result dfx_vk_runner_compile_copy(dfx_vk_runner *runner, const dfx_image *scene_depth) {
    const dfx_image copy = {.desc = scene_depth->desc};
    const dfx_draw draw = draw_of_copy(&(dfx_depth_copy){.source = scene_depth, .copy = &copy});
    return compile(&runner->backend, &draw);
}

/* For an upload or a read, nothing. */
static dfx_attachments output_of(const dfx_command *command, dfx_rect *area) {
    switch (command->kind) {
    case DFX_COMMAND_CLEAR:
        *area = command->clear.region;
        return command->clear.output;
    case DFX_COMMAND_COPY_DEPTH:
        *area = command->copy_depth.region;
        return (dfx_attachments){.color = command->copy_depth.copy};
    case DFX_COMMAND_CAPTURE:
        *area = command->capture.stale;
        for (int32_t i = 0; i < command->capture.count; i++) {
            *area = dfx_rect_unite(*area, command->capture.aims[i].scissor);
        }
        return command->capture.output;
    case DFX_COMMAND_DRAW:
        *area = command->draw.viewport;
        return command->draw.output;
    default:
        *area = (dfx_rect){0};
        return (dfx_attachments){0};
    }
}

static targets targets_of(const dfx_command *command, dfx_rect *area) {
    const dfx_attachments output = output_of(command, area);
    *area = clip_to_output(*area, output);
    const bool is_draw = command->kind == DFX_COMMAND_DRAW;
    dfx_vk_texture *depth = output.depth || !is_draw ? texture_of(output.depth) : games_stencil(&command->draw);
    return (targets){texture_of(output.color), depth, is_draw && only_tests_stencil(&command->draw)};
}

/* How many commands from the first share a pass, and the area that they touch. */
static size_t measure_pass(const dfx_command *commands, size_t count, dfx_rect *area) {
    const targets first = targets_of(commands, area);
    size_t length = 1;
    for (; length < count; length++) {
        dfx_rect more;
        const targets next = targets_of(&commands[length], &more);
        if (next.color != first.color || next.depth != first.depth || next.keeps_depth != first.keeps_depth) {
            break;
        }
        *area = dfx_rect_is_empty(more) ? *area : dfx_rect_unite(*area, more);
    }
    return length;
}

/* Calls for a use of each texture that the command samples, but for `attached`, and those that the game has readied. */
static void use_inputs(dfx_vk_device *device, dfx_vk_barriers *barriers, const dfx_command *command,
                       const dfx_vk_texture *attached) {
    if (command->kind == DFX_COMMAND_COPY_DEPTH) {
        dfx_vk_texture_use(device, barriers, texture_of(command->copy_depth.source), DFX_VK_USE_SAMPLE);
    }
    for (int i = 0; command->kind == DFX_COMMAND_DRAW && i < DFX_MAX_INPUTS; i++) {
        dfx_vk_texture *texture = texture_of(command->draw.bindings.inputs[i].image);
        if (texture && texture != attached && !texture->sampler) {
            dfx_vk_texture_use(device, barriers, texture, DFX_VK_USE_SAMPLE);
        }
    }
}

static dfx_result begin_pass(dfx_vk_runner *runner, const dfx_command *commands, size_t count, dfx_rect area) {
    dfx_vk_device *device = &runner->device;
    dfx_vk_barriers barriers = {.count = 0};
    const targets output = targets_of(commands, &(dfx_rect){0});
    for (size_t i = 0; i < count; i++) {
        use_inputs(device, &barriers, &commands[i], output.depth);
    }
    if (output.color) {
        dfx_vk_texture_use(device, &barriers, output.color, DFX_VK_USE_COLOR);
    }
    if (output.depth) {
        dfx_vk_texture_use(device, &barriers, output.depth, output.keeps_depth ? DFX_VK_USE_STENCIL : DFX_VK_USE_DEPTH);
    }
    dfx_vk_barriers_flush(device, &barriers);
    return dfx_vk_rendering_begin(device, &runner->rendering, output.color, output.depth, area);
}

static dfx_result record_in_pass(dfx_vk_runner *runner, const dfx_command *commands, size_t count) {
    for (const dfx_command *command = commands; command < commands + count; command++) {
        if (command->kind == DFX_COMMAND_CLEAR) {
            record_clear(&runner->device, &command->clear);
        } else if (command->kind == DFX_COMMAND_CAPTURE) {
            record_capture(&runner->device, &command->capture);
        } else {
            const dfx_draw draw =
                command->kind == DFX_COMMAND_DRAW ? command->draw : draw_of_copy(&command->copy_depth);
            DFX_TRY(record_draw(runner, &draw));
        }
    }
    return DFX_OK;
}

/* These two record as many commands from the first as go together, and set *length to their number. */
static dfx_result record_pass(dfx_vk_runner *runner, const dfx_command *commands, size_t count, size_t *length) {
    dfx_rect area;
    *length = measure_pass(commands, count, &area);
    if (dfx_rect_is_empty(area)) {
        return DFX_OK;
    }
    DFX_TRY(begin_pass(runner, commands, *length, area));
    dfx_result result = record_in_pass(runner, commands, *length);
    dfx_vk_rendering_end(&runner->device);
    return result;
}

static bool can_join_uploads(const dfx_command *commands, size_t joined) {
    const dfx_command *next = &commands[joined];
    for (size_t i = 0; i < joined; i++) {
        if (next->kind != DFX_COMMAND_UPLOAD || next->upload.image != commands[i].upload.image ||
            !dfx_rect_is_empty(dfx_rect_intersect(next->upload.region, commands[i].upload.region))) {
            return false;
        }
    }
    return joined < MOST_UPLOADS_TOGETHER;
}

static dfx_result record_uploads(dfx_vk_runner *runner, const dfx_command *commands, size_t count, size_t *length) {
    dfx_vk_texture_use_alone(&runner->device, texture_of(commands->upload.image), DFX_VK_USE_UPLOAD);
    for (*length = 0; *length < count && can_join_uploads(commands, *length); ++*length) {
        DFX_TRY(dfx_vk_upload(&runner->device, &runner->inputs.scratch, &commands[*length].upload));
    }
    return DFX_OK;
}

static dfx_result record_all(dfx_vk_runner *runner, const dfx_plan *plan) {
    for (size_t done = 0, length = 0; done < plan->count; done += length) {
        const dfx_command *next = &plan->commands[done];
        length = 1;
        DFX_TRY(next->kind == DFX_COMMAND_READ     ? dfx_vk_read_start(&runner->device, &runner->reads, &next->read)
                : next->kind == DFX_COMMAND_UPLOAD ? record_uploads(runner, next, plan->count - done, &length)
                                                   : record_pass(runner, next, plan->count - done, &length));
    }
    return DFX_OK;
}

static void rest(dfx_vk_device *device, dfx_vk_barriers *barriers, dfx_vk_texture *texture) {
    if (texture && !texture->released && texture->use != DFX_VK_USE_NONE) {
        dfx_vk_texture_use(device, barriers, texture, DFX_VK_USE_REST);
    }
}

void dfx_vk_runner_rest(dfx_vk_runner *runner) {
    dfx_vk_barriers barriers = {.count = 0};
    for (dfx_vk_texture *texture = runner->textures; texture; texture = texture->next) {
        rest(&runner->device, &barriers, texture);
    }
    for (int i = 0; i < DFX_VK_GAMES_IMAGES; i++) {
        rest(&runner->device, &barriers, runner->games[i]);
    }
    dfx_vk_barriers_flush(&runner->device, &barriers);
}

static dfx_result run_plan(dfx_backend *backend, const dfx_plan *plan) {
    dfx_vk_runner *runner = runner_of(backend);
    if (runner->games_pass) {
        return record_in_pass(runner, plan->commands, plan->count);
    }
    dfx_result result = record_all(runner, plan);
    dfx_vk_runner_rest(runner);
    return result;
}

static dfx_result open_capture(dfx_backend *backend, const dfx_capture_pass *capture) {
    const dfx_command command = {.kind = DFX_COMMAND_CAPTURE, .capture = *capture};
    dfx_rect area;
    measure_pass(&command, 1, &area);
    DFX_TRY(begin_pass(runner_of(backend), &command, 1, area));
    record_capture(&runner_of(backend)->device, capture);
    return DFX_OK;
}

static void close_capture(dfx_backend *backend) {
    dfx_vk_rendering_end(&runner_of(backend)->device);
}

dfx_result dfx_vk_runner_describe_capture(dfx_vk_runner *runner, bool is_crowd, dfx_vk_pass *pass) {
    dfx_vk_device *device = &runner->device;
    const dfx_vk_formats formats = {.color = is_crowd ? dfx_vk_format_of(device, DFX_FORMAT_RG8) : VK_FORMAT_UNDEFINED,
                                    .depth = device->depth_format,
                                    .samples = 1};
    return dfx_vk_rendering_describe(device, &runner->rendering, formats, pass);
}

dfx_result dfx_vk_runner_open(dfx_vk_runner *runner, dfx_services *services, const dfx_vk_desc *desc) {
    static const dfx_backend_calls calls = {.prefix = "dfx_vk",
                                            .make_image = make_image,
                                            .release_image = release_image,
                                            .release_readback = release_readback,
                                            .compile = compile,
                                            .run = run_plan,
                                            .open_capture = open_capture,
                                            .close_capture = close_capture,
                                            .collect = collect};
    dfx_vk_device *device = &runner->device;
    DFX_TRY(dfx_vk_device_open(device, services, desc));
    runner->backend.calls = &calls;
    runner->backend.services = services;
    runner->backend.max_image_size = device->max_image_size;
    dfx_result result = dfx_vk_pipelines_open(device, &runner->pipelines);
    result = result == DFX_OK ? dfx_vk_inputs_open(device, &runner->inputs, &runner->textures) : result;
    if (result != DFX_OK) {
        dfx_vk_runner_sweep(runner, true);
    }
    return result;
}

void dfx_vk_runner_sweep(dfx_vk_runner *runner, bool all) {
    dfx_vk_device *device = &runner->device;
    dfx_vk_pipelines_sweep(device, &runner->pipelines, all);
    dfx_vk_rendering_sweep(device, &runner->rendering, all);
    dfx_vk_inputs_sweep(device, &runner->inputs, all);
    dfx_vk_reads_sweep(device, &runner->reads, all);
    dfx_vk_textures_sweep(device, &runner->textures, all);
}
