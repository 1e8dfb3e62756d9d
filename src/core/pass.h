/* A draw as data. Effects list them, and a back end runs them without knowing what they are for. */
#ifndef DFX_CORE_PASS_H
#define DFX_CORE_PASS_H

#include "core/format.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct dfx_image_desc {
    dfx_format format;
    int32_t width, height;
} dfx_image_desc;

/* Paths below shaders/. */
typedef struct dfx_shader_desc {
    const char *vertex, *fragment;
} dfx_shader_desc;

typedef enum dfx_merge {
    DFX_MERGE_REPLACE,
    DFX_MERGE_OVER,    /* premultiplied alpha */
    DFX_MERGE_MAX,     /* the larger value of each channel */
    DFX_MERGE_NEAREST, /* the fragment of greater depth */
    DFX_MERGE_RESET    /* replaces depth too */
} dfx_merge;

enum { DFX_PASS_VECTORS = 4 };

typedef struct dfx_pass {
    int shader; /* these two index the effect's own tables */
    int output;
    uint32_t variant; /* the value of the shader's OPTIONS macro */
    dfx_merge merge;
    bool clears; /* sets all of the output to zero before the draw */
    int32_t quads;
    int32_t constants[DFX_PASS_VECTORS][4];
} dfx_pass;

#endif
