// What the highlight passes and src/highlight/ must agree on. C includes this file too.
#ifndef DFX_HIGHLIGHT_SHARED_GLSL
#define DFX_HIGHLIGHT_SHARED_GLSL

// Bits of OPTIONS. A game's options seldom change, so each set has its own programs, without code that it never runs.
#define DFX_OPTION_SRGB 1
#define DFX_OPTION_OFFSET_DEPTH 2
#define DFX_OPTION_BLOCKERS 4
#define DFX_OPTION_LOG_DEPTH 8
#define DFX_OPTION_SCALED_DEPTH 16
#define DFX_OPTION_RICH 32

// A slot's flags. The lowest two bits are its pattern.
#define DFX_SLOT_PATTERN 3
#define DFX_SLOT_CONTRAST 4
#define DFX_SLOT_THROUGH 8
#define DFX_SLOT_LINE 16     // it has an outline
#define DFX_SLOT_GUIDED 32   // so wide a one that packed bits and guide rows pay
#define DFX_SLOT_ALONE 64    // it overlaps no other, so it may skip the layer
#define DFX_SLOT_TALLIED 128 // its pixels are counted
#define DFX_SLOT_FILL 256    // it has a fill
#define DFX_SLOT_RICH 512    // it has extras, and never skips the layer
// Above those: in the atlas, four bits that decide between subjects at the very same depth; in the shared image, the
// subject's rank from the camera.
#define DFX_SLOT_ORDER_SHIFT 10

// The slot table.
#define DFX_SLOTS_IN_ROW 128
#define DFX_SLOT_TEXELS 8
#define DFX_TEXEL_BODY 0
#define DFX_TEXEL_PLACE 1 // shift, the first texel of its counts, flags
#define DFX_TEXEL_FILL 2
#define DFX_TEXEL_OUTLINE 3
#define DFX_TEXEL_HIDDEN_OUTLINE 4
#define DFX_TEXEL_SIZES 5  // outline width, glow width, pattern size, min_gap
#define DFX_TEXEL_STANCE 6 // these two are a dfx_stance
#define DFX_TEXEL_WADING 7

// The table of extras: src/highlight/extras.h.
#define DFX_EXTRA_OVERLAY 0
#define DFX_EXTRA_INNER_GLOW 1
#define DFX_EXTRA_HIDDEN_INNER_GLOW 2
#define DFX_EXTRA_SIZES 3        // gap, inner glow width
#define DFX_EXTRA_FILL_PATTERN 4 // two texels each
#define DFX_EXTRA_OVERLAY_PATTERN 6

#define DFX_SHIFT_STEP 8    // draws move by multiples of this, so that dithered LOD fades land as they did in the scene
#define DFX_GUIDE_SPACING 8 // rows from one guide row to the next
#define DFX_SPREAD_STEP 8   // pixels between the taps of a crowd's second pass along the rows

// A subject's pixels are counted in several parts, a texel each, if its body has this many rows, and otherwise in one.
#define DFX_ROWS_FOR_PARTS 32
#define DFX_COUNT_PARTS 8

// Where quad.vert.glsl puts a slot's quad.
#define DFX_AT_CLASSES 0
#define DFX_AT_WORDS 1
#define DFX_AT_ROWS 2
#define DFX_AT_GUIDE 3
#define DFX_AT_COUNTS 4
#define DFX_AT_BODY 5
#define DFX_AT_EXTENT 6
#define DFX_AT_PANEL 7
#define DFX_AT_CAPTURE 8 // its body, where it was drawn
// These draw one quad for all, over the pass's region: on the screen, where it was drawn, and there with four rows to a
// texel. The region is then the body.
#define DFX_AT_REGION 9
#define DFX_AT_SHARED 10
#define DFX_AT_SHARED_CLASSES 11

#endif
