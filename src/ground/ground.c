#include "ground/ground.h"

#include "core/arguments.h"

#include <string.h>

dfx_result dfx_ground_init(dfx_ground *ground, dfx_backend *backend, dfx_field *field, dfx_conventions conventions) {
    dfx_services *services = backend->services;
    ground->backend = backend;
    ground->captures = (dfx_captures){.backend = backend,
                                      .field = field,
                                      .conventions = conventions,
                                      .atlas = {.width = DFX_CAPTURE_ATLAS_SIDE, .height = DFX_CAPTURE_ATLAS_SIDE}};
    ground->cache.services = services;
    dfx_ground_level_join(&ground->level, &backend->layers, &ground->cache);
    if (conventions.depth_mode == DFX_DEPTH_LOG) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "depth_mode is DFX_DEPTH_LOG, but captures are orthographic. Use DFX_DEPTH_STANDARD, and draw "
                        "actors as you do for a shadow map.");
    }
    DFX_TRY(dfx_check_enum(services, "depth_mode", conventions.depth_mode, DFX_DEPTH_REVERSED, "dfx_depth_mode"));
    DFX_TRY(dfx_check_enum(services, "clip_depth", conventions.clip_depth, DFX_CLIP_ZERO_TO_ONE, "dfx_clip_depth"));
    return dfx_cache_init(&ground->cache, services, field, backend->max_image_size);
}

void dfx_ground_release(dfx_ground *ground) {
    dfx_backend *backend = ground->backend;
    dfx_ground_level_leave(&ground->level, &backend->layers);
    dfx_captures_release(&ground->captures);
    dfx_crowds_release(&ground->crowds, backend);
    dfx_cache_release(&ground->cache);
    dfx_image_release(backend, &ground->table);
    dfx_image_release(backend, &ground->atlas);
    dfx_image_release(backend, &ground->grid_image);
    dfx_release(backend->services, ground->grid.vertices);
}

static const char *name_of(dfx_open_kind kind) {
    return kind == DFX_OPEN_ACTOR ? "actor" : kind == DFX_OPEN_BASE ? "base" : "actors";
}

dfx_result dfx_ground_require_closed(dfx_ground *ground) {
    if (!ground->captures.is_open) {
        return DFX_OK;
    }
    dfx_captures_end(&ground->captures);
    return DFX_FAIL(ground->backend->services, DFX_ERROR_ORDER, "the last begin is still open. Call %s_end_%s first.",
                    ground->backend->calls->prefix, name_of(ground->captures.open_kind));
}

dfx_result dfx_ground_begin_actors(dfx_ground *ground, const dfx_actor *actors, uint32_t count) {
    return dfx_crowds_begin(&ground->crowds, &ground->captures, actors, count, dfx_ground_highest_rim(ground));
}

void dfx_ground_end_capture(dfx_ground *ground, dfx_open_kind kind) {
    if (ground->captures.is_open && ground->captures.open_kind == kind) {
        dfx_captures_end(&ground->captures);
    } else {
        dfx_report(ground->backend->services, DFX_ERROR_ORDER,
                   "nothing to end. Call it only after %s_begin_%s returned true.", ground->backend->calls->prefix,
                   name_of(kind));
    }
}

static dfx_result make_images(dfx_ground *ground) {
    const dfx_rect last = dfx_cache_slot_rect(ground->cache.rows * DFX_ATLAS_COLUMNS - 1);
    DFX_TRY(dfx_image_ensure(ground->backend, &ground->table,
                             (dfx_image_desc){DFX_FORMAT_RGBA32F, DFX_TABLE_SIDE,
                                              DFX_TABLE_SIDE * ground->cache.level_count, DFX_FILTER_NEAREST}));
    return dfx_image_ensure(ground->backend, &ground->atlas,
                            (dfx_image_desc){DFX_FORMAT_RGBA16F, last.x1, last.y1, DFX_FILTER_LINEAR});
}

