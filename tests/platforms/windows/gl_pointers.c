#include "gl_pointers.h"

#include <epoxy/gl.h>
#include <string.h>

#define X(name) __typeof__(epoxy_##name) epoxy_##name;
#include <gl_functions.inc>
#undef X

static const struct {
    const char *name;
    void *pointer;
} functions[] = {
#define X(name) {#name, &epoxy_##name},
#include <gl_functions.inc>
#undef X
};

void load_gl_pointers(dfx_gl_loader loader) {
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        const dfx_gl_function function = loader(functions[i].name);
        memcpy(functions[i].pointer, &function, sizeof function);
    }
}

int epoxy_gl_version(void) {
    GLint major = 0, minor = 0;
    glGetIntegerv(GL_MAJOR_VERSION, &major);
    glGetIntegerv(GL_MINOR_VERSION, &minor);
    return 10 * major + minor;
}

bool epoxy_has_gl_extension(const char *extension) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    bool found = false;
    for (GLint i = 0; i < count && !found; i++) {
        found = strcmp((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i), extension) == 0;
    }
    return found;
}
