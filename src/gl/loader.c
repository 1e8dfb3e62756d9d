/* Finds a context's version, functions and extensions. */
#include "gl/device.h"
#include "gl/webgl.h"

#include <string.h>

typedef struct function_entry {
    const char *name;
    size_t offset;
} function_entry;

#define ENTRY(type, name, parameters) {"gl" #name, offsetof(dfx_gl_functions, name)},
static const function_entry first_function[] = {ENTRY(, GetString, ){0}};
static const function_entry common_functions[] = {DFX_GL_COMMON_FUNCTIONS(ENTRY) DFX_GL_READ_FUNCTIONS(ENTRY){0}};
static const function_entry desktop_functions[] = {DFX_GL_DESKTOP_FUNCTIONS(ENTRY){0}};
static const function_entry gl_4_functions[] = {DFX_GL_4_FUNCTIONS(ENTRY){0}};
#define ARB_ENTRY(type, name, parameters) {"gl" #name "ARB", offsetof(dfx_gl_functions, name)},
static const function_entry blend_extension_functions[] = {DFX_GL_4_FUNCTIONS(ARB_ENTRY){0}};
static const function_entry level_functions[] = {DFX_GL_LEVEL_FUNCTIONS(ENTRY){0}};
static const function_entry es_functions[] = {DFX_GL_ES_FUNCTIONS(ENTRY){0}};

static dfx_result load(dfx_device *device, dfx_gl_loader loader, const function_entry *entry) {
    for (; entry->name; entry++) {
        dfx_gl_function function = loader(entry->name);
        if (!function) {
            return DFX_FAIL(device->services, DFX_ERROR_GPU,
                            "loader did not find %s. Make an OpenGL 3.3 or ES 3.0 context current first.", entry->name);
        }
        memcpy((char *)&device->gl + entry->offset, &function, sizeof function);
    }
    return DFX_OK;
}

static dfx_result read_version(dfx_device *device) {
    const char *text = device->gl.GetString(GL_VERSION);
    const char *number = text ? strpbrk(text, "123456789") : NULL;
    if (!number || number[1] != '.') {
        return DFX_FAIL(device->services, DFX_ERROR_GPU, "no OpenGL context is current. Make one current first.");
    }
    device->es = strncmp(text, "OpenGL ES", strlen("OpenGL ES")) == 0;
    device->version = (number[0] - '0') * 10 + number[2] - '0';
    if (device->version < (dfx_is_es(device) ? 30 : 33)) {
        return DFX_FAIL(device->services, DFX_ERROR_GPU, "the context is %.80s. Ask for OpenGL 3.3, ES 3.0 or WebGL 2.",
                        text);
    }
    return DFX_OK;
}

static bool has_extension(const dfx_gl_functions *gl, const char *name) {
    int count = 0;
    gl->GetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (int i = 0; i < count; i++) {
        const char *found = gl->GetStringi(GL_EXTENSIONS, (uint32_t)i);
        if (found && strcmp(found, name) == 0) {
            return true;
        }
    }
    return false;
}

static dfx_gl_function find_texture_barrier(const dfx_device *device, dfx_gl_loader loader) {
    if (device->version >= 45 || has_extension(&device->gl, "GL_ARB_texture_barrier")) {
        return loader("glTextureBarrier");
    }
    return has_extension(&device->gl, "GL_NV_texture_barrier") ? loader("glTextureBarrierNV") : NULL;
}

static dfx_gl_function find_clip_control(const dfx_device *device, dfx_gl_loader loader) {
    if (device->version >= 45 || has_extension(&device->gl, "GL_ARB_clip_control")) {
        return loader("glClipControl");
    }
    return has_extension(&device->gl, "GL_EXT_clip_control") ? loader("glClipControlEXT") : NULL;
}

dfx_result dfx_device_load(dfx_device *device, dfx_gl_loader loader) {
    if (!loader) {
        return DFX_FAIL(device->services, DFX_ERROR_ARGUMENT,
                        "loader is NULL. Pass your own, such as glfwGetProcAddress.");
    }
    DFX_TRY(load(device, loader, first_function));
    DFX_TRY(read_version(device));
    DFX_TRY(load(device, loader, common_functions));
    DFX_TRY(load(device, loader, dfx_is_es(device) ? es_functions : desktop_functions));
    if (device->version >= 31) {
        DFX_TRY(load(device, loader, level_functions));
    }
    if (!dfx_is_es(device) && device->version >= 40) {
        DFX_TRY(load(device, loader, gl_4_functions));
    }
    if (!dfx_is_es(device) && device->version < 40 && has_extension(&device->gl, "GL_ARB_draw_buffers_blend")) {
        DFX_TRY(load(device, loader, blend_extension_functions));
    }
    dfx_gl_function barrier = dfx_is_es(device) ? NULL : find_texture_barrier(device, loader);
    memcpy(&device->texture_barrier, &barrier, sizeof barrier);
    dfx_gl_function clip_control = find_clip_control(device, loader);
    memcpy(&device->gl.ClipControl, &clip_control, sizeof clip_control);
    if (clip_control) {
        dfx_webgl_enable_clip_control();
    }
    device->has_passing_samples =
        dfx_is_es(device) && has_extension(&device->gl, "GL_EXT_multisampled_render_to_texture");
    return DFX_OK;
}
