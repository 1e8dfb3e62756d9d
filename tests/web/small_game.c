/* A game on WebGL 2 that keeps its depth in each of the usual ways. A blue square's left half is behind a blue wall.
 * webgl.test.js reads the canvas and the console. */
#include <GLES3/gl3.h>
#include <depthfx/depthfx.h>
#include <emscripten/html5.h>
#include <string.h>

#include "squares.h"

#define VERSION "#version 300 es\n"

enum { SIDE = 64 };

static dfx_gl *fx;
static GLuint solid, target, depth_texture;

static dfx_gl_function load_function(const char *name) {
    return __extension__(dfx_gl_function) emscripten_webgl_get_proc_address(name);
}

static void attach_renderbuffer(GLenum attachment, GLenum format, int samples) {
    GLuint renderbuffer;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, SIDE, SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

static void make_target(bool texture, bool stencil, int samples) {
    const GLenum attachment = stencil ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
    const GLenum format = stencil ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    glGenFramebuffers(1, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    if (!texture) {
        attach_renderbuffer(attachment, format, samples);
        return;
    }
    glGenTextures(1, &depth_texture);
    glBindTexture(GL_TEXTURE_2D, depth_texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, SIDE, SIDE);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, depth_texture, 0);
}

/* `depth` is "canvas", "renderbuffer" or "texture", and may add " stencil" and " multisampled". */
EMSCRIPTEN_KEEPALIVE int start(const char *depth, int state_mode) {
    const bool canvas = strstr(depth, "canvas"), stencil = strstr(depth, "stencil");
    const bool multisampled = strstr(depth, "multisampled");
    const EmscriptenWebGLContextAttributes attributes = {.majorVersion = 2,
                                                         .alpha = true,
                                                         .depth = canvas,
                                                         .stencil = canvas && stencil,
                                                         .antialias = canvas && multisampled,
                                                         .preserveDrawingBuffer = true};
    emscripten_webgl_make_context_current(emscripten_webgl_create_context("canvas", &attributes));
    if (!canvas) {
        make_target(strstr(depth, "texture"), stencil, multisampled ? 4 : 0);
    }
    solid = make_square_program(VERSION, "", "vec4(0, 0, 1, 1)");
    return dfx_gl_create(&(dfx_gl_desc){sizeof(dfx_gl_desc), (uint32_t)state_mode, load_function, NULL}, &fx);
}

static dfx_gl_frame draw_scene(void) {
    glBindFramebuffer(GL_FRAMEBUFFER, target);
    glViewport(0, 0, SIDE, SIDE);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_square(solid, 0, -0.5f, 0.5f);
    draw_square(solid, -1, 0.25f, 1);
    dfx_gl_frame frame = square_frame(SIDE);
    frame.target = target;
    frame.scene_depth = depth_texture;
    return frame;
}

static int present(void) {
    if (target) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
        glBlitFramebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    return (int)glGetError();
}

/* With many subjects the atlas fills up, and they go through the layer. */
EMSCRIPTEN_KEEPALIVE int draw_highlight(int subjects, int flags, float glow) {
    const dfx_style style = {sizeof style, .fill_color = {1, 0, 0, 1}, .outline_color = {0, 1, 0, 1},
                             .outline_width = 4, .glow_width = glow};
    dfx_gl_frame frame = draw_scene();
    frame.flags = (uint32_t)flags;
    if (!depth_texture) {
        dfx_gl_copy_depth(fx, target, &frame);
    }
    dfx_gl_begin_frame(fx, &frame);
    if (flags && dfx_gl_begin_blockers(fx)) {
        draw_square(solid, -1, 0.25f, 0.1f);
        dfx_gl_end_blockers(fx);
    }
    for (int i = 0; i < subjects; i++) {
        if (dfx_gl_begin_subject(fx, &style, &(dfx_subject){sizeof(dfx_subject), .id = i == 0})) {
            draw_square(solid, 0, -0.5f, 0.5f);
            dfx_gl_end_subject(fx);
        }
    }
    const int result = dfx_gl_end_frame(fx);
    return result ? result : present();
}

EMSCRIPTEN_KEEPALIVE float hidden_share(bool wait) {
    dfx_visibility seen = {.size = sizeof seen};
    if (wait) {
        dfx_gl_wait(fx);
    }
    return dfx_gl_get_visibility(fx, 1, &seen) == DFX_OK ? seen.hidden : -1;
}

/* A black sheet at z = 0.5 that is red within 0.5 of the scene, so over the wall alone. */
EMSCRIPTEN_KEEPALIVE int draw_overlap(void) {
    const dfx_overlap red = {sizeof red, .color = {1, 0, 0, 1}, .distance = 0.5f, .curve = DFX_CURVE_STEP};
    const GLuint sheet =
        make_square_program(VERSION, dfx_glsl_source("depthfx/overlap.glsl"), "dfx_overlap(vec4(0, 0, 0, 1))");
    const dfx_gl_frame frame = draw_scene();
    const int result = dfx_gl_snapshot_depth(fx, &frame) || dfx_gl_set_overlap(fx, sheet, &red);
    draw_square(sheet, 0, 0.5f, 1);
    return result ? result : present();
}
