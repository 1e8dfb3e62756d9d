#include "gl/ground_captures.h"

#include "core/arguments.h"
#include "gl/program.h"

enum { SIDE = DFX_CAPTURE_ATLAS_SIDE, NO_SHEET = -1, UNSENT = -2 };

static dfx_moment *open_moment(dfx_captures *captures) {
    return &captures->moments[(captures->oldest + captures->in_flight) % DFX_MOMENTS];
}

dfx_destination dfx_captures_home(const dfx_captures *captures) {
    return (dfx_destination){.reversed = captures->conventions.depth_mode == DFX_DEPTH_REVERSED};
}

static dfx_result make_objects(dfx_captures *captures, dfx_side side) {
    dfx_device *device = captures->device;
    if (!captures->program) {
        const char *defines = dfx_captures_home(captures).reversed ? "#define REVERSED\n" : NULL;
        DFX_TRY(dfx_program_build(device, "ground/cover.vert.glsl", "ground/pack.frag.glsl", defines,
                                  (const char *const[]){"u_depth"}, 1, &captures->program));
    }
    DFX_TRY(dfx_texture_ensure(device, &captures->packed, DFX_FORMAT_RGBA8, SIDE / 2, SIDE));
    DFX_TRY(dfx_texture_ensure(device, &captures->depth[side], DFX_FORMAT_DEPTH16, SIDE, SIDE));
    const float sky = dfx_captures_home(captures).reversed ? 0.0f : 1.0f;
    device->gl.ClearBufferfv(GL_DEPTH, 0, &sky);
    return DFX_OK;
}

/* Packs one atlas's depths, two to a texel, and starts reading them. */
static dfx_result send_sheet(dfx_captures *captures, dfx_side side) {
    dfx_device *device = captures->device;
    dfx_moment *moment = open_moment(captures);
    dfx_sheet_read *sheets =
        dfx_reserve(device->services, moment->sheets, &moment->sheet_capacity, moment->sheet_count + 1, sizeof *sheets);
    if (!sheets) {
        return DFX_ERROR_MEMORY;
    }
    moment->sheets = sheets;
    dfx_sheet_read *sheet = &sheets[moment->sheet_count++];
    const dfx_rect used = captures->atlas.used;
    const dfx_rect region = {0, 0, used.x1 / 2, used.y1};
    sheet->width = used.x1;
    sheet->start = moment->depth_count;
    moment->depth_count += (size_t)dfx_rect_area(used);
    captures->shown[side] = used;

    device->gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, captures->packed.framebuffer);
    device->gl.UseProgram(captures->program);
    dfx_state_viewport(device, region);
    dfx_state_bind_texture(device, 0, captures->depth[side].name);
    dfx_device_draw_quads(device, 1);
    captures->passes++;
    return dfx_readback_start(device, &sheet->readback, &captures->packed, region);
}

/* If this fails, the shots that were in the atlas are dropped. */
static dfx_result send_atlas(dfx_captures *captures) {
    dfx_moment *moment = open_moment(captures);
    dfx_result result = DFX_OK;
    for (dfx_side side = 0; side < DFX_SIDES && result == DFX_OK; side++) {
        bool is_drawn = false;
        for (size_t i = captures->first_unsent; i < moment->shot_count; i++) {
            if (moment->shots[i].sheets[side] == UNSENT) {
                moment->shots[i].sheets[side] = (int32_t)moment->sheet_count;
                is_drawn = true;
            }
        }
        result = is_drawn ? send_sheet(captures, side) : DFX_OK;
    }
    moment->shot_count = result == DFX_OK ? moment->shot_count : captures->first_unsent;
    captures->first_unsent = moment->shot_count;
    captures->atlas = (dfx_atlas){.width = SIDE, .height = SIDE};
    return result;
}

/* Makes what a side lacks, and with `empty_atlas` sends the atlas. */
static dfx_result prepare(dfx_captures *captures, dfx_side side, bool empty_atlas) {
    if (captures->depth[side].name && !empty_atlas) {
        return DFX_OK;
    }
    const dfx_destination home = dfx_captures_home(captures);
    dfx_state saved;
    dfx_state_enter(captures->device, &saved);
    dfx_result result = captures->depth[side].name ? send_atlas(captures) : make_objects(captures, side);
    dfx_state_leave(captures->device, &saved, &home);
    return result;
}

