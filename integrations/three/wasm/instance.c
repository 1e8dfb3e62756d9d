/* What each of the package's modules holds: an instance whose OpenGL is src/core/webgl.js. */
#include "instance.h"

#include "core/shader_text.h"
#include "gl/device.h"
#include "layout.h"

#include <depthfx/gl.h>

#define WEBGL_FUNCTIONS(X) DFX_GL_COMMON_FUNCTIONS(X) DFX_GL_ES_FUNCTIONS(X) DFX_GL_READ_FUNCTIONS(X)

#define DECLARE(type, name, parameters) IMPORT(gl, name) type page_##name parameters;
WEBGL_FUNCTIONS(DECLARE)
DECLARE(void, GetBufferSubData, (uint32_t, ptrdiff_t, ptrdiff_t, void *))

IMPORT(page, log) void page_log(void *user, dfx_result result, const char *message);

const dfx_host page_host = {.size = sizeof page_host, .log = page_log};

void glGetBufferSubData(uint32_t target, ptrdiff_t offset, ptrdiff_t size, void *data) {
    page_GetBufferSubData(target, offset, size, data);
}

/* The page holds each file once, and pastes in the text for the name. */
const char *dfx_shader_text(const char *name) {
    return name;
}

/* WebGL 2 is OpenGL ES 3.0, and the library needs none of its extensions. */
dfx_result dfx_device_load(dfx_device *device, dfx_gl_loader loader) {
#define MEMBER(type, name, parameters) .name = page_##name,
    (void)loader;
    device->gl = (dfx_gl_functions){WEBGL_FUNCTIONS(MEMBER)};
    device->es = true;
    device->version = 30;
    return DFX_OK;
}

/* It asks WebGL nothing, since an answer can cost a round trip to the GPU's process. */
EXPORT(dfx_gl *, create, (void)) {
    const dfx_gl_desc desc = {.size = sizeof desc, .state_mode = DFX_GL_STATE_LEAVE, .host = &page_host};
    dfx_gl *fx = NULL;
    dfx_gl_create(&desc, &fx);
    return fx;
}

STRUCT(dfx_gl_frame)
FIELD(dfx_gl_frame, view)
FIELD(dfx_gl_frame, projection)
FIELD(dfx_gl_frame, viewport)
FIELD(dfx_gl_frame, scene_depth)
FIELD(dfx_gl_frame, target)
FIELD(dfx_gl_frame, color_space)
FIELD(dfx_gl_frame, depth_mode)
FIELD(dfx_gl_frame, clip_depth)
FIELD(dfx_gl_frame, log_depth_far)
FIELD(dfx_gl_frame, display_scale)
FIELD(dfx_gl_frame, dimming)
FIELD(dfx_gl_frame, flags)
FIELD(dfx_gl_frame, number)
FIELD(dfx_gl_frame, pattern_textures)
