/* Tracks on screen: what a game says of its actors, its view and the ready ground, on every graphics API. */
#ifndef DEPTHFX_GROUND_H
#define DEPTHFX_GROUND_H

#include "field.h"

#define DFX_MAX_ACTORS 4096 /* captured between two updates */

typedef struct dfx_actor {
    uint32_t size;
    uint32_t id;    /* the game's number for who presses, as queries report it */
    uint32_t flags; /* dfx_press_flag bits; a rigid actor is swept along the path of its box's centre */
    /* A box round all that can touch the layer, up to 1000 cells across. The cost follows its area from above. */
    float min[3];
    float max[3];
    double origin[3]; /* where the box and the draws have their zero, in a game that draws relative to a camera */
} dfx_actor;

typedef struct dfx_capture_camera {
    uint32_t size;
    float view[16];
    float projection[16]; /* orthographic */
} dfx_capture_camera;

typedef enum dfx_ground_view_flag {
    DFX_GROUND_WAIT = 1 /* for offline rendering and tests: every capture so far is pressed and shown */
} dfx_ground_view_flag;

typedef struct dfx_ground_view {
    uint32_t size;
    uint32_t flags;   /* dfx_ground_view_flag bits */
    float center[3];  /* the camera, or what a distant one looks at. Tracks are sharpest within 800 cells of it */
    double origin[3]; /* where `center` and the game's shaders have their zero, as for an actor */
} dfx_ground_view;

typedef enum dfx_ground_look_flag {
    /* For phones: fewer steps, coarser shadows, less detail. Not 1, so that a misplaced DFX_GROUND_WAIT is refused. */
    DFX_GROUND_CHEAP = 2
} dfx_ground_look_flag;

/* The ready ground. All zero is daylight on the preset's own colour. */
typedef struct dfx_ground_look {
    uint32_t size;
    uint32_t flags;      /* dfx_ground_look_flag bits */
    double area[4];      /* the world's least X and Z, then most; all zero: 5000 cells each way from the centre */
    double texture_size; /* the world units that `texture` covers; 0 selects 1 */
    uint32_t texture;    /* an OpenGL 2D texture in the frame's color_space, with its own filters; or 0 */
    float color[4];      /* alpha 0 selects the preset's, or white with a texture */
    dfx_light light;     /* a to_sun of all zero selects a low sun from -X */
} dfx_ground_look;

#endif
