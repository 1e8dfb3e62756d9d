/* The pixel formats that effects may ask a back end for. */
#ifndef DFX_CORE_FORMAT_H
#define DFX_CORE_FORMAT_H

typedef enum dfx_format {
    DFX_FORMAT_RG8,
    DFX_FORMAT_RGBA8,
    DFX_FORMAT_R32UI,
    DFX_FORMAT_RGBA16I,
    DFX_FORMAT_RGBA32UI,
    DFX_FORMAT_RGBA16F, /* can be uploaded and filtered, but not drawn to */
    DFX_FORMAT_RGBA32F, /* can be uploaded and fetched, but not drawn to */
    DFX_FORMAT_DEPTH16,
    DFX_FORMAT_DEPTH24,
    DFX_FORMAT_DEPTH32,
    DFX_FORMAT_DEPTH32F,
    DFX_FORMAT_DEPTH24_STENCIL8,
    DFX_FORMAT_DEPTH32F_STENCIL8
} dfx_format;

#endif