/* The last uploads stay in the plan. */
static dfx_result plan_uploads(dfx_ground *ground) {
    dfx_backend *backend = ground->backend;
    dfx_cache *cache = &ground->cache;
    DFX_TRY(make_images(ground));
    for (int32_t slot = 0, staged = 0; slot < cache->rows * DFX_ATLAS_COLUMNS; slot++) {
        if (!cache->slots[slot].changed) {
            continue;
        }
        if (staged == DFX_STAGED_PAGES) {
            DFX_TRY(dfx_plan_run(backend));
            staged = 0;
        }
        dfx_cache_encode(cache, slot, ground->staged[staged]);
        dfx_plan_add(backend, DFX_COMMAND_UPLOAD)->upload =
            (dfx_upload){&ground->atlas, dfx_cache_slot_rect(slot), ground->staged[staged++]};
        ground->tile_uploads += slot > 0;
        ground->uploaded_bytes += sizeof *ground->staged;
    }
    /* Whole rows of the table lie together in memory. */
    for (int32_t level = 0; level < cache->level_count; level++) {
        const dfx_rect changed = cache->levels[level].changed;
        if (!dfx_rect_is_empty(changed)) {
            const dfx_rect rows = {0, changed.y0, DFX_TABLE_SIDE, changed.y1};
            dfx_plan_add(backend, DFX_COMMAND_UPLOAD)->upload = (dfx_upload){
                &ground->table, dfx_rect_move(rows, 0, level * DFX_TABLE_SIDE), cache->table[level][changed.y0]};
            ground->uploaded_bytes += (uint64_t)dfx_rect_area(rows) * sizeof(dfx_table_entry);
        }
    }
    return DFX_OK;
}

static dfx_result first_error(dfx_result first, dfx_result second) {
    return first == DFX_OK ? second : first;
}

/* An idle ground lists no command at all. Uploads that fail are made again by the next update. */
static dfx_result exchange_with_gpu(dfx_ground *ground, bool wait) {
    bool uploads = dfx_cache_has_changes(&ground->cache);
    dfx_result result = uploads ? plan_uploads(ground) : DFX_OK;
    result = first_error(result, dfx_captures_send(&ground->captures));
    if (uploads && result == DFX_OK) {
        dfx_cache_uploaded(&ground->cache);
    }
    return first_error(result, dfx_turns_send(&ground->crowds.turns, &ground->captures, wait));
}

dfx_result dfx_ground_update(dfx_ground *ground, const dfx_ground_view *view) {
    dfx_services *services = ground->backend->services;
    dfx_ground_view checked;
    DFX_TRY(dfx_require_no_run(ground->backend));
    DFX_TRY(DFX_READ_STRUCT(services, &checked, view, dfx_ground_view, origin));
    DFX_TRY(dfx_check_enum(services, "flags", checked.flags, DFX_GROUND_WAIT, "dfx_ground_view_flag"));
    DFX_TRY(dfx_check_finite(services, "center", checked.center, 3));
    DFX_TRY(dfx_check_range(services, "origin[1]", checked.origin[1], -1e15, 1e15));

    bool wait = checked.flags & DFX_GROUND_WAIT;
    dfx_result result = dfx_crowds_end_turns(&ground->crowds, &ground->captures, &checked, wait);
    result = first_error(result, wait ? exchange_with_gpu(ground, wait) : DFX_OK);
    result = first_error(result, dfx_turns_collect(&ground->crowds.turns, &ground->captures, wait));
    result = first_error(result, dfx_captures_collect(&ground->captures, wait));
    dfx_result cached = dfx_cache_update(&ground->cache, checked.origin, checked.center, wait);
    ground->view = cached == DFX_ERROR_ARGUMENT ? ground->view : checked;
    cached = cached == DFX_OK ? dfx_ground_level_update(&ground->level, &checked) : cached;
    ground->updated = first_error(first_error(result, cached), exchange_with_gpu(ground, wait));
    return ground->updated;
}

dfx_result dfx_ground_bindings(dfx_ground *ground, dfx_bindings *bindings) {
    if (ground->view.size == 0) {
        return DFX_FAIL(ground->backend->services, DFX_ERROR_ORDER,
                        "the ground has nothing to show yet. Call %s_update_ground first.",
                        ground->backend->calls->prefix);
    }
    if (!ground->atlas.object) {
        /* The update has said why, and a second message would bury the cause. */
        return first_error(ground->updated, DFX_ERROR_GPU);
    }
    memcpy(ground->constants, ground->cache.constants, sizeof ground->cache.constants);
    ground->constants[DFX_CACHE_VECTORS][0] = 1 / (float)ground->atlas.desc.width;
    ground->constants[DFX_CACHE_VECTORS][1] = 1 / (float)ground->atlas.desc.height;
    *bindings = (dfx_bindings){
        .inputs = {{"dfx_ground_table_texture", &ground->table}, {"dfx_ground_atlas_texture", &ground->atlas}},
        .blocks = {{"dfx_ground_constants", ground->constants, DFX_CACHE_VECTORS + 1}}};
    return DFX_OK;
}
