/* Overlap: a transparent surface that colours itself by the gap to the scene behind it. Foam, night vision, force
 * fields and soft particles are all these few settings. depthfx/gl_overlap.h draws it. */
#ifndef DEPTHFX_OVERLAP_H
#define DEPTHFX_OVERLAP_H

#include "core.h"

#define DFX_MAX_VOLUMES 16     /* for one draw */
#define DFX_OVERLAP_PERIOD 600 /* seconds after which every look repeats */

#ifdef __cplusplus
extern "C" {
#endif

/* How the gap is measured, between a point of the surface and the point of the scene that is seen through it. */
typedef enum dfx_measure {
    DFX_MEASURE_VIEW = 0,    /* the difference in view depth */
    DFX_MEASURE_RAY = 1,     /* the distance along the ray; it does not change when the camera turns */
    DFX_MEASURE_VERTICAL = 2 /* the difference in height; a shoreline keeps its width from every angle */
} dfx_measure;

/* The share of the overlap colour at t = gap / distance. From t = 1 on it is always 0. */
typedef enum dfx_curve {
    DFX_CURVE_LINEAR = 0, /* 1 - t */
    DFX_CURVE_SMOOTH = 1, /* 1 - smoothstep(0, 1, t) */
    DFX_CURVE_NARROW = 2, /* (1 - t) squared */
    DFX_CURVE_WIDE = 3,   /* 1 - t squared */
    DFX_CURVE_STEP = 4    /* 1 */
} dfx_curve;

/* What is painted with that share. */
typedef enum dfx_look {
    DFX_LOOK_PLAIN = 0,        /* an even blend */
    DFX_LOOK_WATER = 1,        /* moving, broken-up foam, on water that hides more the deeper it is */
    DFX_LOOK_NIGHT_VISION = 2, /* shaded by the scene's shape, with scan lines and grain */
    DFX_LOOK_SHIELD = 3        /* a line with a hot core, a glowing rim and pulsing cells */
} dfx_look;

typedef enum dfx_overlap_flag {
    DFX_OVERLAP_OFF = 1 /* the surface keeps its own colour */
} dfx_overlap_flag;

typedef enum dfx_volume_kind {
    DFX_VOLUME_DRY = 0,  /* no surface is drawn inside it: a hull, or a room under the waterline */
    DFX_VOLUME_WATER = 1 /* dims what is seen through it; surfaces with DFX_LOOK_WATER ignore it */
} dfx_volume_kind;

/* Each reaches from -0.5 to 0.5 along its own axes. */
typedef enum dfx_volume_shape {
    DFX_VOLUME_BOX = 0,
    DFX_VOLUME_CYLINDER = 1, /* round its own Y axis */
    DFX_VOLUME_SPHERE = 2
} dfx_volume_shape;

/* An unseen shape. It lies in an array, so it has no size and cannot grow. */
typedef struct dfx_volume {
    uint32_t kind;   /* a dfx_volume_kind */
    uint32_t shape;  /* a dfx_volume_shape */
    float model[16]; /* shape to world; all zero selects the identity. A sheet of water has a scale of 0 on one axis */
    float clarity;   /* of water: that of its own dfx_overlap; 0 selects the preset's */
} dfx_volume;

/* Read at each use, so it may change every frame. RGB may pass 1 on an HDR target. */
typedef struct dfx_overlap {
    uint32_t size;
    float base_color[4];    /* the ready material's own colour; a game's shader has its own, or may read this one */
    float color[4];         /* at a gap of 0 */
    float distance;         /* the gap at which `color` is gone; above 0 */
    uint32_t measure;       /* a dfx_measure */
    uint32_t curve;         /* a dfx_curve */
    uint32_t flags;         /* dfx_overlap_flag bits */
    float up[3];            /* the world's vertical, of any length; all zero selects +Y */
    uint32_t look;          /* a dfx_look; the plain one ignores the next four fields */
    float time;             /* seconds; moves the look's patterns. Wrap a long clock at DFX_OVERLAP_PERIOD */
    float pattern_size;     /* of foam's holes, ripples and a shield's cells; 0 selects 0.5 */
    float shallow_color[4]; /* water's colour where it is thin; it turns into the surface's own with thickness */
    float clarity;          /* the thickness of water that hides 95% of the bed; 0 selects twice `distance` */
    /* Dry volumes, and the waters that were drawn before this surface. One list serves every surface. */
    const dfx_volume *volumes;
    uint32_t volume_count;
    float clip_fade; /* the surface fades out within this of the camera's near and far planes; 0: it is cut off there */
} dfx_overlap;

/* Their lengths are in metres. */
typedef enum dfx_overlap_preset {
    DFX_OVERLAP_WATER = 0,         /* blue to white within 1, measured vertically */
    DFX_OVERLAP_NIGHT_VISION = 1,  /* black to green within 10 */
    DFX_OVERLAP_SHIELD = 2,        /* a glowing line where it cuts the world; draw both of its sides */
    DFX_OVERLAP_SOFT_PARTICLES = 3 /* fades out within 1 of the scene and of the lens */
} dfx_overlap_preset;

/* Replaces every field but `size`, which must be set. Errors are written to standard error. */
DFX_API dfx_result dfx_overlap_set_preset(dfx_overlap *overlap, uint32_t preset);

/* Refuses what a draw would refuse, with the same message, and needs no GPU: for editors and loaders. */
DFX_API dfx_result dfx_overlap_check(const dfx_overlap *overlap, const dfx_host *host);

#ifdef __cplusplus
}
#endif
#endif
