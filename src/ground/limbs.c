#include "ground/limbs.h"

#include "core/numbers.h"
#include "core/rect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_LIMBS = 8,
    POSES = 512,
    POSE_WAYS = 4,
    MOST_WAY_SAMPLES = 1 << 14, /* what is larger hides its own steps */
    RIM_CELLS = 2               /* over the layer, in which a limb still touches */
};

/* Seconds. Poses further apart say nothing of the way between. */
static const double LONGEST_GAP = 0.11;

typedef struct limb {
    dfx_rect box; /* in samples from the pose's first cell */
    float lowest;
    int32_t first, count; /* of its members */
} limb;

typedef struct pose {
    uint32_t actor, samples;
    int32_t first_cell[2];
    uint64_t generation;
    double time, level;
    int32_t count;
    limb limbs[MOST_LIMBS];
} pose;

typedef struct dfx_limb_memory {
    pose poses[POSES];
    float underside[MOST_WAY_SAMPLES], ground[MOST_WAY_SAMPLES];
} dfx_limb_memory;

dfx_result dfx_limbs_reserve(dfx_limbs *limbs, dfx_services *services, size_t samples) {
    limbs->memory = limbs->memory ? limbs->memory : dfx_allocate(services, 1, sizeof *limbs->memory);
    int32_t *members = dfx_reserve(services, limbs->members, &limbs->member_capacity, samples, sizeof *members);
    limbs->members = members ? members : limbs->members;
    uint8_t *seen = dfx_reserve(services, limbs->seen, &limbs->seen_capacity, samples, sizeof *seen);
    limbs->seen = seen ? seen : limbs->seen;
    return limbs->memory && members && seen ? DFX_OK : DFX_ERROR_MEMORY;
}

void dfx_limbs_release(dfx_limbs *limbs, dfx_services *services) {
    dfx_release(services, limbs->memory);
    dfx_release(services, limbs->members);
    dfx_release(services, limbs->seen);
}

/* ---- Finding them */

/* Lists, from `first` on, the samples that are joined to `start` and not yet seen. */
static limb flood(dfx_limbs *limbs, const dfx_capture *capture, int32_t start, int32_t first) {
    const int32_t width = (int32_t)(capture->columns * capture->samples);
    const int32_t height = (int32_t)(capture->rows * capture->samples);
    int32_t *members = limbs->members + first;
    limb found = {.lowest = DFX_NO_HEIGHT, .first = first, .count = 1};
    members[0] = start;
    limbs->seen[start] = true;
    for (int32_t i = 0; i < found.count; i++) {
        const int32_t at = members[i], x = at % width, z = at / width;
        const int32_t beside[4] = {at - (x > 0), at + (x + 1 < width), at - (z > 0) * width,
                                   at + (z + 1 < height) * width};
        found.box = dfx_rect_unite(found.box, (dfx_rect){x, z, x + 1, z + 1});
        found.lowest = dfx_minf(found.lowest, capture->underside[at]);
        for (int side = 0; side < 4; side++) {
            if (!limbs->seen[beside[side]]) {
                limbs->seen[beside[side]] = true;
                members[found.count++] = beside[side];
            }
        }
    }
    return found;
}

static void find_limbs(dfx_limbs *limbs, const dfx_capture *capture, float reach, pose *now) {
    const int32_t area = (int32_t)(capture->columns * capture->rows * capture->samples * capture->samples);
    const float *restrict underside = capture->underside;
    uint8_t *seen = limbs->seen;
    float lowest = DFX_NO_HEIGHT / 2;
    for (int32_t i = 0; i < area; i++) {
        lowest = dfx_minf(lowest, underside[i]);
    }
    for (int32_t i = 0; i < area; i++) {
        seen[i] = underside[i] > lowest + reach;
    }
    int32_t listed = 0;
    for (const uint8_t *next = seen;
         now->count < MOST_LIMBS && (next = memchr(next, 0, (size_t)(seen + area - next)));) {
        const limb found = flood(limbs, capture, (int32_t)(next - seen), listed);
        listed += found.count;
        if (found.count > (int32_t)(capture->samples * capture->samples)) {
            now->limbs[now->count++] = found;
        }
    }
}

/* The actor's last, or else the oldest that could be. */
static pose *pose_of(dfx_limb_memory *memory, uint32_t actor) {
    pose *ways = memory->poses + (actor * 0x9E3779B1u >> 16) % (POSES / POSE_WAYS) * POSE_WAYS;
    pose *chosen = ways;
    for (int i = 1; i < POSE_WAYS && chosen->actor != actor; i++) {
        const bool is_older = chosen->actor != 0 && (ways[i].actor == 0 || ways[i].time < chosen->time);
        chosen = ways[i].actor == actor || is_older ? &ways[i] : chosen;
    }
    return chosen;
}

/* Which of a pose's limbs touches the box and is most like it; -1 if none does. */
static int32_t match(const pose *among, dfx_rect box) {
    int32_t best = -1;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < among->count; i++) {
        const dfx_rect other = among->limbs[i].box;
        const int32_t unlike =
            abs(other.x0 - box.x0) + abs(other.x1 - box.x1) + abs(other.y0 - box.y0) + abs(other.y1 - box.y1);
        if (unlike < least && !dfx_rect_is_empty(dfx_rect_intersect(dfx_rect_grow(box, 2), other))) {
            least = unlike;
            best = i;
        }
    }
    return best;
}

/* ---- Sweeping them */

