/* The few things that the highlight cases ask of a graphics API, so that each baseline is written once and is the same
 * method on all of them. One scene is loaded at a time, and all that is made for it goes with it. */
#ifndef BENCH_GPU_H
#define BENCH_GPU_H

#include "lineup.h"

#include "core/rect.h"

enum { GPU_TARGETS = 16, GPU_PIPELINES = 24, GPU_INPUTS = 3, GPU_VIEW_VECTORS = 6, GPU_DRAW_NUMBERS = 8 };

typedef enum gpu_target_kind {
    GPU_SCENE, /* 8-bit colour, 24-bit depth and stencil; read as its depth */
    GPU_MASK,  /* float depth */
    GPU_SEEDS  /* a 32-bit integer */
} gpu_target_kind;

/* Handles, counted from 1. The scene's own target is made by `load`. */
typedef int gpu_target;
typedef int gpu_pipeline;
enum { GPU_SCENE_TARGET = 1 };

typedef enum gpu_shape {
    GPU_SCREEN,   /* a quad over the viewport, with `fragment` */
    GPU_FIGURE,   /* a skinned figure, in its colours or a tint */
    GPU_INSTANCES /* units or boxes, in their colours */
} gpu_shape;

typedef enum gpu_depth_test { GPU_NO_DEPTH, GPU_WRITE_NEAREST, GPU_WHERE_VISIBLE, GPU_WHERE_HIDDEN } gpu_depth_test;
typedef enum gpu_stencil_test { GPU_NO_STENCIL, GPU_MARK, GPU_MARK_UNMARKED } gpu_stencil_test;
typedef enum gpu_color_write { GPU_OPAQUE, GPU_PREMULTIPLIED, GPU_NO_COLOR } gpu_color_write;

typedef struct gpu_pipeline_desc {
    gpu_shape shape;
    gpu_target_kind target;
    gpu_depth_test depth;
    gpu_stencil_test stencil;
    gpu_color_write color;
    const char *fragment;
    float view[GPU_VIEW_VECTORS][4]; /* u_view of portable/constants.glsl; for a figure, the first is its tint */
} gpu_pipeline_desc;

typedef enum gpu_clear { GPU_KEEP, GPU_CLEAR_STENCIL, GPU_CLEAR_ALL } gpu_clear;

typedef struct gpu_pass {
    gpu_target target;
    gpu_clear clear;
    dfx_rect area;                 /* all zero: the whole target */
    gpu_target inputs[GPU_INPUTS]; /* a pass that reads the scene's depth does not test it */
} gpu_pass;

/* How the library is called. */
typedef enum gpu_way { GPU_DECLARED, GPU_BEGIN_END } gpu_way;

typedef struct gpu_library_cost {
    bench_time time;
    uint32_t passes;
    uint64_t gpu_bytes;
} gpu_library_cost;

typedef struct gpu_api {
    dfx_clip_depth clip_depth;
    bool has_begin_end;
    void (*open)(bench *run); /* on first use, or exits */
    void (*close)(void);      /* may be NULL */
    void (*load)(const lineup *scene);
    void (*unload)(void);
    gpu_target (*make_target)(gpu_target_kind kind, int width, int height);
    gpu_pipeline (*make_pipeline)(const gpu_pipeline_desc *desc);

    /* Inside a step. A pass lasts until the next begins; `end_passes` ends the last. */
    void (*begin_pass)(const gpu_pass *pass, gpu_pipeline first);
    void (*end_passes)(void);
    void (*use)(gpu_pipeline pipeline);
    void (*set_window)(dfx_rect viewport, dfx_rect scissor);
    void (*draw_screen)(const int32_t numbers[GPU_DRAW_NUMBERS]);
    void (*draw_figure)(int index);
    void (*draw_units)(void);
    void (*draw_boxes)(void);

    void (*run)(bench_step step, void *user);
    bench_time (*time)(bench *run, bench_step step, void *user);
    uint8_t *(*read_scene)(void); /* RGBA, to be freed */

    /* Highlights every figure, or every unit as a crowd, with an instance of the library in its default settings. */
    gpu_library_cost (*time_library)(bench *run, const dfx_mark *marks, gpu_way way);
} gpu_api;

extern const gpu_api gpu_gl, gpu_vulkan;

#endif
