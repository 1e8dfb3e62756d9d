/* The OpenGL back end (3.3 core, ES 3.0, WebGL 2): an instance, the frame it is told about, and highlights.
 *
 *     draw_scene();                                        as before, hero included
 *     dfx_gl_begin_frame(fx, &frame);
 *     if (dfx_gl_begin_subject(fx, &style, &subject)) {
 *         draw_hero();                                     the game's own draw calls, again
 *         dfx_gl_end_subject(fx);
 *     }
 *     dfx_gl_end_frame(fx);
 *
 * Every call needs the instance's context to be current. None writes to the game's stencil buffer. */
#ifndef DEPTHFX_GL_H
#define DEPTHFX_GL_H

#include "frame.h"
#include "highlight.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct dfx_gl dfx_gl;

typedef void (*dfx_gl_function)(void);
/* The type of glfwGetProcAddress. Cast SDL_GL_GetProcAddress to it. eglGetProcAddress has it too, but on 32-bit Windows
 * that is __stdcall: there, pass a function of your own that calls it, and never a cast. */
typedef dfx_gl_function (*dfx_gl_loader)(const char *name);

typedef enum dfx_gl_state_mode {
    /* Every call leaves GL state as it found it, and checks the textures and framebuffers that it is given. The one
     * exception, in both modes, is the 2D textures and samplers of units 27 to 31, where ground and overlap keep what
     * the game's shaders read: see DFX_GL_GROUND_UNIT and DFX_GL_OVERLAP_UNIT. */
    DFX_GL_STATE_RESTORE = 0,
    /* Steady frames ask GL nothing, which is faster on WebGL, but on OpenGL ES for the draw buffers of a target with
     * several colour attachments. So keep one glClipControl for each target, and one for actors.
     * A call that draws leaves: the frame's target bound for drawing
     * and reading, with its viewport; depth test and depth writes on, with GL_LEQUAL (GL_GEQUAL for reversed depth)
     * and the frame's range; colour writes on; polygons filled; every other switch that affects triangles off
     * (blending, culling, scissor, stencil, dither, polygon offset, sRGB writes...); blend function and equation,
     * scissor box and pixel store changed; no program, vertex array or pixel buffer bound; the 2D textures of units 0
     * to 9 changed, their samplers unbound, and unit 0 active. dfx_gl_begin_subject can be such a call, so set what
     * your draws need after it. dfx_gl_end_subject leaves the library's framebuffer bound, which halves the cost of a
     * subject: draw nothing else until dfx_gl_end_frame. */
    DFX_GL_STATE_LEAVE = 1
} dfx_gl_state_mode;

typedef struct dfx_gl_desc {
    uint32_t size;
    uint32_t state_mode; /* a dfx_gl_state_mode */
    dfx_gl_loader loader;
    const dfx_host *host; /* copied */
} dfx_gl_desc;

/* One view of the scene, as the game drew it. Split screen is one frame for each viewport. */
typedef struct dfx_gl_frame {
    uint32_t size;
    float view[16];       /* world to view */
    float projection[16]; /* view to clip: perspective, orthographic, off-axis or oblique, of either hand */
    int32_t viewport[4];  /* x, y, width and height in the target */
    /* The scene's depth texture; a multisample one will do on desktop OpenGL with DFX_GL_STATE_RESTORE. 0 selects the
     * target's own depth, of any kind, at the cost of a copy. For another framebuffer's, see dfx_gl_copy_depth. */
    uint32_t scene_depth;
    uint32_t target;      /* effects go to this framebuffer's first draw buffer; 0 is the window */
    uint32_t color_space; /* the target's dfx_color_space */
    uint32_t depth_mode;  /* a dfx_depth_mode */
    uint32_t clip_depth;  /* a dfx_clip_depth; 0 asks GL, as every frame does for the clip origin */
    float log_depth_far;  /* for DFX_DEPTH_LOG */
    uint32_t depth_bits;  /* 16, 24, or 32 for floats; 0 asks GL, or with DFX_GL_STATE_LEAVE selects 24 */
    float display_scale;  /* device pixels for each pixel of a style, up to 8; 0 selects 1 */
    float dimming;        /* 0 to 1: every style is drawn at an intensity of 1 - dimming */
    uint32_t flags;       /* dfx_frame_flag bits */
    uint32_t number;      /* tags this frame's measurements; 0 selects the count of frames begun */
    /* With DFX_GL_STATE_RESTORE, GL's own scissor and stencil tests count too, if a call finds the game in the middle
     * of this view: the target bound, with this viewport, and the depth test on. */
    dfx_clipping clipping;
    /* Where the scene's depth holds the view, if not at `viewport`: for an upscaler or dynamic resolution. Zeros select
     * `viewport`, or all of a smaller texture of the same shape, where GL tells its size: not on ES 3.0 or WebGL, nor
     * with DFX_GL_STATE_LEAVE. */
    int32_t depth_viewport[4];
    float depth_range[2]; /* the scene's glDepthRange; zeros ask GL, or with DFX_GL_STATE_LEAVE select 0 and 1 */
    /* 2D textures for DFX_PATTERN_TEXTURE, with the top row first. They are read with their own filters, in the frame's
     * color_space. */
    uint32_t pattern_textures[DFX_MAX_PATTERN_TEXTURES];
} dfx_gl_frame;

