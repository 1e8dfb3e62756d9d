/* gpu.h on OpenGL. As a renderer would, it sets only the state that differs from the last draw's. */
#include "gpu_gl.h"

#include <string.h>

typedef struct gl_pipeline {
    gpu_pipeline_desc desc;
    GLuint program; /* 0 for a figure, which has the walker's */
    GLint numbers;
} gl_pipeline;

/* What the last draw left. All zero is OpenGL's default. */
typedef struct gl_state {
    gpu_depth_test depth;
    gpu_stencil_test stencil;
    gpu_color_write color;
    bool scissors;
    dfx_rect viewport, scissor;
    gpu_target inputs[GPU_INPUTS];
    int unit;
} gl_state;

static struct {
    bench_target targets[GPU_TARGETS];
    gl_pipeline pipelines[GPU_PIPELINES];
    int target_count, pipeline_count;
    const gl_pipeline *in_use;
    gl_state state;
} gl;

static gpu_target make_target(gpu_target_kind kind, int width, int height) {
    static const GLenum formats[][2] = {[GPU_SCENE] = {GL_RGBA8, GL_DEPTH24_STENCIL8},
                                        [GPU_MASK] = {0, GL_DEPTH_COMPONENT32F},
                                        [GPU_SEEDS] = {GL_R32UI, 0}};
    bench_require(++gl.target_count < GPU_TARGETS, "too many targets.");
    gl.targets[gl.target_count] = bench_target_make(width, height, formats[kind][0], formats[kind][1]);
    return gl.target_count;
}

static void load(const lineup *scene) {
    make_target(GPU_SCENE, scene->width, scene->height);
    gl_scene_load(scene, &gl.targets[GPU_SCENE_TARGET]);
    glDisable(GL_DEPTH_TEST);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
}

static void unload(void) {
    gl_scene_unload();
    for (int i = 1; i <= gl.target_count; i++) {
        bench_target_free(&gl.targets[i]);
    }
    for (int i = 1; i <= gl.pipeline_count; i++) {
        glDeleteProgram(gl.pipelines[i].program);
    }
    memset(&gl, 0, sizeof gl);
}

static gpu_pipeline make_pipeline(const gpu_pipeline_desc *desc) {
    static const char *const samplers[GPU_INPUTS] = {"u_scene_depth", "u_mask", "u_seeds"};
    bench_require(++gl.pipeline_count < GPU_PIPELINES, "too many pipelines.");
    gl_pipeline *made = &gl.pipelines[gl.pipeline_count];
    made->desc = *desc;
    if (desc->shape == GPU_SCREEN) {
        made->program = bench_program("screen.vert.glsl", desc->fragment, NULL);
        made->numbers = glGetUniformLocation(made->program, "u_draw");
        glUniform4fv(glGetUniformLocation(made->program, "u_view"), GPU_VIEW_VECTORS, desc->view[0]);
        for (int i = 0; i < GPU_INPUTS; i++) {
            glUniform1i(glGetUniformLocation(made->program, samplers[i]), i);
        }
    } else if (desc->shape == GPU_INSTANCES) {
        const char *fragment = desc->target == GPU_MASK ? "nothing.frag.glsl" : "tint.frag.glsl";
        made->program = bench_program("instance.vert.glsl", fragment, NULL);
    }
    return gl.pipeline_count;
}

static void switch_if_changed(GLenum capability, bool was_on, bool on) {
    if (was_on != on) {
        (on ? glEnable : glDisable)(capability);
    }
}

static void set_tests(const gpu_pipeline_desc *desc) {
    static const GLenum comparisons[] = {GL_LESS, GL_LESS, GL_LEQUAL, GL_GREATER};
    gl_state *state = &gl.state;
    if (state->depth != desc->depth) {
        switch_if_changed(GL_DEPTH_TEST, state->depth, desc->depth);
        glDepthFunc(comparisons[desc->depth]);
        glDepthMask(desc->depth <= GPU_WRITE_NEAREST);
    }
    if (state->stencil != desc->stencil) {
        switch_if_changed(GL_STENCIL_TEST, state->stencil, desc->stencil);
        glStencilFunc(desc->stencil == GPU_MARK_UNMARKED ? GL_NOTEQUAL : GL_ALWAYS, 1, 0xFF);
    }
    switch_if_changed(GL_BLEND, state->color == GPU_PREMULTIPLIED, desc->color == GPU_PREMULTIPLIED);
    const bool writes = desc->color != GPU_NO_COLOR;
    if (writes != (state->color != GPU_NO_COLOR)) {
        glColorMask(writes, writes, writes, writes);
    }
    state->depth = desc->depth;
    state->stencil = desc->stencil;
    state->color = desc->color;
}

