#include "ground/captures.h"

#include "core/arguments.h"

enum { SIDE = DFX_CAPTURE_ATLAS_SIDE, NO_SHEET = -1, UNSENT = -2 };

static dfx_moment *open_moment(dfx_captures *captures) {
    return &captures->moments[(captures->oldest + captures->in_flight) % DFX_MOMENTS];
}

bool dfx_captures_are_reversed(const dfx_captures *captures) {
    return captures->conventions.depth_mode == DFX_DEPTH_REVERSED;
}

dfx_result dfx_captures_make_packed(dfx_captures *captures) {
    return dfx_image_ensure(captures->backend, &captures->packed,
                            (dfx_image_desc){.format = DFX_FORMAT_RGBA8, .width = SIDE / 2, .height = SIDE});
}

dfx_ranked *dfx_captures_order(dfx_captures *captures, size_t count) {
    dfx_ranked *order =
        dfx_reserve(captures->backend->services, captures->order, &captures->order_capacity, count, sizeof *order);
    captures->order = order ? order : captures->order;
    return order;
}

uint16_t *dfx_captures_depths(dfx_captures *captures, size_t count) {
    uint16_t *depths =
        dfx_reserve(captures->backend->services, captures->depths, &captures->depth_capacity, count, sizeof *depths);
    captures->depths = depths ? depths : captures->depths;
    return depths;
}

/* The pack pass covers the gaps between slots too, so a new atlas is cleared. */
static dfx_result make_images(dfx_captures *captures, dfx_side side) {
    dfx_backend *backend = captures->backend;
    dfx_image *depth = &captures->depth[side];
    if (depth->object) {
        return DFX_OK;
    }
    DFX_TRY(dfx_captures_make_packed(captures));
    DFX_TRY(dfx_image_ensure(backend, depth,
                             (dfx_image_desc){.format = DFX_FORMAT_DEPTH16, .width = SIDE, .height = SIDE}));
    dfx_plan_add(backend, DFX_COMMAND_CLEAR)->clear =
        (dfx_clear){.output.depth = depth,
                    .region = {0, 0, SIDE, SIDE},
                    .depth = dfx_captures_are_reversed(captures) ? 0.0f : 1.0f};
    return dfx_plan_run(backend);
}

/* Lists the commands that pack one atlas's depths, two to a texel, and read them. */
static void plan_sheet(dfx_captures *captures, dfx_side side) {
    dfx_moment *moment = open_moment(captures);
    dfx_sheet_read *sheet = &moment->sheets[moment->sheet_count++];
    const dfx_rect used = captures->atlas.used;
    const dfx_rect region = {0, 0, used.x1 / 2, used.y1};
    sheet->width = used.x1;
    sheet->start = moment->depth_count;
    moment->depth_count += (size_t)dfx_rect_area(used);
    captures->shown[side] = used;
    captures->passes++;
    captures->read_bytes += 2 * (uint64_t)dfx_rect_area(used);
    dfx_plan_add(captures->backend, DFX_COMMAND_DRAW)->draw =
        (dfx_draw){.shader = {"ground/cover.vert.glsl", "ground/pack.frag.glsl", dfx_captures_are_reversed(captures)},
                   .bindings.inputs = {{"u_depth", &captures->depth[side]}},
                   .output.color = &captures->packed,
                   .viewport = region,
                   .vertices = 4,
                   .instances = 1};
    dfx_plan_add(captures->backend, DFX_COMMAND_READ)->read = (dfx_read){&captures->packed, region, &sheet->readback};
}

/* If this fails, the shots that were in the atlas are dropped. */
static dfx_result send_atlas(dfx_captures *captures) {
    dfx_moment *moment = open_moment(captures);
    for (dfx_side side = 0; side < DFX_SIDES; side++) {
        bool is_drawn = false;
        for (size_t i = captures->first_unsent; i < moment->shot_count; i++) {
            if (moment->shots[i].sheets[side] == UNSENT) {
                moment->shots[i].sheets[side] = (int32_t)moment->sheet_count;
                is_drawn = true;
            }
        }
        if (is_drawn) {
            plan_sheet(captures, side);
        }
    }
    dfx_result result = dfx_plan_run(captures->backend);
    moment->shot_count = result == DFX_OK ? moment->shot_count : captures->first_unsent;
    captures->first_unsent = moment->shot_count;
    captures->atlas = (dfx_atlas){.width = SIDE, .height = SIDE};
    return result;
}

