/* A field on the GPU, on any graphics API: what stands behind each back end's public ground. */
#ifndef DFX_GROUND_GROUND_H
#define DFX_GROUND_GROUND_H

#include "ground/cache.h"
#include "ground/crowds.h"
#include "ground/level.h"
#include "ground/top_mesh.h"
#include "plan/view.h"

enum { DFX_STAGED_PAGES = 32 };

/* Large: allocate it. */
typedef struct dfx_ground {
    dfx_backend *backend;
    dfx_ground_view view; /* of the last update; its size is 0 before the first */
    dfx_result updated;   /* what the last update returned */
    dfx_captures captures;
    dfx_crowds crowds;
    dfx_cache cache;
    dfx_ground_level level;
    dfx_image table, atlas;
    uint16_t staged[DFX_STAGED_PAGES][DFX_PAGE_HALVES]; /* pages that the plan uploads */
    float constants[DFX_CACHE_VECTORS + 1][4];          /* the cache's, then the size of a texel of the atlas */
    dfx_top_mesh grid;                                  /* the ready ground's, made when that is first drawn */
    dfx_image grid_image;
    uint64_t tile_uploads, uploaded_bytes;
} dfx_ground;

/* `made` is where the game wants the pointer to its ground. */
static inline dfx_result dfx_ground_check_creation(dfx_services *services, const dfx_field *field, const void *made) {
    if (!field || !made) {
        return DFX_FAIL(services, DFX_ERROR_ARGUMENT,
                        "%s is NULL. Pass a field from dfx_field_create, and the address of a pointer for the ground.",
                        field ? "ground" : "field");
    }
    return DFX_OK;
}

/* Takes zeroed memory. Release it even if this fails. */
dfx_result dfx_ground_init(dfx_ground *ground, dfx_backend *backend, dfx_field *field, dfx_conventions conventions);
void dfx_ground_release(dfx_ground *ground);

/* Starts every call but the ends: it closes, and reports, a capture that the game forgot to end. */
dfx_result dfx_ground_require_closed(dfx_ground *ground);
/* DFX_NOT_READY: there is nothing to draw. */
dfx_result dfx_ground_begin_actors(dfx_ground *ground, const dfx_actor *actors, uint32_t count);
/* Ends what that, dfx_captures_begin_actor or dfx_captures_begin_base began. */
void dfx_ground_end_capture(dfx_ground *ground, dfx_open_kind kind);

dfx_result dfx_ground_update(dfx_ground *ground, const dfx_ground_view *view);

/* What a shader that includes depthfx/ground_vertex.glsl reads, until the next update. */
dfx_result dfx_ground_bindings(dfx_ground *ground, dfx_bindings *bindings);

/* In world units, at the last update. */
static inline double dfx_ground_highest_rim(const dfx_ground *ground) {
    return ground->cache.constants[4][1] * ground->cache.info.cell_size;
}

/* Copies and checks a look, which may be NULL, and fills in its defaults. */
dfx_result dfx_ground_read_look(dfx_ground *ground, dfx_ground_look *look, const dfx_ground_look *given);

/* The ready ground has two steps, so that a back end can keep the upload of the first out of the game's render pass.
 * `look` may be NULL. `texture` and `shadow_map` stand for its own, and may be NULL. `view` is complete. */
dfx_result dfx_ground_prepare_ready(dfx_ground *ground, const dfx_ground_look *look);
dfx_result dfx_ground_draw_ready(dfx_ground *ground, const dfx_view *view, const dfx_ground_look *look,
                                 const dfx_image *texture, const dfx_image *shadow_map);

dfx_result dfx_ground_draw_debug(dfx_ground *ground, const dfx_view *view);

#endif
