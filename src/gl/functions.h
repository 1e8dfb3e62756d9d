/* The OpenGL functions that the back end calls, as a table filled by the game's loader. */
#ifndef DFX_GL_FUNCTIONS_H
#define DFX_GL_FUNCTIONS_H

#include "gl/constants.h"

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && !defined(_WIN64)
#define DFX_GL_CALL __stdcall
#else
#define DFX_GL_CALL
#endif

/* clang-format off */
#define DFX_GL_COMMON_FUNCTIONS(X) \
    X(void, ActiveTexture, (uint32_t)) \
    X(void, AttachShader, (uint32_t, uint32_t)) \
    X(void, BindBuffer, (uint32_t, uint32_t)) \
    X(void, BindFramebuffer, (uint32_t, uint32_t)) \
    X(void, BindSampler, (uint32_t, uint32_t)) \
    X(void, BindTexture, (uint32_t, uint32_t)) \
    X(void, BindVertexArray, (uint32_t)) \
    X(void, BlendEquationSeparate, (uint32_t, uint32_t)) \
    X(void, BlendFuncSeparate, (uint32_t, uint32_t, uint32_t, uint32_t)) \
    X(void, BlitFramebuffer, (int, int, int, int, int, int, int, int, uint32_t, uint32_t)) \
    X(void, BufferData, (uint32_t, ptrdiff_t, const void *, uint32_t)) \
    X(uint32_t, CheckFramebufferStatus, (uint32_t)) \
    X(void, ClearBufferfv, (uint32_t, int, const float *)) \
    X(void, ClearBufferfi, (uint32_t, int, float, int)) \
    X(void, ClearBufferiv, (uint32_t, int, const int *)) \
    X(void, ClearBufferuiv, (uint32_t, int, const uint32_t *)) \
    X(void, ColorMask, (uint8_t, uint8_t, uint8_t, uint8_t)) \
    X(void, CompileShader, (uint32_t)) \
    X(uint32_t, CreateProgram, (void)) \
    X(uint32_t, CreateShader, (uint32_t)) \
    X(void, DeleteBuffers, (int, const uint32_t *)) \
    X(void, DeleteFramebuffers, (int, const uint32_t *)) \
    X(void, DeleteProgram, (uint32_t)) \
    X(void, DeleteSamplers, (int, const uint32_t *)) \
    X(void, DeleteShader, (uint32_t)) \
    X(void, DeleteSync, (void *)) \
    X(void, DeleteTextures, (int, const uint32_t *)) \
    X(void, DeleteVertexArrays, (int, const uint32_t *)) \
    X(void, DepthFunc, (uint32_t)) \
    X(void, DepthMask, (uint8_t)) \
    X(void, Disable, (uint32_t)) \
    X(void, DrawArraysInstanced, (uint32_t, int, int, int)) \
    X(void, DrawBuffers, (int, const uint32_t *)) \
    X(void, Enable, (uint32_t)) \
    X(void *, FenceSync, (uint32_t, uint32_t)) \
    X(void, Finish, (void)) \
    X(void, FramebufferTexture2D, (uint32_t, uint32_t, uint32_t, uint32_t, int)) \
    X(void, GenBuffers, (int, uint32_t *)) \
    X(void, GenFramebuffers, (int, uint32_t *)) \
    X(void, GenSamplers, (int, uint32_t *)) \
    X(void, GenTextures, (int, uint32_t *)) \
    X(void, GenVertexArrays, (int, uint32_t *)) \
    X(void, GetBooleanv, (uint32_t, uint8_t *)) \
    X(uint32_t, GetError, (void)) \
    X(void, GetFloatv, (uint32_t, float *)) \
    X(void, GetFramebufferAttachmentParameteriv, (uint32_t, uint32_t, uint32_t, int *)) \
    X(void, GetIntegerv, (uint32_t, int *)) \
    X(void, GetProgramInfoLog, (uint32_t, int, int *, char *)) \
    X(void, GetProgramiv, (uint32_t, uint32_t, int *)) \
    X(void, GetShaderInfoLog, (uint32_t, int, int *, char *)) \
    X(void, GetShaderiv, (uint32_t, uint32_t, int *)) \
    X(const char *, GetString, (uint32_t)) \
    X(const char *, GetStringi, (uint32_t, uint32_t)) \
    X(int, GetUniformLocation, (uint32_t, const char *)) \
    X(uint8_t, IsEnabled, (uint32_t)) \
    X(uint8_t, IsFramebuffer, (uint32_t)) \
    X(uint8_t, IsProgram, (uint32_t)) \
    X(uint8_t, IsTexture, (uint32_t)) \
    X(void, LinkProgram, (uint32_t)) \
    X(void, PixelStorei, (uint32_t, int)) \
    X(void, ReadBuffer, (uint32_t)) \
    X(void, ReadPixels, (int, int, int, int, uint32_t, uint32_t, void *)) \
    X(void, SamplerParameteri, (uint32_t, uint32_t, int)) \
    X(void, Scissor, (int, int, int, int)) \
    X(void, ShaderSource, (uint32_t, int, const char *const *, const int *)) \
    X(void, StencilFuncSeparate, (uint32_t, uint32_t, int, uint32_t)) \
    X(void, StencilMaskSeparate, (uint32_t, uint32_t)) \
    X(void, StencilOpSeparate, (uint32_t, uint32_t, uint32_t, uint32_t)) \
    X(void, TexImage2D, (uint32_t, int, int, int, int, int, uint32_t, uint32_t, const void *)) \
    X(void, TexParameteri, (uint32_t, uint32_t, int)) \
    X(void, TexSubImage2D, (uint32_t, int, int, int, int, int, uint32_t, uint32_t, const void *)) \
    X(void, Uniform1i, (int, int)) \
    X(void, Uniform4fv, (int, int, const float *)) \
    X(void, Uniform4iv, (int, int, const int *)) \
    X(void, UseProgram, (uint32_t)) \
    X(void, Viewport, (int, int, int, int))