static int32_t shared_move(int32_t first, int32_t second) {
    return dfx_max(dfx_min(first, second), dfx_min(dfx_max(first, second), 0));
}

/* Beyond the capture, the ground goes on as at its edge. */
static void copy_ground(float *ground, dfx_rect way, const dfx_capture *capture) {
    const int32_t width = (int32_t)(capture->columns * capture->samples);
    const int32_t height = (int32_t)(capture->rows * capture->samples);
    for (int32_t z = way.y0; z < way.y1; z++) {
        for (int32_t x = way.x0; x < way.x1; x++) {
            *ground++ = capture->ground[dfx_min(dfx_max(z, 0), height - 1) * width + dfx_min(dfx_max(x, 0), width - 1)];
        }
    }
}

/* `back` is in samples, and `rise` in world units. */
static dfx_result press_way(dfx_limbs *limbs, dfx_field *field, const dfx_capture *capture, const limb *moved,
                            const int32_t back[2], float rise) {
    const int32_t samples = (int32_t)capture->samples;
    const int32_t width = (int32_t)capture->columns * samples;
    const int32_t copies = dfx_max(abs(back[0]), abs(back[1]));
    const dfx_rect both = dfx_rect_unite(moved->box, dfx_rect_move(moved->box, back[0], back[1]));
    const dfx_rect cells = {dfx_floor_divide(both.x0, samples), dfx_floor_divide(both.y0, samples),
                            dfx_floor_divide(both.x1 - 1, samples) + 1, dfx_floor_divide(both.y1 - 1, samples) + 1};
    const dfx_rect way = {cells.x0 * samples, cells.y0 * samples, cells.x1 * samples, cells.y1 * samples};
    if (copies <= samples || dfx_rect_area(way) > MOST_WAY_SAMPLES) {
        return DFX_OK;
    }
    float *underside = limbs->memory->underside;
    for (int32_t i = 0; i < dfx_rect_area(way); i++) {
        underside[i] = DFX_NO_HEIGHT;
    }
    for (int32_t copy = 0; copy < copies; copy++) {
        const float share = (float)copy / (float)copies;
        const int32_t x = (int32_t)floorf((float)back[0] * share + 0.5f) - way.x0;
        const int32_t z = (int32_t)floorf((float)back[1] * share + 0.5f) - way.y0;
        for (int32_t i = moved->first; i < moved->first + moved->count; i++) {
            const int32_t at = limbs->members[i];
            float *lowest = underside + (at / width + z) * (way.x1 - way.x0) + at % width + x;
            *lowest = dfx_minf(*lowest, capture->underside[at] + rise * share);
        }
    }
    dfx_capture swept = *capture;
    swept.first_cell[0] += cells.x0;
    swept.first_cell[1] += cells.y0;
    swept.columns = (uint32_t)(cells.x1 - cells.x0);
    swept.rows = (uint32_t)(cells.y1 - cells.y0);
    swept.underside = underside;
    if (capture->ground) {
        copy_ground(limbs->memory->ground, way, capture);
        swept.ground = limbs->memory->ground;
    }
    return dfx_field_press_capture(field, &swept);
}

/* Whether `last` came just before `now`, and nearby. If so its boxes count from the same cell afterwards. */
static bool align(pose *last, const pose *now) {
    const int64_t x = (int64_t)last->first_cell[0] - now->first_cell[0];
    const int64_t z = (int64_t)last->first_cell[1] - now->first_cell[1];
    if (last->actor != now->actor || last->samples != now->samples || last->generation != now->generation ||
        fabs(now->time - last->time) > LONGEST_GAP || llabs(x) + llabs(z) > DFX_MAX_PRESS_CELLS) {
        return false;
    }
    for (limb *each = last->limbs; each < last->limbs + last->count; each++) {
        each->box = dfx_rect_move(each->box, (int32_t)(x * now->samples), (int32_t)(z * now->samples));
    }
    return true;
}

dfx_result dfx_limbs_sweep(dfx_limbs *limbs, dfx_field *field, const dfx_field_info *info, const dfx_capture *capture) {
    if (capture->actor == 0 || capture->flags & DFX_PRESS_RIGID) {
        return DFX_OK;
    }
    pose *now = pose_of(limbs->memory, capture->actor);
    pose last = *now;
    *now = (pose){.actor = capture->actor,
                  .samples = capture->samples,
                  .first_cell = {capture->first_cell[0], capture->first_cell[1]},
                  .generation = info->generation,
                  .time = info->time - capture->age,
                  .level = capture->level + info->origin[1]};
    find_limbs(limbs, capture, (float)(info->depth + RIM_CELLS * info->cell_size), now);
    if (capture->flags & DFX_PRESS_TELEPORT || !align(&last, now)) {
        return DFX_OK;
    }
    for (int32_t i = 0; i < now->count; i++) {
        const limb *is = &now->limbs[i];
        const int32_t before = match(&last, is->box);
        if (before >= 0 && match(now, last.limbs[before].box) == i) {
            const limb *was = &last.limbs[before];
            const int32_t back[2] = {shared_move(was->box.x0 - is->box.x0, was->box.x1 - is->box.x1),
                                     shared_move(was->box.y0 - is->box.y0, was->box.y1 - is->box.y1)};
            DFX_TRY(press_way(limbs, field, capture, is, back,
                              (float)(last.level - now->level) + was->lowest - is->lowest));
        }
    }
    return DFX_OK;
}
