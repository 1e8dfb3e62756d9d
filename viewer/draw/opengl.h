/* The viewer's only way to OpenGL's headers. */
#ifndef VIEWER_OPENGL_H
#define VIEWER_OPENGL_H

#include <stdbool.h>

#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <epoxy/gl.h>
#endif

bool opengl_is_es(void);
void opengl_switch(GLenum capability, bool on);

/* OpenGL ES always encodes what is written to an sRGB target; OpenGL has to be asked. */
void opengl_encode_srgb(bool on);

/* glClipControl, which is what gives reversed depth its precision. Without it, setting it does nothing. */
bool opengl_has_clip_control(void);
void opengl_clip_zero_to_one(bool on);

/* One level, with no filtering, clamped to its edge. It is left bound. */
GLuint opengl_texture(GLenum internal_format, int width, int height);

/* For the bound texture. */
void opengl_filter_linearly(void);

/* Either texture may be 0. It is left bound. */
GLuint opengl_framebuffer(GLuint color_texture, GLuint depth_texture);

#endif
