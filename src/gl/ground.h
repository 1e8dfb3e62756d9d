/* What a dfx_gl_ground is made of. */
#ifndef DFX_GL_GROUND_PRIVATE_H
#define DFX_GL_GROUND_PRIVATE_H

#include "gl/ground_captures.h"
#include "gl/instance.h"
#include "ground/cache.h"
#include "ground/top_mesh.h"

/* The ready ground's objects, made when it is first drawn. */
typedef struct dfx_ready_ground {
    uint32_t programs[2]; /* full and cheap */
    dfx_top_mesh grid;
    dfx_texture grid_texture;
} dfx_ready_ground;

struct dfx_gl_ground {
    dfx_gl *fx;
    dfx_ground_view view; /* of the last update; its size is 0 before the first */
    dfx_captures captures;
    dfx_cache cache;
    dfx_texture table, atlas;
    dfx_ready_ground ready;
    uint32_t debug_program;
    uint64_t tile_uploads, uploaded_bytes;
};

/* dfx_gl_enter for a ground. It also closes, and reports, a capture that the game forgot to end. */
dfx_result dfx_ground_enter(dfx_gl_ground *ground, const char *call);
dfx_result dfx_ground_require_update(dfx_gl_ground *ground);

/* Sets the uniforms of depthfx/ground_vertex.glsl in the program in use, for textures on `unit` and the next. */
void dfx_ground_set_uniforms(const dfx_gl_ground *ground, uint32_t program, int unit);

#endif
