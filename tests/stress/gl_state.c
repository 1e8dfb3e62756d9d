#include "stress/gl_state.h"

#include "stress/dice.h"

#include <depthfx/gl_ground.h>

enum { LIBRARY_UNITS = 10, SET_UNITS = 12 };

typedef struct setting {
    const char *name;
    GLenum key;
    float left;
    bool desktop;
    int more; /* values after the first */
} setting;

#define NAMED(key) #key, key

static const setting switches[] = {{NAMED(GL_CULL_FACE)},
                                   {NAMED(GL_STENCIL_TEST)},
                                   {NAMED(GL_DITHER)},
                                   {NAMED(GL_POLYGON_OFFSET_FILL)},
                                   {NAMED(GL_SAMPLE_COVERAGE)},
                                   {NAMED(GL_SAMPLE_ALPHA_TO_COVERAGE)},
                                   {NAMED(GL_PRIMITIVE_RESTART_FIXED_INDEX), LEFT_ALONE},
                                   {NAMED(GL_FRAMEBUFFER_SRGB), 0, true},
                                   {NAMED(GL_COLOR_LOGIC_OP), 0, true},
                                   {NAMED(GL_DEPTH_CLAMP), 0, true},
                                   {NAMED(GL_POLYGON_SMOOTH), 0, true},
                                   {NAMED(GL_SAMPLE_MASK), 0, true},
                                   {NAMED(GL_SAMPLE_ALPHA_TO_ONE), 0, true},
                                   {NAMED(GL_CLIP_DISTANCE0), 0, true},
                                   {NAMED(GL_CLIP_DISTANCE7), 0, true},
                                   {NAMED(GL_PROGRAM_POINT_SIZE), LEFT_ALONE, true},
                                   {NAMED(GL_TEXTURE_CUBE_MAP_SEAMLESS), LEFT_ALONE, true}};

static const setting pixel_store[] = {
    {NAMED(GL_PACK_ROW_LENGTH), LEFT_CHANGED},       {NAMED(GL_PACK_SKIP_ROWS), LEFT_CHANGED},
    {NAMED(GL_PACK_SKIP_PIXELS), LEFT_CHANGED},      {NAMED(GL_UNPACK_ROW_LENGTH), LEFT_CHANGED},
    {NAMED(GL_UNPACK_SKIP_ROWS), LEFT_CHANGED},      {NAMED(GL_UNPACK_SKIP_PIXELS), LEFT_CHANGED},
    {NAMED(GL_UNPACK_IMAGE_HEIGHT), LEFT_ALONE},     {NAMED(GL_UNPACK_SKIP_IMAGES), LEFT_ALONE},
    {NAMED(GL_PACK_SWAP_BYTES), LEFT_CHANGED, true}, {NAMED(GL_UNPACK_SWAP_BYTES), LEFT_CHANGED, true}};

