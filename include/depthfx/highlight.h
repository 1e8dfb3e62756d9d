/* Highlights: how a marked subject looks behind walls, and its outline. depthfx/gl.h and
 * depthfx/vulkan.h draw them. */
#ifndef DEPTHFX_HIGHLIGHT_H
#define DEPTHFX_HIGHLIGHT_H

#include "core.h"

#define DFX_MAX_SUBJECTS 16383       /* on screen in one frame; all members of a crowd that is on screen count */
#define DFX_MAX_MEASURED 16383       /* subjects with an id in one frame: all of them */
#define DFX_MAX_OUTLINE_WIDTH 128.0f /* pixels before the display scale; the same for the glow */
#define DFX_NO_GAP 1e-30f            /* a min_gap that lets every surface hide, however near */
#define DFX_MAX_PATTERN_TEXTURES 4   /* in one frame */

/* Patterns count from the viewport's top left corner, unless a layout moves them. */
typedef enum dfx_pattern {
    DFX_PATTERN_SOLID = 0,
    DFX_PATTERN_CHECKER = 1,
    DFX_PATTERN_STRIPES = 2,
    DFX_PATTERN_DOTS = 3,
    DFX_PATTERN_TEXTURE = 4 /* the colour times one of the frame's pattern_textures, which repeats in each cell */
} dfx_pattern;

/* Where a pattern lies. It is part of a style, so it has no size and cannot grow. */
typedef struct dfx_pattern_layout {
    float angle;              /* degrees clockwise */
    float spin;               /* degrees for each second of the style's time, about the view's or subject's centre */
    float scroll[2];          /* pixels right and down for each second */
    uint32_t follows_subject; /* not 0: it counts from the centre of the subject's box */
    uint32_t texture;         /* for DFX_PATTERN_TEXTURE: which of the frame's, from 0 */
} dfx_pattern_layout;

typedef enum dfx_style_flag {
    /* Draws in a light and a dark tone, so that one of them stands out 3:1 from a wall of any colour. */
    DFX_STYLE_CONTRAST = 1,
    /* Shows through nearer subjects too. Without it the nearer subject wins at each pixel. */
    DFX_STYLE_THROUGH_SUBJECTS = 2
} dfx_style_flag;

/* Read when a subject begins, so it may change every frame. A colour with zero alpha draws nothing; RGB may pass 1
 * on an HDR target. Pixels are multiplied by the frame's display_scale. */
typedef struct dfx_style {
    uint32_t size;
    float fill_color[4];           /* the hidden parts */
    uint32_t pattern;              /* a dfx_pattern; the wall shows between its cells */
    float pattern_size;            /* side of one cell, in pixels; 0 selects 4, or 64 for a texture */
    float outline_color[4];        /* the line beside visible parts */
    float hidden_outline_color[4]; /* the line beside hidden parts, and where a wall covers it */
    float outline_width;           /* pixels outward from the silhouette, 0.5 to 128; 0 selects 2 */
    float glow_width;              /* pixels over which the line's colour fades out beyond it, 0 to 128 */
    /* A surface nearer to the subject than this does not hide it. With 0, cover hides however near it is, while the
     * ground that the subject stands in and what it holds within 0.1 do not. */
    float min_gap;
    uint32_t flags; /* dfx_style_flag bits */

    float time; /* seconds, which spin and scroll the patterns */
    dfx_pattern_layout fill_layout;
    float overlay_color[4]; /* the visible parts, for a hover or a hit; the next three are as for the fill */
    uint32_t overlay_pattern;
    float overlay_pattern_size;
    dfx_pattern_layout overlay_layout;

    float inner_glow_color[4];        /* inside the silhouette's edge, on visible parts */
    float hidden_inner_glow_color[4]; /* and on hidden ones */
    float inner_glow_width;           /* pixels over which it fades, up to 128; 0 selects 8 */

    float outline_gap; /* pixels between the silhouette and its line, 0 to 128 */
    /* Not 0: the line is this wide in world units, at the centre of the subject's box. outline_width, where 0 then
     * selects 8, is the most that it can be, and the gap and the glow narrow in step with it. */
    float outline_world_width;
    float outline_min_width; /* the least that it can be, in pixels; 0 selects 1 */

    /* Not 0: a subject whose box's centre is farther than this from the camera does not show through walls. It fades
     * out over the last fade_distance of the way, where 0 selects a fifth. */
    float max_distance;
    float fade_distance;
} dfx_style;

/* One silhouette: a character, a prop, or a group of things drawn together. */
typedef struct dfx_subject {
    uint32_t size;
    /* A world-space box round all that is drawn, in its current pose. The cost follows its area on screen. What
     * sticks out is cut off until the library notices, says so, and allows for it. All zero: unknown, which costs the
     * whole viewport. */
    float min[3];
    float max[3];
    uint32_t id;   /* not 0: measure how much of it is hidden, to be asked for by this number */
    float dimming; /* 0 to 1: it is drawn at an opacity of 1 - dimming, so that subjects fade with one shared style */
} dfx_subject;

/* A subject with its style, in a list that the game declares. */
typedef struct dfx_mark {
    uint32_t size;
    uint32_t id; /* these four are those of dfx_subject */
    float min[3];
    float max[3];
    float dimming;
    const dfx_style *style;
} dfx_mark;

/* Many subjects that one call draws, as instances do. Its vertex shader tells them apart with depthfx/crowd.glsl. */
typedef struct dfx_crowd {
    uint32_t size;
    uint32_t count;
    const dfx_mark *members; /* by the numbers that the shader gives; each needs a box */
} dfx_crowd;

/* All that a frame highlights. The library calls the game's functions before it returns, in an order of its own, and
 * not for what is off screen. Each draws as the scene did. It must write depth, and leave the framebuffer, viewport,
 * scissor and stencil alone. */
typedef struct dfx_highlights {
    uint32_t size;
    uint32_t subject_count;
    const dfx_mark *subjects;
    void (*draw_subject)(void *user, uint32_t index);
    void *user;
    void (*draw_blockers)(void *user); /* may be NULL; what it draws lets no highlight show through */
    void (*draw_crowd)(void *user, uint32_t index);
    const dfx_crowd *crowds;
    size_t crowd_count;
} dfx_highlights;

/* How much of a subject was hidden in one frame. */
typedef struct dfx_visibility {
    uint32_t size;
    uint32_t frame;  /* the number of that frame */
    uint32_t pixels; /* that the subject covered, hidden or not; 0 when it was off screen */
    float hidden;    /* hidden pixels over `pixels`, 0 to 1 */
} dfx_visibility;

#endif
