/* One capture of one actor: its cameras, its slot, and how its pixels press the field.
 *
 * An actor has a slot in a depth atlas for its underside, and may have the same slot in a second atlas for the base.
 * A full atlas is read back as a sheet of 16-bit depths and used again. */
#ifndef DFX_GROUND_SHOT_H
#define DFX_GROUND_SHOT_H

#include "core/atlas.h"
#include "core/services.h"
#include "core/sort.h"
#include "ground/limbs.h"

#include <depthfx/ground.h>

enum { DFX_CAPTURE_ATLAS_SIDE = 1024 };

/* That the game's draws follow in a capture: see dfx_gl_ground_desc. */
typedef struct dfx_conventions {
    uint32_t depth_mode, clip_depth, left_handed;
} dfx_conventions;

typedef enum dfx_side { DFX_FROM_BELOW, DFX_FROM_ABOVE, DFX_SIDES } dfx_side;

typedef struct dfx_shot {
    dfx_capture capture; /* `level` and `position` include the field's origin, which may shift before it presses */
    double time;
    uint64_t generation;      /* the field's */
    double corner[3];         /* of the box that the cameras see, from the zero of the game's draws */
    double axes[3][3];        /* the field's when it was taken, along which all else here is measured */
    float heights[DFX_SIDES]; /* that each camera sees, down from the box's top */
    dfx_rect slot;
    int32_t sheets[DFX_SIDES]; /* -1 for a side that was not drawn */
    bool is_pile;              /* of several poses, as a crowd's may be */
} dfx_shot;

/* Rows of `width` depths, from the atlas's corner. */
typedef struct dfx_sheet {
    const uint16_t *depths;
    int32_t width;
} dfx_sheet;

/* Checks an actor, and gives it in the field's own coordinates. */
dfx_result dfx_shot_read_actor(dfx_services *services, dfx_actor *actor, const dfx_actor *given,
                               const dfx_field_info *info);

/* Checks an actor, and fills in all but the slot's place and the sheets. */
dfx_result dfx_shot_init(dfx_services *services, dfx_shot *shot, dfx_field *field, const dfx_actor *given);

void dfx_shot_camera(const dfx_shot *shot, dfx_side side, double cell_size, const dfx_conventions *conventions,
                     dfx_capture_camera *camera);

/* Whether the slot's rows run against the field's Z. */
bool dfx_shot_is_upside_down(const dfx_shot *shot, dfx_side side, const dfx_conventions *conventions);

/* Keeps little more of a shot from below than some texels, which count from its slot's corner. */
void dfx_shot_crop(dfx_shot *shot, const dfx_conventions *conventions, dfx_rect texels);

/* Shots press by time, then actor, then as they were taken. */
dfx_ranked dfx_shot_rank(const dfx_shot *shot, size_t index);

/* `heights` has room for the slot's area on each side, and `limbs` for one. */
dfx_result dfx_shot_press(const dfx_shot *shot, dfx_field *field, const dfx_sheet sheets[DFX_SIDES],
                          const dfx_conventions *conventions, float *heights, dfx_limbs *limbs);

#endif
