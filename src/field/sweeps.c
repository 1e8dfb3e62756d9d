#include "field/sweeps.h"

#include "field/state.h"

#include <math.h>

static const double REMEMBERED_SECONDS = 1;

/* What motion can explain, in metres and seconds. */
static const double FREE_STEP = 1.5;       /* as of a snapped animation */
static const double KICK = 40;             /* the speed that anything may gain at once */
static const double UNKNOWN_SPEED = 1000;  /* of an actor's first move */
static const double LONGEST_UNTIMED = 160; /* that move, or a step along a path within one tick */
static const double LONGEST_GUESS = 1;     /* a kick counts for no longer, so a loading screen explains no respawn */
static const double LONGEST_PAUSE = 0.3;   /* between the moves of an actor that a slow network updates */

typedef struct sweep {
    dfx_entry entry;
    uint64_t advances;
    dfx_pose pose;
    double speed;   /* of its last sweep; negative if unknown */
    double paused;  /* seconds since it last moved */
    double jump[3]; /* its velocity, had its last move not been taken for a teleport; else 0 */
} sweep;

static double length_of(const double v[3]) {
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

/* A second jump that carries on from the first shows something that really is that fast. */
static bool carries_on(const sweep *known, const double step[3], double seconds) {
    double miss[3];
    for (int axis = 0; axis < 3; axis++) {
        miss[axis] = step[axis] - known->jump[axis] * seconds;
    }
    return length_of(miss) < 0.4 * length_of(step);
}

/* Whether `step` is to be swept. Notes what it says about the actor's speed. */
static bool follow(sweep *known, const double step[3], double seconds, bool is_path, double metre) {
    double distance = length_of(step);
    double since_moved = seconds + known->paused;
    if (distance == 0) {
        known->paused = since_moved <= LONGEST_PAUSE ? since_moved : 0;
        known->speed = since_moved > LONGEST_PAUSE || (known->speed < 0 && seconds > 0) ? 0 : known->speed;
        return true;
    }
    double guessed =
        known->speed < 0 ? fmin(UNKNOWN_SPEED * seconds, LONGEST_UNTIMED) : KICK * fmin(seconds, LONGEST_GUESS);
    guessed = is_path ? LONGEST_UNTIMED : guessed;
    bool swept = distance <= (FREE_STEP + guessed) * metre + 1.5 * fmax(known->speed, 0) * since_moved ||
                 carries_on(known, step, since_moved);
    bool is_timed = since_moved > 1e-6;
    for (int axis = 0; axis < 3; axis++) {
        known->jump[axis] = !swept && is_timed ? step[axis] / since_moved : 0;
    }
    known->speed = swept && is_timed ? distance / since_moved : known->speed;
    known->paused = 0;
    return swept;
}

static bool is_swept(const dfx_field *field, sweep *known, const dfx_pose *now, uint32_t flags) {
    const double *from = known->pose.position;
    const double step[3] = {now->position[0] - from[0], now->is_capture ? 0 : now->position[1] - from[1],
                            now->position[2] - from[2]};
    double cell = field->material.cell_size;
    if (flags & DFX_PRESS_TELEPORT || known->pose.is_capture != now->is_capture) {
        *known = (sweep){known->entry, .speed = -1};
        return false;
    }
    /* Places given within one tick are a path, of which the clock says nothing. */
    double seconds = fmax(now->time - known->pose.time, 0);
    bool is_path = known->advances == field->sweeps.advances && seconds == 0;
    bool explained = follow(known, step, seconds, is_path, fmax(field->material.units_per_meter, 50 * cell));
    return (explained || flags & DFX_PRESS_SWEEP) && length_of(step) <= DFX_MAX_SWEEP_CELLS * cell;
}

static dfx_result add_sweep(dfx_sweeps *sweeps, dfx_services *services, const int32_t key[2], sweep **added) {
    sweeps->table.units.unit_bytes = sizeof(sweep);
    DFX_TRY(dfx_table_reserve(&sweeps->table, services, 1));
    *added = (sweep *)dfx_table_at(&sweeps->table, dfx_table_add(&sweeps->table, key[0], key[1]));
    (*added)->speed = -1;
    return DFX_OK;
}

dfx_result dfx_sweeps_move(dfx_field *field, uint32_t actor, uint32_t part, uint32_t flags, const dfx_pose *now,
                           dfx_pose *last) {
    dfx_sweeps *sweeps = &field->sweeps;
    *last = *now;
    if (actor == 0) {
        return DFX_OK;
    }
    int32_t key[2];
    memcpy(key, (uint32_t[]){actor, part}, sizeof key);
    dfx_unit unit = dfx_table_find(&sweeps->table, key[0], key[1]);
    sweep *known = NULL;
    if (unit) {
        known = (sweep *)dfx_table_at(&sweeps->table, unit);
        *last = is_swept(field, known, now, flags) ? known->pose : *now;
        dfx_table_renew(&sweeps->table, unit);
    } else {
        DFX_TRY(add_sweep(sweeps, &field->services, key, &known));
    }
    known->pose = *now;
    known->advances = sweeps->advances;
    return DFX_OK;
}

const dfx_pose *dfx_sweeps_find(const dfx_sweeps *sweeps, uint32_t actor, uint32_t part) {
    int32_t key[2];
    memcpy(key, (uint32_t[]){actor, part}, sizeof key);
    dfx_unit unit = dfx_table_find(&sweeps->table, key[0], key[1]);
    return unit ? &((const sweep *)dfx_table_at(&sweeps->table, unit))->pose : NULL;
}

void dfx_sweeps_advance(dfx_sweeps *sweeps, double time) {
    sweeps->advances++;
    while (sweeps->table.oldest) {
        const sweep *oldest = (sweep *)dfx_table_at(&sweeps->table, sweeps->table.oldest);
        if (time - oldest->pose.time <= REMEMBERED_SECONDS || sweeps->advances - oldest->advances <= 1) {
            return;
        }
        dfx_table_remove(&sweeps->table, sweeps->table.oldest);
    }
}

static void put_doubles(dfx_writer *out, const double *values, int count) {
    for (int i = 0; i < count; i++) {
        dfx_put_double(out, values[i]);
    }
}

void dfx_put_sweeps(dfx_writer *out, const dfx_sweeps *sweeps) {
    dfx_put_varying(out, sweeps->table.count);
    for (dfx_unit unit = sweeps->table.oldest; unit; unit = dfx_table_at(&sweeps->table, unit)->newer) {
        const sweep *known = (sweep *)dfx_table_at(&sweeps->table, unit);
        uint64_t age = sweeps->advances - known->advances;
        dfx_put_signed(out, known->entry.key[0]);
        dfx_put_signed(out, known->entry.key[1]);
        dfx_put_varying(out, (age < 2 ? age : 2) * 2 + known->pose.is_capture);
        put_doubles(out, known->pose.position, 3);
        put_doubles(out, known->pose.rotation, 4);
        put_doubles(out, (double[]){known->pose.time, known->speed, known->paused}, 3);
        put_doubles(out, known->jump, 3);
    }
}

static void get_sweep(dfx_reader *in, sweep *known, double reach, double time) {
    uint64_t state = dfx_get_varying(in, 5);
    dfx_pose *pose = &known->pose;
    known->advances = 0 - state / 2;
    pose->is_capture = state % 2;
    for (int axis = 0; axis < 3; axis++) {
        double most = axis == 1 && pose->is_capture ? INT16_MAX : reach;
        pose->position[axis] = dfx_get_double(in, -most, most);
    }
    for (int i = 0; i < 4; i++) {
        pose->rotation[i] = dfx_get_double(in, -1.001, 1.001);
    }
    pose->time = dfx_get_double(in, -DFX_MAX_CLOCK, time);
    known->speed = dfx_get_double(in, -1, 1e30);
    known->paused = dfx_get_double(in, 0, LONGEST_PAUSE);
    for (int axis = 0; axis < 3; axis++) {
        known->jump[axis] = dfx_get_double(in, -1e30, 1e30);
    }
}

dfx_result dfx_get_sweeps(dfx_reader *in, dfx_sweeps *sweeps, double cell_size, double time) {
    for (uint64_t count = dfx_get_varying(in, in->left); count > 0 && !in->failed; count--) {
        int32_t key[2];
        key[0] = dfx_get_signed(in);
        key[1] = dfx_get_signed(in);
        in->failed = in->failed || dfx_table_find(&sweeps->table, key[0], key[1]);
        sweep *known = NULL;
        DFX_TRY(add_sweep(sweeps, in->services, key, &known));
        get_sweep(in, known, DFX_MAX_CELL * cell_size, time);
    }
    return in->failed ? dfx_damaged(in, "an actor's last place makes no sense") : DFX_OK;
}