static dfx_result write_camera(dfx_captures *captures, const dfx_shot *shot, dfx_side side, dfx_capture_camera *given) {
    dfx_field_info info = {.size = sizeof info};
    DFX_TRY(dfx_field_get_info(captures->field, &info));
    dfx_capture_camera camera;
    dfx_shot_camera(shot, side, info.cell_size, &captures->conventions, &camera);
    return DFX_WRITE_STRUCT(captures->backend->services, given, &camera, dfx_capture_camera, projection);
}

static dfx_result begin(dfx_captures *captures, dfx_shot *shot, dfx_side side) {
    const dfx_aim aim = {.viewport = shot->slot, .scissor = shot->slot};
    DFX_TRY(dfx_capture_open(captures->backend, &(dfx_capture_pass){.output.depth = &captures->depth[side],
                                                                    .reversed = dfx_captures_are_reversed(captures),
                                                                    .has_own_camera = true,
                                                                    .stale = shot->slot,
                                                                    .aims = &aim,
                                                                    .count = 1}));
    shot->sheets[side] = UNSENT;
    captures->is_open = true;
    captures->open_kind = side == DFX_FROM_BELOW ? DFX_OPEN_ACTOR : DFX_OPEN_BASE;
    captures->base_may_follow = side == DFX_FROM_BELOW;
    return DFX_OK;
}

static dfx_result make_room(dfx_captures *captures) {
    dfx_services *services = captures->backend->services;
    dfx_moment *moment = open_moment(captures);
    if (moment->shot_count == DFX_MAX_ACTORS) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT,
                        "over %d actors since the last %s_update_ground. Call it once a frame, and capture crowds "
                        "with %s_begin_actors.",
                        DFX_MAX_ACTORS, captures->backend->calls->prefix, captures->backend->calls->prefix);
    }
    /* For the atlas that this shot may fill, and for the one that it lands in. */
    dfx_sheet_read *sheets = dfx_reserve(services, moment->sheets, &moment->sheet_capacity,
                                         moment->sheet_count + 2 * (size_t)DFX_SIDES, sizeof *sheets);
    if (!sheets) {
        return DFX_ERROR_MEMORY;
    }
    moment->sheets = sheets;
    if (!dfx_captures_order(captures, moment->shot_count + 1)) {
        return DFX_ERROR_MEMORY;
    }
    dfx_shot *shots =
        dfx_reserve(services, moment->shots, &moment->shot_capacity, moment->shot_count + 1, sizeof *shots);
    moment->shots = shots ? shots : moment->shots;
    return shots ? DFX_OK : DFX_ERROR_MEMORY;
}

dfx_result dfx_captures_begin_actor(dfx_captures *captures, const dfx_actor *actor, dfx_capture_camera *camera) {
    dfx_shot shot;
    captures->base_may_follow = false;
    DFX_TRY(dfx_require_closed(captures->backend));
    DFX_TRY(dfx_shot_init(captures->backend->services, &shot, captures->field, actor));
    DFX_TRY(write_camera(captures, &shot, DFX_FROM_BELOW, camera));
    if (captures->in_flight == DFX_MOMENTS) {
        return DFX_NOT_READY;
    }
    DFX_TRY(make_room(captures));
    DFX_TRY(make_images(captures, DFX_FROM_BELOW));
    while (!dfx_atlas_place(&captures->atlas, shot.slot.x1, shot.slot.y1, &shot.slot)) {
        DFX_TRY(send_atlas(captures));
    }
    dfx_moment *moment = open_moment(captures);
    shot.sheets[DFX_FROM_ABOVE] = NO_SHEET;
    DFX_TRY(begin(captures, &shot, DFX_FROM_BELOW));
    moment->shots[moment->shot_count++] = shot;
    return DFX_OK;
}

dfx_result dfx_captures_begin_base(dfx_captures *captures, dfx_capture_camera *camera) {
    if (!captures->base_may_follow) {
        return DFX_FAIL(captures->backend->services, DFX_ERROR_ORDER,
                        "no actor has just been captured. Call it once, right after %s_end_actor.",
                        captures->backend->calls->prefix);
    }
    DFX_TRY(dfx_require_closed(captures->backend));
    dfx_moment *moment = open_moment(captures);
    dfx_shot *shot = &moment->shots[moment->shot_count - 1];
    DFX_TRY(write_camera(captures, shot, DFX_FROM_ABOVE, camera));
    DFX_TRY(make_images(captures, DFX_FROM_ABOVE));
    return begin(captures, shot, DFX_FROM_ABOVE);
}

void dfx_captures_end(dfx_captures *captures) {
    dfx_capture_close(captures->backend);
    captures->is_open = false;
}