static void use(gpu_pipeline pipeline) {
    if (gl.in_use != &gl.pipelines[pipeline]) {
        gl.in_use = &gl.pipelines[pipeline];
        set_tests(&gl.in_use->desc);
        if (gl.in_use->program) {
            glUseProgram(gl.in_use->program);
        }
    }
}

static void set_window(dfx_rect viewport, dfx_rect scissor) {
    gl_state *state = &gl.state;
    if (memcmp(&viewport, &state->viewport, sizeof viewport) != 0) {
        glViewport(viewport.x0, viewport.y0, viewport.x1 - viewport.x0, viewport.y1 - viewport.y0);
    }
    const bool scissors = scissor.x1 > 0;
    switch_if_changed(GL_SCISSOR_TEST, state->scissors, scissors);
    if (scissors && memcmp(&scissor, &state->scissor, sizeof scissor) != 0) {
        glScissor(scissor.x0, scissor.y0, scissor.x1 - scissor.x0, scissor.y1 - scissor.y0);
    }
    state->viewport = viewport;
    state->scissor = scissor;
    state->scissors = scissors;
}

static void activate_unit(int unit) {
    if (gl.state.unit != unit) {
        gl.state.unit = unit;
        glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    }
}

static void begin_pass(const gpu_pass *pass, gpu_pipeline first) {
    const bench_target *target = &gl.targets[pass->target];
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    set_window((dfx_rect){0, 0, target->width, target->height}, pass->area);
    for (int i = 0; i < GPU_INPUTS; i++) {
        if (pass->inputs[i] && pass->inputs[i] != gl.state.inputs[i]) {
            const bench_target *input = &gl.targets[pass->inputs[i]];
            gl.state.inputs[i] = pass->inputs[i];
            activate_unit(i);
            glBindTexture(GL_TEXTURE_2D, input->depth ? input->depth : input->color);
        }
    }
    use(first);
    if (pass->clear != GPU_KEEP) {
        glClear(GL_STENCIL_BUFFER_BIT | (pass->clear == GPU_CLEAR_ALL ? GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT : 0));
    }
}

static void end_passes(void) {
    set_tests(&(gpu_pipeline_desc){0});
    switch_if_changed(GL_SCISSOR_TEST, gl.state.scissors, false);
    activate_unit(0);
    gl.state = (gl_state){0};
    gl.in_use = NULL;
}

static void draw_screen(const int32_t numbers[GPU_DRAW_NUMBERS]) {
    glUniform4iv(gl.in_use->numbers, GPU_DRAW_NUMBERS / 4, numbers);
    bench_draw_screen();
}

static void draw_figure(int index) {
    gl_scene_draw_figure(index, gl.in_use->desc.view[0]);
}

static void run_step(bench_step step, void *user) {
    step(user);
}

static uint8_t *read_scene(void) {
    return bench_target_read(&gl.targets[GPU_SCENE_TARGET]);
}

const gpu_api gpu_gl = {.clip_depth = DFX_CLIP_NEGATIVE_ONE_TO_ONE,
                        .has_begin_end = true,
                        .open = bench_need_gl,
                        .load = load,
                        .unload = unload,
                        .make_target = make_target,
                        .make_pipeline = make_pipeline,
                        .begin_pass = begin_pass,
                        .end_passes = end_passes,
                        .use = use,
                        .set_window = set_window,
                        .draw_screen = draw_screen,
                        .draw_figure = draw_figure,
                        .draw_units = gl_scene_draw_units,
                        .draw_boxes = gl_scene_draw_boxes,
                        .run = run_step,
                        .time = bench_time_gl,
                        .read_scene = read_scene,
                        .time_library = gl_scene_time_library};
