/* Tracks on screen: what a game says of its actors, its view and the ready ground, on every graphics API. */
#ifndef DEPTHFX_GROUND_H
#define DEPTHFX_GROUND_H

#include "field.h"

#define DFX_MAX_ACTORS 4096 /* captured one by one between two updates, and as many in crowds */
#define DFX_MAX_CASCADES 4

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
    DFX_GROUND_CHEAP = 2,
    /* For the game's shadow map, with the light's matrices in the frame: only the depth of the untouched layer. */
    DFX_GROUND_CASTER = 4
} dfx_ground_look_flag;

/* How much of a surface fog covers at a distance d from the eye. */
typedef enum dfx_fog_mode {
    DFX_FOG_NONE = 0,
    DFX_FOG_LINEAR = 1, /* (d - start) / (end - start) */
    DFX_FOG_EXP = 2,    /* 1 - exp(-density * (d - start)) */
    DFX_FOG_EXP2 = 3    /* 1 - exp(-(density * (d - start))^2) */
} dfx_fog_mode;

/* These two lie inside a look, so they have no size. */
typedef struct dfx_fog {
    uint32_t mode; /* a dfx_fog_mode */
    float color[3];
    float start;
    float end;
    float density;
} dfx_fog;

/* One view of the sun's, in a shadow map. It has the frame's clip range and Y direction, and either order of depth. */
typedef struct dfx_cascade {
    float matrix[16]; /* the projection times the view that drew it, for positions from the view's origin */
    float area[4];    /* its viewport's x, y, width and height, as shares of the map; all zero selects the whole */
} dfx_cascade;

/* The ready ground. All zero is daylight on the preset's own colour. */
typedef struct dfx_ground_look {
    uint32_t size;
    uint32_t flags; /* dfx_ground_look_flag bits */
    /* The least of both level coordinates, then the most, as dfx_field_query takes them. All zero: 5000 cells each way
     * from the centre. */
    double area[4];
    double texture_size; /* the world units that `texture` covers; 0 selects 1 */
    uint32_t texture;    /* an OpenGL 2D texture in the frame's color_space, with its own filters; or 0 */
    float color[4];      /* alpha 0 selects the preset's, or white with a texture */
    dfx_light light;     /* a to_sun of all zero selects the shadow map's, or with none a low sun from -X */
    float bare_color[4]; /* of the ground under the layer, where that is bare or pressed through; alpha 0: dark earth */
    dfx_fog fog;
    uint32_t shadow_map;    /* an OpenGL 2D depth texture, whose filters and compare mode do not matter; or 0 */
    uint32_t cascade_count; /* 0 selects 1 */
    float shadow_bias;      /* world units, for a map that has a coarser mesh of the ground. Its texels need none */
    dfx_cascade cascades[DFX_MAX_CASCADES]; /* finest first */
} dfx_ground_look;

#endif