static const setting others[] = {{NAMED(GL_SCISSOR_TEST)},
                                 {NAMED(GL_SCISSOR_BOX), LEFT_CHANGED, .more = 3},
                                 {NAMED(GL_RASTERIZER_DISCARD)},
                                 {NAMED(GL_DEPTH_TEST), 1},
                                 {NAMED(GL_DEPTH_FUNC), GL_LEQUAL},
                                 {NAMED(GL_DEPTH_WRITEMASK), 1},
                                 {NAMED(GL_CURRENT_PROGRAM)},
                                 {NAMED(GL_BLEND)},
                                 {NAMED(GL_BLEND_SRC_RGB), LEFT_CHANGED},
                                 {NAMED(GL_BLEND_DST_RGB), LEFT_CHANGED},
                                 {NAMED(GL_BLEND_SRC_ALPHA), LEFT_CHANGED},
                                 {NAMED(GL_BLEND_DST_ALPHA), LEFT_CHANGED},
                                 {NAMED(GL_BLEND_EQUATION_RGB), LEFT_CHANGED},
                                 {NAMED(GL_BLEND_EQUATION_ALPHA), LEFT_CHANGED},
                                 {NAMED(GL_BLEND_COLOR), LEFT_ALONE, .more = 3},
                                 {NAMED(GL_COLOR_WRITEMASK), 1, .more = 3},
                                 {NAMED(GL_COLOR_CLEAR_VALUE), LEFT_ALONE, .more = 3},
                                 {NAMED(GL_DEPTH_CLEAR_VALUE), LEFT_ALONE},
                                 {NAMED(GL_CULL_FACE_MODE), LEFT_ALONE},
                                 {NAMED(GL_FRONT_FACE), LEFT_ALONE},
                                 {NAMED(GL_STENCIL_FUNC), LEFT_ALONE},
                                 {NAMED(GL_STENCIL_REF), LEFT_ALONE},
                                 {NAMED(GL_STENCIL_WRITEMASK), LEFT_ALONE},
                                 {NAMED(GL_STENCIL_PASS_DEPTH_PASS), LEFT_ALONE},
                                 {NAMED(GL_POLYGON_OFFSET_FACTOR), LEFT_ALONE},
                                 {NAMED(GL_POLYGON_OFFSET_UNITS), LEFT_ALONE},
                                 {NAMED(GL_PACK_ALIGNMENT), LEFT_CHANGED},
                                 {NAMED(GL_UNPACK_ALIGNMENT), LEFT_CHANGED},
                                 {NAMED(GL_VERTEX_ARRAY_BINDING)},
                                 {NAMED(GL_PIXEL_PACK_BUFFER_BINDING)},
                                 {NAMED(GL_PIXEL_UNPACK_BUFFER_BINDING)},
                                 {NAMED(GL_ARRAY_BUFFER_BINDING), LEFT_ALONE},
                                 {NAMED(GL_UNIFORM_BUFFER_BINDING), LEFT_ALONE},
                                 {NAMED(GL_COPY_READ_BUFFER_BINDING), LEFT_ALONE},
                                 {NAMED(GL_RENDERBUFFER_BINDING), LEFT_ALONE},
                                 {NAMED(GL_ACTIVE_TEXTURE), GL_TEXTURE0},
                                 {NAMED(GL_POLYGON_MODE), GL_FILL, true},
                                 {NAMED(GL_PROVOKING_VERTEX), LEFT_ALONE, true},
                                 {NAMED(GL_LOGIC_OP_MODE), LEFT_ALONE, true}};

static bool exists(const setting *item) {
    return !item->desktop || !stage_is_es();
}

clutter clutter_make(const stage *s) {
    clutter things = {s};
    glGenTextures(1, &things.texture);
    glBindTexture(GL_TEXTURE_2D, things.texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_RGBA8, 4, 4);
    glGenFramebuffers(1, &things.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, things.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, things.texture, 0);
    /* It asks for mipmaps, so a texture that has none reads as black through it. */
    glGenSamplers(1, &things.sampler);
    glSamplerParameteri(things.sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glGenBuffers(1, &things.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, things.buffer);
    glBufferData(GL_ARRAY_BUFFER, 16, (const float[4]){0}, GL_STATIC_DRAW);
    glGenVertexArrays(1, &things.vertex_array);
    return things;
}

void clutter_delete(clutter *things) {
    glDeleteTextures(1, &things->texture);
    glDeleteFramebuffers(1, &things->framebuffer);
    glDeleteSamplers(1, &things->sampler);
    glDeleteBuffers(1, &things->buffer);
    glDeleteVertexArrays(1, &things->vertex_array);
}

/* ---- Setting. With no dice, each choice is its first. */

static GLuint choose(dice *d, const GLuint *choices, int count) {
    return choices[d ? dice_below(d, count) : 0];
}

#define CHOOSE(d, ...) choose(d, (const GLuint[]){__VA_ARGS__}, COUNT_OF(((const GLuint[]){__VA_ARGS__})))

static void set_switch(GLenum key, bool on) {
    (on ? glEnable : glDisable)(key);
}

static void set_target(const clutter *things, dice *d) {
    const stage_desc *size = &things->stage->desc;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, CHOOSE(d, things->stage->target, 0, things->framebuffer));
    glViewport(CHOOSE(d, 0, 7), CHOOSE(d, 0, 30), CHOOSE(d, size->width, 0, 999), CHOOSE(d, size->height, 3));
    glScissor(CHOOSE(d, 0, 40), CHOOSE(d, 0, 9), CHOOSE(d, 0, 5), CHOOSE(d, 0, 20));
    set_switch(GL_SCISSOR_TEST, CHOOSE(d, false, true));
    set_switch(GL_RASTERIZER_DISCARD, CHOOSE(d, false, true));
}

