/* The add-on's own numbers that more than one of its C, its scripts and its shaders need. The build hands them to the
 * last two: see tools/write_constants.c. */
#ifndef GODOT_SHARED_H
#define GODOT_SHARED_H

enum {
    /* Godot can only replace whole layers of a texture, so the ground's atlas is cut into many, of this many slots.
     * A ground of more than a few storeys needs more slots than such layers can hold, and has twice as many in each. */
    DFX_LAYER_SLOTS = 8,
    DFX_FEW_STOREYS = 2,
    DFX_CAPTURE_SAMPLES = 2, /* along a cell */
    DFX_GROUND_VIEWS = 4,    /* cameras that each get sharp tracks */

    DFX_PAINT_COLUMNS = 32, /* of the tiles that a fragment shader paints highlights in */
    DFX_PAINT_ROWS = 18,
    DFX_GROUP_SIDE = 16,      /* of the tiles of a compute shader, in pixels */
    DFX_SLOT_CAPACITY = 4096, /* highlights in one viewport */
    DFX_TABLE_COLUMNS = 16,   /* records side by side in the texture of a table */

    DFX_MEMBER_COLUMNS = 1024, /* of the texture that has each instance's style in a crowd */
    DFX_CROWD_STYLES = 4096    /* a member's code is its style's number, and this times the low bits of its own */
};

/* In the uniform of a material that is cut: the vectors of a view, which those of its holes follow. */
enum { DFX_CUT_VIEW_VECTORS = 3, DFX_CUT_HOLE_VECTORS = 8 };
enum { DFX_CELL_COLUMNS = 256 }; /* of the texture that lists the cuttable cells of a GridMap's mesh */

/* A cut-out's probe writes a byte for each pixel of the subject: how far down its box that is, in these steps from
 * the first code or the second. They leave room for rounding. */
enum { DFX_CUT_SEEN = 8, DFX_CUT_HIDDEN = 136, DFX_CUT_STEPS = 112 };

/* Heights in the layer map, in cells. A half float holds both exactly. */
enum { DFX_MOST_HEIGHT = 60000, DFX_NO_GROUND = 64000 };
enum { DFX_GRADIENT_STEPS = 15 }; /* of the length of a gradient in that map */

/* The least upward part of a normal that holds a layer; about 84 degrees. */
#define DFX_LEAST_UPNESS 0.1

/* A GridMap's cell is known by floor(scale * origin + shift). The shift keeps round numbers from the boundaries. */
#define DFX_CELL_KEY_SCALE 8.0
#define DFX_CELL_KEY_SHIFT 0.37

/* In CUSTOM0.x of a vertex that the layer's shader must not raise. No mesh of a game's is likely to have it. */
#define DFX_PINNED (-7531)

/* A record of the slot table. */
enum {
    DFX_TEXEL_BODY,   /* first and last corner on the screen */
    DFX_TEXEL_PLACE,  /* shift into the atlas, reach, and 1 for a crowd */
    DFX_TEXEL_LIMITS, /* the height of its top over the camera, the nearness of its front, its first style, its fade */
    DFX_TEXEL_WADING, /* a plane in view space, negative inside the layer that it stands in */
    DFX_TEXEL_CENTRE, /* of its box: the pixel, the distance, and a pixel's size there. Only if its style asks */
    DFX_SLOT_TEXELS
};

/* A record of the style table. */
enum {
    DFX_TEXEL_FILL,
    DFX_TEXEL_OUTLINE,
    DFX_TEXEL_HIDDEN_OUTLINE,
    DFX_TEXEL_SIZES,  /* outline width with its gap, glow width, pattern size, min_gap */
    DFX_TEXEL_TRAITS, /* reach, flags, gap, the inner glow's width */
    /* The rest is for DFX_TRAIT_RICH. */
    DFX_TEXEL_OVERLAY,
    DFX_TEXEL_INNER_GLOW,
    DFX_TEXEL_HIDDEN_INNER_GLOW,
    DFX_TEXEL_FLASH,
    DFX_TEXEL_RANGES, /* the line's width in the world, its least width, max_distance, fade_distance */
    /* Three each: radians, spin and scroll; pattern, size, whether it follows; its texture's corner and side. */
    DFX_TEXEL_FILL_LAYOUT,
    DFX_TEXEL_OVERLAY_LAYOUT = DFX_TEXEL_FILL_LAYOUT + 3,
    DFX_STYLE_TEXELS = DFX_TEXEL_OVERLAY_LAYOUT + 3
};

/* Its flags. */
enum {
    DFX_TRAIT_PATTERN = 3,
    DFX_TRAIT_CONTRAST = 4,
    DFX_TRAIT_THROUGH = 8,
    DFX_TRAIT_PLAIN = 16,
    DFX_TRAIT_GLOWING = 32,
    DFX_TRAIT_RICH = 64,
    DFX_TRAIT_KEYLINE = 128
};

#endif