dfx_result dfx_captures_send(dfx_captures *captures) {
    if (captures->in_flight == DFX_MOMENTS || open_moment(captures)->shot_count == 0) {
        return dfx_plan_run(captures->backend);
    }
    dfx_result result = send_atlas(captures);
    captures->in_flight++;
    captures->first_unsent = 0;
    captures->base_may_follow = false;
    return result;
}

/* The last sheet goes first: once it is there, so are the others. */
static dfx_result read_sheets(dfx_captures *captures, dfx_moment *moment, bool wait) {
    uint16_t *depths = dfx_captures_depths(captures, moment->depth_count + 1);
    if (!depths) {
        return DFX_ERROR_MEMORY;
    }
    for (size_t i = moment->sheet_count; i-- > 0;) {
        dfx_sheet_read *sheet = &moment->sheets[i];
        if (sheet->readback.is_pending) {
            DFX_TRY(
                captures->backend->calls->collect(captures->backend, &sheet->readback, wait, depths + sheet->start));
        }
    }
    return DFX_OK;
}

dfx_result dfx_captures_press(dfx_captures *captures, const dfx_shot *shot, const dfx_sheet sheets[DFX_SIDES]) {
    dfx_services *services = captures->backend->services;
    float *heights = dfx_reserve(services, captures->heights, &captures->height_capacity,
                                 DFX_SIDES * (size_t)dfx_rect_area(shot->slot), sizeof *heights);
    if (!heights) {
        return DFX_ERROR_MEMORY;
    }
    captures->heights = heights;
    DFX_TRY(dfx_limbs_reserve(&captures->limbs, services, (size_t)dfx_rect_area(shot->slot)));
    dfx_result result =
        dfx_shot_press(shot, captures->field, sheets, &captures->conventions, heights, &captures->limbs);
    if (result != DFX_OK) {
        return DFX_FAIL(services, result, "the field refused actor %u's capture. See the field's log.",
                        (unsigned)shot->capture.actor);
    }
    captures->pressed++;
    return DFX_OK;
}

static dfx_result press_shot(dfx_captures *captures, const dfx_moment *moment, const dfx_shot *shot) {
    dfx_sheet sheets[DFX_SIDES] = {{0}};
    for (dfx_side side = 0; side < DFX_SIDES; side++) {
        if (shot->sheets[side] != NO_SHEET) {
            const dfx_sheet_read *read = &moment->sheets[shot->sheets[side]];
            sheets[side] = (dfx_sheet){captures->depths + read->start, read->width};
        }
    }
    return dfx_captures_press(captures, shot, sheets);
}

dfx_result dfx_captures_collect(dfx_captures *captures, bool wait) {
    dfx_result outcome = DFX_OK;
    for (; captures->in_flight > 0; captures->in_flight--) {
        dfx_moment *moment = &captures->moments[captures->oldest];
        dfx_result result = read_sheets(captures, moment, wait);
        if (result == DFX_NOT_READY || result == DFX_ERROR_MEMORY) {
            return result == DFX_NOT_READY && !wait ? outcome : result;
        }
        for (size_t i = 0; i < moment->shot_count; i++) {
            captures->order[i] = dfx_shot_rank(&moment->shots[i], i);
        }
        dfx_sort(captures->order, moment->shot_count);
        for (size_t i = 0; result == DFX_OK && i < moment->shot_count; i++) {
            dfx_result pressed = press_shot(captures, moment, &moment->shots[captures->order[i].index]);
            outcome = pressed == DFX_OK ? outcome : pressed;
        }
        outcome = result == DFX_OK ? outcome : result;
        moment->shot_count = moment->sheet_count = moment->depth_count = 0;
        captures->oldest = (captures->oldest + 1) % DFX_MOMENTS;
    }
    return outcome;
}

void dfx_captures_release(dfx_captures *captures) {
    dfx_backend *backend = captures->backend;
    if (captures->is_open) {
        dfx_captures_end(captures);
    }
    for (int i = 0; i < DFX_MOMENTS; i++) {
        dfx_moment *moment = &captures->moments[i];
        for (size_t sheet = 0; sheet < moment->sheet_capacity; sheet++) {
            dfx_readback_release(backend, &moment->sheets[sheet].readback);
        }
        dfx_release(backend->services, moment->sheets);
        dfx_release(backend->services, moment->shots);
    }
    for (dfx_side side = 0; side < DFX_SIDES; side++) {
        dfx_image_release(backend, &captures->depth[side]);
    }
    dfx_image_release(backend, &captures->packed);
    dfx_release(backend->services, captures->order);
    dfx_release(backend->services, captures->depths);
    dfx_release(backend->services, captures->heights);
    dfx_limbs_release(&captures->limbs, backend->services);
}
