/* The highlight passes: what each reads and writes, and how one is listed. docs/architecture.md walks through them. */
#ifndef DFX_HIGHLIGHT_PASSES_H
#define DFX_HIGHLIGHT_PASSES_H

#include "highlight/slots.h"
#include "plan/view.h"

typedef enum dfx_highlight_image {
    DFX_IMAGE_NONE,
    DFX_IMAGE_SCENE_DEPTH, /* the game's, or the library's copy */
    DFX_IMAGE_TARGET,      /* the game's */
    DFX_IMAGE_PATTERNS,    /* the first of the game's */
    DFX_IMAGE_SLOTS = DFX_IMAGE_PATTERNS + DFX_MAX_PATTERN_TEXTURES,
    DFX_IMAGE_EXTRAS,
    DFX_IMAGE_BLOCKERS,
    DFX_IMAGE_ATLAS,
    DFX_IMAGE_CLASSES, /* the guide rows too, once the edges have been made from it */
    DFX_IMAGE_EDGES,
    DFX_IMAGE_WORDS,
    DFX_IMAGE_ROWS,
    DFX_IMAGE_INSIDE,
    DFX_IMAGE_SHARED,
    DFX_IMAGE_MEMBERS,
    DFX_IMAGE_OWNERS,
    DFX_IMAGE_KEYS,
    DFX_IMAGE_SEEDS,
    DFX_IMAGE_NEAR_ENTRIES,
    DFX_IMAGE_ENTRIES,
    DFX_IMAGE_LAYER,
    DFX_IMAGE_LAYER_DEPTH,
    DFX_IMAGE_COUNTS,
    DFX_IMAGE_MASKS,
    DFX_IMAGE_DEBUG,
    DFX_IMAGE_COUNT
} dfx_highlight_image;

typedef enum dfx_pass {
    DFX_PASS_CLASSIFY,
    DFX_PASS_TALLY,
    DFX_PASS_COUNT,
    DFX_PASS_EDGES,
    DFX_PASS_SCAN,
    DFX_PASS_PACK,
    DFX_PASS_ROWS,
    DFX_PASS_GUIDE,
    DFX_PASS_INSIDE,
    DFX_PASS_DIRECT,
    DFX_PASS_DIRECT_FILL,
    DFX_PASS_LAYER,
    DFX_PASS_COMPOSITE,
    DFX_PASS_OWNER,
    DFX_PASS_SHARED_CLASSIFY,
    DFX_PASS_SHARED_COUNT,
    DFX_PASS_SHARED_EDGES,
    DFX_PASS_SHARED_ROWS,
    DFX_PASS_SHARED_NEAR_ROWS,
    DFX_PASS_SHARED_FAR_ROWS,
    DFX_PASS_SHARED_INSIDE,
    DFX_PASS_SHARED_DIRECT,
    DFX_PASS_SHARED_LAYER,
    DFX_PASS_MASKS, /* those from here on run only for a frame that asks */
    DFX_PASS_SHARED_MASKS,
    DFX_PASS_DEBUG_DEPTH,
    DFX_PASS_DEBUG_ATLAS,
    DFX_PASS_DEBUG_OVERLAY,
    DFX_PASSES
} dfx_pass;

enum { DFX_VIEW_VECTORS = 7 };

/* What a frame's passes have in common. Images are made when a pass first needs them. */
typedef struct dfx_passes {
    dfx_backend *backend;
    const dfx_view *view;
    dfx_slots slots;
    uint32_t options;
    float constants[DFX_VIEW_VECTORS][4]; /* u_view */
    dfx_image images[DFX_IMAGE_COUNT];
    int32_t uploaded, extras_uploaded;          /* those before these are in their images */
    bool has_scene_depth, has_layer, has_masks; /* of this frame, so far */
} dfx_passes;

/* Which slots a pass draws: those from `first` to `end` with all of `needs` and none of `rejects`. */
typedef struct dfx_selection {
    int32_t first, end;
    int32_t needs, rejects;
} dfx_selection;

/* Besides those, where the quads go (a DFX_AT_ value), and what the shaders call REGION and SETTING. */
typedef struct dfx_placement {
    dfx_selection chosen;
    int32_t at;
    dfx_rect region;
    int32_t setting;
} dfx_placement;

/* Starts a frame of passes->view, which is complete. */
void dfx_passes_begin(dfx_passes *passes);

dfx_image_desc dfx_passes_image_desc(const dfx_passes *passes, dfx_highlight_image image);
/* Makes it if need be. A failure here and below fails the plan. */
const dfx_image *dfx_passes_image(dfx_passes *passes, dfx_highlight_image image);

/* Lists a pass, after whatever its inputs still need. NULL when no slot is selected. */
dfx_draw *dfx_passes_add(dfx_passes *passes, dfx_pass pass, dfx_placement placement);

/* Compiles all that frames with these options can need, with blockers and rich subjects or without. */
dfx_result dfx_passes_compile(dfx_passes *passes);

bool dfx_slot_is_selected(const dfx_slot *slot, dfx_selection chosen);

void dfx_passes_release(dfx_passes *passes);

#endif