static void set_depth(const clutter *things, dice *d) {
    (void)things;
    set_switch(GL_DEPTH_TEST, CHOOSE(d, true, false));
    glDepthFunc(CHOOSE(d, GL_LESS, GL_NEVER, GL_GREATER, GL_EQUAL, GL_ALWAYS));
    glDepthMask(CHOOSE(d, GL_TRUE, GL_FALSE));
}

static void set_material(const clutter *things, dice *d) {
    glUseProgram(CHOOSE(d, 0, things->stage->program));
    set_switch(GL_BLEND, CHOOSE(d, false, true));
    glBlendFuncSeparate(CHOOSE(d, GL_ONE, GL_DST_COLOR), CHOOSE(d, GL_ZERO, GL_CONSTANT_COLOR),
                        CHOOSE(d, GL_ONE, GL_ZERO), CHOOSE(d, GL_ZERO, GL_SRC_ALPHA));
    glBlendEquationSeparate(CHOOSE(d, GL_FUNC_ADD, GL_MIN), CHOOSE(d, GL_FUNC_ADD, GL_FUNC_SUBTRACT));
    if (!stage_is_es()) {
        (CHOOSE(d, false, true) ? glEnablei : glDisablei)(GL_BLEND, 1);
        glBlendFunci(1, CHOOSE(d, GL_ONE, GL_DST_ALPHA), GL_ZERO);
    }
}

static void set_bindings(const clutter *things, dice *d) {
    static const GLenum targets[] = {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_ARRAY_BUFFER, GL_UNIFORM_BUFFER,
                                     GL_COPY_READ_BUFFER};
    for (int i = 0; i < COUNT_OF(targets); i++) {
        glBindBuffer(targets[i], CHOOSE(d, 0, things->buffer));
    }
    for (GLuint unit = 0; unit < SET_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, CHOOSE(d, 0, things->texture, things->stage->color, things->stage->depth));
        glBindSampler(unit, CHOOSE(d, 0, things->sampler));
    }
    glActiveTexture(GL_TEXTURE0 + CHOOSE(d, 0, 3, LIBRARY_UNITS + 1));
    glBindVertexArray(CHOOSE(d, 0, things->vertex_array));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, CHOOSE(d, things->stage->target, 0, things->framebuffer));
}

static void set_rest(const clutter *things, dice *d) {
    for (int i = 0; i < COUNT_OF(switches) && exists(&switches[i]); i++) {
        set_switch(switches[i].key, CHOOSE(d, false, true));
    }
    for (int i = 0; i < COUNT_OF(pixel_store) && exists(&pixel_store[i]); i++) {
        glPixelStorei(pixel_store[i].key, CHOOSE(d, 0, 1, 13));
    }
    glPixelStorei(GL_PACK_ALIGNMENT, CHOOSE(d, 4, 2, 8));
    glPixelStorei(GL_UNPACK_ALIGNMENT, CHOOSE(d, 4, 2, 8));
    set_bindings(things, d);
    glColorMask(CHOOSE(d, 1, 0), CHOOSE(d, 1, 0), CHOOSE(d, 1, 0), CHOOSE(d, 1, 0));
    glDepthRangef(CHOOSE(d, 0, 1, 4) / 4.0f, CHOOSE(d, 4, 2, 0) / 4.0f);
    glBlendColor(CHOOSE(d, 0, 1), 0, 0, 0);
    glClearColor(0, CHOOSE(d, 0, 1), 0, 0);
    glClearDepthf(CHOOSE(d, 1, 0));
    glCullFace(CHOOSE(d, GL_BACK, GL_FRONT, GL_FRONT_AND_BACK));
    glFrontFace(CHOOSE(d, GL_CCW, GL_CW));
    glStencilFunc(CHOOSE(d, GL_ALWAYS, GL_NEVER), 0, 255);
    glStencilOp(GL_KEEP, GL_KEEP, CHOOSE(d, GL_KEEP, GL_INVERT));
    glStencilMask(CHOOSE(d, 255, 15));
    glPolygonOffset(CHOOSE(d, 0, 8), CHOOSE(d, 0, 100000));
    glSampleCoverage(CHOOSE(d, 1, 0), GL_FALSE);
    if (!stage_is_es()) {
        glColorMaski(1, CHOOSE(d, 1, 0), 1, 1, 1);
        glPolygonMode(GL_FRONT_AND_BACK, CHOOSE(d, GL_FILL, GL_LINE, GL_POINT));
        glProvokingVertex(CHOOSE(d, GL_LAST_VERTEX_CONVENTION, GL_FIRST_VERTEX_CONVENTION));
        glLogicOp(CHOOSE(d, GL_COPY, GL_INVERT));
    }
}