static dfx_result write_camera(dfx_captures *captures, const dfx_shot *shot, dfx_side side, dfx_capture_camera *given) {
    dfx_field_info info = {.size = sizeof info};
    DFX_TRY(dfx_field_get_info(captures->field, &info));
    dfx_capture_camera camera;
    dfx_shot_camera(shot, side, info.cell_size, &captures->conventions, &camera);
    return DFX_WRITE_STRUCT(captures->device->services, given, &camera, dfx_capture_camera, projection);
}

static void begin(dfx_captures *captures, dfx_shot *shot, dfx_side side) {
    const dfx_destination slot = {captures->depth[side].framebuffer, shot->slot, dfx_captures_home(captures).reversed};
    dfx_state_begin_capture(captures->device, &captures->games_raster, &slot, shot->slot, shot->slot);
    shot->sheets[side] = UNSENT;
    captures->is_open = true;
    captures->open_side = side;
    captures->base_may_follow = side == DFX_FROM_BELOW;
}

static dfx_result make_room(dfx_captures *captures) {
    dfx_services *services = captures->device->services;
    dfx_moment *moment = open_moment(captures);
    if (moment->shot_count == DFX_MAX_ACTORS) {
        return DFX_FAIL(services, DFX_ERROR_LIMIT,
                        "over %d actors since the last dfx_gl_update_ground. Call it once a frame, and press crowds "
                        "with dfx_field_press.",
                        DFX_MAX_ACTORS);
    }
    dfx_ranked *order =
        dfx_reserve(services, captures->order, &captures->order_capacity, moment->shot_count + 1, sizeof *order);
    if (!order) {
        return DFX_ERROR_MEMORY;
    }
    captures->order = order;
    dfx_shot *shots =
        dfx_reserve(services, moment->shots, &moment->shot_capacity, moment->shot_count + 1, sizeof *shots);
    moment->shots = shots ? shots : moment->shots;
    return shots ? DFX_OK : DFX_ERROR_MEMORY;
}

dfx_result dfx_captures_begin_actor(dfx_captures *captures, const dfx_actor *actor, dfx_capture_camera *camera) {
    dfx_shot shot;
    captures->base_may_follow = false;
    DFX_TRY(dfx_state_require_closed(captures->device));
    DFX_TRY(dfx_shot_init(captures->device->services, &shot, captures->field, actor));
    DFX_TRY(write_camera(captures, &shot, DFX_FROM_BELOW, camera));
    if (captures->in_flight == DFX_MOMENTS) {
        return DFX_NOT_READY;
    }
    DFX_TRY(make_room(captures));
    DFX_TRY(prepare(captures, DFX_FROM_BELOW, false));
    while (!dfx_atlas_place(&captures->atlas, shot.slot.x1, shot.slot.y1, &shot.slot)) {
        DFX_TRY(prepare(captures, DFX_FROM_BELOW, true));
    }
    dfx_moment *moment = open_moment(captures);
    shot.sheets[DFX_FROM_ABOVE] = NO_SHEET;
    moment->shots[moment->shot_count] = shot;
    begin(captures, &moment->shots[moment->shot_count++], DFX_FROM_BELOW);
    return DFX_OK;
}

dfx_result dfx_captures_begin_base(dfx_captures *captures, dfx_capture_camera *camera) {
    if (!captures->base_may_follow) {
        return DFX_FAIL(captures->device->services, DFX_ERROR_ORDER,
                        "no actor has just been captured. Call it once, right after dfx_gl_end_actor.");
    }
    DFX_TRY(dfx_state_require_closed(captures->device));
    dfx_moment *moment = open_moment(captures);
    dfx_shot *shot = &moment->shots[moment->shot_count - 1];
    DFX_TRY(write_camera(captures, shot, DFX_FROM_ABOVE, camera));
    DFX_TRY(prepare(captures, DFX_FROM_ABOVE, false));
    begin(captures, shot, DFX_FROM_ABOVE);
    return DFX_OK;
}

