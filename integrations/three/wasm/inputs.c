/* What a module needs to feed a material's shader. */
#include "layout.h"

#include <depthfx/gl.h>

STRUCT(dfx_gl_shader_inputs)
FIELD(dfx_gl_shader_inputs, byte_count)
FIELD(dfx_gl_shader_inputs, bytes)
FIELD(dfx_gl_shader_inputs, name)
FIELD(dfx_gl_shader_inputs, sampler_names)
FIELD(dfx_gl_shader_inputs, textures)
FIELD(dfx_gl_shader_inputs, texture_count)
