/* The game's side of gpu_gl: a lineup's meshes, and the library's calls that highlight them. */
#ifndef BENCH_GPU_GL_H
#define BENCH_GPU_GL_H

#include "gpu.h"
#include "opengl.h"

void gl_scene_load(const lineup *scene, const bench_target *target);
void gl_scene_unload(void);

/* `tint` may be NULL. */
void gl_scene_draw_figure(int index, const float tint[4]);
/* With the program in use. */
void gl_scene_draw_units(void);
void gl_scene_draw_boxes(void);

gpu_library_cost gl_scene_time_library(bench *run, const dfx_mark *marks, gpu_way way);

#endif