typedef struct dfx_gl_stats {
    uint32_t size;
    uint32_t subjects;  /* on screen in the last frame */
    uint32_t passes;    /* draws of the library's own in the last frame */
    uint32_t flushes;   /* times that the atlas was emptied in the last frame */
    uint64_t gpu_bytes; /* held now in textures and buffers */
} dfx_gl_stats;

enum { DFX_MAX_SHADER_TEXTURES = 8 };

/* What a shader with one of the GLSL includes reads, for a renderer that binds things itself, on units of its own
 * choice. Bind the textures with their own filters, or with samplers that clamp and filter as `linear` says. */
typedef struct dfx_gl_shader_inputs {
    uint32_t size;
    uint32_t byte_count;
    const void *bytes; /* of the uniform array of vec4 called `name`, which is also their std140 layout */
    const char *name;
    const char *sampler_names[DFX_MAX_SHADER_TEXTURES];
    uint32_t textures[DFX_MAX_SHADER_TEXTURES]; /* 2D */
    uint32_t texture_count;
    uint32_t linear; /* a bit for each texture that is filtered linearly; the others take the nearest texel */
} dfx_gl_shader_inputs;

DFX_API dfx_result dfx_gl_create(const dfx_gl_desc *desc, dfx_gl **fx);

/* Takes NULL. After a lost context, destroy the instance before making a new context current, then create another. */
DFX_API void dfx_gl_destroy(dfx_gl *fx);

/* The message of the latest error, or "". */
DFX_API const char *dfx_gl_message(const dfx_gl *fx);

DFX_API dfx_result dfx_gl_get_stats(dfx_gl *fx, dfx_gl_stats *stats);

/* For depth that is not the target's and cannot be sampled: a renderbuffer, multisampled or not, or the window's
 * (framebuffer 0). Copies the frame's view of it into a texture of the library's, and fills in the frame's scene_depth,
 * depth_bits and DFX_FRAME_OFFSET_DEPTH. Call it after the scene is drawn, and before dfx_gl_begin_frame or
 * dfx_gl_snapshot_depth. */
DFX_API dfx_result dfx_gl_copy_depth(dfx_gl *fx, uint32_t framebuffer, dfx_gl_frame *frame);

/* Compiles every program that highlights can need in frames like this one, so that the first causes no hitch. */
DFX_API dfx_result dfx_gl_prepare(dfx_gl *fx, const dfx_gl_frame *frame);

/* A whole frame of highlights in one call, once the scene's depth is complete. This is the fast way: state is saved
 * once, and the library knows the load. The game's functions run in the game's own GL state, but for where they draw.
 * Returns the first error. A refused subject costs no other. */
DFX_API dfx_result dfx_gl_highlight(dfx_gl *fx, const dfx_gl_frame *frame, const dfx_highlights *highlights);

/* ---- The short way to mark a few subjects, with no list and no function to write. */

/* Call once the scene's depth is complete. If the frame is refused, so is everything up to dfx_gl_end_frame. */
DFX_API dfx_result dfx_gl_begin_frame(dfx_gl *fx, const dfx_gl_frame *frame);

/* What is drawn between these two lets no highlight show through it. Once a frame, before its first subject.
 * False: refused; draw nothing and skip the end. */
DFX_API bool dfx_gl_begin_blockers(dfx_gl *fx);
DFX_API void dfx_gl_end_blockers(dfx_gl *fx);

/* What is drawn between these two is one subject; draw several things for a group that shares a silhouette. The
 * draws reach only the library's depth atlas. They must write depth, and leave the framebuffer, viewport and scissor
 * alone. `subject` may be NULL for unknown bounds. False: off screen or refused; draw nothing and skip the end. */
DFX_API bool dfx_gl_begin_subject(dfx_gl *fx, const dfx_style *style, const dfx_subject *subject);
DFX_API void dfx_gl_end_subject(dfx_gl *fx);

/* Adds a list to the open frame, and draws it before returning. dfx_gl_highlight is this in a frame of its own. */
DFX_API dfx_result dfx_gl_add_highlights(dfx_gl *fx, const dfx_highlights *highlights);

/* Blends the highlights onto the target, and returns the frame's first error. A refused subject costs no other. */
DFX_API dfx_result dfx_gl_end_frame(dfx_gl *fx);

/* ---- What a frame found */

/* The newest measurement of the subject with this id, usually two or three frames old. It never waits:
 * DFX_NOT_READY until the first has come back. */
DFX_API dfx_result dfx_gl_get_visibility(dfx_gl *fx, uint32_t id, dfx_visibility *visibility);

/* For offline rendering and tests: waits until every measurement so far has come back. */
DFX_API dfx_result dfx_gl_wait(dfx_gl *fx);

/* After a frame with DFX_FRAME_MASKS, a GL_RG8 texture of the viewport's size: red where a subject is visible, green
 * where one is hidden. Otherwise 0. It is the library's, and lasts until the next frame begins. */
DFX_API uint32_t dfx_gl_masks(const dfx_gl *fx);

#ifdef __cplusplus
}
#endif
#endif
