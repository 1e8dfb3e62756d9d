/* The hard ground that a field's layer lies on top of, sampled on a grid in the field's own coordinates: the ready
 * ground's mesh. Each storey has a grid, below the last one's rows. */
#ifndef DFX_GROUND_TOP_MESH_H
#define DFX_GROUND_TOP_MESH_H

#include "core/rect.h"
#include "core/services.h"

#include <depthfx/field.h>

enum { DFX_TOP_QUADS = 256, DFX_TOP_SIDE = DFX_TOP_QUADS + 1 };

/* An RGBA32F texel. */
typedef struct dfx_top_vertex {
    float height; /* above the grid's level */
    float slope[2];
    float covered; /* 0 beyond the base's edge */
} dfx_top_vertex;

/* All zero: not sampled yet. Its owner releases `vertices`. */
typedef struct dfx_top_mesh {
    dfx_top_vertex *vertices;
    int32_t storeys;
    double area[4]; /* least X and Z, then most */
    double level;
    double origin[3]; /* the field's, and its cells' size, when it was sampled */
    double cell_size;
    uint64_t base_revision;
    dfx_rect changed; /* the whole rows that the last sampling touched */
    bool is_plane;    /* then its four corners say it all */
} dfx_top_mesh;

/* Checks an area, or for one that is all zero chooses one round `center`, which moves in whole quads. */
dfx_result dfx_top_mesh_choose_area(dfx_services *services, double area[4], const double center[2], double cell_size);

/* Samples again only where the terrain has changed. DFX_NOT_READY: it is up to date, and nothing was done. */
dfx_result dfx_top_mesh_sample(dfx_services *services, dfx_top_mesh *grid, dfx_field *field, const double area[4]);

#endif