#define DFX_GL_DESKTOP_FUNCTIONS(X) \
    X(void, ColorMaski, (uint32_t, uint8_t, uint8_t, uint8_t, uint8_t)) \
    X(void, DepthRange, (double, double)) \
    X(void, Disablei, (uint32_t, uint32_t)) \
    X(void, Enablei, (uint32_t, uint32_t)) \
    X(uint8_t, IsEnabledi, (uint32_t, uint32_t)) \
    X(void, FramebufferTexture, (uint32_t, uint32_t, uint32_t, int)) \
    X(void, PolygonMode, (uint32_t, uint32_t))

#define DFX_GL_4_FUNCTIONS(X) \
    X(void, BlendEquationSeparatei, (uint32_t, uint32_t, uint32_t)) \
    X(void, BlendFuncSeparatei, (uint32_t, uint32_t, uint32_t, uint32_t, uint32_t))

/* Of desktop OpenGL and ES 3.1. */
#define DFX_GL_LEVEL_FUNCTIONS(X) \
    X(void, GetTexLevelParameteriv, (uint32_t, int, uint32_t, int *))

#define DFX_GL_CLIP_FUNCTIONS(X) \
    X(void, ClipControl, (uint32_t, uint32_t))

#define DFX_GL_ES_FUNCTIONS(X) \
    X(void, DepthRangef, (float, float)) \
    X(void, GetTexParameteriv, (uint32_t, uint32_t, int *)) \
    X(void, TexStorage2D, (uint32_t, int, uint32_t, int, int))

/* WebGL cannot map a buffer, and OpenGL ES can read one in no other way. Emscripten links WebGL's own way by name, but
 * its loader does not know it, and the glClientWaitSync that it returns has another signature. */
#ifdef __EMSCRIPTEN__
#define DFX_GL_READ_FUNCTIONS(X) \
    X(void, GetSynciv, (void *, uint32_t, int, int *, int *))
void glGetBufferSubData(uint32_t target, ptrdiff_t offset, ptrdiff_t size, void *data);
#else
#define DFX_GL_READ_FUNCTIONS(X) \
    X(uint32_t, ClientWaitSync, (void *, uint32_t, uint64_t)) \
    X(void *, MapBufferRange, (uint32_t, ptrdiff_t, ptrdiff_t, uint32_t)) \
    X(uint8_t, UnmapBuffer, (uint32_t))
#endif
/* clang-format on */

/* Those that the context lacks are NULL. */
typedef struct dfx_gl_functions {
#define DFX_GL_MEMBER(type, name, parameters) type(DFX_GL_CALL *name) parameters; /* NOLINT(bugprone-macro-paren*) */
    DFX_GL_COMMON_FUNCTIONS(DFX_GL_MEMBER)
    DFX_GL_DESKTOP_FUNCTIONS(DFX_GL_MEMBER)
    DFX_GL_4_FUNCTIONS(DFX_GL_MEMBER)
    DFX_GL_LEVEL_FUNCTIONS(DFX_GL_MEMBER)
    DFX_GL_CLIP_FUNCTIONS(DFX_GL_MEMBER)
    DFX_GL_ES_FUNCTIONS(DFX_GL_MEMBER)
    DFX_GL_READ_FUNCTIONS(DFX_GL_MEMBER)
#undef DFX_GL_MEMBER
} dfx_gl_functions;

#endif
