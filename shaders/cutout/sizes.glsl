// What count.frag.glsl and src/cutout/probe.c must agree on. C includes this file too.
#ifndef DFX_CUTOUT_SIZES_GLSL
#define DFX_CUTOUT_SIZES_GLSL

// The probe's image has a square of the cuttable things, and above it a row of tiles, one for each subject.
#define DFX_PROBE_SIDE 512
#define DFX_PROBE_TILE 64

#define DFX_PROBE_VIEW_VECTORS 6
#define DFX_PROBE_SUBJECT_VECTORS 5

#endif
