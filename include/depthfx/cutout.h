/* Cut-outs: a hole that opens in whatever stands between the camera and a subject. depthfx/gl_cutout.h and
 * depthfx/vulkan_cutout.h have the calls, and the GLSL include depthfx/cutout.glsl does the cutting. */
#ifndef DEPTHFX_CUTOUT_H
#define DEPTHFX_CUTOUT_H

#include "core.h"

#define DFX_MAX_CUTOUTS 8        /* subjects in one view */
#define DFX_MAX_CUTOUT_VIEWS 4   /* for split screen */
#define DFX_NO_HOLES 0xFFFFFFFFu /* a view for a shader's inputs, to draw what may not be cut with the same shader */
#define DFX_LEVEL_FLOORS 1e-30f  /* a floor_slope for a game with no stairs or hills */

typedef enum dfx_cut_edge {
    DFX_EDGE_DITHERED = 0,
    DFX_EDGE_SOFT = 1, /* fades alpha, so the material must blend, or use alpha to coverage */
    DFX_EDGE_NOISY = 2 /* ragged, by noise that is fixed to the world */
} dfx_cut_edge;

/* A subject, and its hole. All may change in every frame. */
typedef struct dfx_cutout {
    uint32_t size;
    /* Not 0, and the same from frame to frame. If it is also the id of the subject's highlight, nothing is drawn to
     * measure it while that finds it in the open. */
    uint32_t id;
    float min[3]; /* a world-space box round it */
    float max[3];
    float radius;       /* of the hole as it looks at the subject; 0 selects 1.5 */
    uint32_t edge;      /* a dfx_cut_edge */
    float edge_width;   /* inward from the radius; 0 selects a fifth of it */
    float rim_color[4]; /* glows round the hole; RGB may pass 1 on an HDR target */
    float rim_width;    /* outward from the edge; 0 selects a tenth of the radius */
    float cap_color[4]; /* the inside of a cut solid; zero alpha selects a dark grey */
    float ease;         /* seconds to open or to close; 0 selects 0.25 */
    /* The share of the subject that cuttable things must hide for the hole to open; 0 selects 0.4. It closes below half
     * of that. */
    float threshold;
    /* Degrees, up to 80: ground and stairs that rise from the subject's feet no more steeply are kept, which narrows
     * the hole towards the feet. 0 selects 40. */
    float floor_slope;
} dfx_cutout;

/* One view's subjects. The library calls the game's functions before it returns, at most 20 times a second. Each draws
 * as the scene does. It must write depth, and leave the framebuffer, viewport and scissor alone. */
typedef struct dfx_cutouts {
    uint32_t size;
    float seconds;              /* since this view's last update */
    const dfx_cutout *subjects; /* the hole of one that is no longer listed closes */
    size_t count;
    void (*draw_subject)(void *user, uint32_t index);
    void (*draw_cuttable)(void *user); /* all that may be cut, with any shader: no hole opens in these draws */
    void *user;
    uint32_t view; /* which pane of a split screen, from 0 */
    float up[3];   /* zeros select Y, or Z if the camera suggests it. One that looks straight down cannot */
} dfx_cutouts;

#endif
