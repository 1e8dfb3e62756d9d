/* The files of shaders/, embedded at build time by cmake/embed_shaders.cmake. */
#ifndef DFX_CORE_SHADER_TEXT_H
#define DFX_CORE_SHADER_TEXT_H

/* `name` is the path below shaders/ or shaders/include/. NULL when there is no such file. */
const char *dfx_shader_text(const char *name);

#endif
