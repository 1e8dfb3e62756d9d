/* The benchmark's own OpenGL: functions from the context's loader, programs and targets. */
#ifndef BENCH_OPENGL_H
#define BENCH_OPENGL_H

#include "bench.h"

#include <GL/glcorearb.h>

#define BENCH_GL_FUNCTIONS(X)                                                                                          \
    X(PFNGLACTIVETEXTUREPROC, glActiveTexture)                                                                         \
    X(PFNGLATTACHSHADERPROC, glAttachShader)                                                                           \
    X(PFNGLBINDBUFFERPROC, glBindBuffer)                                                                               \
    X(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)                                                                     \
    X(PFNGLBINDTEXTUREPROC, glBindTexture)                                                                             \
    X(PFNGLBINDVERTEXARRAYPROC, glBindVertexArray)                                                                     \
    X(PFNGLBLENDFUNCPROC, glBlendFunc)                                                                                 \
    X(PFNGLBUFFERDATAPROC, glBufferData)                                                                               \
    X(PFNGLCHECKFRAMEBUFFERSTATUSPROC, glCheckFramebufferStatus)                                                       \
    X(PFNGLCLEARPROC, glClear)                                                                                         \
    X(PFNGLCOLORMASKPROC, glColorMask)                                                                                 \
    X(PFNGLCOMPILESHADERPROC, glCompileShader)                                                                         \
    X(PFNGLCREATEPROGRAMPROC, glCreateProgram)                                                                         \
    X(PFNGLCREATESHADERPROC, glCreateShader)                                                                           \
    X(PFNGLDELETEBUFFERSPROC, glDeleteBuffers)                                                                         \
    X(PFNGLDELETEFRAMEBUFFERSPROC, glDeleteFramebuffers)                                                               \
    X(PFNGLDELETEPROGRAMPROC, glDeleteProgram)                                                                         \
    X(PFNGLDELETESHADERPROC, glDeleteShader)                                                                           \
    X(PFNGLDELETETEXTURESPROC, glDeleteTextures)                                                                       \
    X(PFNGLDELETEVERTEXARRAYSPROC, glDeleteVertexArrays)                                                               \
    X(PFNGLDEPTHFUNCPROC, glDepthFunc)                                                                                 \
    X(PFNGLDEPTHMASKPROC, glDepthMask)                                                                                 \
    X(PFNGLDISABLEPROC, glDisable)                                                                                     \
    X(PFNGLDRAWARRAYSPROC, glDrawArrays)                                                                               \
    X(PFNGLDRAWBUFFERPROC, glDrawBuffer)                                                                               \
    X(PFNGLDRAWELEMENTSPROC, glDrawElements)                                                                           \
    X(PFNGLDRAWELEMENTSINSTANCEDPROC, glDrawElementsInstanced)                                                         \
    X(PFNGLENABLEPROC, glEnable)                                                                                       \
    X(PFNGLENABLEVERTEXATTRIBARRAYPROC, glEnableVertexAttribArray)                                                     \
    X(PFNGLFINISHPROC, glFinish)                                                                                       \
    X(PFNGLFLUSHPROC, glFlush)                                                                                         \
    X(PFNGLFRAMEBUFFERTEXTURE2DPROC, glFramebufferTexture2D)                                                           \
    X(PFNGLGENBUFFERSPROC, glGenBuffers)                                                                               \
    X(PFNGLGENFRAMEBUFFERSPROC, glGenFramebuffers)                                                                     \
    X(PFNGLGENQUERIESPROC, glGenQueries)                                                                               \
    X(PFNGLGENTEXTURESPROC, glGenTextures)                                                                             \
    X(PFNGLGENVERTEXARRAYSPROC, glGenVertexArrays)                                                                     \
    X(PFNGLGETERRORPROC, glGetError)                                                                                   \
    X(PFNGLGETPROGRAMIVPROC, glGetProgramiv)                                                                           \
    X(PFNGLGETQUERYOBJECTUI64VPROC, glGetQueryObjectui64v)                                                             \
    X(PFNGLGETSHADERINFOLOGPROC, glGetShaderInfoLog)                                                                   \
    X(PFNGLGETSTRINGPROC, glGetString)                                                                                 \
    X(PFNGLGETUNIFORMLOCATIONPROC, glGetUniformLocation)                                                               \
    X(PFNGLLINKPROGRAMPROC, glLinkProgram)                                                                             \
    X(PFNGLQUERYCOUNTERPROC, glQueryCounter)                                                                           \
    X(PFNGLREADBUFFERPROC, glReadBuffer)                                                                               \
    X(PFNGLREADPIXELSPROC, glReadPixels)                                                                               \
    X(PFNGLSCISSORPROC, glScissor)                                                                                     \
    X(PFNGLSHADERSOURCEPROC, glShaderSource)                                                                           \
    X(PFNGLSTENCILFUNCPROC, glStencilFunc)                                                                             \
    X(PFNGLSTENCILOPPROC, glStencilOp)                                                                                 \
    X(PFNGLTEXIMAGE2DPROC, glTexImage2D)                                                                               \
    X(PFNGLTEXPARAMETERIPROC, glTexParameteri)                                                                         \
    X(PFNGLUNIFORM1FPROC, glUniform1f)                                                                                 \
    X(PFNGLUNIFORM1IPROC, glUniform1i)                                                                                 \
    X(PFNGLUNIFORM2FPROC, glUniform2f)                                                                                 \
    X(PFNGLUNIFORM2IPROC, glUniform2i)                                                                                 \
    X(PFNGLUNIFORM3FVPROC, glUniform3fv)                                                                               \
    X(PFNGLUNIFORM4FPROC, glUniform4f)                                                                                 \
    X(PFNGLUNIFORM4FVPROC, glUniform4fv)                                                                               \
    X(PFNGLUNIFORM4IPROC, glUniform4i)                                                                                 \
    X(PFNGLUNIFORM4IVPROC, glUniform4iv)                                                                               \
    X(PFNGLUNIFORMMATRIX4FVPROC, glUniformMatrix4fv)                                                                   \
    X(PFNGLUSEPROGRAMPROC, glUseProgram)                                                                               \
    X(PFNGLVERTEXATTRIBDIVISORPROC, glVertexAttribDivisor)                                                             \
    X(PFNGLVERTEXATTRIBIPOINTERPROC, glVertexAttribIPointer)                                                           \
    X(PFNGLVERTEXATTRIBPOINTERPROC, glVertexAttribPointer)                                                             \
    X(PFNGLVIEWPORTPROC, glViewport)

#define BENCH_GL_DECLARE(type, name) extern type name;
BENCH_GL_FUNCTIONS(BENCH_GL_DECLARE)

/* From two files of bench/shaders or bench/portable. `defines` may be NULL. Leaves it in use. */
GLuint bench_program(const char *vertex, const char *fragment, const char *defines);

/* Covers the viewport, for a program whose vertex shader is screen.vert.glsl. */
void bench_draw_screen(void);

typedef struct bench_target {
    GLuint framebuffer, color, depth;
    int width, height;
} bench_target;

/* Textures with nearest filters; a format of 0 leaves that one out. Leaves it bound, with its viewport. */
bench_target bench_target_make(int width, int height, GLenum color_format, GLenum depth_format);
void bench_target_bind(const bench_target *target);
void bench_target_free(bench_target *target);

/* OpenGL takes offsets into buffers as pointers. */
static inline const void *bench_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}

/* RGBA, to be freed. */
uint8_t *bench_target_read(const bench_target *target);

/* An instance on the benchmark's context, or exits. */
dfx_gl *bench_instance(const bench *run, dfx_gl_state_mode state_mode);

#endif
