/* Images and readbacks: what effects ask a back end to hold on the GPU. */
#ifndef DFX_PLAN_IMAGE_H
#define DFX_PLAN_IMAGE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum dfx_format {
    DFX_FORMAT_RG8,
    DFX_FORMAT_RGBA8,
    DFX_FORMAT_R32UI,
    DFX_FORMAT_RGBA16I,
    DFX_FORMAT_RGBA32UI,
    DFX_FORMAT_RGBA16F, /* can be uploaded and filtered, but not drawn to */
    DFX_FORMAT_RGBA32F, /* can be uploaded and fetched, but not drawn to */
    DFX_FORMAT_R32F,    /* only for copies of scene depth, on a back end that makes them by drawing */
    DFX_FORMAT_DEPTH16,
    DFX_FORMAT_DEPTH24,
    DFX_FORMAT_DEPTH32,
    DFX_FORMAT_DEPTH32F,
    DFX_FORMAT_OWN_DEPTH32F, /* never captured into, so it need not suit the game's pipelines */
    DFX_FORMAT_DEPTH24_STENCIL8,
    DFX_FORMAT_DEPTH32F_STENCIL8
} dfx_format;

typedef enum dfx_filter {
    DFX_FILTER_NEAREST,
    DFX_FILTER_LINEAR,
    DFX_FILTER_GAMES /* whatever the game has set for its own texture */
} dfx_filter;

typedef struct dfx_image_desc {
    dfx_format format;
    int32_t width, height;
    dfx_filter filter;
} dfx_image_desc;

/* All zero: not made yet. A back end also wraps the game's target and textures in these. On every API, row 0 is at
 * clip y = -1 of the library's own draws, and at gl_FragCoord.y = 0.5. */
typedef struct dfx_image {
    dfx_image_desc desc;
    void *object; /* the back end's */
} dfx_image;

/* All zero: idle. An owner that reads every frame keeps a ring of them. */
typedef struct dfx_readback {
    void *object;    /* the back end's */
    bool is_pending; /* from the run of its DFX_READ until it is collected; the back end keeps this */
} dfx_readback;

#endif
