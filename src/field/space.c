#include "field/space.h"

#include "field/state.h"

#include <math.h>
#include <string.h>

#define HALF_ROOT 0.70710678118654752440

typedef struct upright {
    int axes[3]; /* the game's, for each of the field's */
    double sign; /* of the second */
    double turn[4];
} upright;

static const upright UPRIGHTS[] = {
    [DFX_UP_Y] = {{0, 1, 2}, 1, {0, 0, 0, 1}},
    [DFX_UP_Z] = {{0, 2, 1}, 1, {0, HALF_ROOT, -HALF_ROOT, 0}},
    [DFX_UP_X] = {{1, 0, 2}, 1, {HALF_ROOT, -HALF_ROOT, 0, 0}},
    [DFX_UP_MINUS_Y] = {{0, 1, 2}, -1, {0, 1, 0, 0}},
    [DFX_UP_MINUS_Z] = {{0, 2, 1}, -1, {HALF_ROOT, 0, 0, HALF_ROOT}},
    [DFX_UP_MINUS_X] = {{1, 0, 2}, -1, {0, 0, -HALF_ROOT, HALF_ROOT}},
};

/* `product` may be `b`. */
static void multiply(const double a[4], const double b[4], double product[4]) {
    const double result[4] = {
        a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1], a[3] * b[1] + a[1] * b[3] + a[2] * b[0] - a[0] * b[2],
        a[3] * b[2] + a[2] * b[3] + a[0] * b[1] - a[1] * b[0], a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
    memcpy(product, result, sizeof result);
}

static void orient(dfx_space *space, const double q[4]) {
    const upright *rest = &UPRIGHTS[space->up];
    for (int own = 0; own < 3; own++) {
        int axis = rest->axes[own];
        int next = (axis + 1) % 3;
        int last = (axis + 2) % 3;
        double sign = own == 1 ? rest->sign : 1;
        space->axes[own][axis] = sign * (1 - 2 * (q[next] * q[next] + q[last] * q[last]));
        space->axes[own][next] = sign * 2 * (q[axis] * q[next] + q[last] * q[3]);
        space->axes[own][last] = sign * 2 * (q[axis] * q[last] - q[next] * q[3]);
    }
    multiply(rest->turn, (const double[]){-q[0], -q[1], -q[2], q[3]}, space->turn);
}

dfx_result dfx_space_init(dfx_space *space, dfx_services *services, uint32_t up) {
    DFX_TRY(dfx_check_enum(services, "up", up, DFX_UP_MINUS_X, "dfx_up"));
    *space = (dfx_space){.up = up};
    orient(space, (const double[]){0, 0, 0, 1});
    return DFX_OK;
}

void dfx_space_upright(const dfx_space *space, const double given[3], double own[3]) {
    const upright *rest = &UPRIGHTS[space->up];
    const double result[3] = {given[rest->axes[0]], rest->sign * given[rest->axes[1]], given[rest->axes[2]]};
    memcpy(own, result, sizeof result);
}

void dfx_space_direction(const dfx_space *space, const double world[3], double own[3]) {
    if (!space->is_posed) {
        dfx_space_upright(space, world, own);
        return;
    }
    const double given[3] = {world[0], world[1], world[2]};
    for (int i = 0; i < 3; i++) {
        own[i] = space->axes[i][0] * given[0] + space->axes[i][1] * given[1] + space->axes[i][2] * given[2];
    }
}

void dfx_space_point(const dfx_space *space, const double world[3], double own[3]) {
    const double *pivot = space->pivot;
    dfx_space_direction(space, (const double[]){world[0] - pivot[0], world[1] - pivot[1], world[2] - pivot[2]}, own);
}

void dfx_space_rotation(const dfx_space *space, double rotation[4]) {
    if (space->is_posed || space->up != DFX_UP_Y) {
        multiply(space->turn, rotation, rotation);
    }
}

void dfx_space_world_direction(const dfx_space *space, const double own[3], double world[3]) {
    const double given[3] = {own[0], own[1], own[2]};
    for (int i = 0; i < 3; i++) {
        world[i] = space->axes[0][i] * given[0] + space->axes[1][i] * given[1] + space->axes[2][i] * given[2];
    }
}

void dfx_space_world_point(const dfx_space *space, const double own[3], double world[3]) {
    dfx_space_world_direction(space, own, world);
    for (int i = 0; i < 3; i++) {
        world[i] += space->pivot[i];
    }
}

dfx_result dfx_field_check_reach(const dfx_field *field, dfx_services *services, const char *name,
                                 const double given[3], double located[3]) {
    double reach = DFX_MAX_CELL * field->material.cell_size;
    for (int axis = 0; axis < 3; axis++) {
        located[axis] += field->origin[axis];
        if (!(fabs(located[axis]) <= reach)) {
            return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                            "%s is (%g, %g, %g). Pass a place within %g of the field's first origin.", name, given[0],
                            given[1], given[2], reach);
        }
    }
    return DFX_OK;
}

dfx_result dfx_field_locate(dfx_field *field, const char *name, const double position[3], double located[3]) {
    dfx_space_point(&field->space, position, located);
    return dfx_field_check_reach(field, &field->services, name, position, located);
}

dfx_result dfx_field_locate_unposed(dfx_field *field, const char *name, const double position[3], double located[3]) {
    dfx_space_upright(&field->space, position, located);
    return dfx_field_check_reach(field, &field->services, name, position, located);
}

dfx_result dfx_field_locate_own(dfx_field *field, const char *name, const double position[3], double located[3]) {
    memcpy(located, position, 3 * sizeof *located);
    return dfx_field_check_reach(field, &field->services, name, position, located);
}

static dfx_result set_pivot(dfx_field *field, const char *name, const double pivot[3]) {
    for (int axis = 0; axis < 3; axis++) {
        DFX_TRY(dfx_check_range(&field->services, name, pivot[axis], -1e15, 1e15));
    }
    memcpy(field->space.pivot, pivot, sizeof field->space.pivot);
    return DFX_OK;
}

dfx_result dfx_field_set_pose(dfx_field *field, const double position[3], const float rotation[4]) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (!position) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "position is NULL. Pass three numbers.");
    }
    double q[4] = {0, 0, 0, 1};
    if (rotation) {
        DFX_TRY(dfx_check_finite(&field->services, "rotation", rotation, 4));
        double squared = 0;
        for (int i = 0; i < 4; i++) {
            squared += (double)rotation[i] * rotation[i];
        }
        for (int i = 0; i < 4 && squared > 0; i++) {
            q[i] = rotation[i] / sqrt(squared);
        }
    }
    DFX_TRY(set_pivot(field, "position", position));
    field->space.is_posed = true;
    orient(&field->space, q);
    return DFX_OK;
}

dfx_result dfx_field_shift_origin(dfx_field *field, const double shift[3]) {
    DFX_TRY(dfx_field_enter(field, __func__));
    if (!shift) {
        return DFX_FAIL(&field->services, DFX_ERROR_ARGUMENT, "shift is NULL. Pass three numbers.");
    }
    /* A vehicle's own coordinates do not shift with the world's. */
    if (field->space.is_posed) {
        const double *pivot = field->space.pivot;
        return set_pivot(field, "shift",
                         (const double[]){pivot[0] - shift[0], pivot[1] - shift[1], pivot[2] - shift[2]});
    }
    double origin[3];
    DFX_TRY(dfx_field_locate(field, "shift", shift, origin));
    memcpy(field->origin, origin, sizeof origin);
    dfx_terrain_note_change(field, DFX_NOWHERE);
    return DFX_OK;
}
