#include "stress/clutter.h"

#include "stress/dice.h"

enum { SET_UNITS = 12 };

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

/* With no dice, the first. */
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
    for (const gl_setting *item = gl_switches; gl_setting_exists(item); item++) {
        set_switch(item->key, CHOOSE(d, false, true));
    }
    for (const gl_setting *item = gl_pixel_store; gl_setting_exists(item); item++) {
        glPixelStorei(item->key, CHOOSE(d, 0, 1, 13));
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

void clutter_set(const clutter *things, unsigned groups, uint32_t seed) {
    void (*const setters[])(const clutter *, dice *) = {set_target, set_depth, set_material, set_rest};
    for (int group = 0; group < COUNT_OF(setters); group++) {
        dice d = {(uint64_t)seed << 2 | group};
        if (groups >> group & 1) {
            setters[group](things, seed ? &d : NULL);
        }
    }
}
