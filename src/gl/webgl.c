#include "gl/webgl.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>

enum { UNPACK_FLAGS = 2 };

/* Firefox copies the depth of a canvas that has no stencil to no format at all: it checks a blit against 16 bits, and
 * holds 24. So every context that this program makes with depth gets the stencil, which browsers allocate anyway. */
/* clang-format off */
EM_JS(void, dfx_webgl_add_stencil, (void), {
    var create = GL.createContext;
    GL.createContext = function(canvas, attributes) {
        attributes["stencil"] = attributes["stencil"] || attributes["depth"] === undefined || attributes["depth"];
        return create(canvas, attributes);
    };
})

EM_JS(void, dfx_webgl_enable_clip_control, (void), { GLctx.getExtension("EXT_clip_control"); })
/* clang-format on */

__attribute__((constructor)) static void before_main(void) {
    dfx_webgl_add_stencil();
}
#else
enum { UNPACK_FLAGS = 0 };

void dfx_webgl_enable_clip_control(void) {
}
#endif

static const uint32_t unpack_flags[] = {GL_UNPACK_FLIP_Y_WEBGL, GL_UNPACK_PREMULTIPLY_ALPHA_WEBGL};

static void set_flags(const dfx_gl_functions *gl, uint32_t flags, int value) {
    for (int i = 0; i < UNPACK_FLAGS; i++) {
        if (flags >> i & 1) {
            gl->PixelStorei(unpack_flags[i], value);
        }
    }
}

uint32_t dfx_webgl_begin_upload(const dfx_gl_functions *gl) {
    uint32_t flags = 0;
    for (int i = 0; i < UNPACK_FLAGS; i++) {
        int is_on = 0;
        gl->GetIntegerv(unpack_flags[i], &is_on);
        flags |= is_on ? 1u << i : 0;
    }
    set_flags(gl, flags, 0);
    return flags;
}

void dfx_webgl_end_upload(const dfx_gl_functions *gl, uint32_t flags) {
    set_flags(gl, flags, 1);
}
