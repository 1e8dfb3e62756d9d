/* The extension's class: its field's life, clock and queries, and the list of all its methods. */
#include "ground.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void log_error(void *user, dfx_result result, const char *message) {
    (void)user;
    (void)result;
    engine_log_error(message);
}

int64_t ground_whole(double number, double least, double most) {
    return (int64_t)fmin(fmax(number, least), most);
}

static void release(void *instance) {
    ground *self = instance;
    ground_drop_caches(self);
    dfx_field_destroy(self->field);
    dfx_field_destroy(self->raised);
    free(self->faces);
    free(self->raised_faces);
    free(self->heights.samples);
    free(self->shares.samples);
}

static dfx_result start(ground *self, const dfx_field_settings *settings) {
    const dfx_host host = {.size = sizeof host, .log = log_error};
    DFX_TRY(dfx_services_init(&self->services, &host, "DepthFXGround"));
    return dfx_field_create(settings, &host, &self->field);
}

static dfx_result change(ground *self, const dfx_field_settings *settings) {
    dfx_field_info before = {.size = sizeof before};
    dfx_field_info after = before;
    dfx_field_get_info(self->field, &before);
    DFX_TRY(dfx_field_change_settings(self->field, settings));
    dfx_field_get_info(self->field, &after);
    if (after.cell_size == before.cell_size) {
        ground_doubt_coat(self, before.base_revision, after.base_revision);
    }
    return DFX_OK;
}

static void configure(void *instance, engine_call *call) {
    ground *self = instance;
    const dfx_field_settings settings = {.size = sizeof settings,
                                         .preset = (uint32_t)ground_whole(call->numbers[0], 0, UINT32_MAX),
                                         .cell_size = call->numbers[1],
                                         .depth = (float)call->numbers[2],
                                         .storeys = (uint32_t)ground_whole(call->numbers[3], 0, UINT32_MAX),
                                         .memory_budget = (uint64_t)ground_whole(call->numbers[4], 1, 0x1p53)};
    engine_return_number(call, self->field ? change(self, &settings) : start(self, &settings));
}

static void advance(void *instance, engine_call *call) {
    const ground *self = instance;
    dfx_field_set_refill(self->field, (float)call->numbers[1]);
    dfx_field_advance(self->field, call->numbers[0]);
}

static void get_info(void *instance, engine_call *call) {
    const ground *self = instance;
    dfx_field_info info = {.size = sizeof info};
    dfx_field_get_info(self->field, &info);
    const double values[] = {info.time, (double)info.generation, (double)info.lost_tiles};
    engine_return_copy(call, values, sizeof values);
}

static void query(void *instance, engine_call *call) {
    const ground *self = instance;
    dfx_field_sample at = {.size = sizeof at};
    if (dfx_field_query_at(self->field, call->numbers, &at) == DFX_OK && at.covered) {
        const double hard = at.position[1] - (at.height - at.ground_height);
        const double values[] = {at.position[1], hard,       at.normal[0], at.normal[1], at.normal[2],
                                 at.dent,        at.packing, at.actor,     at.time};
        engine_return_copy(call, values, sizeof values);
    }
}

static engine_method methods[] = {{"configure", configure, 0, 5},
                                  {"advance", advance, 0, 2},
                                  {"get_info", get_info, 0, 0},
                                  {"query", query, 0, 3},
                                  {"save", ground_save, 0, 0},
                                  {"load", ground_load, 1, 0},
                                  {"clear", ground_clear, 0, 4},
                                  {"restart", ground_restart, 0, 0},
                                  {"write_changes", ground_write_changes, 0, 6},
                                  {"apply_changes", ground_apply_changes, 1, 0},
                                  {"set_heights", ground_set_heights, 1, 14},
                                  {"set_shares", ground_set_shares, 1, 14},
                                  {"add_faces", ground_add_faces, 3, 16},
                                  {"refine", ground_refine, 3, 16},
                                  {"set_part", ground_set_part, 0, 1},
                                  {"set_cover", ground_set_cover, 0, 2},
                                  {"set_pose", ground_set_pose, 0, 7},
                                  {"find_level", ground_find_level, 0, 3},
                                  {"press_capture", ground_press_capture, 1, 13},
                                  {"press_shape", ground_press_shape, 0, 14},
                                  {"update_cache", ground_update_cache, 0, 4},
                                  {"take_changes", ground_take_changes, 0, 1},
                                  {"read_table", ground_read_table, 0, 2},
                                  {"read_layer", ground_read_layer, 0, 2}};

const engine_class field_class = {"DepthFXNativeField", sizeof(ground), release, methods,
                                  sizeof methods / sizeof *methods};
