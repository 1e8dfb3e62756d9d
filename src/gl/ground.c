#include "gl/ground.h"

#include "core/arguments.h"
#include "gl/program.h"

#include <string.h>

static dfx_result read_desc(dfx_services *services, dfx_gl_ground_desc *desc, const dfx_gl_ground_desc *given) {
    *desc = (dfx_gl_ground_desc){0};
    if (given) {
        DFX_TRY(DFX_READ_STRUCT(services, desc, given, dfx_gl_ground_desc, left_handed));
    }
    if (desc->depth_mode == DFX_DEPTH_LOG) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "depth_mode is DFX_DEPTH_LOG, but captures are orthographic. Use DFX_DEPTH_STANDARD, and draw "
                        "actors as you do for a shadow map.");
    }
    DFX_TRY(dfx_check_enum(services, "depth_mode", desc->depth_mode, DFX_DEPTH_REVERSED, "dfx_depth_mode"));
    return dfx_check_enum(services, "clip_depth", desc->clip_depth, DFX_CLIP_ZERO_TO_ONE, "dfx_clip_depth");
}

dfx_result dfx_gl_create_ground(dfx_gl *fx, dfx_field *field, const dfx_gl_ground_desc *desc, dfx_gl_ground **ground) {
    if (ground) {
        *ground = NULL;
    }
    DFX_TRY(dfx_gl_enter(fx, __func__));
    if (!field || !ground) {
        return DFX_FAIL(&fx->services, DFX_ERROR_ARGUMENT,
                        "%s is NULL. Pass a field from dfx_field_create, and the address of a pointer for the ground.",
                        field ? "ground" : "field");
    }
    dfx_gl_ground_desc conventions;
    DFX_TRY(read_desc(&fx->services, &conventions, desc));
    dfx_gl_ground *made = dfx_allocate(&fx->services, 1, sizeof *made);
    if (!made) {
        return DFX_ERROR_MEMORY;
    }
    made->fx = fx;
    made->captures = (dfx_captures){.device = &fx->device,
                                    .field = field,
                                    .conventions = conventions,
                                    .atlas = {.width = DFX_CAPTURE_ATLAS_SIDE, .height = DFX_CAPTURE_ATLAS_SIDE}};
    dfx_result result = dfx_cache_init(&made->cache, &fx->services, field, fx->device.max_texture_size);
    if (result != DFX_OK) {
        dfx_gl_destroy_ground(made);
        return result;
    }
    *ground = made;
    return DFX_OK;
}

void dfx_gl_destroy_ground(dfx_gl_ground *ground) {
    if (!ground) {
        return;
    }
    dfx_device *device = &ground->fx->device;
    dfx_captures_release(&ground->captures);
    dfx_cache_release(&ground->cache);
    dfx_texture_release(device, &ground->table);
    dfx_texture_release(device, &ground->atlas);
    dfx_texture_release(device, &ground->ready.grid_texture);
    device->gl.DeleteProgram(ground->ready.programs[0]);
    device->gl.DeleteProgram(ground->ready.programs[1]);
    device->gl.DeleteProgram(ground->debug_program);
    dfx_release(device->services, ground->ready.grid.vertices);
    dfx_release(device->services, ground);
}

dfx_result dfx_ground_enter(dfx_gl_ground *ground, const char *call) {
    DFX_TRY(dfx_gl_enter(ground ? ground->fx : NULL, call));
    if (!ground->captures.is_open) {
        return DFX_OK;
    }
    dfx_captures_end(&ground->captures);
    return DFX_FAIL(&ground->fx->services, DFX_ERROR_ORDER, "the last begin is still open. Call %s first.",
                    ground->captures.open_side == DFX_FROM_BELOW ? "dfx_gl_end_actor" : "dfx_gl_end_base");
}

bool dfx_gl_begin_actor(dfx_gl_ground *ground, const dfx_actor *actor, dfx_capture_camera *camera) {
    return dfx_ground_enter(ground, __func__) == DFX_OK &&
           dfx_captures_begin_actor(&ground->captures, actor, camera) == DFX_OK;
}

