#include "core/shader_text.h"

#include <depthfx/core.h>
#include <string.h>

#include "dfx_shaders.h"

const char *dfx_shader_text(const char *name) {
    for (size_t i = 0; i < sizeof dfx_shaders / sizeof *dfx_shaders; i++) {
        if (strcmp(dfx_shaders[i].name, name) == 0) {
            return dfx_shaders[i].text;
        }
    }
    return NULL;
}

const char *dfx_glsl_source(const char *name) {
    static const char public_folder[] = "depthfx/";
    return name && strncmp(name, public_folder, sizeof public_folder - 1) == 0 ? dfx_shader_text(name) : NULL;
}
