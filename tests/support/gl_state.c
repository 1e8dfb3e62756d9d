#include "support/gl_state.h"

#include "support/testing.h"

/* clang-format off */
static const GLenum watched[] = {
    GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING,
    GL_VIEWPORT, GL_SCISSOR_TEST, GL_SCISSOR_BOX, GL_CULL_FACE, GL_STENCIL_TEST, GL_RASTERIZER_DISCARD,
    GL_BLEND, GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_COLOR_WRITEMASK,
    GL_DEPTH_TEST, GL_DEPTH_FUNC, GL_DEPTH_WRITEMASK,
    GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PACK_ALIGNMENT, GL_UNPACK_ALIGNMENT,
    GL_PACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
    GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING};
/* clang-format on */

GLint gl_asked(GLenum name) {
    GLint values[4] = {0};
    glGetIntegerv(name, values);
    return values[0];
}

gl_state gl_state_take(void) {
    gl_state state = {0};
    for (int i = 0; i < COUNT_OF(watched); i++) {
        glGetIntegerv(watched[i], state.values[i]);
    }
    return state;
}

void gl_state_expect(const gl_state *before) {
    const gl_state now = gl_state_take();
    for (int i = 0; i < COUNT_OF(watched); i++) {
        if (memcmp(now.values[i], before->values[i], sizeof now.values[i]) != 0) {
            fail_msg("0x%04X changed from %d to %d", watched[i], before->values[i][0], now.values[i][0]);
        }
    }
}
