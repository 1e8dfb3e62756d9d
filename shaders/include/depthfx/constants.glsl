// Private, and free to change. `make constants` writes this file from the C headers: edit those.
#ifndef DFX_CONSTANTS_GLSL
#define DFX_CONSTANTS_GLSL

// depthfx/highlight.h
#define DFX_PATTERN_SOLID 0
#define DFX_PATTERN_CHECKER 1
#define DFX_PATTERN_STRIPES 2
#define DFX_PATTERN_DOTS 3
#define DFX_PATTERN_TEXTURE 4

// depthfx/cutout.h and src/cutout/holes.h
#define DFX_MAX_CUTOUTS 8
#define DFX_EDGE_DITHERED 0
#define DFX_EDGE_NOISY 2
#define DFX_LIMIT_STEEPNESS 3
#define DFX_MERGE_DIVISOR 4
#define DFX_CUTOUT_VECTORS 86
#define DFX_FIRST_HOLE 6
#define DFX_FIRST_FOOTING 78
#define DFX_HOLE_VECTORS 9

// depthfx/overlap.h and src/overlap/inputs.h
#define DFX_LOOK_PLAIN 0
#define DFX_LOOK_WATER 1
#define DFX_LOOK_NIGHT_VISION 2
#define DFX_LOOK_SHIELD 3
#define DFX_OVERLAP_PERIOD 600
#define DFX_OVERLAP_PERIOD_CELLS 400
#define DFX_OVERLAP_VECTORS 90
#define DFX_OVERLAP_FIRST_VOLUME 26
#define DFX_VOLUME_VECTORS 4

// depthfx/field.h, depthfx/terrain.h and src/ground/
#define DFX_TILE_CELLS 32
#define DFX_COVER_CELLS 8
#define DFX_PAGE_SIDE 34
#define DFX_CACHE_LEVELS 6
#define DFX_CACHE_VECTORS 9
#define DFX_TABLE_SIDE 64
#define DFX_ATLAS_COLUMNS 32
#define DFX_NOISE_PERIOD 1000
#define DFX_MAP_LEVELS 7
#define DFX_STOREY_MAP_LEVELS 4
#define DFX_MAP_SIDE 8

#endif
