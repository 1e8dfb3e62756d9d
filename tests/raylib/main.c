#include "suites.h"

#include <GL/glcorearb.h>
#include <rlgl.h>
#include <stdio.h>

static void close_window(void) {
    if (IsWindowReady()) {
        DfxClose();
        CloseWindow();
    }
}

int open_window(void **state) {
    (void)state;
    close_window();
    InitWindow(WIDTH, HEIGHT, "depthfx");
    return DfxInit() ? 0 : 1;
}

int check_quiet(void **state) {
    (void)state;
    assert_string_equal(take_warnings(), "");
    return 0;
}

void begin_scene(Camera3D camera) {
    BeginDrawing();
    ClearBackground(BLACK);
    BeginMode3D(camera);
}

void end_scene(Camera3D camera) {
    EndMode3D();
    take_picture(camera);
    EndDrawing();
}

#define GL(type, name) (__extension__(type) rlGetProcAddress(#name))

unsigned int begin_multisampled(void) {
    const GLuint framebuffer = rlLoadFramebuffer();
    GLuint buffers[2];
    GL(PFNGLGENRENDERBUFFERSPROC, glGenRenderbuffers)(2, buffers);
    for (int i = 0; i < 2; i++) {
        GL(PFNGLBINDRENDERBUFFERPROC, glBindRenderbuffer)(GL_RENDERBUFFER, buffers[i]);
        GL(PFNGLRENDERBUFFERSTORAGEMULTISAMPLEPROC, glRenderbufferStorageMultisample)
        (GL_RENDERBUFFER, 4, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, WIDTH, HEIGHT);
        rlFramebufferAttach(framebuffer, buffers[i], i ? RL_ATTACHMENT_DEPTH : RL_ATTACHMENT_COLOR_CHANNEL0,
                            RL_ATTACHMENT_RENDERBUFFER, 0);
    }
    rlEnableFramebuffer(framebuffer);
    return framebuffer;
}

void resolve_multisampled(unsigned int framebuffer) {
    rlDrawRenderBatchActive();
    rlBindFramebuffer(RL_DRAW_FRAMEBUFFER, 0);
    rlBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT);
    rlDisableFramebuffer();
    rlUnloadFramebuffer(framebuffer);
}

int main(void) {
    puts("Testing with raylib " RAYLIB_VERSION);
    catch_warnings();
    const int failed = test_highlights() + test_crowds() + test_cutouts() + test_overlap() + test_ground();
    close_window();
    return failed > 0;
}
