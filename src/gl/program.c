#include "gl/program.h"

#include "core/arguments.h"
#include "core/shader_text.h"
#include "gl/state.h"
#include "gl/texture.h"

#include <stdio.h>
#include <string.h>

enum { LOG_SIZE = 200 };

static bool attach(const dfx_device *device, uint32_t program, uint32_t stage, const char *file, const char *defines,
                   char log[LOG_SIZE]) {
    const dfx_gl_functions *gl = &device->gl;
    const char *parts[] = {dfx_is_es(device) ? "#version 300 es\n" : "#version 330 core\n",
                           dfx_is_es(device) ? dfx_shader_text("precision.glsl") : "", defines, dfx_shader_text(file)};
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

static dfx_result build(dfx_device *device, dfx_shader shader, uint32_t *program) {
    const dfx_gl_functions *gl = &device->gl;
    const unsigned options = shader.options;
    char defines[128];
    /* GLSL 3.30 takes only a literal for a location, so the lowest hexadecimal digits come alone too. */
    snprintf(defines, sizeof defines,
             "#define OPTIONS %u\n#define OPTIONS_DIGIT_0 %u\n#define OPTIONS_DIGIT_1 %u\n#define OPTIONS_DIGIT_2 %u\n",
             options, options & 15, options >> 4 & 15, options >> 8 & 15);
    char log[LOG_SIZE] = "";
    int linked = 0;
    *program = gl->CreateProgram();
    if (*program && attach(device, *program, GL_VERTEX_SHADER, shader.vertex, defines, log) &&
        attach(device, *program, GL_FRAGMENT_SHADER, shader.fragment, defines, log)) {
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
                        "the driver refused %s. If the context was lost, create a new instance. %s", shader.fragment,
                        log);
    }
    return DFX_OK;
}

static bool is_same(dfx_shader a, dfx_shader b) {
    return a.options == b.options && strcmp(a.fragment, b.fragment) == 0 && strcmp(a.vertex, b.vertex) == 0;
}

dfx_result dfx_program_find(dfx_device *device, dfx_programs *programs, dfx_shader shader, const dfx_bindings *bindings,
                            dfx_program **program) {
    for (size_t i = 0; i < programs->count; i++) {
        if (is_same(programs->items[i].shader, shader)) {
            *program = &programs->items[i];
            return DFX_OK;
        }
    }
    dfx_program *items =
        dfx_reserve(device->services, programs->items, &programs->capacity, programs->count + 1, sizeof *items);
    if (!items) {
        return DFX_ERROR_MEMORY;
    }
    programs->items = items;
    dfx_program made = {.shader = shader};
    DFX_TRY(build(device, shader, &made.name));
    made.pass = device->gl.GetUniformLocation(made.name, "u_pass");
    for (int i = 0; i < DFX_MAX_BLOCKS && bindings->blocks[i].name; i++) {
        made.blocks[i] = device->gl.GetUniformLocation(made.name, bindings->blocks[i].name);
    }
    *program = &items[programs->count++];
    **program = made;
    return DFX_OK;
}

static void set_units(const dfx_gl_functions *gl, uint32_t program, const dfx_bindings *bindings, int first_unit) {
    for (int i = 0; i < DFX_MAX_INPUTS && bindings->inputs[i].name; i++) {
        gl->Uniform1i(gl->GetUniformLocation(program, bindings->inputs[i].name), first_unit + i);
    }
}

void dfx_program_use(const dfx_device *device, dfx_program *program, const dfx_bindings *bindings, int first_unit) {
    device->gl.UseProgram(program->name);
    if (!program->has_units) {
        set_units(&device->gl, program->name, bindings, first_unit);
        program->has_units = true;
    }
    for (int i = 0; i < DFX_MAX_BLOCKS && bindings->blocks[i].name; i++) {
        device->gl.Uniform4fv(program->blocks[i], bindings->blocks[i].vectors, bindings->blocks[i].values);
    }
}

void dfx_programs_release(dfx_device *device, dfx_programs *programs) {
    for (size_t i = 0; i < programs->count; i++) {
        device->gl.DeleteProgram(programs->items[i].name);
    }
    dfx_release(device->services, programs->items);
}

void dfx_lend_inputs(dfx_device *device, const dfx_bindings *bindings, int first_unit) {
    for (int i = 0; i < DFX_MAX_INPUTS && bindings->inputs[i].name; i++) {
        dfx_state_lend_texture(device, first_unit + i, dfx_texture_name(bindings->inputs[i].image));
    }
}

dfx_result dfx_program_feed(dfx_device *device, uint32_t program, const char *include, const dfx_bindings *bindings,
                            int first_unit) {
    const dfx_gl_functions *gl = &device->gl;
    int linked = program != 0;
    int games = (int)program;
    if (dfx_restores_state(device)) {
        linked = 0;
        if (gl->IsProgram(program)) {
            gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
        }
        gl->GetIntegerv(GL_CURRENT_PROGRAM, &games);
    }
    if (!linked) {
        return DFX_REFUSE_OBJECT(device, "program (%u) is not a linked program. Pass the one that draws the surface.",
                                 (unsigned)program);
    }
    /* Locations are not kept: a game that reloads its shaders gets the same names for different programs. */
    const dfx_block *block = &bindings->blocks[0];
    const int location = gl->GetUniformLocation(program, block->name);
    if (location < 0) {
        return DFX_REFUSE_OBJECT(
            device,
            "program (%u) does not use %s. Put dfx_glsl_source(\"%s\") in its shader, and write out what "
            "its functions return.",
            (unsigned)program, include, include);
    }
    gl->UseProgram(program);
    gl->Uniform4fv(location, block->vectors, block->values);
    set_units(gl, program, bindings, first_unit);
    dfx_lend_inputs(device, bindings, first_unit);
    if (games != (int)program) {
        dfx_state_restore_program(device, games);
    }
    return DFX_OK;
}

dfx_result dfx_describe_inputs(dfx_device *device, const dfx_bindings *bindings, dfx_gl_shader_inputs *inputs) {
    const dfx_block *block = &bindings->blocks[0];
    dfx_gl_shader_inputs value = {.byte_count = (uint32_t)block->vectors * (uint32_t)sizeof(float[4]),
                                  .bytes = block->values,
                                  .name = block->name};
    for (uint32_t i = 0; i < DFX_MAX_SHADER_TEXTURES && bindings->inputs[i].name; i++, value.texture_count++) {
        const dfx_image *image = bindings->inputs[i].image;
        value.sampler_names[i] = bindings->inputs[i].name;
        value.textures[i] = dfx_texture_name(image);
        value.linear |= image && image->desc.filter == DFX_FILTER_LINEAR ? 1u << i : 0;
    }
    return DFX_WRITE_STRUCT(device->services, inputs, &value, dfx_gl_shader_inputs, linear);
}