bool dfx_gl_begin_base(dfx_gl_ground *ground, dfx_capture_camera *camera) {
    return dfx_ground_enter(ground, __func__) == DFX_OK && dfx_captures_begin_base(&ground->captures, camera) == DFX_OK;
}

static void end_capture(dfx_gl_ground *ground, const char *call, dfx_side side, const char *begin) {
    if (dfx_gl_enter(ground ? ground->fx : NULL, call) != DFX_OK) {
        return;
    }
    if (ground->captures.is_open && ground->captures.open_side == side) {
        dfx_captures_end(&ground->captures);
    } else {
        dfx_report(&ground->fx->services, DFX_ERROR_ORDER, "nothing to end. Call it only after %s returned true.",
                   begin);
    }
}

void dfx_gl_end_actor(dfx_gl_ground *ground) {
    end_capture(ground, __func__, DFX_FROM_BELOW, "dfx_gl_begin_actor");
}

void dfx_gl_end_base(dfx_gl_ground *ground) {
    end_capture(ground, __func__, DFX_FROM_ABOVE, "dfx_gl_begin_base");
}

static dfx_result make_textures(dfx_gl_ground *ground) {
    dfx_device *device = &ground->fx->device;
    const dfx_rect last = dfx_cache_slot_rect(ground->cache.rows * DFX_ATLAS_COLUMNS - 1);
    DFX_TRY(dfx_texture_ensure(device, &ground->table, DFX_FORMAT_RGBA32F, DFX_TABLE_SIDE,
                               DFX_TABLE_SIDE * DFX_CACHE_LEVELS));
    if (!dfx_texture_is(&ground->atlas, DFX_FORMAT_RGBA16F, last.x1, last.y1)) {
        DFX_TRY(dfx_texture_ensure(device, &ground->atlas, DFX_FORMAT_RGBA16F, last.x1, last.y1));
        device->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
        device->gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    }
    return DFX_OK;
}

static dfx_result upload(dfx_gl_ground *ground) {
    dfx_device *device = &ground->fx->device;
    dfx_cache *cache = &ground->cache;
    DFX_TRY(make_textures(ground));
    for (int32_t slot = 0; slot < cache->rows * DFX_ATLAS_COLUMNS; slot++) {
        if (cache->slots[slot].changed) {
            uint16_t halves[DFX_PAGE_HALVES];
            dfx_cache_encode(cache, slot, halves);
            dfx_texture_upload(device, &ground->atlas, dfx_cache_slot_rect(slot), halves);
            ground->tile_uploads += slot > 0;
            ground->uploaded_bytes += sizeof halves;
        }
    }
    /* Whole rows of the table lie together in memory. */
    for (int32_t level = 0; level < DFX_CACHE_LEVELS; level++) {
        const dfx_rect changed = cache->levels[level].changed;
        if (!dfx_rect_is_empty(changed)) {
            const dfx_rect rows = {0, changed.y0, DFX_TABLE_SIDE, changed.y1};
            dfx_texture_upload(device, &ground->table, dfx_rect_move(rows, 0, level * DFX_TABLE_SIDE),
                               cache->table[level][changed.y0]);
            ground->uploaded_bytes += (uint64_t)dfx_rect_area(rows) * sizeof(dfx_table_entry);
        }
    }
    dfx_cache_uploaded(cache);
    return DFX_OK;
}

static dfx_result first_error(dfx_result first, dfx_result second) {
    return first == DFX_OK ? second : first;
}

/* An idle ground makes no GL call at all. */
static dfx_result exchange_with_gpu(dfx_gl_ground *ground) {
    bool sends = dfx_captures_are_waiting(&ground->captures);
    bool uploads = dfx_cache_has_changes(&ground->cache);
    if (!sends && !uploads) {
        return DFX_OK;
    }
    const dfx_destination home = dfx_captures_home(&ground->captures);
    dfx_state saved;
    dfx_state_enter(&ground->fx->device, &saved);
    dfx_result result = uploads ? upload(ground) : DFX_OK;
    result = first_error(result, sends ? dfx_captures_send(&ground->captures) : DFX_OK);
    dfx_state_leave(&ground->fx->device, &saved, &home);
    return result;
}

