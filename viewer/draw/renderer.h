/* A small forward renderer that uses depthfx as a game would. It needs a current context, and no window. */
#ifndef VIEWER_RENDERER_H
#define VIEWER_RENDERER_H

#include "draw/snow.h"
#include "draw/sunlight.h"
#include "draw/targets.h"
#include "draw/volumes.h"

#include <depthfx/gl_cutout.h>
#include <depthfx/gl_overlap.h>

typedef enum effect {
    EFFECT_FILL = 1,
    EFFECT_OUTLINE = 2,
    EFFECT_OVERLAP = 4,
    EFFECT_GROUND = 8,
    EFFECT_CUTOUT = 16,
    ALL_EFFECTS = 31
} effect;

/* Any of these may change from one frame to the next. */
typedef struct frame_settings {
    int width, height;
    int samples;
    depth_storage depth;
    unsigned effects;    /* effect bits */
    float display_scale; /* 0 selects 1 */
    bool debug_view;
    bool measure; /* how much of each subject is hidden; a subject's id is its index + 1 */
    bool offline; /* waits for the GPU and skips no tick, so that tracks are the same on every run */
} frame_settings;

typedef struct renderer {
    stage *stage;
    painter painter;
    sunlight sunlight;
    snow snow;
    targets targets;
    dfx_gl *fx;
    dfx_mark *marks; /* one of each for each of the stage's subjects */
    dfx_style *styles;
    int max_samples;
    bool has_cut;    /* in an earlier frame, */
    double time_cut; /* at this time */
    /* Of the frame being drawn, or the last one: */
    frame_settings settings;
    viewpoint viewpoint;
    dfx_gl_frame frame;
    volumes volumes;
    bool overlap_failed;
} renderer;

/* The stage must outlast the renderer. Free it whatever the answer. */
bool renderer_init(renderer *drawer, stage *set, dfx_gl_loader loader, problem *why);
void renderer_free(renderer *drawer);

/* Runs the tracks on to `time`, as renderer_draw does first. */
bool renderer_advance(renderer *drawer, const scene_camera *camera, const frame_settings *settings, double time,
                      problem *why);

/* Runs the stage on to `time` and draws it into targets.picture. Frames on the way there need not be drawn. */
bool renderer_draw(renderer *drawer, const scene_camera *camera, const frame_settings *settings, double time,
                   problem *why);

/* Copies the picture to framebuffer 0, which must have its size. */
void renderer_present(renderer *drawer);

/* The passes of renderer_draw that have files of their own. */
void snapshot_for_overlap(renderer *drawer, bool left_out); /* after draw_solids with the same `left_out` */
void draw_transparent(renderer *drawer);
void draw_overlap(renderer *drawer, const actor *player, int part); /* or any transparent part, if there is water */
bool draw_highlights(renderer *drawer, problem *why);
void draw_subject_depth(renderer *drawer, const subject *marked);
bool update_cutouts(renderer *drawer, problem *why);      /* before the scene */
bool is_cut(const renderer *drawer, const actor *player); /* so it needs cuttable.glsl */
void draw_cut_solids(renderer *drawer, bool left_out);

/* A multisampled target whose alpha is not wanted. */
static inline bool has_alpha_to_coverage(const renderer *drawer) {
    return drawer->targets.samples > 1 && drawer->stage->scene->background.rgba[3] >= 1;
}

#endif
