#include "headless.h"

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <string.h>

#define EGL_CALL(gl, type, name) ((type)(gl)->loader(#name))

enum { MAX_DEVICES = 16 };

static bool open_on_display(headless *gl, EGLDisplay display, const headless_desc *desc) {
    if (display == EGL_NO_DISPLAY || !EGL_CALL(gl, PFNEGLINITIALIZEPROC, eglInitialize)(display, NULL, NULL) ||
        !EGL_CALL(gl, PFNEGLBINDAPIPROC, eglBindAPI)(desc->es ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
        return false;
    }
    const EGLint wanted[][2] = {{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT},
                                {EGL_RENDERABLE_TYPE, desc->es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT},
                                {EGL_ALPHA_SIZE, 8},
                                {EGL_DEPTH_SIZE, 24},
                                {EGL_STENCIL_SIZE, 8},
                                {EGL_SAMPLES, desc->window_samples},
                                {EGL_NONE, EGL_NONE}};
    EGLConfig config = NULL;
    EGLint found = 0;
    if (!EGL_CALL(gl, PFNEGLCHOOSECONFIGPROC, eglChooseConfig)(display, wanted[0], &config, 1, &found) || !found) {
        return false;
    }
    const EGLint version[][2] = {
        {EGL_CONTEXT_MAJOR_VERSION, 3},
        {EGL_CONTEXT_MINOR_VERSION, desc->es ? 0 : 3},
        {desc->es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
        {EGL_NONE, EGL_NONE}};
    gl->display = display;
    gl->context = EGL_CALL(gl, PFNEGLCREATECONTEXTPROC, eglCreateContext)(display, config, NULL, version[0]);
    if (gl->context && desc->window_width > 0) {
        const EGLint size[] = {EGL_WIDTH, desc->window_width, EGL_HEIGHT, desc->window_height, EGL_NONE};
        gl->surface = EGL_CALL(gl, PFNEGLCREATEPBUFFERSURFACEPROC, eglCreatePbufferSurface)(display, config, size);
    }
    if (gl->context &&
        EGL_CALL(gl, PFNEGLMAKECURRENTPROC, eglMakeCurrent)(display, gl->surface, gl->surface, gl->context)) {
        return true;
    }
    headless_close(gl);
    return false;
}

static bool open_on_devices(headless *gl, const headless_desc *desc, bool software) {
    PFNEGLQUERYDEVICESEXTPROC list = EGL_CALL(gl, PFNEGLQUERYDEVICESEXTPROC, eglQueryDevicesEXT);
    PFNEGLQUERYDEVICESTRINGEXTPROC describe = EGL_CALL(gl, PFNEGLQUERYDEVICESTRINGEXTPROC, eglQueryDeviceStringEXT);
    PFNEGLGETPLATFORMDISPLAYEXTPROC display_of =
        EGL_CALL(gl, PFNEGLGETPLATFORMDISPLAYEXTPROC, eglGetPlatformDisplayEXT);
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!list || !describe || !display_of || !list(MAX_DEVICES, devices, &count)) {
        return false;
    }
    for (EGLint i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (is_software == software &&
            open_on_display(gl, display_of(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL), desc)) {
            return true;
        }
    }
    return false;
}

const char *headless_open(headless *gl, const headless_desc *desc) {
    *gl = (headless){0};
    /* Never closed: drivers leave threads and exit handlers behind. */
    void *library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_GLOBAL);
    void *loader = library ? dlsym(library, "eglGetProcAddress") : NULL;
    if (!loader) {
        return "libEGL.so.1 could not be loaded. Install EGL (on Debian: libegl1).";
    }
    memcpy(&gl->loader, &loader, sizeof loader);
    if (open_on_devices(gl, desc, false) || open_on_devices(gl, desc, true)) {
        return NULL;
    }
    return "EGL has no device with OpenGL 3.3 or ES 3.0. Install a GPU driver, or Mesa's software one (on Debian: "
           "libegl-mesa0 and libgl1-mesa-dri).";
}

void headless_close(headless *gl) {
    if (gl->context) {
        EGL_CALL(gl, PFNEGLMAKECURRENTPROC, eglMakeCurrent)(gl->display, NULL, NULL, NULL);
        EGL_CALL(gl, PFNEGLDESTROYCONTEXTPROC, eglDestroyContext)(gl->display, gl->context);
    }
    if (gl->surface) {
        EGL_CALL(gl, PFNEGLDESTROYSURFACEPROC, eglDestroySurface)(gl->display, gl->surface);
    }
    gl->context = gl->surface = NULL;
}