dfx_result dfx_gl_update_ground(dfx_gl_ground *ground, const dfx_ground_view *view) {
    DFX_TRY(dfx_ground_enter(ground, __func__));
    dfx_services *services = &ground->fx->services;
    dfx_ground_view checked;
    DFX_TRY(DFX_READ_STRUCT(services, &checked, view, dfx_ground_view, origin));
    DFX_TRY(dfx_check_enum(services, "flags", checked.flags, DFX_GROUND_WAIT, "dfx_ground_view_flag"));
    DFX_TRY(dfx_check_finite(services, "center", checked.center, 3));
    DFX_TRY(dfx_check_range(services, "origin[1]", checked.origin[1], -1e15, 1e15));

    bool wait = checked.flags & DFX_GROUND_WAIT;
    dfx_result result = wait ? exchange_with_gpu(ground) : DFX_OK;
    result = first_error(result, dfx_captures_collect(&ground->captures, wait));
    dfx_result cached = dfx_cache_update(&ground->cache, checked.origin, checked.center, wait);
    ground->view = cached == DFX_ERROR_ARGUMENT ? ground->view : checked;
    return first_error(first_error(result, cached), exchange_with_gpu(ground));
}

dfx_result dfx_ground_require_update(dfx_gl_ground *ground) {
    if (ground->view.size == 0) {
        return DFX_FAIL(&ground->fx->services, DFX_ERROR_ORDER,
                        "the ground has nothing to show yet. Call dfx_gl_update_ground first.");
    }
    /* The update has said why, and a second message would bury the cause. */
    return ground->atlas.name ? DFX_OK : DFX_ERROR_GPU;
}

void dfx_ground_set_uniforms(const dfx_gl_ground *ground, uint32_t program, int unit) {
    const dfx_gl_functions *gl = &ground->fx->device.gl;
    float constants[DFX_CACHE_VECTORS + 1][4] = {
        [DFX_CACHE_VECTORS] = {1 / (float)ground->atlas.width, 1 / (float)ground->atlas.height}};
    memcpy(constants, ground->cache.constants, sizeof ground->cache.constants);
    gl->Uniform4fv(gl->GetUniformLocation(program, "dfx_ground_constants"), DFX_CACHE_VECTORS + 1, constants[0]);
    gl->Uniform1i(gl->GetUniformLocation(program, "dfx_ground_table_texture"), unit);
    gl->Uniform1i(gl->GetUniformLocation(program, "dfx_ground_atlas_texture"), unit + 1);
    dfx_state_lend_texture(&ground->fx->device, unit, ground->table.name);
    dfx_state_lend_texture(&ground->fx->device, unit + 1, ground->atlas.name);
}

dfx_result dfx_gl_set_ground(dfx_gl_ground *ground, uint32_t program) {
    DFX_TRY(dfx_ground_enter(ground, __func__));
    DFX_TRY(dfx_ground_require_update(ground));
    int games = 0;
    DFX_TRY(dfx_program_borrow(&ground->fx->device, program, "dfx_ground_constants", "depthfx/ground.glsl", &games));
    dfx_ground_set_uniforms(ground, program, DFX_GL_GROUND_UNIT);
    dfx_program_give_back(&ground->fx->device, program, games);
    return DFX_OK;
}

dfx_result dfx_gl_get_ground_stats(dfx_gl_ground *ground, dfx_gl_ground_stats *stats) {
    DFX_TRY(dfx_gl_enter(ground ? ground->fx : NULL, __func__));
    const dfx_gl_ground_stats value = {.tiles = (uint32_t)ground->cache.used,
                                       .captures = ground->captures.pressed,
                                       .passes = ground->captures.passes,
                                       .tile_uploads = ground->tile_uploads,
                                       .uploaded_bytes = ground->uploaded_bytes};
    return DFX_WRITE_STRUCT(&ground->fx->services, stats, &value, dfx_gl_ground_stats, uploaded_bytes);
}
