#include "gl/program.h"

#include "core/shader_text.h"
#include "gl/state.h"

enum { LOG_SIZE = 200 };

static bool attach(const dfx_device *device, uint32_t program, uint32_t stage, const char *file, const char *defines,
                   char log[LOG_SIZE]) {
    const dfx_gl_functions *gl = &device->gl;
    const char *parts[] = {device->es ? "#version 300 es\n" : "#version 330 core\n",
                           device->es ? dfx_shader_text("precision.glsl") : "", defines ? defines : "",
                           dfx_shader_text(file)};
    uint32_t shader = gl->CreateShader(stage);
    if (!shader) {
        return false;
    }
    gl->ShaderSource(shader, 4, parts, NULL);
    gl->CompileShader(shader);
    int compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        gl->GetShaderInfoLog(shader, LOG_SIZE, NULL, log);
    }
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled;
}

dfx_result dfx_program_build(dfx_device *device, const char *vertex, const char *fragment, const char *defines,
                             const char *const *samplers, int sampler_count, uint32_t *program) {
    const dfx_gl_functions *gl = &device->gl;
    char log[LOG_SIZE] = "";
    int linked = 0;
    *program = gl->CreateProgram();
    if (*program && attach(device, *program, GL_VERTEX_SHADER, vertex, defines, log) &&
        attach(device, *program, GL_FRAGMENT_SHADER, fragment, defines, log)) {
        gl->LinkProgram(*program);
        gl->GetProgramiv(*program, GL_LINK_STATUS, &linked);
    }
    if (!linked) {
        if (*program && !log[0]) {
            gl->GetProgramInfoLog(*program, LOG_SIZE, NULL, log);
        }
        gl->DeleteProgram(*program);
        *program = 0;
        return DFX_FAIL(device->services, DFX_ERROR_GPU,
                        "the driver refused %s. If the context was lost, create a new instance. %s", fragment, log);
    }
    gl->UseProgram(*program);
    for (int unit = 0; unit < sampler_count; unit++) {
        gl->Uniform1i(gl->GetUniformLocation(*program, samplers[unit]), unit);
    }
    return DFX_OK;
}

dfx_result dfx_program_borrow(dfx_device *device, uint32_t program, const char *uniform, const char *include,
                              int *games) {
    const dfx_gl_functions *gl = &device->gl;
    int linked = program != 0;
    *games = (int)program;
    if (device->restores_state) {
        linked = 0;
        if (gl->IsProgram(program)) {
            gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
        }
        gl->GetIntegerv(GL_CURRENT_PROGRAM, games);
    }
    if (!linked) {
        return DFX_REFUSE_OBJECT(device, "program (%u) is not a linked program. Pass the one that draws the surface.",
                                 (unsigned)program);
    }
    if (gl->GetUniformLocation(program, uniform) < 0) {
        return DFX_REFUSE_OBJECT(
            device,
            "program (%u) does not use %s. Put dfx_glsl_source(\"%s\") in its shader, and write out what "
            "its functions return.",
            (unsigned)program, include, include);
    }
    gl->UseProgram(program);
    return DFX_OK;
}

void dfx_program_give_back(const dfx_device *device, uint32_t program, int games) {
    if (games != (int)program) {
        dfx_state_restore_program(device, games);
    }
}
