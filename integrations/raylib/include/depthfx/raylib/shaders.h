/* Part of depthfx/raylib.h: shaders that use the library's GLSL includes. */
#ifndef DEPTHFX_RAYLIB_SHADERS_H
#define DEPTHFX_RAYLIB_SHADERS_H

#include <rlgl.h>
#include <stdio.h>
#include <string.h>

/* The text of the include that a line asks for, or NULL if it is another kind of line. */
static const char *dfx_rl_included_text(const char *line, size_t length) {
    char start[128], name[128];
    const size_t kept = length < sizeof start ? length : sizeof start - 1;
    memcpy(start, line, kept);
    start[kept] = '\0';
    if (sscanf(start, " # include %*1[\"<]%127[^\">]", name) != 1) {
        return NULL;
    }
    const char *text = dfx_glsl_source(name);
    if (!text) {
        TraceLog(LOG_WARNING, "depthfx: there is no GLSL include \"%s\". Name one such as \"depthfx/overlap.glsl\".",
                 name);
    }
    return text;
}

static size_t dfx_rl_append(char *output, size_t used, const char *text, size_t length) {
    if (output) {
        memcpy(output + used, text, length);
    }
    return used + length;
}

/* Returns the length of the code with its includes pasted in, and writes it unless `output` is NULL. */
static size_t dfx_rl_paste_includes(const char *code, char *output) {
    size_t used = 0;
    for (int number = 1; *code; number++) {
        size_t length = strcspn(code, "\n");
        length += code[length] == '\n';
        const char *included = dfx_rl_included_text(code, length);
        if (included) {
            char line[32];
            snprintf(line, sizeof line, "\n#line %d\n", number + 1);
            used = dfx_rl_append(output, used, included, strlen(included));
            used = dfx_rl_append(output, used, line, strlen(line));
        } else {
            used = dfx_rl_append(output, used, code, length);
        }
        code += length;
    }
    return used;
}

static char *dfx_rl_expand(const char *code) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    if (!code) {
        return NULL;
    }
    code += strncmp(code, byte_order_mark, 3) == 0 ? 3 : 0;
    char *expanded = (char *)MemAlloc((unsigned int)dfx_rl_paste_includes(code, NULL) + 1);
    if (expanded) {
        dfx_rl_paste_includes(code, expanded);
    }
    return expanded;
}

Shader DfxLoadShaderFromMemory(const char *vsCode, const char *fsCode) {
    char *vertex = dfx_rl_expand(vsCode);
    char *fragment = dfx_rl_expand(fsCode);
    const Shader shader = LoadShaderFromMemory(vertex, fragment);
    MemFree(vertex);
    MemFree(fragment);
    return shader;
}

Shader DfxLoadShader(const char *vsFileName, const char *fsFileName) {
    char *vertex = vsFileName ? LoadFileText(vsFileName) : NULL;
    char *fragment = fsFileName ? LoadFileText(fsFileName) : NULL;
    const Shader shader = DfxLoadShaderFromMemory(vertex, fragment);
    UnloadFileText(vertex);
    UnloadFileText(fragment);
    return shader;
}

enum { DFX_RL_WRAPPER_SIZE = 128 };

/* A whole shader that is one of the library's includes. */
static const char *dfx_rl_wrap_include(const char *name, char code[DFX_RL_WRAPPER_SIZE]) {
    snprintf(code, DFX_RL_WRAPPER_SIZE, "#version %s\n#include \"%s\"\n",
             rlGetVersion() == RL_OPENGL_ES_30 ? "300 es\nprecision highp float;" : "330", name);
    return code;
}

/* `vertex` may be NULL, for raylib's own. */
static Shader dfx_rl_load_own_shader(const char *vertex, const char *fragment) {
    char codes[2][DFX_RL_WRAPPER_SIZE];
    return DfxLoadShaderFromMemory(vertex ? dfx_rl_wrap_include(vertex, codes[0]) : NULL,
                                   dfx_rl_wrap_include(fragment, codes[1]));
}

static Shader dfx_rl_load_vertex_file(const char *vsFileName, const char *fragment) {
    char code[DFX_RL_WRAPPER_SIZE];
    char *vertex = vsFileName ? LoadFileText(vsFileName) : NULL;
    const Shader shader = DfxLoadShaderFromMemory(vertex, dfx_rl_wrap_include(fragment, code));
    UnloadFileText(vertex);
    return shader;
}

Shader DfxLoadCrowdShader(const char *vsFileName) {
    return dfx_rl_load_vertex_file(vsFileName, "depthfx/crowd.frag.glsl");
}

Shader DfxLoadPressShader(const char *vsFileName) {
    return dfx_rl_load_vertex_file(vsFileName, "depthfx/actors.frag.glsl");
}

#endif
