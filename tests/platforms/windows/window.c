/* support/headless.h on Windows: OpenGL 3.3 core by WGL, in a small window. */
#include "gl_pointers.h"

#include <headless.h>
#include <windows.h>

#include <GL/gl.h>
#include <GL/wglext.h>

/* wglGetProcAddress knows only what came after OpenGL 1.1. */
static dfx_gl_function load(const char *name) {
    const PROC first = GetProcAddress(GetModuleHandleA("opengl32.dll"), name);
    return (dfx_gl_function)(first ? first : wglGetProcAddress(name));
}

const char *headless_open(headless *gl, const headless_desc *desc) {
    if (desc->es || desc->window_samples > 0) {
        return "On Windows the tests have neither OpenGL ES nor a multisampled window.";
    }
    HWND window = CreateWindowA("STATIC", "depthfx", WS_POPUP | WS_VISIBLE, 0, 0, desc->window_width,
                                desc->window_height, NULL, NULL, NULL, NULL);
    HDC device = GetDC(window);
    const PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format,
                                          .nVersion = 1,
                                          .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                          .cColorBits = 32,
                                          .cAlphaBits = 8,
                                          .cDepthBits = 24,
                                          .cStencilBits = 8};
    SetPixelFormat(device, ChoosePixelFormat(device, &format), &format);
    HGLRC legacy = wglCreateContext(device);
    if (!legacy || !wglMakeCurrent(device, legacy)) {
        return "WGL gives no context.";
    }
    const int core[][2] = {{WGL_CONTEXT_MAJOR_VERSION_ARB, 3},
                           {WGL_CONTEXT_MINOR_VERSION_ARB, 3},
                           {WGL_CONTEXT_PROFILE_MASK_ARB, WGL_CONTEXT_CORE_PROFILE_BIT_ARB},
                           {0, 0}};
    HGLRC context = ((PFNWGLCREATECONTEXTATTRIBSARBPROC)load("wglCreateContextAttribsARB"))(device, NULL, core[0]);
    *gl = (headless){.display = device, .context = context, .surface = window, .loader = load};
    if (!context || !wglMakeCurrent(device, context)) {
        return "WGL has no OpenGL 3.3 core.";
    }
    wglDeleteContext(legacy);
    load_gl_pointers(load);
    return NULL;
}

void headless_close(headless *gl) {
    wglMakeCurrent(NULL, NULL);
    wglDeleteContext(gl->context);
    DestroyWindow(gl->surface);
    gl->context = gl->surface = NULL;
}