void gl_state_set(const clutter *things, unsigned groups, uint32_t seed) {
    void (*const setters[])(const clutter *, dice *) = {set_target, set_depth, set_material, set_rest};
    for (int group = 0; group < COUNT_OF(setters); group++) {
        dice d = {(uint64_t)seed << 2 | group};
        if (groups >> group & 1) {
            setters[group](things, seed ? &d : NULL);
        }
    }
}

/* ---- Reading */

static void add(gl_state *state, state_value value) {
    assert_true(state->count < COUNT_OF(state->values));
    state->values[state->count++] = value;
}

static void add_numbers(gl_state *state, const char *name, GLenum key, const float *left, int count) {
    float values[4] = {0};
    glGetFloatv(key, values);
    for (int i = 0; i < count; i++) {
        add(state, (state_value){name, i, values[i], left[i]});
    }
}

static void add_settings(gl_state *state, const setting *items, int count) {
    for (const setting *item = items; item < items + count && exists(item); item++) {
        const float left[4] = {item->left, item->left, item->left, item->left};
        add_numbers(state, item->name, item->key, left, item->more + 1);
    }
}

static void add_units(gl_state *state) {
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (int unit = 0; unit < DFX_GL_GROUND_UNIT; unit++) {
        GLint texture = 0;
        GLint sampler = 0;
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetIntegerv(GL_TEXTURE_BINDING_2D, &texture);
        glGetIntegerv(GL_SAMPLER_BINDING, &sampler);
        add(state, (state_value){"texture", unit, texture, unit < LIBRARY_UNITS ? LEFT_CHANGED : LEFT_ALONE});
        add(state, (state_value){"sampler", unit, sampler, unit < LIBRARY_UNITS ? 0 : LEFT_ALONE});
    }
    glActiveTexture(active);
}

void gl_state_read(gl_state *state, const stage *s) {
    state->count = 0;
    add_settings(state, switches, COUNT_OF(switches));
    add_settings(state, pixel_store, COUNT_OF(pixel_store));
    add_settings(state, others, COUNT_OF(others));
    add_numbers(state, "framebuffer", GL_DRAW_FRAMEBUFFER_BINDING, &(float){s->target}, 1);
    add_numbers(state, "framebuffer", GL_READ_FRAMEBUFFER_BINDING, &(float){s->target}, 1);
    add_numbers(state, "viewport", GL_VIEWPORT, (const float[]){0, 0, s->desc.width, s->desc.height}, 4);
    add_numbers(state, "depth range", GL_DEPTH_RANGE, (const float[]){0, 1}, 2);
    add_units(state);
    const GLenum of_second_buffer[] = {GL_BLEND, GL_BLEND_SRC_RGB, GL_COLOR_WRITEMASK};
    for (int i = 0; i < COUNT_OF(of_second_buffer) && !stage_is_es(); i++) {
        GLint values[4] = {0};
        glGetIntegeri_v(of_second_buffer[i], 1, values);
        add(state, (state_value){"draw buffer 1", i, values[0], LEFT_ALONE});
    }
}

void gl_state_expect(gl_state *state, const char *name, float left) {
    for (state_value *item = state->values; item < state->values + state->count; item++) {
        item->left = strcmp(item->name, name) == 0 ? left : item->left;
    }
}

void gl_state_check(const gl_state *before, const stage *s, state_promise promise, const char *call) {
    gl_state after;
    gl_state_read(&after, s);
    for (int i = 0; i < after.count; i++) {
        const state_value *was = &before->values[i];
        const float now = after.values[i].value;
        const bool is_restored = now == was->value;
        const bool is_left = was->left == LEFT_ALONE ? is_restored : was->left == LEFT_CHANGED || now == was->left;
        if (!(promise != STATE_LEFT && is_restored) && !(promise != STATE_RESTORED && is_left)) {
            fail_msg("%s took %s[%d] from %g to %g", call, was->name, was->index, was->value, now);
        }
    }
}
