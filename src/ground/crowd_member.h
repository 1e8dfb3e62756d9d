/* One actor of a crowd from update to update, and the region of the field that its slot covers. Places are in cells
 * along the field's axes, and include its origin, which may shift. */
#ifndef DFX_GROUND_CROWD_MEMBER_H
#define DFX_GROUND_CROWD_MEMBER_H

#include "ground/crowd_turns.h"

typedef struct dfx_cell_box {
    double least[3], most[3];
} dfx_cell_box;

typedef struct dfx_member {
    uint64_t key; /* in the crowds' index */
    uint32_t id;
    uint32_t flags; /* that its next turn will press with */
    bool is_listed; /* since the last update */
    bool has_region;
    bool is_aloft;  /* when it was last listed, so that no sweep starts from where it took off */
    float share;    /* of a turn, that it earns in an update */
    float credit;   /* its turn ends at 1 */
    int32_t slack;  /* cells round its box; this grows if the box changes its shape */
    double zero[3]; /* of its draws */
    double step[3]; /* of its box's centre, since it was last listed */
    dfx_cell_box box, region;
    double ceiling; /* nothing higher can touch the layer in the region */
    double since;   /* on the field's clock, when it got the region */
    dfx_turn turn;  /* its sheet is NULL while it has no slot */
} dfx_member;

/* Three RGBA32F texels of the table that shaders/include/depthfx/actors.glsl reads. All zero: not drawn. */
typedef struct dfx_member_entry {
    float corner[4]; /* the middle of the region's floor, from the zero of the draws */
    float scale[4];  /* to the region's edges at -1 and 1, and to its ceiling at 1 */
    float slot[4];   /* its middle and half its size, in clip space */
} dfx_member_entry;

dfx_member dfx_member_new(uint32_t id, size_t place);

/* Takes an actor in the field's own coordinates. False: it needs another region, and so its turn must end. */
bool dfx_member_move(dfx_member *member, const dfx_actor *actor, const dfx_field_info *info);

/* Lays a region round its box and ahead of it. `rim` is the highest, in world units. */
dfx_result dfx_member_choose_region(dfx_services *services, dfx_member *member, dfx_field *field,
                                    const dfx_field_info *info, double rim);

bool dfx_member_may_touch(const dfx_member *member);

/* Counts this moment into the turn of one that has a slot. */
dfx_member_entry dfx_member_draw(dfx_member *member, const dfx_field_info *info, const dfx_conventions *conventions);

#endif
