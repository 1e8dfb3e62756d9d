/* The module behind depthfx/three/overlap.js. */
#include "layout.h"

#include <depthfx/gl_overlap.h>

STRUCT(dfx_overlap)
FIELD(dfx_overlap, base_color)
FIELD(dfx_overlap, color)
FIELD(dfx_overlap, distance)
FIELD(dfx_overlap, measure)
FIELD(dfx_overlap, curve)
FIELD(dfx_overlap, flags)
FIELD(dfx_overlap, look)
FIELD(dfx_overlap, time)
FIELD(dfx_overlap, pattern_size)
FIELD(dfx_overlap, shallow_color)
FIELD(dfx_overlap, clarity)
FIELD(dfx_overlap, volumes)
FIELD(dfx_overlap, volume_count)
FIELD(dfx_overlap, clip_fade)

STRUCT(dfx_volume)
FIELD(dfx_volume, kind)
FIELD(dfx_volume, shape)
FIELD(dfx_volume, model)
FIELD(dfx_volume, clarity)