void dfx_captures_end(dfx_captures *captures) {
    const dfx_destination home = dfx_captures_home(captures);
    dfx_state_end_capture(captures->device, &captures->games_raster, &home);
    captures->is_open = false;
}

bool dfx_captures_are_waiting(const dfx_captures *captures) {
    return captures->in_flight < DFX_MOMENTS &&
           captures->moments[(captures->oldest + captures->in_flight) % DFX_MOMENTS].shot_count > 0;
}

dfx_result dfx_captures_send(dfx_captures *captures) {
    dfx_result result = send_atlas(captures);
    captures->in_flight++;
    captures->first_unsent = 0;
    captures->base_may_follow = false;
    return result;
}

/* The last sheet goes first: once it is there, so are the others. */
static dfx_result read_sheets(dfx_captures *captures, dfx_moment *moment, bool wait) {
    uint16_t *depths = dfx_reserve(captures->device->services, captures->depths, &captures->depth_capacity,
                                   moment->depth_count + 1, sizeof *depths);
    if (!depths) {
        return DFX_ERROR_MEMORY;
    }
    captures->depths = depths;
    for (size_t i = moment->sheet_count; i-- > 0;) {
        dfx_sheet_read *sheet = &moment->sheets[i];
        if (sheet->readback.fence) {
            DFX_TRY(dfx_readback_collect(captures->device, &sheet->readback, wait, depths + sheet->start));
        }
    }
    return DFX_OK;
}

static dfx_result press_shot(dfx_captures *captures, const dfx_moment *moment, const dfx_shot *shot) {
    dfx_services *services = captures->device->services;
    float *heights = dfx_reserve(services, captures->heights, &captures->height_capacity,
                                 DFX_SIDES * (size_t)dfx_rect_area(shot->slot), sizeof *heights);
    if (!heights) {
        return DFX_ERROR_MEMORY;
    }
    captures->heights = heights;
    dfx_sheet sheets[DFX_SIDES] = {{0}};
    for (dfx_side side = 0; side < DFX_SIDES; side++) {
        if (shot->sheets[side] != NO_SHEET) {
            const dfx_sheet_read *read = &moment->sheets[shot->sheets[side]];
            sheets[side] = (dfx_sheet){captures->depths + read->start, read->width};
        }
    }
    dfx_result result = dfx_shot_press(shot, captures->field, sheets, &captures->conventions, heights);
    if (result != DFX_OK) {
        return DFX_FAIL(services, result, "the field refused actor %u's capture. See the field's log.",
                        (unsigned)shot->capture.actor);
    }
    captures->pressed++;
    return DFX_OK;
}

dfx_result dfx_captures_collect(dfx_captures *captures, bool wait) {
    dfx_result outcome = DFX_OK;
    for (; captures->in_flight > 0; captures->in_flight--) {
        dfx_moment *moment = &captures->moments[captures->oldest];
        dfx_result result = read_sheets(captures, moment, wait);
        if (result == DFX_NOT_READY || result == DFX_ERROR_MEMORY) {
            return result == DFX_NOT_READY && !wait ? outcome : result;
        }
        dfx_shots_order(moment->shots, moment->shot_count, captures->order);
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
    dfx_device *device = captures->device;
    if (captures->is_open) {
        dfx_captures_end(captures);
    }
    for (int i = 0; i < DFX_MOMENTS; i++) {
        dfx_moment *moment = &captures->moments[i];
        for (size_t sheet = 0; sheet < moment->sheet_capacity; sheet++) {
            dfx_readback_release(device, &moment->sheets[sheet].readback);
        }
        dfx_release(device->services, moment->sheets);
        dfx_release(device->services, moment->shots);
    }
    for (dfx_side side = 0; side < DFX_SIDES; side++) {
        dfx_texture_release(device, &captures->depth[side]);
    }
    dfx_texture_release(device, &captures->packed);
    device->gl.DeleteProgram(captures->program);
    dfx_release(device->services, captures->order);
    dfx_release(device->services, captures->depths);
    dfx_release(device->services, captures->heights);
}
