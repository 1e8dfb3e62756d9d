/* GPU work as data. Effects list commands, and a back end runs them in order without knowing what they are for.
 *
 * A command names all that it reads and writes, and none reads what it writes, so barriers follow from the list. What
 * it points to lasts until the plan has been run. */
#ifndef DFX_PLAN_PLAN_H
#define DFX_PLAN_PLAN_H

#include "core/rect.h"
#include "plan/image.h"

#include <stddef.h>

enum { DFX_MAX_INPUTS = 10, DFX_MAX_BLOCKS = 4, DFX_PASS_VECTORS = 4 };

/* A sampler of a shader. */
typedef struct dfx_input {
    const char *name;
    const dfx_image *image; /* NULL, or not made: the shader's result does not depend on it */
} dfx_input;

/* A uniform array of vec4. */
typedef struct dfx_block {
    const char *name;
    const void *values;
    int32_t vectors;
} dfx_block;

/* Both lists end at the first without a name. For one shader they always have the same names in the same order. */
typedef struct dfx_bindings {
    dfx_input inputs[DFX_MAX_INPUTS];
    dfx_block blocks[DFX_MAX_BLOCKS];
} dfx_bindings;

typedef struct dfx_shader {
    const char *vertex, *fragment; /* paths below shaders/ */
    uint32_t options;              /* the value of OPTIONS, which a dfx_draw's shaders never test with #if */
} dfx_shader;

typedef enum dfx_blend {
    DFX_BLEND_OFF,
    DFX_BLEND_OVER, /* premultiplied alpha */
    DFX_BLEND_MAX   /* the larger value of each channel */
} dfx_blend;

/* A fragment that passes writes its depth. */
typedef enum dfx_depth_test {
    DFX_DEPTH_TEST_OFF,
    DFX_DEPTH_TEST_ALWAYS,
    DFX_DEPTH_TEST_GREATER,
    DFX_DEPTH_TEST_GREATER_OR_EQUAL,
    DFX_DEPTH_TEST_LESS_OR_EQUAL
} dfx_depth_test;

/* Either may be NULL. The game's target comes as `color` alone, and a depth test then uses the target's own depth. A
 * draw to it keeps to the scissor and stencil of the view's clipping, and to the first of its colour buffers. */
typedef struct dfx_attachments {
    const dfx_image *color, *depth;
} dfx_attachments;

/* Triangle strips with no vertex input and no culling. */
typedef struct dfx_draw {
    dfx_shader shader;
    dfx_bindings bindings;
    int32_t pass[DFX_PASS_VECTORS][4]; /* the uniform u_pass, where the shader has one */
    dfx_attachments output;
    dfx_rect viewport;
    dfx_blend blend;
    dfx_depth_test depth_test;
    /* Not 0: only where output.depth has this stencil value, which stays as it is. */
    uint32_t stencil;
    bool follows_game; /* its clip space is the game's, with the view's Y direction and clip range */
    int32_t vertices, instances;
} dfx_draw;

/* Colour and stencil become 0. */
typedef struct dfx_clear {
    dfx_attachments output;
    dfx_rect region;
    float depth;
    bool keeps_depth; /* only the stencil of output.depth is cleared */
} dfx_clear;

/* Where one of the game's draws lands. */
typedef struct dfx_aim {
    dfx_rect viewport, scissor; /* the viewport may reach outside the image; with a stencil, all aims have the same */
    uint32_t stencil;           /* written wherever depth is, if the image has a stencil */
    uint32_t index;             /* for `draw` */
} dfx_aim;

/* The game's own draws, sent to images of the library's with an ordinary depth test. */
typedef struct dfx_capture_pass {
    dfx_attachments output; /* with a colour image, blending is off */
    bool reversed;
    /* The camera is the library's, so what a shadow pass or a section sets is out of place: the culling of front faces,
     * depth bias and clip planes. */
    bool has_own_camera;
    bool flips_y;         /* as the view does: see plan/view.h */
    float depth_range[2]; /* likewise; both 0: 0 to 1 */
    dfx_rect stale;       /* its depth is cleared to the sky's first, and its stencil to 0; may be empty */
    const dfx_aim *aims;
    int32_t count;
    void (*draw)(void *user, uint32_t index); /* once for each aim */
    void *user;
} dfx_capture_pass;

typedef struct dfx_upload {
    const dfx_image *image;
    dfx_rect region;
    const void *pixels; /* tightly packed */
} dfx_upload;

/* To the same pixels of an image with one sample and the source's format. */
typedef struct dfx_depth_copy {
    const dfx_image *source; /* a view's scene_depth */
    const dfx_image *copy;
    dfx_rect region;
} dfx_depth_copy;

/* Of an RGBA8 or RGBA32UI image, tightly packed. A read that is still pending is dropped. */
typedef struct dfx_read {
    const dfx_image *image;
    dfx_rect region;
    dfx_readback *readback;
} dfx_read;

typedef enum dfx_command_kind {
    DFX_COMMAND_UPLOAD,
    DFX_COMMAND_CLEAR,
    DFX_COMMAND_COPY_DEPTH,
    DFX_COMMAND_CAPTURE,
    DFX_COMMAND_DRAW,
    DFX_COMMAND_READ
} dfx_command_kind;

typedef struct dfx_command {
    dfx_command_kind kind;
    union {
        dfx_upload upload;
        dfx_clear clear;
        dfx_depth_copy copy_depth;
        dfx_capture_pass capture;
        dfx_draw draw;
        dfx_read read;
    };
} dfx_command;

typedef struct dfx_plan {
    dfx_command *commands;
    size_t count, capacity;
} dfx_plan;

/* Appends the inputs and blocks of `more`. */
void dfx_bindings_append(dfx_bindings *bindings, const dfx_bindings *more);

#endif
