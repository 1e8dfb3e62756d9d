/* The scene's layers of snow, sand and mud: pressed on a fixed tick, so that the frame rate cannot matter, and drawn
 * by a material that includes the library's GLSL. */
#ifndef VIEWER_SNOW_H
#define VIEWER_SNOW_H

#include "draw/spray.h"
#include "stage/layer.h"

#include <depthfx/gl_ground.h>

typedef struct snow_layer {
    actor *actor;
    layer_base unpressed; /* hides the tracks while the effect is off; made when first needed */
    dfx_gl_ground *unpressed_ground;
    layer_base base;
    dfx_field *field; /* the base's */
    dfx_gl_ground *ground;
    spray *spray;  /* or NULL */
    bounds bounds; /* of its blanket */
    bool is_level;
    int vertex_count;
    GLuint vertex_array, vertices;
    int *teleports; /* of each of the stage's actors at its last press here */
    int edits_done;
} snow_layer;

typedef struct snow {
    stage *stage;
    painter *painter;
    dfx_gl *fx;
    snow_layer *layers;
    int layer_count;
    dfx_ground_view view; /* of the last update */
    int64_t tick;         /* the next to run */
    bool has_run;
    bool captures_base; /* for the debug view; otherwise the fields' own meshes say the same for less */
    problem said;       /* by the fields */
} snow;

/* `cover` must stay where it is. Free it whatever the answer. */
bool snow_init(snow *cover, stage *set, painter *brush, dfx_gl *fx, problem *why);
void snow_free(snow *cover);

/* Runs the ticks up to `time`, and leaves actors posed at any of them. Unless `live`, it waits for the GPU at each.
 * Unless `pressing`, snow only falls. */
bool snow_run(snow *cover, const scene_camera *camera, double time, bool pressing, bool live, problem *why);

/* Makes the layers ready to be drawn for this camera. */
bool snow_update(snow *cover, const scene_camera *camera, bool wait, problem *why);

/* From the painter's viewpoint. */
void snow_draw(snow *cover, bool dented, bool multisampled);
void snow_draw_spray(snow *cover, int height);
void snow_draw_debug(snow *cover, const dfx_gl_frame *frame);

/* The dent in the layer whose ground is nearest to the point; 0 if there is none over or under it. */
double snow_dent_at(const snow *cover, const double point[3]);

#endif
