/* The open holes of one view as depthfx/cutout.glsl reads them, and the same test on the CPU. docs/cut-outs.md
 * describes their shape. Positions are from the camera. */
#ifndef DFX_CUTOUT_HOLES_H
#define DFX_CUTOUT_HOLES_H

#include "plan/view.h"

#include <depthfx/cutout.h>

/* A hole's edge and rim are this many times narrower along its limits, so that neither reaches the floor. */
enum { DFX_LIMIT_STEEPNESS = 3 };
/* Holes that are nearer to each other than their radius over this flow together. */
enum { DFX_MERGE_DIVISOR = 4 };
/* Of the subject's height: the floor is kept up to here, which is above the next tread of a stair. */
#define DFX_STEP_HEIGHT 0.12f
/* A box may reach under the floor, so the feet are looked for. The first leaves a tight box alone, whatever the pose.
 */
#define DFX_LEAST_LOOSENESS 0.04f
#define DFX_MOST_LOOSENESS 0.35f
#define DFX_FEET_SETTLE 0.3f /* seconds */

/* Where a subject's hole may cut, however wide it is: in front of the subject, and above its floor. */
typedef struct dfx_hole_limits {
    float centre[3], floor;     /* heights are from the centre */
    float front[3], top;        /* the normal of a plane through the centre; the floor rises no higher than `top` */
    float toward[3], rise;      /* level, to the camera; the floor's slope that way */
    float up[3], sideways_rise; /* and every other way */
} dfx_hole_limits;

typedef struct dfx_hole_inputs {
    dfx_hole_limits limits;
    float axis[3], radius; /* of the cone from the camera, at the centre */
    float edge, edge_width, rim_width;
    float noise_scale; /* stays the same while it opens, so that the noise does not swim */
    float rim_color[4], cap_color[4];
    float middle[2], reach[2]; /* in gl_FragCoord, of a rectangle round all that it changes */
} dfx_hole_inputs;

/* The piece of floor under a subject, which the holes of those below it would take. */
typedef struct dfx_footing {
    float top[3], radius;
} dfx_footing;

typedef struct dfx_cutout_inputs {
    float count, is_perspective;
    float slack; /* the pixels by which rounding can move a position, at a clip w of 1 */
    float unused;
    float eye[3], footing_count;
    float to_fragment[16]; /* to gl_FragCoord's x, y and z, each times clip w, and that w */
    dfx_hole_inputs holes[DFX_MAX_CUTOUTS];
    dfx_footing footings[DFX_MAX_CUTOUTS];
} dfx_cutout_inputs;

/* `subject` has its defaults, and `up` length 1. Its feet are `feet` of the way up its box. */
dfx_hole_limits dfx_hole_limits_of(const dfx_camera *camera, const float up[3], const dfx_cutout *subject, float feet);

/* With no hole yet. */
void dfx_holes_begin(dfx_cutout_inputs *inputs, const dfx_view *view);
/* `opening` is above 0, and up to 1. */
void dfx_holes_add(dfx_cutout_inputs *inputs, const dfx_view *view, dfx_hole_limits limits, const dfx_cutout *subject,
                   float opening);

/* After the last hole: keeps the floor under a subject. False if no hole comes near that. */
bool dfx_holes_keep_footing(dfx_cutout_inputs *inputs, dfx_hole_limits limits, const dfx_cutout *subject);

/* Is the point, which is in the world, inside the middle of the holes' edge? */
bool dfx_holes_contain(const dfx_cutout_inputs *inputs, const float point[3]);

#endif
