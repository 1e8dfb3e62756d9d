#include "support/gl_state.h"

#include <depthfx/gl_ground.h>

#define NAMED(key) #key, key

const gl_setting gl_switches[] = {{NAMED(GL_CULL_FACE)},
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
                                  {NAMED(GL_TEXTURE_CUBE_MAP_SEAMLESS), LEFT_ALONE, true},
                                  {0}};

const gl_setting gl_pixel_store[] = {{NAMED(GL_PACK_ROW_LENGTH), LEFT_CHANGED},
                                     {NAMED(GL_PACK_SKIP_ROWS), LEFT_CHANGED},
                                     {NAMED(GL_PACK_SKIP_PIXELS), LEFT_CHANGED},
                                     {NAMED(GL_UNPACK_ROW_LENGTH), LEFT_CHANGED},
                                     {NAMED(GL_UNPACK_SKIP_ROWS), LEFT_CHANGED},
                                     {NAMED(GL_UNPACK_SKIP_PIXELS), LEFT_CHANGED},
                                     {NAMED(GL_UNPACK_IMAGE_HEIGHT), LEFT_ALONE},
                                     {NAMED(GL_UNPACK_SKIP_IMAGES), LEFT_ALONE},
                                     {NAMED(GL_PACK_SWAP_BYTES), LEFT_CHANGED, true},
                                     {NAMED(GL_UNPACK_SWAP_BYTES), LEFT_CHANGED, true},
                                     {0}};

static const gl_setting others[] = {{NAMED(GL_SCISSOR_TEST)},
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
                                    {NAMED(GL_LOGIC_OP_MODE), LEFT_ALONE, true},
                                    {0}};

bool gl_setting_exists(const gl_setting *item) {
    return item->name && (!item->desktop || !stage_is_es());
}

GLint gl_asked(GLenum name) {
    GLint values[4] = {0};
    glGetIntegerv(name, values);
    return values[0];
}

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

static void add_settings(gl_state *state, const gl_setting *items) {
    for (const gl_setting *item = items; gl_setting_exists(item); item++) {
        const float left[4] = {item->left, item->left, item->left, item->left};
        add_numbers(state, item->name, item->key, left, item->more + 1);
    }
}

static void add_units(gl_state *state) {
    const GLint active = gl_asked(GL_ACTIVE_TEXTURE);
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
    add_settings(state, gl_switches);
    add_settings(state, gl_pixel_store);
    add_settings(state, others);
    add_numbers(state, "framebuffer", GL_DRAW_FRAMEBUFFER_BINDING, &(float){s->target}, 1);
    add_numbers(state, "framebuffer", GL_READ_FRAMEBUFFER_BINDING, &(float){s->target}, 1);
    add_numbers(state, "viewport", GL_VIEWPORT, (const float[]){0, 0, s->desc.width, s->desc.height}, 4);
    add_numbers(state, "depth range", GL_DEPTH_RANGE, (const float[]){0, 1}, 2);
    add_units(state);
    const GLenum of_second_buffer[] = {GL_BLEND, GL_BLEND_SRC_RGB, GL_COLOR_WRITEMASK};
    const float left_of_second_buffer[] = {0, LEFT_ALONE, 1};
    for (int i = 0; i < COUNT_OF(of_second_buffer) && !stage_is_es(); i++) {
        GLint values[4] = {0};
        glGetIntegeri_v(of_second_buffer[i], 1, values);
        add(state, (state_value){"draw buffer 1", i, values[0], left_of_second_buffer[i]});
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
